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
  - ~/AppData/Local
  - ~/{NTUSER,ntuser}.*
secrets:
  - ~/.local/share/keyrings
  - ~/.local/share/kwalletd
  - ~/.pki
  # Browsers that come with an image of the user's own, on Linux or Windows.
  - "**/{google-chrome,User Data}/*/{Cookies,Network/Cookies,Login Data}*"
  - "**/{cookies.sqlite*,logins.json,key4.db}"
  - "**/AppData/*/Microsoft/{Credentials,Protect,Vault}"
