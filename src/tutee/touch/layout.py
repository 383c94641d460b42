"""Which signals were taught, and with how many channels: a recording that differs cannot be compared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from tutee.errors import BadInputError
from tutee.learning.taught import Taught
from tutee.touch import aspects
from tutee.touch.aspects import Aspect
from tutee.touch.signals import Felt, Signal

Layout = Mapping[str, frozenset[int]]
"""For each signal, its `Signal.channels`. Only an import can bring more than one."""
LISTED = 12
"""Names in a message."""


def layout_of(taught: Taught) -> Layout:
    channels = defaultdict(set)
    for aspect in map(Aspect.of, aspects.keys(set().union(*taught.features))):
        channels[aspect.signal].add(aspect.channels)
    return {signal: frozenset(own) for signal, own in channels.items()}


def extended(layout: Layout, examples: Iterable[Felt]) -> Layout:
    """With the signals that are new, as most of these examples have them."""
    counts = Counter((signal.name, signal.channels) for felt in examples for signal in felt.signals)
    return {name: frozenset([channels]) for (name, channels), _ in counts.most_common()[::-1]} | dict(layout)


def check(felt: Felt, layout: Layout) -> None:
    for signal in felt.signals:
        if signal.name in layout and signal.channels not in layout[signal.name]:
            raise BadInputError(_difference(signal, min(layout[signal.name])))


def unrelated(felt: Felt, layout: Layout) -> str:
    """What to say if none of its signals was taught."""
    if not layout or any(signal.name in layout for signal in felt.signals):
        return ""
    given, known = _listed(signal.name for signal in felt.signals), _listed(layout)
    return f"nothing was taught with {given} (taught: {known})"


def _listed(signals: Iterable[str]) -> str:
    return ", ".join([*(ordered := sorted(signals))[:LISTED], *["..."] * (len(ordered) > LISTED)])


def _difference(signal: Signal, taught: int) -> str:
    hint = ""
    if taught == 0:
        hint = ": give its rate" if signal.rate is None else f": at {signal.rate:g} samples a second it is too slow"
    elif not signal.sound and len(signal.values) == abs(taught):
        hint = ": put time first, as (time, channel)"
    elif signal.channels < 0:
        hint = ": for a series, give its rate or shape it (time, channel)"
    return f"{signal.name} is {_form(signal.channels)}, but the other examples have {_form(taught)}{hint}"


def _form(channels: int) -> str:
    if channels <= 0:
        return f"one row of {-channels} features" if channels else "sound"
    return f"{channels} channel{'s' * (channels > 1)}"
