"""Runs one job's simulation, and notes what moves."""

from collections.abc import Callable

import mujoco
import numpy as np

from rrbench.physics import model, pose
from rrbench.physics.robot import BODY, FINGERS, GRIP_SPEED, JOINTS, LAG, WORK
from rrbench.physics.wire import Answer, Drawer, Job, Moment

# The servos get a target at each tick.
STEPS_PER_TICK, TICKS_PER_FRAME = 4, 3
TICK = STEPS_PER_TICK * model.TIMESTEP

BENDS = ["link0", "link2", "link4", "link6", "link7", "right_hand"]  # where the drawn arm has joints
STILL = 5e-4  # a thing that moves less is not reported


class Stage:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.model = model.build(job)
        self.data = mujoco.MjData(self.model)
        self.work = self.model.body(f"thing {job['thing']}").id if job["thing"] >= 0 else -1
        self.holding = job["holding"]
        self.frames_per_moment = 2
        self._ticks = 0  # since the last moment
        self._loose = 0
        self._fingers = {self.model.body("left").id, self.model.body("right").id}
        self._moments: list[Moment] = []
        self.meets = self.model.geom_conaffinity.copy()
        self._poses = {thing["id"]: np.array(thing["pose"]) for thing in job["things"]}
        self._slides = {}
        for piece in job["pieces"]:
            if piece["drawer"]:
                slide = np.linalg.norm(piece["drawer"]["slide"])
                self.data.joint(f"drawer {piece['id']}").qpos = piece["drawer"]["open"] * slide
                self._slides[piece["id"]] = slide
        self._open = {piece: self.openness(piece) for piece in self._slides}
        self.put(np.array(job["joints"]))
        self.make_solid(False)
        self._part()

    def _part(self) -> None:
        """Eases apart what is drawn overlapping, which would otherwise be flung."""
        mujoco.mj_forward(self.model, self.data)
        for _ in range(60):
            if self.data.contact.dist.min(initial=0) > -0.002:
                break
            mujoco.mj_step(self.model, self.data)
            self.data.qvel[JOINTS:] = 0

    def put(self, joints: np.ndarray) -> None:
        """Sets the robot up, in no time."""
        self.data.qpos[:JOINTS] = self.data.ctrl[:] = joints
        self.target = joints[BODY].copy()
        if self.holding:
            self.grip(0)
        mujoco.mj_forward(self.model, self.data)

    def make_solid(self, solid: bool) -> None:
        """Until the robot is at its work, it and its load meet only each other."""
        passing = self.model.body_rootid[self.model.geom_bodyid] == self.model.body("base").id
        if self.holding:
            passing |= self.model.geom_bodyid == self.work
        self.model.geom_conaffinity[:] = self.meets
        if not solid:
            self.model.geom_conaffinity[passing] &= WORK if self.holding else 0

    def grip(self, gap: float) -> None:
        self.data.ctrl[FINGERS] = gap / 2

    def close(self) -> None:
        """Squeezes until the fingers stop."""
        self.grip(0)
        self.wait(0.1)
        self.wait(1.5, until=lambda: self.data.qvel[FINGERS].mean() > -GRIP_SPEED / 20)

    def tick(self, target: np.ndarray, lead: float = LAG) -> None:
        self.data.ctrl[BODY] = target + lead * (target - self.target) / TICK
        self.target = target
        mujoco.mj_step(self.model, self.data, nstep=STEPS_PER_TICK)
        if self.data.warning[mujoco.mjtWarning.mjWARN_BADQACC].number:
            raise RuntimeError("the simulation became unstable")
        self._ticks += 1
        if self._ticks >= self.frames_per_moment * TICKS_PER_FRAME:
            self._note()

    def follow(self, targets: np.ndarray, until: Callable[[], bool] | None = None) -> bool:
        """Takes a target a tick, and tells whether it stopped early."""
        for target in targets:
            self.tick(target)
            if until and until():
                return True
        return False

    def wait(self, seconds: float, until: Callable[[], bool] | None = None) -> bool:
        return self.follow(np.tile(self.target, (round(seconds / TICK), 1)), until)

    def move(self, path: np.ndarray, seconds: float, until: Callable[[], bool] | None = None) -> bool:
        """Goes through evenly spaced postures, starting and stopping gently."""
        share = (1 - np.cos(np.linspace(0, np.pi, round(seconds / TICK) + 1)[1:])) / 2
        return self.follow(resample(path, share), until)

    def settle(self, seconds: float = 2) -> None:
        """Waits until everything is at rest."""
        self.wait(0.12)
        self.wait(seconds, until=lambda: np.abs(self.data.qvel[JOINTS:]).max(initial=0) < 0.05)

    def hand(self) -> np.ndarray:
        site = self.data.site("hand")
        return pose.of(site.xpos, site.xmat)

    def work_pose(self) -> np.ndarray:
        return pose.unlisted(self.data.joint(f"thing {self.job['thing']}").qpos)

    def put_work(self, to: np.ndarray) -> None:
        self.data.joint(f"thing {self.job['thing']}").qpos = pose.listed(to)

    def work_points(self) -> np.ndarray:
        """Gives the shape of the thing that is worked on, in its own frame."""
        return next(model.points(thing["solids"]) for thing in self.job["things"] if thing["id"] == self.job["thing"])

    def drawer(self) -> Drawer:
        """Gives the one that is worked on."""
        return next(p["drawer"] for p in self.job["pieces"] if p["id"] == self.job["piece"] and p["drawer"])

    def openness(self, piece: int) -> float:
        return float(self.data.joint(f"drawer {piece}").qpos[0] / self._slides[piece])

    def touching(self) -> np.ndarray:
        """Lists the bodies in contact with the thing that is worked on."""
        pairs = self.model.geom_bodyid[self.data.contact.geom]
        return pairs[pairs[:, ::-1] == self.work]

    def pinched(self) -> bool:
        return self._fingers <= set(self.touching())

    def released(self) -> bool:
        """The thing lies on something, and the robot does not touch it."""
        roots = self.model.body_rootid[self.touching()]
        return roots.size > 0 and self.model.body("base").id not in roots

    def dropped(self) -> bool:
        """The load has been free of both fingers for a few ticks."""
        touched = not self.holding or not self._fingers.isdisjoint(self.touching())
        self._loose = 0 if touched else self._loose + 1
        return self._loose > 4

    def moments(self) -> list[Moment]:
        """Gives those since it was last asked, up to now."""
        self._note(exactly=True)
        moments, self._moments = self._moments, []
        return moments

    def answer(self, worked: bool) -> Answer:
        return {"moments": self.moments(), "worked": bool(worked), "holding": bool(self.holding)}

    def _note(self, exactly: bool = False) -> None:
        mujoco.mj_kinematics(self.model, self.data)
        moment: Moment = {
            "frames": self._ticks // TICKS_PER_FRAME,
            "joints": self.data.qpos[:JOINTS].tolist(),
            "arm": [self.data.body(name).xpos.round(4).tolist() for name in BENDS],
            "hand": pose.listed(self.hand()),
            "things": {},
            "open": {},
        }
        for thing, before in self._poses.items():
            now = self.data.joint(f"thing {thing}").qpos
            if np.abs(now - before).max() > STILL or exactly and thing == self.job["thing"]:
                before[:], moment["things"][thing] = now, now.tolist()
        for piece, was in self._open.items():
            if abs(self.openness(piece) - was) > STILL:
                self._open[piece] = moment["open"][piece] = self.openness(piece)
        self._moments.append(moment)
        self._ticks %= TICKS_PER_FRAME


def resample(path: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Gives the points at some shares of the way along a path."""
    return np.column_stack([np.interp(share, np.linspace(0, 1, len(path)), column) for column in path.T])
