"""A learned policy behind an openpi server, with the conventions of that project's DROID example."""

import base64
import contextlib
import functools
import io
import os
import sys
from collections.abc import Callable, Iterator

import numpy as np
from openpi_client import image_tools
from openpi_client.websocket_client_policy import WebsocketClientPolicy
from PIL import Image

from rrbench.physics import pose, script, wire
from rrbench.physics.robot import ARM, FINGERS, LIFT, LIFT_RANGE, STROKE
from rrbench.physics.stage import TICK, Stage

RATE = 15  # actions a second
HORIZON = 8  # actions of a chunk that are applied before the next is asked for
TURN = 0.2  # how many radians ahead of a joint an action of 1 sets its target
PICTURE = 224
HOME = np.pi * np.array([0, -1 / 5, 0, -4 / 5, 0, 3 / 5, 0])
NARROWEST = 0.085  # the gap of DROID's open gripper

SECONDS = 20  # of one attempt
LIFTED = 0.05


def run(stage: Stage) -> bool:
    _connect(stage.job["server"])
    match stage.job["op"]:
        case "begin":
            return script.begin(stage)
        case "slide":
            return script.slide(stage, _hand_over)
    return _hand_over(stage)


def _hand_over(stage: Stage) -> bool:
    """Stands the arm level with the work, and lets the policy act until the skill is done or its time is up."""
    stage.settle()
    op, done, opening = stage.job["op"], _goal(stage), _opening(stage)
    home = stage.target.copy()
    home[LIFT], home[ARM] = np.clip(_height(stage), *LIFT_RANGE), HOME
    if not stage.holding:
        stage.grip(opening)
    script.swing(stage, home)
    stage.make_solid(True)
    chunk: list[np.ndarray] = []
    for _ in range(SECONDS * RATE):
        chunk = chunk or _ask(stage.job["server"], _observe(stage, opening))
        worked = _apply(stage, chunk.pop(0), opening, done)
        if worked:
            break
    stage.holding = worked if op == "pick" else op == "place" and stage.pinched()
    stage.grip(0 if stage.holding else opening)
    script.fold(stage)
    return stage.holding if op == "pick" else worked


@contextlib.contextmanager
def _blaming(server: str) -> Iterator[None]:
    """Ends the process at a fault of the server, which leaves the cell unscored."""
    try:
        yield
    except Exception as error:
        sys.exit(f"the policy server at {server} failed: {type(error).__name__}: {str(error)[-400:]}")


@functools.cache
def _connect(server: str) -> WebsocketClientPolicy:
    with _blaming(server):
        return WebsocketClientPolicy(server, api_key=os.environ.get("OPENPI_API_KEY"))


def _ask(server: str, observation: dict[str, object]) -> list[np.ndarray]:
    with _blaming(server):
        actions = np.asarray(_connect(server).infer(observation)["actions"], dtype=float)
        if actions.ndim != 2 or actions.shape[1] != 8 or not actions.size or not np.isfinite(actions).all():
            raise ValueError(f'"actions" must be finite and of shape (n, 8), and are of shape {actions.shape}')
    return list(actions[:HORIZON])


def _goal(stage: Stage) -> Callable[[], bool]:
    match stage.job["op"]:
        case "pick":
            start = stage.work_pose()[2, 3]
            return lambda: stage.pinched() and stage.work_pose()[2, 3] > start + LIFTED
        case "place":
            return stage.released
        case "slide":
            return lambda: script.slid(stage)
    return lambda: script.pressed(stage)


def _height(stage: Stage) -> float:
    match stage.job["op"]:
        case "place":
            return stage.job["to"][2]
        case "slide":
            return stage.drawer()["handle"][2] - 0.1
    return pose.apply(stage.work_pose(), stage.work_points())[:, 2].min()


def _opening(stage: Stage) -> float:
    """An open gripper has room for the narrow side of the thing."""
    if stage.work < 0:
        return NARROWEST
    width = stage.data.qpos[FINGERS].sum() if stage.holding else np.ptp(stage.work_points(), axis=0)[:2].min()
    return float(np.clip(width + 0.04, NARROWEST, STROKE))


def _observe(stage: Stage, opening: float) -> dict[str, object]:
    wire.send({"moments": stage.moments(), "look": True})
    pictures = wire.receive()
    closed = 1 - stage.data.qpos[FINGERS].sum() / opening
    return {
        "observation/exterior_image_1_left": _decode(pictures["exo"]),
        "observation/wrist_image_left": _decode(pictures["wrist"]),
        "observation/joint_position": stage.data.qpos[ARM].copy(),
        "observation/gripper_position": np.clip([closed], 0, 1),
        "prompt": stage.job["instruction"],
    }


def _decode(jpeg: str) -> np.ndarray:
    picture = np.asarray(Image.open(io.BytesIO(base64.b64decode(jpeg))))
    return image_tools.resize_with_pad(picture, PICTURE, PICTURE)


def _apply(stage: Stage, action: np.ndarray, opening: float, done: Callable[[], bool]) -> bool:
    """Takes seven joint velocities and the gripper's position, and tells whether the skill is now done."""
    target = stage.target.copy()
    target[ARM] = np.clip(stage.data.qpos[ARM] + TURN * np.clip(action[:7], -1, 1), *stage.model.jnt_range[ARM].T)
    stage.grip(0 if action[7] > 0.5 else opening)
    for _ in range(round(1 / RATE / TICK)):
        stage.tick(target, lead=0)
        if done():
            return True
    return False
