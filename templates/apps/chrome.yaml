format: 1
id: chrome
name: Chrome
aliases: [chromium, google-chrome, google_chrome, browser]
packages: [chromium]
opens: [.html, .htm]
# Chromium's folder serves Google Chrome too, which refuses DevTools on a profile in its own.
prepare: |
  browser=$(command -v chromium || command -v google-chrome || command -v chromium-browser) ||
    { echo "it is not installed; it comes with: sudo apt-get install chromium" >&2; exit 127; }
  profile=~/.config/chromium/Default
  mkdir -p "$profile"
  [ -e "$profile/Preferences" ] || cat > "$profile/Preferences" <<'END'
  {
    "browser": {"has_seen_welcome_page": true, "check_default_browser": false, "custom_chrome_frame": true},
    "bookmark_bar": {"show_on_all_tabs": true},
    "default_search_provider_data": {"template_url_data": {
      "short_name": "Google", "keyword": "google.com", "prepopulate_id": 1, "url": "{google:baseURL}search?q={searchTerms}"
    }},
    "credentials_enable_service": false,
    "signin": {"allowed": false, "allowed_on_next_startup": false},
    "search": {"suggest_enabled": false},
    "net": {"network_prediction_options": 2},
    "translate": {"enabled": false}
  }
  END
# Its own sandbox is left on wherever it can work, which takes a user other than root who may make namespaces.
launch: &start |
  browser=$(command -v chromium || command -v google-chrome || command -v chromium-browser)
  bare=
  [ "$(id -u)" != 0 ] && unshare -Ur true 2>/dev/null || bare='--no-sandbox --test-type'
  exec "$browser" $bare --user-data-dir="$HOME/.config/chromium" --remote-debugging-port=9222 \
    --start-maximized --no-first-run --no-default-browser-check --disable-search-engine-choice-screen \
    --hide-crash-restore-bubble --password-store=basic --force-renderer-accessibility --disable-gpu \
    --disable-background-networking --disable-component-update --disable-sync --disable-breakpad \
    --disable-smooth-scrolling --disable-features=Translate,OptimizationHints,MediaRouter,PrivacySandboxSettings4 \
    -- "${@:-about:blank}"
open: *start
tabs: *start
version: |
  "$(command -v chromium || command -v google-chrome || command -v chromium-browser)" --version 2>/dev/null
# A tab goes by its page's title, so any window that is past its start will do.
ready:
  class: chrom
  title: ' - (Chromium|Google Chrome)$'
save:
  # It writes preferences and history up to 10 s after a change, and cannot be asked to write them sooner.
  delay: 11s
  workers: [--type=renderer, NetworkService]
home:
  noise: [~/.config/chromium, ~/.config/google-chrome]
  secrets:
    - ~/.config/{chromium,google-chrome}/*/{Cookies,Extension Cookies,Safe Browsing Cookies,Login Data,Web Data,Account Web Data,Trust Tokens}*
    - ~/.config/{chromium,google-chrome}/*/{Network,Sessions,Sessions_Encrypted,Local Storage,Session Storage,IndexedDB,Sync Data}
  files:
    ~/.config/chromium/First Run: ""
operations:
  - navigate
  - search
  - tabs
  - fill-form
  - bookmarks
  - history
  - downloads
  - save-page
  - settings
  - privacy
  - extensions
  - profile
