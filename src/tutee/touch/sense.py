"""Touch's kind of example."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tutee.errors import BadInputError, NothingSeenError, UnreadableError, UnusableError
from tutee.learning.sense import Frames, Sense
from tutee.recordings.folders import files_in, is_folder
from tutee.touch import layout, naming, packing, published
from tutee.touch.discriminants import Discriminants
from tutee.touch.exploration import Exploration
from tutee.touch.files import read_exploration
from tutee.touch.layout import Layout
from tutee.touch.naming import Trial
from tutee.touch.picture import picture
from tutee.touch.signals import Felt, checked

LIGHT = 4096
"""Values in a signal, up to which threads would only slow its reading."""


@dataclass
class Feeling(Sense[Felt]):
    taught: Callable[[], Layout] = dict
    """What a recording must agree with."""
    asking: bool = False
    """Whether one of its signals must have been taught."""

    name, shares_names_with = "touch", "objects"
    methods = {"discriminants": Discriminants, **published.METHODS}  # noqa: RUF012
    endings = naming.ENDINGS
    felt, stillness = True, 0.05
    vary = "Do that once more, please."

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), ()  # A worker has no memory to ask.

    def read(self, given: Any) -> Felt:
        return self.admit(given, given)

    def admit(self, given: Any, source: Any) -> Felt:
        """`read`, with errors that name the `source` if it is a file."""
        filed = isinstance(given, str | os.PathLike)
        if not (filed or isinstance(given, Felt | Exploration)):
            raise BadInputError(f"an example of touch is an Exploration or a file, not {type(given).__name__}")
        given = read_exploration(given) if filed else given
        try:
            felt, taught = given if isinstance(given, Felt) else checked(given), self.taught()
            layout.check(felt, taught)
            if self.asking and (why := layout.unrelated(felt, taught)):
                raise BadInputError(why)
        except BadInputError as error:
            if not isinstance(source, str | os.PathLike):
                raise
            kind: type[UnusableError] = NothingSeenError if isinstance(error, NothingSeenError) else UnreadableError
            raise kind(f"{source}: {error}") from None
        return felt

    def pack(self, example: Felt) -> Mapping[str, bytes]:
        return packing.pack(example)

    def unpack(self, parts: Mapping[str, bytes]) -> Felt:
        return packing.unpack(parts)

    def preview(self, parts: Mapping[str, bytes]) -> tuple[bytes, str] | None:
        return picture(self.unpack(parts)), "image/png"

    def light(self, given: Any) -> bool:
        if isinstance(given, Exploration):
            arrays = [values for own in given.signals.values() for values in own.values()]
        elif isinstance(given, Felt):
            arrays = [signal.values for signal in given.signals]
        else:
            return False
        return all(isinstance(values, np.ndarray) and values.size <= LIGHT for values in arrays)

    def replay(self, given: Any) -> Frames | None:
        """Its behaviours one after the other, a second apart."""
        whole = given if isinstance(given, Exploration) else read_exploration(given)
        return [(float(second), whole.only(behaviour)) for second, behaviour in enumerate(whole.signals)]

    def unfold(self, given: Any) -> Sequence[Any]:
        if not (isinstance(given, str | Path) and is_folder(folder := Path(given).expanduser())):
            return [given]
        return self.gather(files_in(folder))

    def gather(self, files: Sequence[Path]) -> Sequence[Any]:
        return naming.trials(files)

    def credits(self, given: Any) -> tuple[str | None, str | None]:
        """A trial's own folder lies in the one that has the object's name."""
        folder = (
            (given if isinstance(given, Trial) else Trial((given,))).folder if isinstance(given, os.PathLike) else None
        )
        return (folder.absolute().parent.name or None if folder else None), None
