title: Inkscape
checks:
  - name: A shape has its fill
    expr: |
      svg("~/Documents/drawing.svg").elements["sun"].fill == hex_color("orange")
  - name: A shape has its place and size
    expr: |
      let e = svg("~/Documents/drawing.svg").elements["sun"];
      all_near([e.x, e.y, e.width, e.height], [10, 10, 40, 40], 0.5)
  - name: A shape is above another
    expr: |
      svg("~/Documents/drawing.svg").above("sun", "sky")
  - name: A layer is locked
    expr: |
      svg("~/Documents/drawing.svg").layers["Background"].locked
  - name: The drawing has a text
    expr: |
      "Welcome" in svg("~/Documents/drawing.svg").texts
  - name: Nothing else in the drawing changed
    expr: |
      let drawing = svg("~/Documents/drawing.svg");
      unchanged(drawing, except(drawing.elements["sun"].fill))
