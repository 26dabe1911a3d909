title: Calc
checks:
  - name: A cell has its value
    expr: |
      xlsx("~/Documents/book.xlsx").sheets["Sheet1"].cells["B2"].value == 42
