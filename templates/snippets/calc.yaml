title: Calc
checks:
  - name: A cell has its value
    expr: |
      xlsx("~/Documents/book.xlsx").sheets["Sheet1"].cells["B2"].value == 42
  - name: A column holds formulas
    expr: |
      all(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].range("E2:E11").cells, .formula != "")
  - name: Each row adds up
    expr: |
      all(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].records, #["Total"] == #["Quantity"] * #["Price"])
  - name: The header is bold on blue
    expr: |
      all(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].range("A1:E1").cells, .bold and color_name(.fill) == "blue")
  - name: Numbers have their format
    expr: |
      all(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].range("C2:C11").cells, .number_format == "0.00")
  - name: The rows are sorted, and none is lost
    expr: |
      let sheet = xlsx("~/Documents/book.xlsx").sheets["Sheet1"];
      descending(sheet.column("Total")) and same_items(sheet.records, before.xlsx("~/Documents/book.xlsx").sheets["Sheet1"].records)
  - name: The header row is frozen
    expr: |
      xlsx("~/Documents/book.xlsx").sheets["Sheet1"].frozen_rows == 1
  - name: A chart has its title
    expr: |
      any(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].charts, .title == "Sales" and len(.series) == 1)
  - name: A cell offers a list
    expr: |
      same_items(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].validation_at("D2").choices, ["Yes", "No"])
  - name: The sheets are in order
    expr: |
      keys(xlsx("~/Documents/book.xlsx").sheets) == ["Summary", "Sheet1"]
  - name: A range is as in the reference
    expr: |
      like_reference(xlsx("~/Documents/book.xlsx").sheets["Sheet1"].cells["A1:E11"])
  - name: Nothing else in the workbook changed
    expr: |
      let book = xlsx("~/Documents/book.xlsx");
      unchanged(book, except(book.sheets["Sheet1"].cells["E1:E11"]))
