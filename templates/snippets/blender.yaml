title: Blender
checks:
  - name: An object is in its place
    expr: |
      all_near(blend("~/Documents/scene.blend").objects["Cube"].location.xyz, [0, 0, 1], 0.01)
  - name: An object is gone
    expr: |
      "Cube" not in blend("~/Documents/scene.blend").objects
  - name: An object has a modifier
    expr: |
      any(blend("~/Documents/scene.blend").objects["Cube"].modifiers, .type == "SUBSURF")
  - name: A material has its colour
    expr: |
      color_name(blend("~/Documents/scene.blend").material_of("Cube").color.hex) == "red"
  - name: A light has its power
    expr: |
      near(blend("~/Documents/scene.blend").objects["Light"].light.energy, 500, 1)
  - name: The render has its size
    expr: |
      let render = blend("~/Documents/scene.blend").render;
      render.width == 1920 and render.height == 1080
  - name: Nothing else in the scene changed
    expr: |
      let scene = blend("~/Documents/scene.blend");
      unchanged(scene, except(scene.objects["Cube"].location))
