# Calc: One request about a workbook in LibreOffice Calc.
format: 1
id: calc
level: L1
apps: [calc]
phases:
  - say: ""
