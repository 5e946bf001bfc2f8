"""The JSON lines between the program and this package. Lengths are metres, in the house's frame with z up."""

import json
import sys
from typing import Any, TypedDict

PROTOCOL = 1

Solid = list[float]  # x, y and z of some points, which stand for their convex hull
Pose = list[float]  # x, y, z and a quaternion w, x, y, z


class Drawer(TypedDict):
    solids: list[Solid]  # when shut, as is the handle
    handle: list[float]
    slide: list[float]
    open: float


class Piece(TypedDict):
    id: int
    solids: list[Solid]
    drawer: Drawer | None


class Thing(TypedDict):
    id: int
    solids: list[Solid]  # in its own frame
    pose: Pose
    inside: int  # the piece in whose drawer it lies or will lie, or -1


class Job(TypedDict):
    protocol: int
    op: str
    joints: list[float]
    pieces: list[Piece]
    things: list[Thing]
    thing: int  # the one that is held or worked on, or -1
    holding: bool
    piece: int
    to: list[float]  # a place (x, y, z, yaw), a button (x, y, z) or how far to open
    path: list[list[float]]  # x, y and yaw of the base at each frame
    attempt: int
    server: str
    instruction: str


class Moment(TypedDict):
    frames: int  # since the one before
    joints: list[float]
    arm: list[list[float]]
    hand: Pose
    things: dict[int, Pose]  # those that have moved
    open: dict[int, float]


class Answer(TypedDict, total=False):
    moments: list[Moment]
    worked: bool
    holding: bool
    look: bool  # asks for pictures, with which the job goes on


def send(answer: Answer) -> None:
    print(json.dumps(answer, allow_nan=False), flush=True)


def receive() -> Any:  # noqa: ANN401
    """Gives None at the end of the input."""
    return json.loads(sys.stdin.readline() or "null")
