format: 1
id: inkscape
name: Inkscape
packages: [inkscape]
programs: [inkscape]
opens: [.svg, .svgz]
launch: inkscape
open: inkscape "$1"
version: inkscape --version
documents: arguments
ready:
  class: inkscape
  title: '^\*?{name} '
save:
  keys: ctrl+s
  dismiss: escape
  unsaved: '^\*'
home:
  noise: [~/.config/inkscape]
  files:
    # No welcome screen and no autosave; each window is maximised, whatever its document remembers.
    ~/.config/inkscape/preferences.xml: |
      <?xml version="1.0" encoding="UTF-8"?>
      <inkscape version="1.2">
        <group id="options">
          <group id="boot" enabled="0" mode="0"/>
          <group id="autosave" enable="0"/>
          <group id="savewindowgeometry" value="0"/>
          <group id="defaultwindowsize" value="2"/>
          <group id="dpiupdatemethod" value="0"/>
        </group>
      </inkscape>
operations:
  - shapes
  - fill-stroke
  - gradient
  - text
  - transform
  - align
  - group
  - layers
  - z-order
  - paths
  - filter
  - page-setup
  - export
