"""What a way of recognising has to provide. Fusion, calibration and "unknown" are added to it by `Subject`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from tutee.arrays import Array, Floats, Ints
from tutee.learning.taught import Features, Taught

E_contra = TypeVar("E_contra", contravariant=True)


@dataclass(frozen=True)
class Opinion:
    """What a method makes of one query."""

    members: Mapping[str, Floats]
    """Each matcher's log-odds for each label, scaled so that their plain sum is a sound guess before calibration.
    A matcher with nothing to go on is left out."""
    oddity: Callable[[int], float]
    """How unlike the label with this index the query is. Around 1, a new look at the same thing becomes unlikely."""
    distances: Floats
    """To each example, in any unit. The nearest are the verdict's evidence."""
    rows: Ints | None = None
    """The examples that `distances` are to, where they are not all of them. Every label has some."""
    fused: Floats | None = None
    """Log-odds, from a method that has its own rule for combining its members."""
    blind: str = ""
    """What to tell the user if something that would settle the answer is out of view. No name is then given."""
    dismissed: bool = False
    """Whether the query is a false sighting that the user has called nothing."""

    @property
    def voters(self) -> Mapping[str, Floats]:
        return self.members if self.fused is None else {"fused": self.fused}


Judge = Callable[[Sequence[Features]], list[Opinion]]
"""Has no side effects, and may be called from several threads."""


class Method(Protocol[E_contra]):
    """It may also set `overlapping`, if its labels overlap so that blame should be slow, and `remembers_pairs`, if it
    keeps its work on two stored examples, so that an evaluation should give one worker all rounds on the same ones."""

    recipe: str
    """Names the features in the memory. Change it whenever `describe` changes."""
    rehearsal: int
    """The most examples that calibration may fit and judge again after a lesson."""

    tightest: float
    """The lowest oddity that calibration may make the limit of "known", however alike the examples are."""
    vector: str
    """The feature that sums an example up in one row of numbers, for the published novelty detectors."""

    def apart(self, first: Features, second: Features) -> float:
        """How unlike two examples are, on the scale of oddity. A stream asks this for every frame."""

    def describe(self, example: E_contra) -> Mapping[str, Array]:
        """Features that depend on this example alone."""

    def fit(self, taught: Taught, seed: int) -> Judge:
        """Called after every change, with one example or more. The order of the rows must not matter."""
