"""The five behaviours, as places that the fingertips pass through."""

from typing import Any, NamedTuple

import numpy as np

from tutee.arrays import Floats
from tutee.sim.arm.world import HALF, JOINTS, OPEN, RATE, SPOT, TOP

ELBOW_UP = np.array([0, 0.7, 0, 1.6, 0, 0.8, 0])
"""The posture from which the joints for a place are sought."""
DOWNWARDS = np.diag([-1.0, 1.0, -1.0])


class Stop(NamedTuple):
    seconds: float
    """To get here from the stop before."""
    side: float
    """Metres to the left of the box's spot."""
    height: float
    grip: float
    """How far the fingers are told to open."""


class Move(NamedTuple):
    before: tuple[Stop, ...]
    """Getting ready, which is not recorded. The arm starts at the first."""
    recorded: tuple[Stop, ...]


_LOW, _HIGH, _BESIDE = 0.015, 0.15, HALF + 0.03
_GRASP = Stop(0, 0, _LOW, OPEN), Stop(0.2, 0, _LOW, 0)
_RAISED = *_GRASP, Stop(0.45, 0, _HIGH, 0), Stop(0.1, 0, _HIGH, 0)
_SWING = Stop(0.14, 0.015, _HIGH + 0.08, 0), Stop(0.14, 0, _HIGH, 0)
MOVES = {
    "lift": Move(_GRASP, (Stop(0.1, 0, _LOW, 0), Stop(0.7, 0, _HIGH, 0), Stop(0.3, 0, _HIGH, 0))),
    "shake": Move(_RAISED, (*_SWING * 4, Stop(0.15, 0, _HIGH, 0))),
    "drop": Move(_RAISED, (Stop(0.15, 0, _HIGH, 0), Stop(0.08, 0, _HIGH, OPEN), Stop(0.7, 0, _HIGH, OPEN))),
    "crush": Move(
        (Stop(0, 0, TOP + 0.015, 0), Stop(0.1, 0, TOP + 0.015, 0)),
        (Stop(0.6, 0, TOP - 0.02, 0), Stop(0.2, 0, TOP - 0.02, 0), Stop(0.4, 0, TOP + 0.015, 0)),
    ),
    "push": Move(
        (Stop(0, -_BESIDE, 0.008, 0), Stop(0.1, -_BESIDE, 0.008, 0)),
        (Stop(1.0, _BESIDE, 0.008, 0), Stop(0.15, _BESIDE, 0.008, 0)),
    ),
}
BEHAVIOURS = tuple(MOVES)


def reach(mujoco: Any, model: Any, side: float, height: float) -> Floats:
    """The joint angles that put the fingertips there, pointing down: damped least squares."""
    data, tip, jacobian = mujoco.MjData(model), model.site("tip").id, np.zeros((6, model.nv))
    data.qpos[:JOINTS], goal = ELBOW_UP, np.array([SPOT[0], SPOT[1] + side, height])
    for _ in range(12):
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        mujoco.mj_jacSite(model, data, jacobian[:3], jacobian[3:], tip)
        turn = np.cross(data.site_xmat[tip].reshape(3, 3).T, DOWNWARDS.T).sum(axis=0) / 2
        error, rows = np.concatenate([goal - data.site_xpos[tip], turn]), jacobian[:, :JOINTS]
        data.qpos[:JOINTS] += rows.T @ np.linalg.solve(rows @ rows.T + 1e-4 * np.eye(6), error)
    return np.array(data.qpos[:JOINTS])


def commands(targets: Floats, seconds: list[float]) -> list[Floats]:
    """For each leg from one target to the next, what the servos are told at every step. It starts and ends gently."""
    legs = []
    for start, end, duration in zip(targets[:-1], targets[1:], seconds, strict=True):
        progress = (1 - np.cos(np.linspace(0, np.pi, round(duration * RATE) + 1)[1:, None])) / 2
        legs.append(start + (end - start) * progress)
    return legs
