format: 1
id: calc
name: LibreOffice Calc
extends: libreoffice
aliases: [libreoffice_calc, libreoffice-calc, libreoffice calc, localc]
packages: [libreoffice-calc]
programs: [localc]
opens: [.xlsx, .xlsm, .xls, .ods, .fods, .csv, .tsv]
# GTK would load a software OpenGL that it never uses.
launch: GDK_GL=disable soffice --nologo --calc
# Text is read as UTF-8 (76) with double quotes (34), so that there is no import dialog.
open: |
  case $1 in
    *.[cC][sS][vV]) soffice --nologo --calc --infilter='Text - txt - csv (StarCalc):44,34,76' "$1" ;;
    *.[tT][sS][vV]) soffice --nologo --calc --infilter='Text - txt - csv (StarCalc):9,34,76' "$1" ;;
    *) soffice --nologo --calc "$1" ;;
  esac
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
