"""A Franka Panda on a lift and a holonomic base, with a long-stroke parallel gripper."""

import functools
import importlib.metadata

import mujoco
import numpy as np

# The robot's joints come first in qpos, and their servos in ctrl, in this order.
BASE, LIFT, ARM, FINGERS = slice(0, 3), 3, slice(4, 11), slice(11, 13)
BODY, REACHING, JOINTS = slice(0, 11), slice(3, 11), 13

MOUNT = (-0.03, -0.07)
LIFT_RANGE = (0.28, 1.1)
FOLDED = np.array([-1.1, -0.35, 0.0, -1.5, 0.0, 1.15, 0.0])  # the hand points down, and the head camera sees past

# The hand's frame is between the fingertips. It points along z, and the fingers close along y.
PALM, FINGER = 0.05, 0.14  # lengths
FINGER_WIDTH, FINGER_THICKNESS = 0.024, 0.006
STROKE = 0.34  # the widest gap
GRIP_FORCE, GRIP_SPEED = 60.0, 0.15  # of each finger

LAG = 0.08  # seconds by which a servo would trail a moving target

# Contact types. The thing that is worked on meets the gripper, but not the arm.
FURNITURE, THING, WORK = 1, 2, 4


@functools.cache
def robot() -> mujoco.MjSpec:
    spec = _panda()
    base = spec.body("base")
    base.mass, base.inertia = 30, [1, 1, 1]
    for name, axis in [("x", 0), ("y", 1), ("yaw", 2)]:
        kind = mujoco.mjtJoint.mjJNT_HINGE if name == "yaw" else mujoco.mjtJoint.mjJNT_SLIDE
        base.add_joint(name=name, type=kind, axis=np.eye(3)[axis])
    mount = spec.body("link0")
    mount.pos = [*MOUNT, 0]
    mount.add_joint(name="lift", type=mujoco.mjtJoint.mjJNT_SLIDE, axis=[0, 0, 1], range=LIFT_RANGE)
    for name in ["x", "y", "yaw", "lift"]:
        _servo(spec, name, stiffness=1e5, force=2000)
    for n, torque in enumerate([87, 87, 87, 87, 12, 12, 12], start=1):
        _servo(spec, f"joint{n}", stiffness=5000 if n <= 4 else 2000, force=torque)
    _add_gripper(spec)
    for body in spec.bodies[1:]:
        body.gravcomp = 1
    return spec


def _panda() -> mujoco.MjSpec:
    """Reads robosuite's model without importing robosuite, and keeps its links and collision shapes."""
    path = importlib.metadata.distribution("robosuite").locate_file("robosuite/models/assets/robots/panda/robot.xml")
    spec = mujoco.MjSpec.from_file(str(path))
    colliding = {f"link{n}" for n in range(3, 8)}  # the first three stay over the base
    for geom in spec.geoms:
        geom.contype, geom.conaffinity = 0, FURNITURE | THING
    unused = [geom for geom in spec.geoms if geom.meshname not in colliding]
    unused += [mesh for mesh in spec.meshes if mesh.name not in colliding]
    for element in unused + spec.actuators:
        spec.delete(element)
    return spec


def _servo(spec: mujoco.MjSpec, joint: str, stiffness: float, force: float, lag: float = LAG) -> None:
    servo = spec.add_actuator(target=joint, trntype=mujoco.mjtTrn.mjTRN_JOINT, forcerange=[-force, force])
    servo.set_to_position(kp=stiffness, kv=stiffness * lag)
    spec.joint(joint).armature = 0.5


def _add_gripper(spec: mujoco.MjSpec) -> None:
    hand = spec.body("right_hand")
    hand.quat = [1, 0, 0, 0]  # square to the flange, as DROID's gripper is
    hand.add_site(name="hand", pos=[0, 0, PALM + FINGER])
    touches = {"contype": 0, "conaffinity": FURNITURE | THING | WORK}
    hand.add_geom(type=mujoco.mjtGeom.mjGEOM_CYLINDER, size=[0.035, PALM / 2, 0], pos=[0, 0, PALM / 2], **touches)
    for name, side in [("left", 1), ("right", -1)]:
        finger = hand.add_body(name=name, pos=[0, side * FINGER_THICKNESS / 2, PALM + FINGER / 2])
        finger.add_joint(
            name=name,
            type=mujoco.mjtJoint.mjJNT_SLIDE,
            axis=[0, side, 0],
            range=[0, STROKE / 2],
            damping=GRIP_FORCE / GRIP_SPEED,
        )
        size = np.array([FINGER_WIDTH, FINGER_THICKNESS, FINGER]) / 2
        rubber = {"friction": [1.5, 0.015, 0], "condim": 4, "priority": 1}
        finger.add_geom(name=name, type=mujoco.mjtGeom.mjGEOM_BOX, size=size, mass=0.1, **rubber, **touches)
        _servo(spec, name, stiffness=2e4, force=GRIP_FORCE, lag=0)
    geared = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1="left", name2="right", solref=[0.007, 1])
    geared.data[:5] = [0, 1, 0, 0, 0]
