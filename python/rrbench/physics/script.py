"""The scripted policy. It knows where everything is, and moves it only through contact."""

import itertools
from collections.abc import Callable, Iterable

import mujoco
import numpy as np
from scipy.ndimage import uniform_filter1d

from rrbench.physics import grasp, pose
from rrbench.physics.model import TAB
from rrbench.physics.reach import Approach, Planner, Way, line
from rrbench.physics.robot import ARM, BASE, FINGERS, FOLDED, LIFT, LIFT_RANGE
from rrbench.physics.stage import TICK, TICKS_PER_FRAME, Stage, resample

CARRYING_HEIGHT = 0.9  # of the hand, or of what hangs from it
IDLE_GAP = 0.06
SLID = 0.04  # the share of its slide within which a drawer counts as open or shut

Skill = Callable[[Stage], bool]


def begin(stage: Stage) -> bool:
    """Folds the arm, around the thing that the recording left in it."""
    joints = np.array(stage.job["joints"])
    joints[LIFT], joints[ARM], joints[FINGERS] = LIFT_RANGE[0], FOLDED, IDLE_GAP / 2
    stage.put(joints)
    if stage.holding:
        held = min(grasp.grasps(stage), key=lambda approach: approach.cost)
        load, joints[FINGERS] = held.load, held.gap / 2
        stage.put_work(stage.hand() @ load)
    joints[LIFT] = folded(stage)[LIFT]
    stage.put(joints)
    if stage.holding:
        stage.put_work(stage.hand() @ load)
        stage.model.opt.gravity = 0, 0, 0
        stage.close()
    return True


def drive(stage: Stage) -> bool:
    """Works in the moving frame of the base, where a load feels each start, stop and turn as a change in gravity.

    In the house's frame, MuJoCo's soft contacts would let it creep outwards at every turn.
    """
    path = np.array([stage.target[BASE], *stage.job["path"]])
    path[:, 2] = np.unwrap(path[:, 2])
    path = resample(path, np.linspace(0, 1, (len(path) - 1) * TICKS_PER_FRAME + 1))
    smoothing = 24  # ticks
    path = uniform_filter1d(np.pad(path, [[smoothing // 2] * 2, [0, 0]], "edge"), smoothing, axis=0, mode="nearest")
    frames = [pose.of(np.append(base[:2], 0), pose.turned(base[2])) for base in path]
    hands = (np.array(frames) @ np.linalg.inv(frames[0]) @ stage.hand())[:, :3, 3]
    gravities = stage.model.opt.gravity - np.gradient(np.gradient(hands, TICK, axis=0), TICK, axis=0)
    stage.frames_per_moment = 5
    for base, change, gravity in zip(path[1:], frames[1:] @ np.linalg.inv(frames[:-1]), gravities, strict=False):
        stage.data.qpos[BASE] += base - stage.target[BASE]
        stage.target[BASE], stage.model.opt.gravity = base, gravity
        if stage.holding:
            stage.put_work(change @ stage.work_pose())
        stage.tick(stage.target)
        if stage.dropped():
            stage.holding = False
            return False
    return True


def settle(stage: Stage) -> bool:
    """Leaves everything to gravity for two seconds."""
    stage.wait(2)
    return True


def pick(stage: Stage) -> bool:
    stage.settle()
    way = _reach(stage, grasp.grasps(stage))
    if way is None:
        return False
    stage.close()
    stage.holding = True
    _leave(stage, way)
    return stage.holding


def place(stage: Stage) -> bool:
    *spot, yaw = stage.job["to"]
    return _set_down(stage, grasp.placings(stage, np.array(spot), yaw))


def _set_down(stage: Stage, approaches: Iterable[Approach]) -> bool:
    way = _reach(stage, approaches)
    if way is None:
        return False
    stage.holding = False
    stage.grip(way.approach.gap)
    stage.wait(0.3)
    _leave(stage, way)
    return True


def slide(stage: Stage, pull: Skill | None = None) -> bool:
    """Opens or shuts a drawer. A load waits on the floor meanwhile."""
    pull = pull or _pull
    if not stage.holding:
        return pull(stage)
    *base, ahead = stage.target[BASE]
    spots = [np.append(base, 0) + 0.5 * pose.level(ahead + turn) for turn in (-1.6, 1.6, -2.2, 2.2)]
    approaches = itertools.chain.from_iterable(grasp.placings(stage, spot, ahead) for spot in spots)
    if not _set_down(stage, approaches):
        return False
    pulled = pull(stage)
    return (pick(stage) or pick(stage)) and pulled


def _pull(stage: Stage) -> bool:
    piece, (goal,) = stage.job["piece"], stage.job["to"]
    drawer = stage.drawer()
    travel = np.array(drawer["slide"])
    tab = drawer["handle"] + travel * stage.openness(piece)
    inward, move = pose.heading(-travel), travel * (goal - stage.openness(piece))

    def approach(at: np.ndarray, pitch: float) -> Approach:
        turn = pose.pointing(inward, pitch)
        hand = pose.of(at - 0.01 * pose.level(inward) + 0.006 * turn[:, 2], turn)
        return Approach(hand, [-0.08 * turn[:, 2]], TAB[1] + 0.03, abs(pitch - 0.5))

    way = _reach(stage, [approach(tab, pitch) for pitch in (0.2, 0.35, 0.5, 0.8)])
    if way is None:
        return False
    stage.close()
    planner, postures = Planner(stage), [way.postures[0]]
    for hand in line(way.approach.hand, [move, *way.approach.out])[1:]:
        posture = planner.solve(hand, postures[-1])
        postures.append(postures[-1] if posture is None else posture)
    pulled = len(postures) - len(way.postures)
    stage.move(np.array(postures[: pulled + 1]), 1.6)
    stage.grip(way.approach.gap)
    stage.wait(0.2)
    _leave(stage, Way(way.approach, np.array(postures[pulled:])))
    return slid(stage)


def slid(stage: Stage) -> bool:
    return abs(stage.openness(stage.job["piece"]) - stage.job["to"][0]) < SLID


def press(stage: Stage) -> bool:
    """Moves the shut fingers at the button until they feel it."""
    stage.settle()
    button, ahead = pose.apply(stage.work_pose(), np.array(stage.job["to"])), stage.target[2]
    approaches = []
    for turn, pitch in itertools.product((0, -0.6, 0.6, -1.2, 1.2), grasp.PITCHES):
        hand = pose.of(button, pose.pointing(ahead + turn, pitch))
        hand[:3, 3] -= 0.02 * hand[:3, 2]
        approaches.append(Approach(hand, [-0.12 * hand[:3, 2]], 0, abs(turn) + abs(pitch - 0.6)))
    way = _reach(stage, approaches)
    if way is None:
        return False
    beyond = way.approach.hand.copy()
    beyond[:3, 3] += 0.035 * beyond[:3, 2]
    end = Planner(stage).solve(beyond, stage.target)
    felt = end is not None and stage.move(np.array([stage.target, end]), 0.9, until=lambda: pressed(stage))
    stage.move(np.array([stage.target, way.postures[0]]), 0.3)
    _leave(stage, way)
    return felt


def pressed(stage: Stage) -> bool:
    """A finger pushes on the thing with 1 N, within 3 cm of its button."""
    button = pose.apply(stage.work_pose(), np.array(stage.job["to"]))
    fingers, force = [stage.model.body(name).id for name in ("left", "right")], np.zeros(6)
    contacts, total = stage.data.contact, 0.0
    bodies = stage.model.geom_bodyid[contacts.geom]
    near = np.linalg.norm(contacts.pos - button, axis=1) < 0.03
    for contact in np.flatnonzero(near & np.isin(bodies, fingers).any(axis=1) & (bodies == stage.work).any(axis=1)):
        mujoco.mj_contactForce(stage.model, stage.data, contact, force)
        total += force[0]
    return total > 1


def _reach(stage: Stage, approaches: Iterable[Approach]) -> Way | None:
    """Unfolds the arm, and takes the hand to its work."""
    way = Planner(stage).best(approaches)
    if way is None:
        return None
    if not stage.holding:
        stage.grip(way.approach.gap)
    if not swing(stage, way.postures[-1]):
        fold(stage)
        return None
    stage.wait(1, until=lambda: np.abs(stage.data.qvel[FINGERS]).max() < 0.02)
    stage.make_solid(True)
    for leg in way.legs()[::-1]:
        _travel(stage, leg[::-1])
    return way


def _leave(stage: Stage, way: Way) -> None:
    for leg in way.legs():
        _travel(stage, leg)
    fold(stage)


def _travel(stage: Stage, postures: np.ndarray) -> None:
    stage.move(postures, 0.25 + 0.06 * len(postures))
    stage.wait(0.08)


def fold(stage: Stage) -> None:
    """Makes ready to drive, and lets what has fallen come to rest."""
    stage.holding = stage.holding and not stage.wait(0.08, until=stage.dropped)
    stage.make_solid(False)
    if not stage.holding:
        stage.grip(max(IDLE_GAP, stage.data.ctrl[FINGERS].sum()))
    swing(stage, folded(stage))
    if not stage.holding:
        stage.grip(IDLE_GAP)
    stage.settle()


def folded(stage: Stage) -> np.ndarray:
    posture = stage.target.copy()
    posture[LIFT], posture[ARM] = 0, FOLDED
    data = mujoco.MjData(stage.model)
    data.qpos[: len(posture)] = posture
    mujoco.mj_kinematics(stage.model, data)
    lowest = data.site("hand").xpos[2]
    if stage.holding:
        lowest -= max(pose.apply(np.linalg.inv(stage.hand()) @ stage.work_pose(), stage.work_points())[:, 2].max(), 0)
    posture[LIFT] = np.clip(CARRYING_HEIGHT - lowest, *LIFT_RANGE)
    return posture


def swing(stage: Stage, to: np.ndarray) -> bool:
    """Moves each joint straight to its place, and tells whether any load stayed. One that slips falls."""
    change = np.abs(to - stage.target)
    seconds = max(0.6, change[ARM].max() / 1.6, change[LIFT] / 0.5) * (1.3 if stage.holding else 1)
    slipped = stage.move(np.array([stage.target, to]), seconds, until=stage.dropped)
    if slipped:
        stage.holding = False
        stage.make_solid(False)
        swing(stage, to)
    return not slipped


SKILLS: dict[str, Skill] = {skill.__name__: skill for skill in (begin, drive, settle, pick, place, slide, press)}
