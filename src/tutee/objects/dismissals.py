"""False sightings that the user has called nothing. Each is kept as an embedding, with no picture."""

from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.memory import Record

TOPIC = "nothing-1"
"""Change it whenever `embedding` changes, since the old vectors then mean nothing."""
SAME = 0.7
"""The cosine between two embeddings from which they may be of one false sighting."""
OVERRULED = 0.02
"""Added to the cosine to a taught example, so that teaching the dismissed view itself wins."""


def dismissal(look: Floats, teacher: str | None) -> Record:
    return Record(TOPIC, np.round(look.astype(float), 4).tolist(), None, teacher)


class Dismissals:
    def __init__(self, records: Sequence[Record], width: int) -> None:
        bodies = [record.body for record in records if record.topic == TOPIC and _is_vector(record.body, width)]
        self._looks = np.array(bodies, np.float32).reshape(-1, width)

    def cover(self, look: Floats, nearest_taught: float) -> bool:
        """Whether this is more like a false sighting than the cosine to its nearest taught example."""
        return bool((self._looks @ look).max(initial=0) > max(SAME, nearest_taught + OVERRULED))


def _is_vector(body: object, width: int) -> bool:
    """Records may come from a stranger's export."""
    return isinstance(body, list) and len(body) == width and all(isinstance(x, float) and abs(x) <= 1 for x in body)
