title: Kdenlive
checks:
  - name: The clips are in order
    expr: |
      map(kdenlive("~/Videos/cut.kdenlive").tracks["V1"].clips, .file) == ["intro.mp4", "main.mp4"]
  - name: A clip is trimmed
    expr: |
      near(kdenlive("~/Videos/cut.kdenlive").tracks["V1"].clips[0].duration, 5, 0.1)
  - name: A clip has an effect
    expr: |
      "sepia" in kdenlive("~/Videos/cut.kdenlive").tracks["V1"].clips[0].effects
  - name: A guide marks a time
    expr: |
      any(kdenlive("~/Videos/cut.kdenlive").guides, .comment == "Chorus" and near(.time, 12, 0.2))
  - name: A title says something
    expr: |
      "The end" in kdenlive("~/Videos/cut.kdenlive").titles
  - name: The render looks like the reference
    expr: |
      let out = video("~/Videos/out.mp4");
      out.height == 720 and out.likeness(reference.video("~/Videos/out.mp4")) > 0.9
