title: Impress
checks:
  - name: The slides are in order
    expr: |
      map(pptx("~/Documents/talk.pptx").slides, .title) == ["Welcome", "Plan", "Thanks"]
  - name: Every title is bold
    expr: |
      all(pptx("~/Documents/talk.pptx").slides, .title_shape.paragraphs[0].bold)
  - name: A slide has a blue background
    expr: |
      color_name(pptx("~/Documents/talk.pptx").slides[0].background) == "blue"
  - name: A slide has notes
    expr: |
      pptx("~/Documents/talk.pptx").slides[0].notes contains "Greet"
  - name: A slide has a picture
    expr: |
      len(pptx("~/Documents/talk.pptx").slides[1].pictures) == 1
  - name: Every slide has a transition
    expr: |
      all(pptx("~/Documents/talk.pptx").slides, .transition != "")
  - name: The other slides are unchanged
    expr: |
      let deck = pptx("~/Documents/talk.pptx");
      unchanged(deck, except(deck.slides[0]))
