"""Runs inside Blender, and prints the open file as one line of JSON."""
import array
import json
import math
import os
from typing import Any

import bpy

Part = dict[str, Any]
UNREAD = set("""rna_type name type show_expanded is_active active is_override_data is_override_data_editable persistent_uid
use_pin_to_last execution_time""".split())
NODE_LOOKS = UNREAD | set("""select show_options show_preview show_texture location location_absolute width width_hidden height
hide label color use_custom_color parent warning_propagation""".split())


def number(v: float) -> float:
    return round(v, 5) + 0.0 if math.isfinite(v) else 0.0


def vector(v: Any, names: str = "xyzw") -> Part:
    return {n: number(c) for n, c in zip(names, v)}


def color(c: Any) -> Part:
    return {"a": 1, **vector(c, "rgba")}


def name(thing: Any) -> str:
    return thing.name if thing else ""


def value(owner: Any, p: Any) -> Any:
    v = getattr(owner, p.identifier)
    if p.type == "POINTER":
        return name(v)
    if isinstance(v, set):
        return sorted(v)
    if getattr(p, "is_array", False):
        if p.array_length > 4 or p.array_dimensions[1]:
            return None
        if p.type == "BOOLEAN":
            return dict(zip("xyzw", v))
        return vector(v, "rgba" if p.subtype.startswith("COLOR") else "xyzw")
    return number(v) if p.type == "FLOAT" else v


def settings(owner: Any, skip: Any = UNREAD) -> Part:
    """Every plain property that a user can set, by its Python name."""
    found = {}
    for p in owner.bl_rna.properties if owner else ():
        inherited = isinstance(owner, bpy.types.ID) and p.identifier in bpy.types.ID.bl_rna.properties
        if p.type == "COLLECTION" or p.is_readonly or inherited or p.identifier in skip or p.identifier.startswith(("bl_", "active_")):
            continue
        if p.type != "POINTER" or isinstance(getattr(owner, p.identifier), (bpy.types.ID, type(None))):
            found[p.identifier] = value(owner, p)
    return {k: v for k, v in found.items() if v is not None}


def step(s: Any) -> Part:
    target = getattr(s, "target", None) or getattr(s, "object", None)
    return {"name": s.name, "type": s.type, "target": name(target), "settings": settings(s)}


def file_of(node: Any) -> str:
    image = getattr(node, "image", None)
    return (os.path.basename(image.filepath.replace("\\", "/")) or image.name) if image else ""


def upstream(socket: Any, seen: set[str]) -> str:
    """The file of the first image that feeds a socket."""
    for link in socket.links:
        node = link.from_node
        if node.name not in seen and not link.is_muted:
            seen.add(node.name)
            for found in [file_of(node)] + [upstream(s, seen) for s in node.inputs]:
                if found:
                    return found
    return ""


def inputs(node: Any) -> Part:
    found: Part = {}
    for s in node.inputs:
        if s.enabled and hasattr(s, "default_value"):
            found[s.identifier if s.name in found else s.name] = value(s, s.bl_rna.properties["default_value"])
    return found


def node_of(n: Any) -> Part:
    ramp = [{"position": number(e.position), "color": color(e.color)} for e in n.color_ramp.elements] if hasattr(n, "color_ramp") else []
    space = n.image.colorspace_settings.name if file_of(n) else ""
    return {"name": n.name, "type": n.type, "image": file_of(n), "colorspace": space, "ramp": ramp, "inputs": inputs(n), "settings": settings(n, NODE_LOOKS)}


def tree(owner: Any, output: str) -> tuple[Part, Any]:
    """The nodes and links, and the node that feeds the output's surface."""
    if not (owner.use_nodes and owner.node_tree):
        return {}, None
    t = owner.node_tree
    ends = [n for n in t.nodes if n.type == output and n.is_active_output and n.inputs[0].links]
    links = sorted(f"{k.from_node.name}.{k.from_socket.name} > {k.to_node.name}.{k.to_socket.name}" for k in t.links)
    nodes = [node_of(n) for n in sorted(t.nodes, key=name) if n.type != "FRAME"]
    return {"nodes": nodes, "links": links}, ends[0].inputs[0].links[0].from_node if ends else None


def material(m: Any) -> Part:
    part, shader = tree(m, "OUTPUT_MATERIAL")
    part.update(name=m.name, color=color(m.diffuse_color), metallic=number(m.metallic), roughness=number(m.roughness), alpha=1)
    if shader:
        given = inputs(shader)
        textures = {s.name: upstream(s, set()) for s in shader.inputs}
        part.update(shader=shader.type, textures={k: v for k, v in textures.items() if v}, alpha=given.get("Alpha", 1),
                    color=given.get("Base Color", given.get("Color", part["color"])),
                    metallic=given.get("Metallic", 0), roughness=given.get("Roughness", 0))
    return {**part, "blend": getattr(m, "blend_method", "")}


def world(w: Any) -> Part:
    part, shader = tree(w, "OUTPUT_WORLD")
    given = inputs(shader) if shader else {}
    return {**part, "color": given.get("Color", color(w.color)), "strength": given.get("Strength", 1),
            "image": upstream(w.node_tree.get_output_node("ALL").inputs[0], set()) if shader else ""}


def column(items: Any, field: str, kind: str, width: int = 1) -> Any:
    out = array.array(kind, [0]) * (len(items) * width)
    items.foreach_get(field, out)
    return out


def mesh(m: Any) -> Part:
    points = column(m.vertices, "co", "f", 3) or [0.0] * 3
    axes = [points[i::3] for i in range(3)]
    smooth = sum(column(m.polygons, "use_smooth", "b"))
    slots = column(m.polygons, "material_index", "i")
    return {"vertices": len(m.vertices), "edges": len(m.edges), "faces": len(m.polygons), "smooth_faces": smooth,
            "smooth": 0 < smooth == len(m.polygons), "auto_smooth": getattr(m, "use_auto_smooth", False),
            "area": number(sum(column(m.polygons, "area", "f"))),
            "min": vector(map(min, axes)), "max": vector(map(max, axes)), "centre": vector(sum(a) / len(a) for a in axes),
            "material_faces": [slots.count(i) for i in range(len(m.materials))] if len(m.materials) > 1 else [],
            "uv_maps": [u.name for u in m.uv_layers], "shape_keys": [k.name for k in m.shape_keys.key_blocks] if m.shape_keys else []}


def curves(owner: Any, prefix: str = "") -> list[Part]:
    data = getattr(owner, "animation_data", None)
    if not (data and data.action):
        return []
    found = getattr(data.action, "fcurves", None)
    if found is None:
        bags = [s.channelbag(data.action_slot) for layer in data.action.layers for s in layer.strips]
        found = [c for bag in bags if bag for c in bag.fcurves]
    return [{"name": f"{prefix}{c.data_path}[{c.array_index}]", "property": prefix + c.data_path, "index": c.array_index,
             "keys": [{"frame": number(k.co[0]), "value": number(k.co[1]), "interpolation": k.interpolation} for k in c.keyframe_points]}
            for c in sorted(found, key=lambda c: (c.data_path, c.array_index))]


def data_of(o: Any) -> Part:
    d = o.data
    if o.type == "MESH":
        return {"mesh": mesh(d)}
    if o.type == "LIGHT":
        return {"light": {"type": d.type, "energy": number(d.energy), "color": color(d.color), "shape": getattr(d, "shape", ""),
                          "size": number(getattr(d, "size", d.shadow_soft_size)), "spot_size": number(math.degrees(getattr(d, "spot_size", 0))),
                          "settings": settings(d, "type energy color shape size shadow_soft_size spot_size".split())}}
    if o.type == "CAMERA":
        return {"camera": {"type": d.type, "lens": number(d.lens), "dof": d.dof.use_dof, "focus": name(d.dof.focus_object),
                           "settings": {**settings(d, "type lens angle angle_x angle_y".split()), **settings(d.dof, ["use_dof", "focus_object"])}}}
    if o.type in ("FONT", "CURVE", "SURFACE"):
        return {"text" if o.type == "FONT" else "curve": {
            "body": getattr(d, "body", ""), "size": number(getattr(d, "size", 0)), "align": getattr(d, "align_x", ""),
            "points": sum(len(s.points) + len(s.bezier_points) for s in d.splines), "extrude": number(d.extrude), "bevel": number(d.bevel_depth),
            "settings": settings(d, "body size align_x extrude bevel_depth eval_time texspace_location texspace_size".split())}}
    return {"bones": [b.name for b in d.bones]} if o.type == "ARMATURE" else {}


def thing(o: Any) -> Part:
    in_view = o.name in bpy.context.view_layer.objects
    turn = o.rotation_euler if o.rotation_mode == "XYZ" else o.matrix_basis.to_euler("XYZ")
    return {"name": o.name, "type": o.type, "data": name(o.data), "parent": name(o.parent), "children": sorted(map(name, o.children)),
            "collections": sorted(map(name, o.users_collection)), "location": vector(o.location), "rotation": vector(map(math.degrees, turn)),
            "scale": vector(o.scale), "dimensions": vector(o.dimensions), "world_location": vector(o.matrix_world.translation),
            "hidden": o.hide_viewport or in_view and o.hide_get(), "hide_viewport": o.hide_viewport, "hide_render": o.hide_render,
            "selected": in_view and o.select_get(), "materials": [name(s.material) for s in o.material_slots],
            "modifiers": [step(m) for m in o.modifiers], "constraints": [step(c) for c in o.constraints],
            "particles": [{"name": p.name, "type": p.settings.type, "settings": settings(p.settings)} for p in o.particle_systems],
            "rigid_body": settings(o.rigid_body, ["collision_collections"]), "vertex_groups": [g.name for g in o.vertex_groups],
            "animation": curves(o) + curves(o.data, "data."), **data_of(o)}


def collections(layer: Any) -> list[Part]:
    found = []
    for child in layer.children:
        c = child.collection
        found += [{"name": c.name, "parent": "" if layer == bpy.context.view_layer.layer_collection else layer.name,
                   "objects": sorted(map(name, c.objects)), "hidden": c.hide_viewport or child.hide_viewport,
                   "hide_render": c.hide_render, "excluded": child.exclude}] + collections(child)
    return found


def render(s: Any) -> Part:
    r = s.render
    cycles = r.engine == "CYCLES" and hasattr(s, "cycles")
    movie = r.is_movie_format
    return {"engine": r.engine, "width": r.resolution_x, "height": r.resolution_y, "percentage": r.resolution_percentage,
            "fps": number(r.fps / r.fps_base), "samples": s.cycles.samples if cycles else s.eevee.taa_render_samples,
            "format": r.image_settings.file_format, "color_mode": r.image_settings.color_mode, "path": r.filepath,
            "container": r.ffmpeg.format if movie else "", "codec": r.ffmpeg.codec if movie else "",
            "transparent": r.film_transparent, "view_transform": s.view_settings.view_transform,
            "settings": {**settings(r, "engine resolution_x resolution_y resolution_percentage fps fps_base filepath film_transparent threads".split()),
                         **{"eevee." + k: v for k, v in settings(s.eevee, ["taa_render_samples"]).items()},
                         **{"cycles." + k: v for k, v in settings(s.cycles if cycles else None, ["name", "samples"]).items()}}}


def describe() -> Part:
    s = bpy.context.scene
    frame = s.frame_current
    if bpy.data.actions:  # so that where the playhead was left does not move what is animated
        s.frame_set(s.frame_start)
    for o in s.objects:
        if o.mode == "EDIT":
            o.update_from_editmode()
    return {"name": s.name, "objects": [thing(o) for o in sorted(s.objects, key=name)],
            "materials": [material(m) for m in sorted(bpy.data.materials, key=name) if m.users and not m.is_grease_pencil],
            "collections": collections(bpy.context.view_layer.layer_collection), "world": world(s.world) if s.world else None,
            "camera": name(s.camera), "frame_start": s.frame_start, "frame_end": s.frame_end, "frame": frame, "render": render(s),
            "markers": [{"name": m.name, "frame": m.frame} for m in sorted(s.timeline_markers, key=lambda m: m.frame)],
            "units": s.unit_settings.system, "scenes": sorted(map(name, bpy.data.scenes)), "version": ".".join(map(str, bpy.data.version[:2]))}


print("\nDESCRIPTION " + json.dumps(describe(), separators=(",", ":")) if bpy.data.filepath else "", flush=True)
