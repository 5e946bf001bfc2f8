"""Poses as 4 by 4 matrices."""

import mujoco
import numpy as np

UP = np.array([0.0, 0.0, 1.0])


def of(position: np.ndarray, turn: np.ndarray) -> np.ndarray:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = turn.reshape(3, 3), position
    return pose


def quaternion(turn: np.ndarray) -> np.ndarray:
    result = np.zeros(4)
    mujoco.mju_mat2Quat(result, turn.flatten())
    return result


def listed(pose: np.ndarray) -> list[float]:
    return [*pose[:3, 3].tolist(), *quaternion(pose[:3, :3]).tolist()]


def unlisted(values: np.ndarray) -> np.ndarray:
    turn = np.zeros(9)
    mujoco.mju_quat2Mat(turn, values[3:])
    return of(values[:3], turn)


def apply(pose: np.ndarray, points: np.ndarray) -> np.ndarray:
    return points @ pose[:3, :3].T + pose[:3, 3]


def level(yaw: float) -> np.ndarray:
    """Gives the direction across the floor."""
    return np.array([np.cos(yaw), np.sin(yaw), 0.0])


def turned(yaw: float) -> np.ndarray:
    return np.column_stack([level(yaw), level(yaw + np.pi / 2), UP])


def heading(direction: np.ndarray) -> float:
    return float(np.arctan2(direction[1], direction[0]))


def wrapped(angle: float) -> float:
    return (angle + np.pi) % (2 * np.pi) - np.pi


def pointing(yaw: float, pitch: float) -> np.ndarray:
    """Turns the hand to point down, leaning toward yaw by pitch. Its fingers close level, across that way."""
    along, across = np.sin(pitch) * level(yaw) - np.cos(pitch) * UP, level(yaw - np.pi / 2)
    return np.column_stack([np.cross(across, along), across, along])
