"""Compare the CPU time of a frame with MuJoCo's on OSMesa, on the same views, in one run.

pip install mujoco        # and the system's libosmesa6
python bench/render/compare.py
"""

import argparse
import json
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


def build_model(scene: Scene, setup: Setup) -> mujoco.MjModel:
    spec = mujoco.MjSpec()
    spec.visual.quality.shadowsize = setup.shadow_size
    spec.visual.quality.offsamples = setup.samples
    world = spec.worldbody
    eye, gaze = np.array(scene["Eye"]), np.array(scene["Gaze"])
    right = np.cross(gaze - eye, [0, 0, 1])
    world.add_camera(pos=eye, xyaxes=[*right, *np.cross(right, gaze - eye)], fovy=45)
    world.add_light(pos=[*gaze[:2], 2.5], dir=[0, 0, -1], cutoff=60, castshadow=True)

    def add_geom(**shape: object) -> None:
        world.add_geom(contype=0, conaffinity=0, **shape)

    box = mujoco.mjtGeom.mjGEOM_BOX
    add_geom(type=box, pos=[*gaze[:2], -0.05], size=[8, 8, 0.05])
    for a, b in np.array(scene["Walls"]):
        add_geom(type=box, pos=[*(a + b) / 2, 1.3], size=[*abs(a - b) / 2 + 0.05, 1.3])
    for i, solid in enumerate(s for s in scene["Solids"] if s["Shown"] or not setup.culled):
        spec.add_mesh(
            name=str(i),
            uservert=list(chain(*solid["Points"])),
            userface=list(chain(*solid["Triangles"])),
            inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
        )
        add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=str(i), rgba=[0.7, 0.5, 0.3, 1])
    return spec.compile()


def time_mujoco(scene: Scene, setup: Setup, rounds: int) -> float:
    """Time a colour pass with shadows and an id pass: the bare C calls, without the Python wrapper."""
    model = build_model(scene, setup)
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    gl = mujoco.GLContext(640, 480)
    gl.make_current()
    context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
    mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, context)
    view, camera = mujoco.MjvScene(model, 1000), mujoco.MjvCamera()
    camera.type, camera.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, 0
    mujoco.mjv_updateScene(model, data, mujoco.MjvOption(), None, camera, mujoco.mjtCatBit.mjCAT_ALL, view)
    flag = mujoco.mjtRndFlag
    for extra in (flag.mjRND_REFLECTION, flag.mjRND_SKYBOX, flag.mjRND_HAZE):
        view.flags[extra] = False
    area, pixels = mujoco.MjrRect(0, 0, 640, 480), np.empty((480, 640, 3), np.uint8)

    def draw() -> float:
        start = time.process_time()
        for ids in (False, True):
            view.flags[flag.mjRND_SEGMENT] = view.flags[flag.mjRND_IDCOLOR] = ids
            view.flags[flag.mjRND_SHADOW] = not ids
            mujoco.mjr_render(area, view, context)
            mujoco.mjr_readPixels(pixels, None, area, context)
        return time.process_time() - start

    draw()  # compiles the shaders
    seconds = statistics.fmean(draw() for _ in range(rounds))
    if pixels.min() == pixels.max():
        raise RuntimeError("MuJoCo drew a blank frame")
    context.free()
    gl.free()
    return seconds


def child_seconds(*command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_ours(program: str, work: str, rounds: int) -> float:
    """Give the CPU time of one round, garbage collection included, without the start."""
    start, whole = (child_seconds(program, "-work", work, "-rounds", str(n)) for n in (0, rounds))
    return (whole - start) / rounds


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the CPU time of a frame with MuJoCo's.")
    parser.add_argument("--rounds", type=int, default=4, help="times that MuJoCo draws each view")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "render"))
        subprocess.run(["go", "build", "-o", program, "."], cwd=Path(__file__).parent, check=True)
        scenes: list[Scene] = json.loads(subprocess.check_output([program, "-describe"]))
        seconds = {name: time_ours(program, work, 5 * rounds) / len(scenes) for work, name in OURS.items()}
    for setup in SETUPS:
        seconds[setup.name] = statistics.fmean(time_mujoco(scene, setup, rounds) for scene in scenes)

    triangles = sum(len(solid["Triangles"]) for solid in scenes[0]["Solids"])
    print(f"{len(scenes)} views at 640x480 of a house of {triangles} triangles, MuJoCo {mujoco.__version__}")
    for name, each in seconds.items():
        print(f"{name:48}{1000 * each:7.1f} ms{each / seconds[OURS['draw']]:7.1f}x")


if __name__ == "__main__":
    main()
