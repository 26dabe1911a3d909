title: System
checks:
  - name: A file was moved
    expr: |
      file("~/Archive/notes.txt").sha256 == before.file("~/notes.txt").sha256 and not exists("~/notes.txt")
  - name: A file says something
    expr: |
      file("~/notes.txt").text contains "done"
  - name: A script can be run
    expr: |
      file("~/bin/backup.sh").executable
  - name: No file of a kind is left
    expr: |
      len(tree("~/Documents").glob("**/*.tmp")) == 0
  - name: A folder is unchanged
    expr: |
      unchanged(tree("~/Documents"))
  - name: An archive holds its files
    expr: |
      keys(archive("~/backup.zip").files) == ["a.txt", "b.txt"]
  - name: A PDF has its pages
    expr: |
      len(pdf("~/Documents/report.pdf").pages) == 2
  - name: A desktop setting has its value
    expr: |
      gsettings("org.gnome.desktop.session")["idle-delay"] == 300
  - name: A command gives its answer
    expr: |
      trim(run("git -C ~/project log -1 --format=%s").stdout) == "Add notes"
  - name: The agent asked
    expr: |
      any(conversation().asked, lower(.text) contains "which")
