"""An environment for rrbench exec: the built-in world, with a pick policy of its own.

rrbench exec --env "exec:python3 examples/simulator.py" --data data --model sim/ideal --plan truth --out run

Replace `world` with your simulator and `grasp` with your policy. The protocol is described in docs/execution.md.
"""

import json
import random
import subprocess
import sys
from typing import Any

Message = dict[str, Any]

ATTEMPT_STEPS = 128
built_in = subprocess.Popen(["rrbench", "env"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def world(message: Message) -> Message:
    assert built_in.stdin and built_in.stdout
    print(json.dumps(message), file=built_in.stdin, flush=True)
    answer: Message = json.loads(built_in.stdout.readline())
    return answer


def grasp(rng: random.Random) -> bool:
    return rng.random() < 0.6


def in_reach(words: str) -> bool:
    things = world({"op": "state"})["things"]
    return any(thing.get("in_reach") and words.endswith(thing["category"]) for thing in things)


rng, lost_steps = random.Random(), 0
for line in sys.stdin:
    message = json.loads(line)
    if message["op"] == "reset":
        rng, lost_steps = random.Random(message["seed"]), 0
    if message.get("skill") == "pick" and in_reach(message["object"]) and not grasp(rng):
        lost_steps += ATTEMPT_STEPS
        answer: Message = {"result": "failed", "message": "It slipped from the gripper."}
    else:
        answer = world(message)
    if "steps" in answer:
        answer["steps"] += lost_steps
    print(json.dumps(answer), flush=True)
