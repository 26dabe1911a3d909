title: Chrome
checks:
  - name: A page is the active tab
    expr: |
      same_url(find(tabs(), .active).url, "example.org/tides")
  - name: A page is bookmarked
    expr: |
      any(chrome().bookmarks, same_url(.url, "example.org/tides") and .folder == "bar")
  - name: The page shows something
    expr: |
      active_page().text contains "Thank you"
  - name: A form field is filled in
    expr: |
      active_page().select("#email")[0].attrs.value == "someone@example.org"
  - name: The search engine is set
    expr: |
      chrome().settings.search_engine == "DuckDuckGo"
  - name: A site is gone from the history
    expr: |
      none(chrome().history, .url contains "example.org")
