"""Finds a way for the arm to a pose of the hand: inverse kinematics along straight lines, checked for collisions."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass

import mujoco
import numpy as np

from rrbench.physics import pose
from rrbench.physics.robot import ARM, BODY, FINGERS, LIFT, REACHING
from rrbench.physics.stage import Stage

SPACING = 0.04  # between the postures of a way
MOST_TRIED = 30
BERTH = 0.008  # that the robot keeps from what is beside it
HARMLESS = 0.001  # the depth of a contact that is no collision
CUT_SHORT = 1e-4  # the depth that is as bad as each posture missing from a way


@dataclass
class Approach:
    """A pose of the hand at its work, and the way out from there."""

    hand: np.ndarray
    out: list[np.ndarray]  # straight moves, of which the later go only as far as they are free
    gap: float
    cost: float
    load: np.ndarray | None = None  # the pose of the thing in the hand's frame, going one way


@dataclass
class Way:
    approach: Approach
    postures: np.ndarray  # from the work outwards

    def legs(self) -> list[np.ndarray]:
        """Splits it where it first turns, so that the hand stops there and cuts no corner."""
        corner = len(line(self.approach.hand, self.approach.out[:1])) - 1
        return [leg for leg in (self.postures[: corner + 1], self.postures[corner:]) if len(leg) > 1]


class Planner:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.model = copy.copy(stage.model)
        self.model.geom_conaffinity[:] = stage.meets
        self.data = copy.copy(stage.data)
        self._robot = self.model.body_rootid == self.model.body("base").id
        self.model.body_margin[self._robot] = self.model.geom_margin[self._robot[self.model.geom_bodyid]] = BERTH
        self._hand = self.model.site("hand").id
        self._limits = self.model.jnt_range[REACHING].T + np.array([[0.02], [-0.02]])

    def best(self, approaches: Iterable[Approach]) -> Way | None:
        """Takes the cheapest that meets nothing, or else the one that meets least. A second attempt ranks them anew."""
        attempt = self.stage.job["attempt"]
        random = np.random.default_rng(attempt)
        ranked = sorted(approaches, key=lambda approach: approach.cost + min(attempt, 3) * random.random())
        best, least, tried = None, np.inf, 0.0
        for approach in ranked:
            way, overlap, effort = self._weigh(approach, least)
            if overlap < least:
                best, least = way, overlap
            tried += effort
            if least == 0 or tried > MOST_TRIED:
                break
        return best

    def _weigh(self, approach: Approach, bound: float) -> tuple[Way | None, float, float]:
        """Gives a way, how deep it collides, and the share of a whole one that was worked out."""
        hands = line(approach.hand, approach.out)
        needed = len(line(approach.hand, approach.out[:1]))
        postures, overlap = [self._guess(approach.hand)], 0.0
        for n, hand in enumerate(hands):
            posture = self.solve(hand, postures[-1])
            depth = np.inf if posture is None else self._overlap(hand, approach)
            if depth > 0 and n >= needed:
                overlap += CUT_SHORT * (len(hands) - n)
                break
            overlap += depth
            if posture is None or overlap >= bound:
                return None, np.inf, (n + 1) / len(hands)
            postures.append(posture)
        return Way(approach, np.array(postures[1:])), overlap, 1

    def _guess(self, hand: np.ndarray) -> np.ndarray:
        posture = self.stage.target.copy()
        posture[LIFT] = np.clip(hand[2, 3] - 0.15, *self._limits[:, 0])
        posture[ARM] = [0.2, 0.2, 0, -1.9, 0, 2.1, 0]
        turn = pose.wrapped(pose.heading(hand[:3, 1]) + np.pi / 2 - posture[2] - 0.2)
        posture[ARM][6] = np.clip(-turn, *self._limits[:, -1])
        return posture

    def solve(self, hand: np.ndarray, near: np.ndarray) -> np.ndarray | None:
        """Damped least squares over the lift and the arm."""
        self.data.qpos[BODY] = near
        jacobian, error = np.zeros((6, self.model.nv)), np.zeros(6)
        for _ in range(30):
            mujoco.mj_kinematics(self.model, self.data)
            error[:3] = hand[:3, 3] - self.data.site_xpos[self._hand]
            turn = hand[:3, :3] @ self.data.site_xmat[self._hand].reshape(3, 3).T
            quaternion = pose.quaternion(turn)
            mujoco.mju_quat2Vel(error[3:], quaternion, 1)
            if error @ error < 1e-8:
                return self.data.qpos[BODY].copy()
            mujoco.mj_comPos(self.model, self.data)
            mujoco.mj_jacSite(self.model, self.data, jacobian[:3], jacobian[3:], self._hand)
            now = self.data.qpos[REACHING]
            step = _least_squares(jacobian[:, REACHING], error)
            blocked = (now + step < self._limits[0]) | (now + step > self._limits[1])
            if blocked.any():
                step = np.where(blocked, step, _least_squares(jacobian[:, REACHING] * ~blocked, error))
            now[:] = np.clip(now + step / max(1, np.abs(step).max() / 0.4), *self._limits)
        return None

    def _overlap(self, hand: np.ndarray, approach: Approach) -> float:
        """Adds up how deep the robot collides as it stands: with its load, and with that left at the work."""
        self.data.qpos[FINGERS] = approach.gap / 2
        if approach.load is None:
            return self._depth(self._robot)
        thing, loaded = self.data.joint(self.model.body(self.stage.work).name), self._robot.copy()
        thing.qpos, loaded[self.stage.work] = pose.listed(hand @ approach.load), True
        depth = self._depth(loaded)
        thing.qpos = pose.listed(approach.hand @ approach.load)
        return depth + self._depth(self._robot)

    def _depth(self, bodies: np.ndarray) -> float:
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_collision(self.model, self.data)
        contacts = self.data.contact
        pairs = self.model.geom_bodyid[contacts.geom]
        beside = self._robot[pairs].any(axis=1) & (pairs != self.stage.work).all(axis=1)
        beside &= np.abs(contacts.frame[:, 2]) < 0.8
        depths = np.where(beside, (BERTH - contacts.dist) / 10, 0) + np.maximum(-contacts.dist - HARMLESS, 0)
        return float(depths[bodies[pairs].any(axis=1)].sum())


def _least_squares(jacobian: np.ndarray, error: np.ndarray) -> np.ndarray:
    return jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + 1e-3 * np.eye(6), error)


def line(start: np.ndarray, moves: list[np.ndarray]) -> list[np.ndarray]:
    """Gives poses along some straight moves."""
    poses = [start]
    for move in moves:
        count = int(np.ceil(np.linalg.norm(move) / SPACING))
        for _ in range(count):
            poses.append(pose.of(poses[-1][:3, 3] + move / count, start[:3, :3]))
    return poses
