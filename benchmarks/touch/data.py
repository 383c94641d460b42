"""The touch data sets as explorations, and their splits."""

from dataclasses import dataclass

import numpy as np

from tutee import Exploration, Tutee
from tutee.learning.lesson import Lesson

CLASSIC = ("lift_slow", "shake", "low_drop", "crush", "push")
TUNING = ("grasp", "poke", "tap", "hold")


@dataclass
class Recorded:
    objects: list
    arrays: dict
    """By (behaviour, modality), each shaped (object, trial, time, channel) and padded with NaN."""

    @property
    def trials(self):
        return next(iter(self.arrays.values())).shape[1]

    def only(self, behaviours=None, modalities=None):
        kept = {(b, m): a for (b, m), a in self.arrays.items() if b in (behaviours or [b]) and m in (modalities or [m])}
        return Recorded(self.objects, kept)

    def exploration(self, number, trial):
        signals = {}
        for (behaviour, modality), array in self.arrays.items():
            signals.setdefault(behaviour, {})[modality] = array[number, trial]
        return Exploration(signals)

    def explorations(self, trials):
        """Object by object."""
        return [self.exploration(number, trial) for number in range(len(self.objects)) for trial in trials]

    def truth(self, trials):
        return np.repeat(self.objects, len(trials))

    def lessons(self, trials):
        return [Lesson(name, [self.exploration(n, trial) for trial in trials]) for n, name in enumerate(self.objects)]


def load(folder, name):
    with np.load(folder / "touch" / f"{name}.npz") as file:
        return Recorded(file["objects"].tolist(), {tuple(key.split("__")): file[key] for key in file if "__" in key})


def cy101(folder, behaviours=CLASSIC):
    recorded = load(folder, "cy101").only(behaviours, ("torque", "audio"))
    recorded.arrays.pop(("hold", "audio"), None)  # It may carry the day of the recording.
    return recorded


def leave_one_out(count):
    return [([other for other in range(count) if other != trial], [trial]) for trial in range(count)]


def in_folds(count, folds):
    """Each fold is a run of neighbouring trials."""
    parts = [part.tolist() for part in np.array_split(range(count), folds)]
    return [([trial for trial in range(count) if trial not in part], part) for part in parts]


def from_one(count):
    return [(test, teach) for teach, test in leave_one_out(count)]


def taught(recorded, trials, method=None, without=()):
    robot = Tutee(methods={"touch": method} if method else None)
    robot.touch.teach_many([lesson for lesson in recorded.lessons(trials) if lesson.name not in without])
    return robot
