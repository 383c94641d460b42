"""One simulated person: what they want, how that shows, and how they take a greeting.

The robot stands at the origin and faces along x. Distances are metres, and angles radians anticlockwise.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tutee.arrays import Floats
from tutee.greeting.decision import HANDSHAKE, LOOK, STEP, WAVE

PACE, PACE_SPREAD, PACE_JITTER, VEERING = 1.23, 0.40, 0.21, 0.28
"""Of the 1,341 walking people in the ETH (Pellegrini et al. 2009) and UCY (Lerner et al. 2007) tracks: the mean speed
in m/s, its standard deviation between people and within one, and that of the turn in 0.4 s."""
PACE_CUE = 0.2
"""m/s that the keen are slower and the aloof faster. The spread within each is narrowed to keep the fitted one."""

REACH = 1.5
"""The farthest from which a hand is taken."""
ACCEPTS = 0.95
"""The chance that a willing person in reach takes it."""
DRAWS = {LOOK: (0.35, 0.03), WAVE: (0.8, 0.1)}
"""The chance that someone who keeps away comes over: a willing one, and one who only wonders what the robot wants."""
ANNOYS = {WAVE: 0.35, HANDSHAKE: 0.6}
"""At 1 they walk off: after a third wave, a second refused hand, or a refused hand and two waves."""
ELBOW_ROOM = 0.55
"""Two people who come closer than this step apart."""
PATIENCE = (3, 6)
"""The fewest and most steps that someone stands by the robot."""


@dataclass(frozen=True)
class Manner:
    """How likely each outward sign is."""

    visits: float
    busy: float
    gazes: float
    faces: float
    """Turns the whole body to the robot when standing."""
    pace: float


KEEN = Manner(visits=0.3, busy=0.05, gazes=0.85, faces=0.95, pace=PACE - PACE_CUE)
ALOOF = Manner(visits=0.25, busy=0.55, gazes=0.12, faces=0.15, pace=PACE + PACE_CUE)


class Walker:
    """`willing` is hidden. It shows only through the `manner` that usually goes with it."""

    def __init__(self, id: int, willing: bool, manner: Manner, random: np.random.Generator) -> None:
        self.id, self.willing, self.manner, self._random = id, willing, manner, random
        self.state: Literal["passing", "coming", "standing", "leaving"] = "passing"
        self.pace = float(np.clip(random.normal(manner.pace, math.sqrt(PACE_SPREAD**2 - PACE_CUE**2)), 0.4, 2.2))
        self.busy, self._faces = random.random() < manner.busy, random.random() < manner.faces
        self.stature = random.uniform(0.92, 1.08)
        self.colours = random.uniform((0.1, 0.08, 0.6), (0.8, 0.45, 1.0), (3, 3))
        """For each of red, green and blue: the top, the trousers and the skin."""
        side, start, end = random.choice((-1, 1)), random.uniform(1.9, 3.6), random.uniform(1.2, 3.6)
        self.place: Floats = np.array([start, side * (start + 0.5)])
        self._exit = self.goal = np.array([end, -side * (end + 0.9)])
        self.heading = _angle(self.goal - self.place)
        self.speed, self.stride, self.gazing, self.shaking = self.pace, random.uniform(0, math.tau), False, False
        self._annoyance, self._stance = 0.0, random.choice((-1, 1)) * random.uniform(1.0, 2.6)
        self._patience = int(random.integers(PATIENCE[0], PATIENCE[1] + 1))
        self._wobble = np.zeros(2)
        self.gone = False
        if random.random() < manner.visits:
            self._come(1.3 if manner is KEEN else 1.8)

    @property
    def distance(self) -> float:
        return math.hypot(*self.place)

    @property
    def ready(self) -> bool:
        return self.willing and self.distance < REACH

    @property
    def keeps_away(self) -> bool:
        """They will not come over unless they are drawn in."""
        return self.state == "passing" or (self.state == "standing" and self.distance >= REACH)

    @property
    def to_robot(self) -> float:
        """How far they would have to turn to face it."""
        return _wrapped(_angle(-self.place) - self.heading)

    def addressed(self, action: int) -> bool:
        """Whether they took the robot's hand."""
        if action == HANDSHAKE and self.ready and self._random.random() < ACCEPTS:
            self.shaking = True
            self._leave()
            return True
        self._annoyance += ANNOYS.get(action, 0)
        if self._annoyance >= 1:
            self._leave()
        elif action in DRAWS and self.keeps_away and self._random.random() < DRAWS[action][not self.willing]:
            self._come(1.3)
        return False

    def begin_step(self) -> None:
        self._wobble = self._random.normal(0, (PACE_JITTER, VEERING))
        self.gazing = self.state != "leaving" and self._random.random() < self.manner.gazes
        if self.state == "standing":
            self._patience -= 1
            if self._patience < 0:
                self._leave()

    def move(self, seconds: float, others: Floats) -> None:
        """Towards the goal, and round the robot and the `others`' places."""
        ahead = self.goal - self.place
        left = math.hypot(*ahead)
        if self.state == "coming" and left < 0.3:
            self.state = "standing"
        self.gone = left < 0.4 and self.state in ("passing", "leaving")
        if self.shaking or self.state == "standing":
            wanted, self.speed = self.heading + self.to_robot + (0 if self._faces else self._stance), 0.0
        else:
            apart = self.place - np.vstack([others, (0, 0)])
            gaps = np.linalg.norm(apart, axis=1, keepdims=True).clip(0.05)
            wanted = _angle(ahead / max(left, 1e-6) + (apart / gaps * 3 * (0.7 - gaps).clip(0)).sum(axis=0))
            wanted += self._wobble[1]
            self.speed = min(max(self.pace + self._wobble[0], 0.2), left / seconds)
            self.place = self.place + self.speed * seconds * np.array([math.cos(wanted), math.sin(wanted)])
        for other in others:
            if 0 < (gap := math.dist(self.place, other)) < ELBOW_ROOM:
                self.place = self.place + (self.place - other) * (ELBOW_ROOM / gap - 1) / 2
        self.heading += _wrapped(wanted - self.heading) * min(1, 3 * seconds / STEP)
        self.stride += 4.5 * self.speed * seconds

    def _come(self, farthest: float) -> None:
        bearing = np.clip(_angle(self.place) / 3 + self._random.uniform(-0.4, 0.4), -0.55, 0.55)
        self.state = "coming"
        self.goal = self._random.uniform(0.85, farthest) * np.array([math.cos(bearing), math.sin(bearing)])

    def _leave(self) -> None:
        self.state, self.willing = "leaving", False
        self.goal = np.array([self._exit[0], math.copysign(self._exit[1], self.place[1])])


def _angle(vector: Floats) -> float:
    return math.atan2(vector[1], vector[0])


def _wrapped(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi
