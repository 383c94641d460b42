"""What a tracker would make of the lobby, with a tracker's faults."""

from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.body.skeleton import Skeleton
from tutee.greeting.scene import Person
from tutee.sim.lobby.model import EYE_HEIGHT, FOCAL, SIZE
from tutee.sim.lobby.walker import Walker

JITTER, RANGING = 0.012, 0.04
"""Standard deviations: of a keypoint in metres, and of a position as a share of its distance."""
LOST_JOINT, LOST_PERSON, NEW_ID = 0.04, 0.03, 0.01
"""Chances in each scene."""
FEWEST_JOINTS = 5
"""With fewer in view, a person is not found."""
MARGIN = np.array([[-0.07, -0.13], [0.07, 0.06]])
"""Metres from the outermost keypoints to the edges of a box."""


class Sensing:
    def __init__(self, random: np.random.Generator, positions: bool) -> None:
        self._random, self._positions = random, positions
        self._ids: dict[int, int] = {}
        self._count = 0

    def people(self, walkers: Sequence[Walker], keypoints: Floats) -> list[tuple[Person, Walker]]:
        """Those who are found, in no order, each with who they really are."""
        found, nearer = [], np.empty((0, 2, 2))
        self._ids = {walker.id: self._ids[walker.id] for walker in walkers if walker.id in self._ids}
        for index in np.argsort([walker.place[0] for walker in walkers]):
            walker, points = walkers[index], keypoints[index] + self._random.normal(0, JITTER, keypoints[index].shape)
            pixels = np.divide(SIZE, 2) - FOCAL * (points[:, 1:] - (0, EYE_HEIGHT)) / points[:, :1].clip(0.1)
            hidden = ((pixels >= nearer[:, :1]) & (pixels <= nearer[:, 1:])).all(axis=2).any(axis=0)
            seen = ((pixels > 0) & (pixels < SIZE)).all(axis=1) & ~hidden & (self._random.random(17) > LOST_JOINT)
            seen[:5] &= _towards_camera(keypoints[index, :5])
            box = np.array([pixels.min(axis=0), pixels.max(axis=0)]) + MARGIN * FOCAL / max(walker.place[0], 0.1)
            nearer = np.concatenate([nearer, box[None]])
            if seen.sum() >= FEWEST_JOINTS and self._random.random() > LOST_PERSON:
                position = walker.place + self._random.normal(0, RANGING * walker.distance, 2)
                skeleton, box = Skeleton(pixels, "coco17", seen.astype(float)), box.clip(0, SIZE).ravel()
                found.append((Person(skeleton, box, position if self._positions else None, self._id(walker)), walker))
        return [found[index] for index in self._random.permutation(len(found))]

    def _id(self, walker: Walker) -> int:
        if walker.id not in self._ids or self._random.random() < NEW_ID:
            self._count += 1
            self._ids[walker.id] = self._count
        return self._ids[walker.id]


def _towards_camera(face: Floats) -> Floats:
    """Whether the nose, each eye and each ear is on the near side of the head."""
    middle = face[3:].mean(axis=0)
    outwards, to_camera = face - middle, (0, 0, EYE_HEIGHT) - middle
    return np.asarray(outwards @ to_camera > -0.35 * np.linalg.norm(outwards, axis=1) * np.linalg.norm(to_camera))
