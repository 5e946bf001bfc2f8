"""Builds a MuJoCo model of the robot, and of what a job says is near it."""

import mujoco
import numpy as np
from scipy.spatial import ConvexHull

from rrbench.physics.robot import FURNITURE, THING, WORK, robot
from rrbench.physics.wire import Drawer, Job, Solid, Thing

TIMESTEP = 1 / 300

DENSITY, MASSES = 200, (0.05, 1.5)  # of a thing's hull in kg/m³, and the least and most that one weighs
TAB = np.array([0.04, 0.02, 0.03])  # the size of a drawer's handle


def build(job: Job) -> mujoco.MjModel:
    spec = robot().copy()
    spec.option.timestep = TIMESTEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 300  # so that a grip does not creep
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1], contype=FURNITURE, conaffinity=WORK)
    for piece in job["pieces"]:
        body = spec.worldbody.add_body(name=f"piece {piece['id']}")
        for solid in piece["solids"]:
            _add_solid(spec, body, solid, FURNITURE, 0)
        if piece["drawer"]:
            _add_drawer(spec, f"drawer {piece['id']}", piece["drawer"])
    for thing in job["things"]:
        _add_thing(spec, thing, WORK if thing["id"] == job["thing"] else THING)
    for geom in spec.geoms:
        geom.solref, geom.solimp = [0.008, 1], [0.98, 0.999, 0.001, 0.5, 2]
    return spec.compile()


def points(solids: list[Solid]) -> np.ndarray:
    return np.concatenate(solids).reshape(-1, 3)


def _add_solid(spec: mujoco.MjSpec, body: mujoco.MjsBody, solid: Solid, kind: int, meets: int) -> mujoco.MjsGeom:
    mesh = spec.add_mesh(name=f"solid {len(spec.meshes)}", uservert=solid)
    return body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name, contype=kind, conaffinity=meets)


def _add_drawer(spec: mujoco.MjSpec, name: str, drawer: Drawer) -> None:
    slide = np.array(drawer["slide"])
    body = spec.worldbody.add_body(name=name, mass=3, inertia=[0.1] * 3, explicitinertial=True, ipos=drawer["handle"])
    body.add_joint(
        name=name,
        type=mujoco.mjtJoint.mjJNT_SLIDE,
        axis=slide,
        range=[0, np.linalg.norm(slide)],
        damping=10,
        frictionloss=15,
    )
    for solid in drawer["solids"]:
        _add_solid(spec, body, solid, FURNITURE, 0)
    turn = {"euler": [0, 0, np.arctan2(slide[1], slide[0])]}
    tab = {"type": mujoco.mjtGeom.mjGEOM_BOX, "size": TAB / 2, "pos": drawer["handle"], **turn}
    body.add_geom(name=name, contype=FURNITURE, conaffinity=0, **tab)


def _add_thing(spec: mujoco.MjSpec, thing: Thing, kind: int) -> None:
    name = f"thing {thing['id']}"
    body = spec.worldbody.add_body(name=name, pos=thing["pose"][:3], quat=thing["pose"][3:])
    body.add_joint(name=name, type=mujoco.mjtJoint.mjJNT_FREE)
    mass = np.clip(DENSITY * ConvexHull(points(thing["solids"])).volume, *MASSES)
    for solid in thing["solids"]:
        geom = _add_solid(spec, body, solid, kind, FURNITURE | THING)
        geom.mass = mass / len(thing["solids"])
        geom.condim, geom.friction = 6, [0.8, 0.005, 0.002]  # round things come to rest
    # Furniture is drawn solid around its drawer.
    if spec.body(f"piece {thing['inside']}"):
        spec.add_exclude(bodyname1=name, bodyname2=f"piece {thing['inside']}")
