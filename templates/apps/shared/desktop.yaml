# What every desktop needs and leaves in its home, whichever apps it runs.
files:
  # A screen that stands still can be compared and waited for.
  ~/.config/gtk-3.0/settings.ini: |
    [Settings]
    gtk-cursor-blink=false
    gtk-enable-animations=false
noise:
  - ~/.cache
  - ~/.dbus
  - ~/.gvfs
  - ~/.Xauthority
  - ~/.ICEauthority
  - ~/.xsession-errors*
  - ~/.config/gtk-3.0/settings.ini
  - ~/.config/dconf
  - ~/.config/pulse
  - ~/.config/ibus
  - ~/.local/share/recently-used.xbel*
  - ~/.local/share/gvfs-metadata
  - ~/.local/state
  - "**/__pycache__"
secrets:
  - ~/.local/share/keyrings
  - ~/.local/share/kwalletd
  - ~/.pki
