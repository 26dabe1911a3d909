title: Writer
checks:
  - name: The text says something
    expr: |
      docx("~/Documents/report.docx").text contains "Conclusion"
  - name: The headings are in order
    expr: |
      in_order(map(docx("~/Documents/report.docx").headings, .text), ["Summary", "Costs", "Risks"])
  - name: A paragraph is centred and bold
    expr: |
      let p = docx("~/Documents/report.docx").paragraph("Annual report");
      p.align == "center" and p.bold
  - name: The body has one font and size
    expr: |
      all(docx("~/Documents/report.docx").body, .font == "Arial" and .font_size == 11)
  - name: A table has its header
    expr: |
      docx("~/Documents/report.docx").tables[0].values[0] == ["Item", "Price"]
  - name: The footer has its text
    expr: |
      docx("~/Documents/report.docx").footer.text contains "Draft"
  - name: The page is landscape
    expr: |
      docx("~/Documents/report.docx").page.orientation == "landscape"
  - name: No tracked change is left
    expr: |
      len(docx("~/Documents/report.docx").changes) == 0
  - name: The words are still there
    expr: |
      docx("~/Documents/report.docx").text.likeness(before.docx("~/Documents/report.docx").text) > 0.98
