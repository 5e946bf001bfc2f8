"""Print a JSON line for each trajectory in the MolmoSpaces files that standard input lists."""

from __future__ import annotations

import json
import sys
from typing import Any

import h5py
import numpy as np


def describe(trajectory: h5py.Group) -> dict[str, Any]:
    """Give the task, and the base's x, y and yaw at each step."""
    scene = json.loads(trajectory["obs_scene"][()]) if "obs_scene" in trajectory else {}
    poses = []
    if "obs/extra/robot_base_pose" in trajectory:
        x, y, _, qw, qx, qy, qz = np.asarray(trajectory["obs/extra/robot_base_pose"], dtype=float).T
        yaw = np.arctan2(2 * (qw * qz + qx * qy), 1 - 2 * (qy * qy + qz * qz))
        poses = np.column_stack([x, y, yaw]).round(4).tolist()
    return {"task": str(scene.get("task_description") or ""), "poses": poses}


def main() -> None:
    for path in json.load(sys.stdin.buffer):
        try:
            with h5py.File(path, "r") as file:
                numbers = sorted(int(name[5:]) for name in file if name.startswith("traj_"))
                if not numbers:
                    raise ValueError("it has no group traj_N")
                mask = file["valid_traj_mask"][()] if "valid_traj_mask" in file else [True] * len(numbers)
                if len(mask) != len(numbers):
                    raise ValueError(f"valid_traj_mask has {len(mask)} values for {len(numbers)} trajectories")
                for position, number in enumerate(numbers):
                    facts = describe(file[f"traj_{number}"]) if mask[position] else {"invalid": True}
                    line = {"file": path, "number": number, **facts}
                    print(json.dumps(line, allow_nan=False))
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            sys.exit(f"{path} is not a MolmoSpaces recording: {error}")


if __name__ == "__main__":
    main()
