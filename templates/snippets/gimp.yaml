title: GIMP
checks:
  - name: An export has its format and size
    expr: |
      let out = image("~/Documents/out.png");
      out.format == "png" and out.width == 800 and out.height == 600
  - name: An export looks like the reference
    expr: |
      image("~/Documents/out.png").likeness(reference.image("~/Documents/out.png")) > 0.95
  - name: A photo is brighter
    expr: |
      image("~/Documents/photo.png").colors.brightness > before.image("~/Documents/photo.png").colors.brightness + 5
  - name: A photo is mirrored
    expr: |
      image("~/Documents/photo.png").likeness(before.image("~/Documents/photo.png").mirrored) > 0.95
  - name: The layers are in order
    expr: |
      keys(xcf("~/Documents/poster.xcf").layers) == ["Title", "Background"]
  - name: A layer has its opacity
    expr: |
      near(xcf("~/Documents/poster.xcf").layers["Title"].opacity, 50, 1)
  - name: A text layer says something
    expr: |
      xcf("~/Documents/poster.xcf").layers["Title"].text.text == "Summer sale"
