format: 1
id: writer
name: LibreOffice Writer
extends: libreoffice
aliases: [libreoffice_writer, libreoffice-writer, libreoffice writer, lowriter, writ]
packages: [libreoffice-writer]
programs: [lowriter]
opens: [.docx, .doc, .odt, .fodt, .rtf]
# GTK would load a software OpenGL that it never uses.
launch: GDK_GL=disable soffice --nologo --writer
open: GDK_GL=disable soffice --nologo --writer "$1"
ready:
  class: libreoffice-writer
operations:
  - enter-text
  - find-replace
  - font
  - paragraph-format
  - styles
  - lists
  - table
  - picture
  - header-footer
  - page-setup
  - comment
  - track-changes
  - table-of-contents
  - export
