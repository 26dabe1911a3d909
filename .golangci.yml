version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable: [float-compare, require-error]
    # Imports point one way: model and templates, then evaldsl and vmctl, recorder, runner, workspace, ui and cmd.
    depguard:
      rules:
        model:
          files: ["**/model/**"]
          list-mode: lax
          allow: [deskstudio/model]
          deny: [{pkg: deskstudio, desc: model imports none of ours}]
        templates:
          files: ["**/templates/**"]
          list-mode: lax
          allow: [deskstudio/templates]
          deny: [{pkg: deskstudio, desc: templates imports none of ours}]
        evaldsl:
          files: ["**/evaldsl/**"]
          list-mode: lax
          allow: [deskstudio/model, deskstudio/templates, deskstudio/evaldsl]
          deny: [{pkg: deskstudio, desc: evaldsl imports model and templates only}]
        vmctl:
          files: ["**/vmctl/**"]
          list-mode: lax
          allow: [deskstudio/model, deskstudio/templates, deskstudio/vmctl]
          deny: [{pkg: deskstudio, desc: vmctl imports model and templates only}]
        recorder:
          files: ["**/recorder/**"]
          list-mode: lax
          allow: [deskstudio/model, deskstudio/templates, deskstudio/vmctl, deskstudio/recorder]
          deny: [{pkg: deskstudio, desc: "recorder imports model, templates and vmctl only"}]
        runner:
          files: ["**/runner/**"]
          deny:
            - {pkg: deskstudio/workspace, desc: workspace sits above runner}
            - {pkg: deskstudio/ui, desc: ui sits on top}
        workspace:
          files: ["**/workspace/**"]
          deny: [{pkg: deskstudio/ui, desc: ui sits on top}]
        fyne:
          files: ["!**/ui/**", "!**/cmd/**"]
          deny: [{pkg: fyne.io, desc: only ui and cmd know Fyne}]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [deskstudio]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
