title: VS Code
checks:
  - name: A setting has its value
    expr: |
      vscode().settings["editor.fontSize"] == 16
  - name: A key is bound
    expr: |
      any(vscode().keybindings, .key == "ctrl+j" and .command == "workbench.action.togglePanel")
  - name: An extension is installed
    expr: |
      "ms-python.python" in vscode().extensions
  - name: The tests pass
    expr: |
      run("cd ~/project && python3 -m unittest").code == 0
  - name: A page has its elements
    expr: |
      len(html("~/project/index.html").select("nav a[href]")) == 3
  - name: A rule has its declaration
    expr: |
      css("~/project/style.css").rules["nav a"]["color"] == "#FF0000"
