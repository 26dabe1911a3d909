format: 1
id: os
name: Files and terminal
aliases: [system, files, file_manager, terminal, pcmanfm, lxterminal]
packages: [pcmanfm, lxterminal]
programs: [pcmanfm, lxterminal]
# The file manager opens the terminal with F4. A task that wants one from the start launches lxterminal.
launch: pcmanfm --new-win ~
open: pcmanfm --new-win "$1"
version: lxterminal --version
ready:
  class: pcmanfm
  title: '^{name}$'
home:
  noise:
    - ~/.config/pcmanfm
    - ~/.config/libfm
    - ~/.config/lxterminal
    - ~/.config/gtk-2.0
    - ~/.bash_history
    - ~/.python_history
    - ~/.lesshst
    - ~/.viminfo
    - ~/.wget-hsts
    - ~/.thumbnails
    - "**/.directory"
    - "**/.*.sw[op]"
  secrets: [~/.netrc, ~/.git-credentials, ~/.gnupg/private-keys-v1.d]
  files:
    ~/.config/pcmanfm/default/pcmanfm.conf: |
      [volume]
      mount_on_startup=0
      mount_removable=0
      autorun=0

      [ui]
      maximized=1
      splitter_pos=200
      side_pane_mode=places
      view_mode=list
    ~/.config/libfm/libfm.conf: |
      [config]
      terminal=lxterminal
      use_trash=1
      confirm_del=1
      confirm_trash=0

      [places]
      places_applications=0
    ~/.config/lxterminal/lxterminal.conf: |
      [general]
      fontname=Monospace 12
      geometry_columns=110
      geometry_rows=32
      cursorblinks=false
      disableconfirm=true
operations:
  - create
  - move
  - copy
  - rename
  - delete
  - find
  - permissions
  - links
  - archive
  - text-processing
  - script
  - processes
  - settings
  - services
  - users
