"""The arm at work on one box."""

from collections.abc import Iterable
from importlib import import_module

import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.errors import NotFoundError
from tutee.sim.arm.moves import BEHAVIOURS, MOVES, commands, reach
from tutee.sim.arm.sound import AUDIO_RATE, Contacts, sound
from tutee.sim.arm.things import Thing
from tutee.sim.arm.world import JOINTS, RATE, world
from tutee.sim.rendering import Renderer, import_mujoco
from tutee.touch.exploration import Exploration

MISPLACED, TURNED, PACE = 0.004, 0.06, 0.03
"""Standard deviations between trials: of the box's place in metres, its turn in radians, and the arm's speed."""
NOISE, DRIFT, SPIKES = 0.05, 0.12, 0.002
"""Of the torque sensors: newton metres in each sample and from trial to trial, and the share of wild samples."""


class Arm:
    """Each behaviour starts with the box set down afresh, never quite as before. A seed fixes the trials."""

    def __init__(self, thing: Thing, seed: int | Iterable[int] = 0) -> None:
        self._mujoco = mujoco = import_mujoco()
        self.thing, self.model = thing, mujoco.MjModel.from_xml_string(world(thing))
        self._data = mujoco.MjData(self.model)
        self._random = np.random.default_rng(seed if isinstance(seed, int) else list(seed))
        self._angles: dict[tuple[float, float], Floats] = {}
        self.positions = np.empty((0, self.model.nq))
        """MuJoCo's `qpos` at each sample of the latest behaviour."""

    def perform(self, behaviour: str) -> Exploration:
        """Do it, and return the seven joints' torques and the sound."""
        if behaviour not in MOVES:
            raise NotFoundError("behaviour of the arm", behaviour, MOVES)
        move, random = MOVES[behaviour], self._random
        stops, pace = (*move.before, *move.recorded), random.normal(1, PACE)
        targets = np.array([[*self._joints(stop.side, stop.height), stop.grip, stop.grip] for stop in stops])
        legs = commands(targets, [stop.seconds * pace for stop in stops[1:]])
        states, sensors = import_module("mujoco.rollout").rollout(
            self.model, self._data, self._start(targets[0]), np.concatenate(legs)
        )
        first = sum(map(len, legs[: len(move.before) - 1]))
        self.positions, sensors = states[0, first:, 1 : 1 + self.model.nq], sensors[0, first:]
        torque = sensors[:, :JOINTS] + random.normal(0, DRIFT, JOINTS) + random.normal(0, NOISE, (len(sensors), JOINTS))
        torque += (random.random(torque.shape) < SPIKES) * random.normal(0, 10, torque.shape)
        audio = sound(Contacts.of(sensors[:, JOINTS:]), self.thing, random)
        signals = {"torque": torque.astype(np.float32), "audio": audio}
        return Exploration({behaviour: signals}, {"torque": RATE, "audio": AUDIO_RATE})

    def explore(self, behaviours: Iterable[str] = BEHAVIOURS) -> Exploration:
        whole = Exploration({})
        for behaviour in behaviours:
            whole |= self.perform(behaviour)
        return whole

    def pictures(self, count: int, size: int = 320) -> list[Pixels]:
        """Of the latest behaviour, evenly spread from its start to its end."""
        renderer, data, pictures = Renderer(self.model, size, size), self._mujoco.MjData(self.model), []
        for row in np.linspace(0, len(self.positions) - 1, count, dtype=int):
            data.qpos[:] = self.positions[row]
            self._mujoco.mj_forward(self.model, data)
            pictures.append(renderer.shot(data, "side")[0])
        renderer.close()
        return pictures

    def _joints(self, side: float, height: float) -> Floats:
        if (side, height) not in self._angles:
            self._angles[side, height] = reach(self._mujoco, self.model, side, height)
        return self._angles[side, height]

    def _start(self, servos: Floats) -> Floats:
        """The time, the positions and the velocities."""
        positions, box = self.model.qpos0.copy(), int(self.model.joint("box").qposadr[0])
        positions[: len(servos)] = servos
        shift, turn = self._random.normal(0, MISPLACED, 2).clip(-0.01, 0.01), self._random.normal(0, TURNED)
        for body in (box, *range(box + 8, self.model.nq, 7)):  # The lid has one number, and each piece seven.
            positions[body : body + 2] += shift + self._random.normal(0, 0.0005, 2)
        positions[box + 3 : box + 7] = np.cos(turn / 2), 0, 0, np.sin(turn / 2)
        return np.concatenate([[0.0], positions, np.zeros(self.model.nv)])
