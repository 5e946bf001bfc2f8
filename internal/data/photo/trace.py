"""Path-traces a glTF scene with Cycles, at each second of its animation.

Standard input is a job as JSON. Each shot is saved as a 16-bit PNG, and its number is then printed.
"""

import json
import os
import random
import sys
from typing import Any

import bpy
from bpy.types import Light, Material, NodeSocket, Scene
from mathutils import Matrix, Vector

# Watts for each square metre of window under a white sky, and of floor under a lamp.
DAYLIGHT, LAMPLIGHT = 13.0, 2.0
LAMP_COLOUR, AMBIENT = (1.0, 0.9, 0.78), 0.2
# Roughness, and depth of relief in metres, by a material's pattern or else its paint.
SURFACES = {
    **dict.fromkeys(("planks", "parquet"), (0.3, 0.002)),
    **dict.fromkeys(("tiles", "mosaic", "checks", "speckle", "stone", "enamel"), (0.3, 0.001)),
    **dict.fromkeys(("bricks", "boards"), (0.45, 0.003)),
    **dict.fromkeys(("pile", "weave", "plaster"), (0.95, 0.003)),
    **dict.fromkeys(("grain", "wood", "timber", "trim", "units"), (0.35, 0.0)),
}
WOODEN = {"planks", "grain", "wood", "timber"}


def load(job: dict[str, Any]) -> Scene:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 1
    bpy.ops.import_scene.gltf(filepath=job["scene"], loglevel=40, import_select_created_objects=False)
    scene.camera = next(o for o in scene.objects if o.type == "CAMERA")
    render, cycles = scene.render, scene.cycles
    render.engine, render.use_persistent_data = "CYCLES", True
    render.resolution_x, render.resolution_y = job["size"]
    render.image_settings.color_mode, render.image_settings.color_depth = "RGB", "16"
    render.image_settings.compression = 0
    scene.view_settings.view_transform, scene.view_settings.exposure = "Standard", -job["headroom"]
    cycles.samples, cycles.max_bounces, cycles.sample_clamp_indirect = job["samples"], 3, 4
    # After one bounce the light is an even white, which is quick, and keeps a wall's colour off the things near it.
    cycles.use_fast_gi, cycles.ao_bounces_render = True, 1
    scene.world = bpy.data.worlds.new("ambient")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (AMBIENT, AMBIENT, AMBIENT, 1)
    scene.world.light_settings.distance, scene.world.cycles.sampling_method = 0.6, "NONE"
    cycles.caustics_reflective = cycles.caustics_refractive = False
    cycles.denoising_prefilter, cycles.denoising_quality = "FAST", "BALANCED"
    if use_gpu():
        cycles.device, cycles.denoising_use_gpu = "GPU", True
    return scene


def use_gpu() -> bool:
    settings = bpy.context.preferences.addons["cycles"].preferences
    for kind, *_ in settings.get_device_types(bpy.context):
        devices = [d for d in settings.get_devices_for_type(kind) if d.type != "CPU"] if kind != "NONE" else []
        if devices:
            settings.compute_device_type = kind
            for device in settings.devices:
                device.use = device.type == kind
            return True
    return False


def weather(material: Material, on_wall: bool) -> None:
    """Gives a flat paint the gloss, relief and unevenness of what it stands for."""
    tree, paint, pattern = material.node_tree, material["paint"], material["pattern"]
    shader = tree.nodes["Principled BSDF"]
    material.cycles.emission_sampling = "NONE"
    if material["finish"] == "glow":
        shader.inputs["Emission Strength"].default_value = 0.0 if paint == "trim" else 0.5  # ceilings are lit
        return

    def node(kind: str, inputs: dict[Any, Any], output: int = 0, **settings: str) -> NodeSocket:
        made = tree.nodes.new("ShaderNode" + kind)
        for name, setting in settings.items():
            setattr(made, name, setting)
        for name, value in inputs.items():
            if isinstance(value, NodeSocket):
                tree.links.new(value, made.inputs[name])
            else:
                made.inputs[name].default_value = value
        return made.outputs[output]

    base = shader.inputs["Base Color"]
    colour = base.links[0].from_socket if base.links else base.default_value[:3]
    roughness, relief = SURFACES.get(pattern or paint, (shader.inputs["Roughness"].default_value, 0.0))
    if pattern and relief:
        tree.links.new(node("Bump", {"Height": colour, "Distance": relief}), shader.inputs["Normal"])
    if on_wall and paint == "main":  # house paint is paler than a screen's colours
        colour = node("VectorMath", {0: colour, 1: (0.9,) * 3, 2: (0.045,) * 3}, operation="MULTIPLY_ADD")
    wooden = (pattern or paint) in WOODEN
    stretch = (25, 1.2, 25) if wooden else (1, 1, 1)
    place = node("VectorMath", {0: node("NewGeometry", {}), 1: stretch}, operation="MULTIPLY")
    noise = node("TexNoise", {"Vector": place, "Scale": 2.5, "Detail": 2.0, "Roughness": 0.75})
    shade = node("MapRange", {0: noise, 3: 0.25 if wooden else 0.66, 4: 1.25 if wooden else 0.94})
    tree.links.new(node("VectorMath", {0: colour, "Scale": shade}, operation="SCALE"), base)
    tree.links.new(node("MapRange", {0: noise, 3: roughness * 1.3, 4: roughness * 0.7}), shader.inputs["Roughness"])


def add_lights(scene: Scene) -> list[tuple[Light, float]]:
    """Hangs a lamp under each ceiling, and gives a light for each window, with its area."""

    def add(place: Matrix, width: float, height: float) -> Light:
        light = bpy.data.objects.new("light", bpy.data.lights.new("light", "AREA"))
        light.data.shape, light.data.size, light.data.size_y = "RECTANGLE", width, height
        light.matrix_world, light.visible_camera = place, False
        scene.collection.objects.link(light)
        return light.data

    windows = []
    for part in list(scene.objects):
        model, place = part.get("model", ""), part.matrix_world
        size = place.to_scale()
        if model == "ceiling":
            middle = place @ Vector(part.bound_box[0]).lerp(part.bound_box[6], 0.5)
            lamp = add(Matrix.Translation(middle - Vector((0, 0, 0.05))), 0.4, 0.4)
            lamp.energy, lamp.color = LAMPLIGHT * size.x * size.y, LAMP_COLOUR
        elif model.startswith("window"):
            facing = place.col[0].xyz.to_track_quat("-Z", "Y")
            light = add(Matrix.LocRotScale(place @ Vector((0.04, 0, 0.5)), facing, None), size.y, size.z)
            windows.append((light, size.y * size.z))
        if model and part.parent["kind"] in ("room", "furniture"):
            # Surfaces in one plane would come out black.
            part.delta_location = [random.Random(part.name + axis).uniform(-2e-4, 2e-4) for axis in "xyz"]
    return windows


def set_hour(glows: dict[str, list[float]], windows: list[tuple[Light, float]]) -> None:
    brightness = sum(glows["outside"]) / 3
    for light, area in windows:
        light.energy = DAYLIGHT * area * brightness
        light.color = [0.8 + 0.2 * level / max(glows["outside"]) for level in glows["outside"]]
    for material in bpy.data.materials:
        if material["paint"] in glows:
            inputs = material.node_tree.nodes["Principled BSDF"].inputs
            inputs["Base Color"].default_value = (0.02, 0.02, 0.02, 1)
            # By day a camera that is exposed for the room sees little but glare outside.
            glare = 0.0 if material["paint"] == "lamp" else 4 * brightness**2
            inputs["Emission Color"].default_value = (*(level + glare for level in glows[material["paint"]]), 1)
            inputs["Emission Strength"].default_value = 1.0


def main() -> None:
    job = json.load(sys.stdin)
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Blender prints its log there
    scene = load(job)
    walls = [part for part in scene.objects if part.get("model", "").startswith("decor/")]
    on_walls = {slot.material for part in walls for slot in part.material_slots}
    for material in bpy.data.materials:
        weather(material, material in on_walls)
    windows = add_lights(scene)
    for second, shot in enumerate(job["shots"]):
        scene.frame_set(second)
        set_hour(shot["glows"], windows)
        scene.cycles.seed, scene.render.filepath = shot["seed"], shot["path"]
        bpy.ops.render.render(write_still=True)
        print(second, file=report, flush=True)


if __name__ == "__main__":
    main()
