"""What a stream saw in one frame."""

from typing import Any, NamedTuple

from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict


class Look(NamedTuple):
    time: float
    """On the stream's clock."""
    clock: float
    """On the machine's."""
    verdict: Verdict
    example: Any = None
    """None when nothing was seen. An idle person is an example, though the verdict is "nothing-seen"."""
    features: Features | None = None
