format: 1
id: audacity
name: Audacity
packages: [audacity]
programs: [audacity]
opens: [.aup3, .wav, .flac, .mp3, .ogg]
launch: audacity
open: audacity "$1"
version: dpkg-query -W -f 'Audacity ${Version}\n' audacity
documents: arguments
ready:
  class: audacity
  title: '^{stem}$'
save:
  keys: ctrl+s
  dismiss: escape
home:
  noise: [~/.config/audacity, ~/.local/share/audacity, ~/.audacity-data, "**/*.aup3-shm"]
  files:
    # Without a version it forgets the other settings.
    ~/.config/audacity/audacity.cfg: |
      PrefsVersion=1.1.1r1
      [Version]
      Major=3
      Minor=2
      Micro=4
      [GUI]
      ShowSplashScreen=0
      [Update]
      DefaultUpdatesChecking=0
      UpdateNoticeShown=1
      [Window]
      Maximized=1
operations:
  - import
  - trim
  - fade
  - amplify
  - normalize
  - effect
  - generate
  - tracks
  - labels
  - resample
  - metadata
  - export
