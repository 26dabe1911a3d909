# What any desktop leaves in its home, whichever apps it runs.
noise:
  - ~/.cache
  - ~/.dbus
  - ~/.gvfs
  - ~/.Xauthority
  - ~/.ICEauthority
  - ~/.xsession-errors*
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
