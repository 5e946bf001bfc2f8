"""Answers each job on standard input with what moved, and whether it worked."""

from rrbench.physics import script, wire
from rrbench.physics.stage import Stage


def run(job: wire.Job) -> wire.Answer:
    if job["protocol"] != wire.PROTOCOL:
        raise ValueError("the Python package is from another release than the program")
    stage = Stage(job)
    if job["server"]:
        from rrbench.physics import policy  # needs openpi-client

        worked = policy.run(stage)
    else:
        worked = script.SKILLS[job["op"]](stage)
    return stage.answer(worked)


while job := wire.receive():
    wire.send(run(job))
