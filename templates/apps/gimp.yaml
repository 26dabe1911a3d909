format: 1
id: gimp
name: GIMP
aliases: [GNU Image Manipulation Program]
packages: [gimp]
programs: [gimp]
opens: [.xcf, .png, .jpg, .jpeg, .gif, .bmp, .tif, .tiff, .webp]
launch: gimp --no-splash
open: gimp --no-splash "$1"
version: gimp --version
documents: arguments
ready:
  class: gimp
  # An imported picture is shown as [barn], and an XCF as poster.xcf.
  title: '^\*?(\[{stem}\]|{name})'
save:
  keys: ctrl+s
  dismiss: escape
home:
  noise: [~/.config/GIMP, ~/.local/share/gegl-*]
  files:
    ~/.config/GIMP/2.10/gimprc: |
      (show-tips no)
      (color-profile-policy keep)
    # Without this the window is 800x600, and its docks are placed by chance.
    ~/.config/GIMP/2.10/sessionrc: |
      (session-info "toplevel"
        (factory-entry "gimp-single-image-window")
        (position 0 0)
        (size 1000 700)
        (open-on-exit)
        (aux-info (left-docks-width "220") (right-docks-width "300") (maximized "yes"))
        (gimp-toolbox (side left)
          (book (current-page 0) (dockable "gimp-tool-options" (tab-style icon))))
        (gimp-dock (side right)
          (book (current-page 0)
            (dockable "gimp-brush-grid" (tab-style icon))
            (dockable "gimp-font-list" (tab-style icon))
            (dockable "gimp-undo-history" (tab-style icon)))
          (book (position 300) (current-page 0)
            (dockable "gimp-layer-list" (tab-style icon) (preview-size 32))
            (dockable "gimp-channel-list" (tab-style icon))
            (dockable "gimp-vectors-list" (tab-style icon)))))
      (single-window-mode yes)
operations:
  - scale
  - crop
  - transform
  - colour
  - filter
  - layers
  - mask
  - selection
  - paint
  - text
  - export
