"""Puts the walkers and the robot into MuJoCo's bodies. They are posed, and no forces act on them."""

import math
from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.greeting.decision import HANDSHAKE, LOOK, WAVE
from tutee.sim.lobby.crowd import MOST
from tutee.sim.lobby.model import HINGES, KEYPOINTS, ROBOT_GROUP, lobby_xml
from tutee.sim.lobby.walker import Walker
from tutee.sim.rendering import Renderer, import_mujoco

HIP_HEIGHT = 0.92
"""Metres."""
TWIST, NECK = 0.6, 1.3
"""Radians that the trunk and the head can turn towards what someone looks at."""
SKIN = np.array([1.0, 0.85, 0.75])


class Stage:
    def __init__(self, width: int, height: int) -> None:
        self._mujoco = import_mujoco()
        self._model = model = self._mujoco.MjModel.from_xml_string(lobby_xml(MOST, width, height))
        self._data, self._size = self._mujoco.MjData(model), (width, height)
        self._renderer: Renderer | None = None
        people, names = range(MOST), [model.geom(geom).name for geom in range(model.ngeom)]
        self._roots = [int(model.joint(f"{n}root").qposadr[0]) for n in people]
        self._hinges = [[int(model.joint(f"{n}{name}").qposadr[0]) for name in HINGES] for n in people]
        self._sites = np.array([[model.site(f"{n}{name}").id for name in KEYPOINTS] for n in people])
        self._parts = [
            [
                [geom for geom, name in enumerate(names) if name.startswith(f"{n}{part}")]
                for part in ("top", "trousers", "skin", "phone")
            ]
            for n in people
        ]

    def pose(self, walkers: Sequence[Walker]) -> Floats:
        """Returns their keypoints in the room, shaped (people, 17, 3)."""
        qpos, rgba = self._data.qpos, self._model.geom_rgba
        for root in self._roots:
            qpos[root : root + 3] = (-20, 0, -9)
        for walker, root, hinges, parts in zip(walkers, self._roots, self._hinges, self._parts, strict=False):
            half = walker.heading / 2
            qpos[root : root + 7] = (*walker.place, HIP_HEIGHT * walker.stature, math.cos(half), 0, 0, math.sin(half))
            qpos[hinges] = _angles(walker)
            top, trousers, skin, phone = parts
            rgba[top, :3], rgba[trousers, :3] = walker.colours.T[:2]
            rgba[skin, :3], rgba[phone, 3] = walker.colours[0, 2] * SKIN, walker.busy
        self._mujoco.mj_kinematics(self._model, self._data)
        self._mujoco.mj_camlight(self._model, self._data)
        return np.array(self._data.site_xpos[self._sites[: len(walkers)]])

    def gesture(self, action: int, walker: Walker | None, time: float) -> None:
        """Takes effect at the next `pose`."""
        bearing = math.atan2(*walker.place[::-1]) if walker else 0.0
        angles = {
            "turn": bearing * (action in (WAVE, HANDSHAKE)),
            "head": bearing * (action == LOOK),
            "arm": {WAVE: 2.7, HANDSHAKE: 1.4}.get(action, 0),
            "swing": 0.4 * math.sin(8 * time) * (action == WAVE),
        }
        for name, angle in angles.items():
            self._data.joint(f"robot_{name}").qpos = angle

    def shot(self, camera: str) -> tuple[Pixels, Floats]:
        """From the robot's `eye`, or of the `room`."""
        self._renderer = self._renderer or Renderer(self._model, *self._size)
        return self._renderer.shot(self._data, camera, (ROBOT_GROUP,) if camera == "eye" else ())

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._renderer = None


def _angles(walker: Walker) -> list[float]:
    """In the order of `HINGES`."""
    towards = walker.to_robot if walker.gazing and abs(walker.to_robot) < TWIST + NECK + 0.3 else 0.0
    twist = min(max(towards / 2, -TWIST), TWIST)
    angles = [twist, min(max(towards - twist, -NECK), NECK), 0.6 * (walker.busy and not walker.gazing)]
    for side in (1, -1):
        phase = walker.stride + math.pi * (side < 0)
        swing, bend = 0.35 * min(walker.speed, 1.3) * np.array([math.sin(phase), 1 + math.cos(phase)])
        arm = (0.8, 0.5) if walker.shaking and side < 0 else (0.3, 1.7) if walker.busy else (-swing, 0.2)
        angles += [*arm, swing, bend]
    return angles
