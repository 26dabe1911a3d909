format: 1
id: calc
name: LibreOffice Calc
extends: libreoffice
aliases: [libreoffice_calc, libreoffice-calc, localc]
packages: [libreoffice-calc]
programs: [localc]
opens: [.xlsx, .xlsm, .xls, .ods, .fods, .csv, .tsv]
launch: soffice --nologo --calc
open: soffice --nologo --calc "$1"
ready:
  class: libreoffice-calc
operations:
  - enter-data
  - formula
  - fill
  - number-format
  - font
  - cell-style
  - merge-cells
  - rows-columns
  - sheets
  - freeze-panes
  - sort
  - filter
  - find-replace
  - conditional-format
  - validation
  - named-range
  - comment
  - chart
  - pivot-table
  - protection
  - page-setup
  - export
