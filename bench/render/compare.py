"""Compare the CPU time of a frame with MuJoCo's on OSMesa, on the same views, in one run.

pip install mujoco        # and the system's libosmesa6
python bench/render/compare.py [CONTEXT...]
"""

import argparse
import base64
import json
import math
import os
import resource
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

os.environ["MUJOCO_GL"] = "osmesa"
os.environ["LP_NUM_THREADS"] = "0"  # worker threads cost CPU time of their own

import mujoco
import numpy as np

Scene = dict[str, Any]
HIDDEN_GROUP = 5


@dataclass(frozen=True)
class Setup:
    name: str
    shadow_size: int = 512
    samples: int = 0
    culled: bool = False  # given only what shows, which our renderer has to work out for itself


SETUPS = [
    Setup("MuJoCo default (anti-aliased)", shadow_size=4096, samples=4),
    Setup("MuJoCo tuned, anti-aliased", samples=4),
    Setup("MuJoCo tuned, not anti-aliased"),
    Setup("MuJoCo tuned, anti-aliased, culled for it", samples=4, culled=True),
    Setup("MuJoCo tuned, not anti-aliased, culled for it", culled=True),
]
OURS = {
    "draw": "rrbench: ids, shadows, anti-aliasing",
    "jpeg": "rrbench: the same as JPEG",
    "coverage": "rrbench: ids only",
}


def build_model(scene: Scene) -> mujoco.MjModel:
    """Make a geom of each solid, in order, and a camera for each view."""
    spec = mujoco.MjSpec()
    world = spec.worldbody
    world.add_light(dir=[0, 0, -1], cutoff=60, castshadow=True)
    for view in scene["Views"]:
        eye, gaze = np.array(view["Eye"]), np.array(view["Gaze"])
        right = np.cross(gaze - eye, [0, 0, 1])
        world.add_camera(pos=eye, xyaxes=[*right, *np.cross(right, gaze - eye)], fovy=45)
    for number, encoded in enumerate(scene["Textures"], 1):
        rgb = np.frombuffer(base64.b64decode(encoded), np.uint8).reshape(-1, 4)[:, :3]
        side = math.isqrt(len(rgb))
        texture = spec.add_texture(name=str(number), type=mujoco.mjtTexture.mjTEXTURE_2D, width=side, height=side)
        texture.data = rgb.tobytes()
        spec.add_material(name=str(number)).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = str(number)
    for i, solid in enumerate(scene["Solids"]):
        spare = max(4 - len(solid["Points"]), 0)  # MuJoCo wants four points
        spec.add_mesh(
            name=str(i),
            uservert=list(chain(*solid["Points"], *solid["Points"][:spare])),
            usertexcoord=list(chain(*solid["UV"], *solid["UV"][:spare])) if solid["Texture"] else [],
            userface=list(chain(*solid["Triangles"])),
            inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
        )
        paint = {"material": str(solid["Texture"])} if solid["Texture"] else {"rgba": [0.7, 0.5, 0.3, 1]}
        world.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=str(i), contype=0, conaffinity=0, **paint)
    return spec.compile()


def time_mujoco(model: mujoco.MjModel, views: list[Scene], setup: Setup, rounds: int) -> float:
    """Time a colour pass with shadows and an id pass: the bare C calls, without the Python wrapper."""
    model.vis.quality.shadowsize, model.vis.quality.offsamples = setup.shadow_size, setup.samples
    data = mujoco.MjData(model)
    gl = mujoco.GLContext(640, 480)
    gl.make_current()
    context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
    mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, context)
    drawn, camera, flag = mujoco.MjvScene(model, model.ngeom), mujoco.MjvCamera(), mujoco.mjtRndFlag
    for extra in (flag.mjRND_REFLECTION, flag.mjRND_SKYBOX, flag.mjRND_HAZE):
        drawn.flags[extra] = False
    area, pixels = mujoco.MjrRect(0, 0, 640, 480), np.empty((480, 640, 3), np.uint8)

    def draw() -> float:
        start = time.process_time()
        for ids in (False, True):
            drawn.flags[flag.mjRND_SEGMENT] = drawn.flags[flag.mjRND_IDCOLOR] = ids
            drawn.flags[flag.mjRND_SHADOW] = not ids
            mujoco.mjr_render(area, drawn, context)
            mujoco.mjr_readPixels(pixels, None, area, context)
        return time.process_time() - start

    seconds: list[float] = []
    for number, view in enumerate(views):
        model.geom_group[:] = HIDDEN_GROUP
        model.geom_group[view["Shown" if setup.culled else "Present"]] = 0
        model.light_pos[0] = [*view["Gaze"][:2], 2.5]
        mujoco.mj_forward(model, data)
        camera.type, camera.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, number
        mujoco.mjv_updateScene(model, data, mujoco.MjvOption(), None, camera, mujoco.mjtCatBit.mjCAT_ALL, drawn)
        draw()  # compiles the shaders
        seconds += [draw() for _ in range(rounds)]
        if pixels.min() == pixels.max():
            raise RuntimeError("MuJoCo drew a blank frame")
    context.free()
    gl.free()
    return statistics.fmean(seconds)


def child_seconds(*command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_ours(command: list[str], work: str, rounds: int) -> float:
    """Give the CPU time of one round, garbage collection included, without the start."""
    start, whole = (child_seconds(*command, "-work", work, "-rounds", str(n)) for n in (0, rounds))
    return (whole - start) / rounds


def compare(command: list[str], rounds: int) -> None:
    scene: Scene = json.loads(subprocess.check_output([*command, "-describe"]))
    model, views = build_model(scene), scene["Views"]
    seconds = {name: time_ours(command, work, 20 * rounds) / len(views) for work, name in OURS.items()}
    for setup in SETUPS:
        seconds[setup.name] = time_mujoco(model, views, setup, rounds)

    triangles = sum(len(scene["Solids"][i]["Triangles"]) for i in views[0]["Present"])
    print(f"{len(views)} views at 640x480 of a house of {triangles} triangles and {len(scene['Textures'])} textures")
    for name, each in seconds.items():
        print(f"{name:48}{1000 * each:7.1f} ms{each / seconds[OURS['draw']]:7.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the CPU time of a frame with MuJoCo's.")
    parser.add_argument("contexts", nargs="*", help="generated contexts, to time after a house of plain shapes")
    parser.add_argument("--rounds", type=int, default=2, help="times that MuJoCo draws each view")
    arguments = parser.parse_args()
    print(f"MuJoCo {mujoco.__version__}")
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "render"))
        subprocess.run(["go", "build", "-o", program, "."], cwd=Path(__file__).parent, check=True)
        for context in ["", *arguments.contexts]:
            compare([program, "-context", context], arguments.rounds)


if __name__ == "__main__":
    main()
