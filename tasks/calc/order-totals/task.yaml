format: 1
id: calc-order-totals
level: L2
apps: [calc]
operations: [formula, fill, freeze-panes]
setup:
  - copy: {from: assets/orders.xlsx, to: ~/Documents/orders.xlsx}
  - open: ~/Documents/orders.xlsx
phases:
  - say: |-
      On the Orders sheet of orders.xlsx, add a column headed Total in E, with a formula in each row for quantity times unit price.
    until: {step_count: 5}
  - say: |-
      Freeze the header row too, then save the file.
let:
  book: xlsx("~/Documents/orders.xlsx")
  orders: book.sheets["Orders"]
checks:
  - name: Each total is quantity times unit price
    expr: |-
      all(orders.records, #["Total"] == #["Quantity"] * #["Unit price"])
  - name: The header row is frozen
    expr: |-
      orders.frozen_rows == 1
  - name: The totals are formulas
    expr: |-
      all(orders.range("E2:E11").cells, .formula != "")
  - name: Nothing else changed
    expr: |-
      unchanged(book, except(orders.cells["E1:E11"], orders.widths["E"], orders.frozen_rows))
