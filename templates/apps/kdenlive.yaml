format: 1
id: kdenlive
name: Kdenlive
packages: [kdenlive, ffmpeg, frei0r-plugins, breeze-icon-theme]
programs: [kdenlive]
opens: [.kdenlive]
# A desktop has no sound card, and playback stalls without a device.
launch: SDL_AUDIODRIVER=dummy kdenlive
open: SDL_AUDIODRIVER=dummy kdenlive "$1"
version: QT_QPA_PLATFORM=offscreen kdenlive --version
documents: arguments
ready:
  class: kdenlive
  title: '^{stem}[ .*]'
save:
  keys: ctrl+s
  dismiss: escape
  unsaved: '\*'
home:
  noise: [~/.config/kdenlive*, ~/.config/kdeglobals, ~/.config/session, ~/.config/QtProject.conf, ~/.local/share/mime, ~/.local/share/kdenlive, ~/.local/share/kxmlgui5, ~/.local/share/stalefiles, ~/.local/share/RecentDocuments, ~/.local/share/user-places.xbel*]
  files:
    ~/.config/kdenliverc: |
      [MainWindow]
      1920x1080 screen: Window-Maximized=true
      1280x720 screen: Window-Maximized=true
      [unmanaged]
      force_breeze=true
      use_dark_breeze=true
      [UiSettings]
      ColorSchemePath=BreezeDark.colors
operations:
  - project-settings
  - import
  - timeline
  - trim
  - speed
  - effect
  - transition
  - title
  - audio
  - guides
  - render
