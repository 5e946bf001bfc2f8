"""Ways to pinch a thing, and to set it down again. Each has a cost, and knows nothing of what stands around."""

import itertools
from collections.abc import Iterator

import numpy as np
from scipy.spatial import ConvexHull

from rrbench.physics import pose
from rrbench.physics.reach import Approach
from rrbench.physics.robot import FINGER, FINGER_WIDTH, MOUNT, STROKE
from rrbench.physics.stage import Stage

# Choices, each with what it costs.
PITCHES = {0: 0, 0.5: 0.4, 0.95: 0.7, 1.35: 1.1}
MARGINS = {0.03: 0, 0.01: 0.3}  # by which the fingers open wider than the thing
RISES = {0.16: 0, 0.3: 0.5, 0.05: 0.6}

CLEARANCE = 0.0005  # of the fingertips over the surface
GRID = 0.004  # between the points of a finger that are tested against a thing


def grasps(stage: Stage) -> Iterator[Approach]:
    """The fingers close level, about the thing's centre of mass and as deep as they can."""
    thing = stage.work_pose()
    points = pose.apply(thing, stage.work_points())
    faces, centre = ConvexHull(points).equations, stage.data.xipos[stage.work]
    ahead = stage.target[2]
    own = pose.heading(max(thing[:3, :3].T, key=lambda axis: np.hypot(axis[0], axis[1])))
    for yaw, pitch in itertools.product(own + np.arange(12) * np.pi / 6, PITCHES):
        aside = abs(pose.wrapped(yaw - ahead))
        if pitch and aside > 1.9:
            continue
        hand = _deepest(pose.pointing(yaw, pitch), centre, points)
        left, right, slope = _pinch(hand, faces)
        hand[:3, 3] += hand[:3, 1] * (left - right) / 2
        width = left + right
        if not 0 < width < STROKE - min(MARGINS):
            continue
        cost = PITCHES[pitch] + aside * (0.1 + 0.4 * pitch) + 3 * width + 4 * max(slope - 0.15, 0)
        for margin, rise in itertools.product(MARGINS, RISES):
            gap, load = min(width + margin, STROKE), np.linalg.inv(hand) @ thing
            yield Approach(hand, way_out(stage, hand, rise), gap, cost + MARGINS[margin] + RISES[rise], load)


def _deepest(turn: np.ndarray, centre: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Slides the hand through a point until its palm nears the thing, or its fingertips the surface."""
    along = turn[:, 2]
    lowest = points[:, 2].min() + CLEARANCE + abs(turn[2, 0]) * FINGER_WIDTH / 2
    to_palm = ((points - centre) @ along).min() + FINGER - 0.01
    return pose.of(centre + along * min(to_palm, (lowest - centre[2]) / along[2], 0.05), turn)


def _pinch(hand: np.ndarray, faces: np.ndarray) -> tuple[float, float, float]:
    """Tells how far to each side the fingers first touch a hull, and how steeply that swells beyond their edges."""
    x, z = np.meshgrid(GRID * np.arange(-4, 5), GRID * np.arange(1, -FINGER / GRID, -1))
    rays = pose.apply(hand, np.stack([x, 0 * x, z], axis=-1))
    outside, rate = rays @ faces[:, :3].T + faces[:, 3], faces[:, :3] @ hand[:3, 1]
    distance = -outside / np.maximum(np.abs(rate), 1e-6)
    sides = np.stack([distance[..., rate >= 0].min(axis=-1), distance[..., rate < 0].min(axis=-1)])
    sides[:, sides.sum(axis=0) <= 0] = -1  # the ray misses
    touch = sides[:, 1:, 1:-1].max(axis=(1, 2))
    return touch[0], touch[1], (sides.max(axis=(1, 2)) - touch).max() / GRID


def placings(stage: Stage, spot: np.ndarray, yaw: float) -> Iterator[Approach]:
    """The held thing goes down upright and facing along yaw if it can, and else however the hand can hold it."""
    load = np.linalg.inv(stage.hand()) @ stage.work_pose()
    points, ahead = stage.work_points(), stage.target[2]
    turns = [(pose.turned(yaw + n * np.pi / 4) @ load[:3, :3].T, 0.7 * (n % 4 > 0)) for n in range(8)]
    turns += [(pose.pointing(ahead + n * np.pi / 2, 0), 1.5) for n in range(4)]
    turns += [(pose.pointing(ahead, pitch), 2) for pitch in (0.7, 1.3)]
    gap = stage.data.joint("left").qpos[0] * 2
    for turn, cost in turns:
        held = pose.apply(pose.of(np.zeros(3), turn) @ load, points)
        middle = (held.min(axis=0) + held.max(axis=0)) / 2
        lowest = min(held[:, 2].min(), -abs(turn[2, 0]) * FINGER_WIDTH / 2 - abs(turn[2, 1]) * gap / 2)
        cost += 0.5 * (1 - turn[:, 2] @ (pose.level(ahead) - pose.UP)) + 4 * max(turn[2, 2], 0)
        for fall, rise in itertools.product((0.002, 0.025, 0.08), RISES):
            hand = pose.of(spot - [middle[0], middle[1], lowest - fall], turn)
            yield Approach(
                hand, way_out(stage, hand, rise), min(gap + 0.012, STROKE), cost + 30 * fall + RISES[rise], load
            )


def way_out(stage: Stage, hand: np.ndarray, rise: float) -> list[np.ndarray]:
    """Up, and then back toward the shoulder."""
    shoulder = stage.target[:2] + pose.turned(stage.target[2])[:2, :2] @ MOUNT
    wrist = hand[:3, 3] - 0.3 * hand[:3, 2]
    back = np.append(shoulder - wrist[:2], 0)
    distance = np.linalg.norm(back)
    return [rise * pose.UP, back / distance * np.clip(distance - 0.33, 0, 0.32)]
