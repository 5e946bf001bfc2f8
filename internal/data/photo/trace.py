"""Path-traces a glTF scene with Cycles, at each second of its animation.

Standard input is a job as JSON. Each shot is saved as a 16-bit PNG, and its number is then printed.
"""

import json
import os
import random
import sys
from functools import partial
from typing import Any

import bpy
from bpy.types import Light, Material, Node, NodeSocket, Scene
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


def add_node(material: Material, kind: str, inputs: dict[Any, Any], output: int = 0, **settings: str) -> NodeSocket:
    made = material.node_tree.nodes.new("ShaderNode" + kind)
    for name, setting in settings.items():
        setattr(made, name, setting)
    connect(made, inputs)
    return made.outputs[output]


def connect(node: Node, inputs: dict[Any, Any]) -> None:
    for name, value in inputs.items():
        if isinstance(value, NodeSocket):
            node.id_data.links.new(value, node.inputs[name])
        else:
            node.inputs[name].default_value = value


def repaint(scene: Scene) -> None:
    """Gives each use of a material its own copy, as a red mug is not to be creased like a red sleeve."""
    copies: dict[tuple[str, str], Material] = {}
    for part in scene.objects:
        owner, model = part, part.get("model", "")
        while owner.parent and "kind" not in owner:
            owner = owner.parent
        use = next((start for start in ("decor", "window") if model.startswith(start)), owner.get("kind"))
        for slot in part.material_slots:
            if "use" in slot.material:  # its mesh is shared
                continue
            key = slot.material.name, use
            if key not in copies:
                copies[key] = slot.material.copy()
                copies[key]["use"] = use
                weather(copies[key])
            slot.material = copies[key]


def weather(material: Material) -> None:
    """Gives a flat paint the gloss, relief and unevenness of what it stands for."""
    paint, pattern, use = material["paint"], material["pattern"], material["use"]
    shader, node = material.node_tree.nodes["Principled BSDF"], partial(add_node, material)
    material.cycles.emission_sampling = "NONE"
    if material["finish"] == "glow":
        connect(shader, {"Emission Strength": 0.0 if paint == "trim" else 0.5})  # ceilings are lit
        if use == "window":
            glaze(material)
        return

    base, place = shader.inputs["Base Color"], node("NewGeometry", {})
    colour = base.links[0].from_socket if base.links else base.default_value[:3]
    roughness, relief = SURFACES.get(pattern or paint, (shader.inputs["Roughness"].default_value, 0.0))
    if pattern and relief:
        connect(shader, {"Normal": node("Bump", {"Height": colour, "Distance": relief})})
    if use == "decor" and paint == "main":  # house paint is paler than a screen's colours
        colour = node("VectorMath", {0: colour, 1: (0.9,) * 3, 2: (0.045,) * 3}, operation="MULTIPLY_ADD")
    if use in ("thing", "person"):  # a window's glare must not turn black into grey
        connect(shader, {"Specular IOR Level": 0.15})
    if use == "person" and paint == "main":
        slanted = node("Mapping", {"Vector": place, "Rotation": (0.5, 0.4, 0), "Scale": (1, 1, 0.4)})
        folds = node("TexNoise", {"Vector": slanted, "Scale": 17.0, "Detail": 1.0, "Distortion": 1.3})
        connect(shader, {"Normal": node("Bump", {"Height": folds, "Distance": 0.014})})
        yarn = node("TexNoise", {"Vector": place, "Scale": 220.0, "Detail": 0.0})
        yarn = node("MapRange", {0: yarn, 3: 0.8, 4: 1.2})
        colour, roughness = node("VectorMath", {0: colour, 1: yarn, 2: (0.02,) * 3}, operation="MULTIPLY_ADD"), 1.0
    wooden = (pattern or paint) in WOODEN
    stretched = node("VectorMath", {0: place, 1: (25, 1.2, 25) if wooden else (1, 1, 1)}, operation="MULTIPLY")
    noise = node("TexNoise", {"Vector": stretched, "Scale": 2.5, "Detail": 2.0, "Roughness": 0.75})
    shade = node("MapRange", {0: noise, 3: 0.25 if wooden else 0.66, 4: 1.25 if wooden else 0.94})
    connect(shader, {"Base Color": node("VectorMath", {0: colour, "Scale": shade}, operation="SCALE")})
    connect(shader, {"Roughness": node("MapRange", {0: noise, 3: roughness * 1.3, 4: roughness * 0.7})})


def glaze(material: Material) -> None:
    """Makes a pane mirror the room a little, and show far trees under the sky, by the direction of the gaze."""
    node = partial(add_node, material)
    backward = node("NewGeometry", {}, output=4)
    crowns = node("TexNoise", {"Vector": backward, "Scale": 5.0, "Detail": 6.0, "Roughness": 0.7})
    down = node("SeparateXYZ", {0: backward}, output=2)
    height = node("Math", {0: crowns, 1: 0.7, 2: down}, operation="MULTIPLY_ADD")
    leaves = node("TexNoise", {"Vector": backward, "Scale": 28.0, "Detail": 4.0, "Roughness": 0.8})
    lit = node("MapRange", {0: leaves, 1: 0.38, 2: 0.75, 3: 0.05, 4: 0.7})
    trees = node("VectorMath", {0: node("RGB", {}, name="garden"), "Scale": lit}, operation="SCALE")
    cover = node("MapRange", {0: height, 1: 0.29, 2: 0.31})
    view = node("MixRGB", {0: cover, 1: node("RGB", {}, name="outside"), 2: trees})
    glass = {"Base Color": (0, 0, 0, 1), "Roughness": 0.04, "Emission Color": view, "Emission Strength": 1.0}
    connect(material.node_tree.nodes["Principled BSDF"], glass)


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
        nodes = material.node_tree.nodes
        if "outside" in nodes:
            # By day a camera that is exposed for the room sees much glare outside.
            for name, glare in (("outside", 4 * brightness**2), ("garden", 0.7 * brightness**2)):
                nodes[name].outputs[0].default_value = (*(level + glare for level in glows[name]), 1)
        elif material["paint"] == "lamp":
            lamp = {"Base Color": (0.02, 0.02, 0.02, 1), "Emission Color": (*glows["lamp"], 1), "Emission Strength": 1}
            connect(nodes["Principled BSDF"], lamp)


def main() -> None:
    job = json.load(sys.stdin)
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Blender prints its log there
    scene = load(job)
    repaint(scene)
    windows = add_lights(scene)
    for second, shot in enumerate(job["shots"]):
        scene.frame_set(second)
        set_hour(shot["glows"], windows)
        scene.cycles.seed, scene.render.filepath = shot["seed"], shot["path"]
        bpy.ops.render.render(write_still=True)
        print(second, file=report, flush=True)


if __name__ == "__main__":
    main()
