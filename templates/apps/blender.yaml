format: 1
id: blender
name: Blender
packages: [blender, libgl1-mesa-dri]
programs: [blender]
opens: [.blend]
# Its preferences are binary, so it is asked to write them, without the splash screen.
prepare: |
  blender --background --factory-startup --python-expr 'import bpy
  preferences = bpy.context.preferences
  preferences.view.show_splash = False
  preferences.view.smooth_view = 0
  preferences.filepaths.save_version = 0
  preferences.filepaths.use_auto_save_temporary_files = False
  bpy.ops.wm.save_userpref()'
launch: blender -noaudio
open: blender -noaudio "$1"
version: blender --version
documents: arguments
ready:
  class: blender
  title: '{name}\]'
save:
  keys: ctrl+s
  dismiss: escape
  busy: ["~/**/*.blend@"]
home:
  noise: [~/.config/blender, ~/.thumbnails, "**/*.blend1"]
operations:
  - objects
  - transform
  - mesh-edit
  - modifier
  - material
  - nodes
  - light
  - camera
  - collections
  - animation
  - render-settings
  - render
