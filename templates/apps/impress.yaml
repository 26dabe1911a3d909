format: 1
id: impress
name: LibreOffice Impress
extends: libreoffice
aliases: [libreoffice_impress, libreoffice-impress, libreoffice impress, loimpress, impr]
packages: [libreoffice-impress]
programs: [loimpress]
opens: [.pptx, .ppt, .odp, .fodp]
launch: soffice --nologo --impress
open: soffice --nologo --impress "$1"
ready:
  class: libreoffice-impress
operations:
  - enter-text
  - font
  - slides
  - reorder
  - layout
  - shapes
  - picture
  - table
  - notes
  - background
  - transition
  - export
