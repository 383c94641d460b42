"""What sort of thing each label is, and whether it stands for a kind of thing or for one particular thing.

"Mug" may mean any mug, while "cola" means one can among many. The user's examples tell which.
"""

import numpy as np
from scipy import sparse

from tutee.arrays import Floats
from tutee.geometry import unit
from tutee.learning.taught import Taught

LOOK_ALIKES = (0.45, 0.8)
"""Cosines between two labels' meanings: up to which they are different sorts of thing, and from which they are one."""
PRINTED = (50, 120)
"""Keypoints on a plain thing, and on one that is covered in print."""
PLAIN = 0.3
"""How far a plain thing counts as one in particular. So an orange needs more likeness to pass for a green apple."""
FEWER = 2
"""A query may have this many times fewer, from being small or blurred, and still be told by its print."""
SAME_COLOURS = (0.62, 0.78)
"""Mean cosines between the colours of a label's examples: of several different things, and of one."""
UNTOLD = 0.9
"""How likely a printed thing with only one example is to be meant in particular."""
ONE_VIEW = 0.1
"""Taken off the cosine to a single example when it competes with the cosine to the mean of its label's examples."""


class Kinds:
    def __init__(self, taught: Taught) -> None:
        self._taught, counts = taught, np.bincount(taught.labels)
        by_label = sparse.csr_array((np.ones(len(taught), np.float32), (taught.labels, np.arange(len(taught)))))
        self.prototypes = unit(by_label @ taught.column("meaning"))
        """The mean meaning of each label, as a unit vector."""
        colours, pairs = by_label @ taught.column("colour"), counts * (counts - 1)
        agreement = (np.vecdot(colours, colours) - counts) / np.maximum(pairs, 1)
        self._one_thing = np.where(pairs, np.interp(agreement, SAME_COLOURS, (0, 1)), UNTOLD)
        self._keypoints = (by_label @ taught.column("print"))[:, 0] / counts

    def likeness(self, meaning: Floats, distances: Floats) -> Floats:
        """The cosine from a query's `meaning` to each label. `distances` are its cosine distances to the examples."""
        return np.asarray(np.maximum(self.prototypes @ meaning, 1 - ONE_VIEW - self._taught.least(distances)))

    def crowding(self, label: int) -> float:
        """0 if the label is the only one of its sort, rising to 1 if another is the same sort of thing."""
        others = np.delete(self.prototypes @ self.prototypes[label], label)
        return float(np.interp(others.max(initial=0), LOOK_ALIKES, (0, 1)))

    def particularity(self, label: int, keypoints: float) -> float:
        """0 if the label stands for a kind, rising to 1 if it stands for one thing. `keypoints` are the query's."""
        printed = np.interp(min(self._keypoints[label], FEWER * keypoints), PRINTED, (PLAIN, 1))
        return max(self.crowding(label), float(printed * self._one_thing[label]))
