"""Stands in for an openpi server. It prints its port, and then lifts what lies 0.67 m ahead, or has a fault."""

import sys
import threading

import numpy as np
from openpi_client import msgpack_numpy
from websockets.sync.server import ServerConnection, serve

ABOVE = np.array([0.131, 0.521, -0.04, -1.439, 0.022, 1.96, 0.088])
DOWN = np.array([0.124, 0.754, -0.029, -1.558, 0.027, 2.312, 0.084])
CHUNKS = [(ABOVE, 0)] * 4 + [(DOWN, 0)] * 3 + [(DOWN, 1)] + [(ABOVE, 1)] * 40


def check(observation: dict) -> None:
    for camera in ("exterior_image_1_left", "wrist_image_left"):
        picture = observation[f"observation/{camera}"]
        assert picture.shape == (224, 224, 3) and picture.dtype == np.uint8 and picture[28:-28].std() > 1
    assert observation["observation/gripper_position"].shape == (1,)
    assert observation["prompt"] == "pick up the brown egg"


def answer(connection: ServerConnection) -> None:
    fault = sys.argv[1]
    connection.send(msgpack_numpy.packb({}))
    for n, message in enumerate(connection):
        observation = msgpack_numpy.unpackb(message)
        check(observation)
        posture, grip = CHUNKS[n % len(CHUNKS)]
        actions = np.tile([*(posture - observation["observation/joint_position"]), grip], (10, 1))
        match fault:
            case "hang":
                threading.Event().wait()
            case "close":
                return
            case "raise":
                connection.send("out of memory")
            case "shape":
                actions = actions[:, :7]
            case "idle":
                actions *= 0
        connection.send(msgpack_numpy.packb({"actions": actions}))


with serve(answer, "127.0.0.1", 0, compression=None, max_size=None) as server:
    print(server.socket.getsockname()[1], flush=True)
    server.serve_forever()
