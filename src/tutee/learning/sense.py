"""What sets one subject apart from the others: its kind of example."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tutee.learning.method import Method
from tutee.learning.verdict import Region

if TYPE_CHECKING:
    from tutee.learning.recognition import Recognizer

E = TypeVar("E")

Frames = Iterable[tuple[float, Any]]
"""The moments of a recording: seconds, and something that `Sense.read` takes."""


class Sense(ABC, Generic[E]):
    """Turns what a user gives into examples, and examples into plain files. Subclass it to add a subject."""

    name: str
    """Lower-case letters, digits, `-` and `_`."""
    methods: Mapping[str, Callable[[], Method[E]]]
    """By name; the first is the default."""
    shares_names_with: str | None = None
    """A subject whose labels are this one's too."""
    endings: frozenset[str] = frozenset()
    """Of the files that it reads, in lower case with the dot."""

    sees: bool = False
    """Whether it takes a camera's frames."""
    performed: bool = False
    """Whether an example is all that a camera sees between a start and a stop. Its subject has `watch()`."""
    felt: bool = False
    """Whether each thing observed is one try, such as a shake. Its subject has `listen()` and `next_behaviour()`."""
    stillness: float = 0.6
    """How far apart, by `Method.apart`, two frames of something held still may be."""
    turns: bool = False
    """Whether one thing may look quite different from moment to moment, as an object does that is turned over."""
    views: int = 1
    """The fewest different examples that a lesson from a camera wants."""
    vary: str = "Show me another example."
    """How it asks for more."""

    @abstractmethod
    def read(self, given: Any) -> E:
        """Check one input and make an example of it. Raises `BadInputError`, or `NothingSeenError` if it is empty."""

    @abstractmethod
    def pack(self, example: E) -> Mapping[str, bytes]:
        """Files by name, such as `rgb.jpg`, with no more in them than recognising needs."""

    @abstractmethod
    def unpack(self, parts: Mapping[str, bytes]) -> E:
        """The reverse. The parts may come from a stranger's export: raise `ValueError` if they are wrong."""

    def preview(self, parts: Mapping[str, bytes]) -> tuple[bytes, str] | None:
        """A stored example as a picture, with its media type."""
        return None

    def region(self, example: E) -> Region | None:
        return None

    def idle(self, example: E) -> bool:
        """Whether this is someone or something at rest, which a stream takes as nothing unless it was taught."""
        return False

    def recognising(self, recognizer: "Callable[[], Recognizer[E]]") -> "Sense[E]":
        """The sense that reads queries. It may look for what has been taught, as the `recognizer` knows it by then."""
        return self

    def follow(self) -> Callable[[Any], E]:
        """A `read` for the successive frames of one camera, which may track from one to the next."""
        return self.read

    def frames(self, given: Any) -> Frames | None:
        """The moments worth learning from, if the input is a recording."""
        return None

    def replay(self, given: Any) -> Frames | None:
        """Every moment of a recording, for a stream."""
        return self.frames(given)

    def light(self, given: Any) -> bool:
        """Whether this is one example that takes only microseconds to read, so that threads would slow it down."""
        return False

    def one_take(self, inputs: Sequence[Any]) -> bool:
        """Whether inputs given in one list are neighbouring frames rather than independent examples."""
        return False

    def unfold(self, given: Any) -> Sequence[Any]:
        """The inputs in a folder, or the input itself."""
        return [given]

    def gather(self, files: Sequence[Path]) -> Sequence[Any]:
        """The inputs that these files make up, where some of them belong together."""
        return files

    def credits(self, given: Any) -> tuple[str | None, str | None]:
        """The name and the teacher that an input states itself, as a labelled recording does."""
        return None, None
