format: 1
id: vscode
name: VS Code
aliases: [vs_code, vs-code, code, code-server]
packages: [chromium]
opens: [.txt, .md, .json, .jsonc, .code-workspace, .py, .js, .ts, .jsx, .tsx, .css, .html, .htm, .xml, .yaml, .yml, .toml, .ini, .conf, .log, .sh, .go, .c, .h, .cpp, .java, .rs, .sql]
prepare: |
  command -v code >/dev/null || { command -v code-server && command -v chromium; } >/dev/null || {
    echo "it is not installed; put code on the PATH, or code-server together with: sudo apt-get install chromium" >&2
    exit 127
  }
  quiet='
      "workbench.startupEditor": "none",
      "workbench.tips.enabled": false,
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "chat.disableAIFeatures": true,
      "extensions.ignoreRecommendations": true,
      "telemetry.telemetryLevel": "off",
      "update.mode": "none"'
  cd ~ && mkdir -p .config/Code/{User,Machine} .vscode/extensions
  # code-server reads these too, so they outlast a task's own settings. On the web, saving is automatic unless turned off.
  echo '{"files.autoSave": "off",'"$quiet}" > .config/Code/Machine/settings.json
  command -v code >/dev/null || quiet=
  [ -e .config/Code/User/settings.json ] || echo "{$quiet"$'\n}' > .config/Code/User/settings.json
# code-server keeps its settings and extensions where code does, so that one check serves both.
launch: &start |
  bare=
  [ "$(id -u)" != 0 ] && unshare -Ur true 2>/dev/null || bare='--no-sandbox --test-type'
  if command -v code >/dev/null; then
    exec code ${bare%% *} --disable-gpu --disable-workspace-trust --skip-welcome --skip-release-notes --password-store=basic "$@"
  fi
  port=13337
  serve=(code-server --user-data-dir ~/.config/Code --extensions-dir ~/.vscode/extensions --config /dev/null)
  listening() { (: <>/dev/tcp/127.0.0.1/$port) 2>/dev/null; }
  # A file joins the window that is open. Some builds of code-server split their arguments at spaces.
  if [[ -f $1 && $1 != *[[:space:]*?[]* && $1 != *.code-workspace ]] && [ -L ~/.cache/code-window/SingletonLock ]; then
    for _ in 1 2 3 4 5; do "${serve[@]}" --reuse-window "$1" && exit; done # a window takes a moment to sign on
  fi
  if ! listening; then
    "${serve[@]}" --bind-addr 127.0.0.1:$port --auth none --disable-telemetry --disable-update-check \
      --disable-workspace-trust --disable-getting-started-override --ignore-last-opened &
    until listening; do kill -0 $! || exit 1; sleep 0.05; done
  fi
  escaped=$(printf %s "$1" | od -An -v -tx1 | tr -d '\n' | tr ' ' %)
  case $1 in
    '') query=ew=true ;;
    *.code-workspace) query=workspace=$escaped ;;
    *) if [ -d "$1" ]; then query=folder=$escaped; else
         query='ew=true&payload=[["openFile","vscode-remote://127.0.0.1:'$port${escaped//%2f//}'"]]'
       fi ;;
  esac
  exec chromium $bare --user-data-dir="$HOME/.cache/code-window" --class=code-server --start-maximized --no-first-run \
    --password-store=basic --force-renderer-accessibility --disable-gpu --disable-background-networking \
    --disable-component-update --disable-features=Translate --app="http://127.0.0.1:$port/?$query"
open: *start
version: code --version 2>/dev/null || code-server --config /dev/null --version | tail -n 1
documents: arguments
ready:
  class: code
  title: '(^|[●] | - )({name}|{stem} \(Workspace\)) - '
  # The window shows long before the editor in it, whose last step is to start the host of its extensions.
  when: grep -qs 'vscode-ipc-' /proc/net/unix || grep -qs 'mojom[.]NodeService' /proc/[0-9]*/cmdline
save:
  keys: ctrl+s
  dismiss: escape
  workers: [--type=renderer, NetworkService, out/node/entry]
home:
  noise:
    - ~/.config/Code/[!U]*
    - ~/.config/Code/User/{History,globalStorage,workspaceStorage,caches,*Cache.json,chatLanguageModels.json,machineid}
    - ~/.config/code-server
    - ~/.local/share/code-server/[!Ue]*
    - ~/.vscode/argv.json
    - ~/.vscode/cli
  secrets:
    - ~/.config/Code/{Cookies*,Local Storage,Session Storage}
    - ~/.config/Code/User/globalStorage/state.vscdb*
    - ~/.config/code-server/config.yaml
operations:
  - edit-code
  - find-replace
  - files
  - settings
  - keybindings
  - extensions
  - workspace
  - tasks
  - debug
  - terminal
  - source-control
  - web-page
