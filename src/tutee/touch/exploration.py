"""What a robot recorded while it handled one object."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Real
from typing import Self

from numpy.typing import ArrayLike

from tutee.errors import BadInputError
from tutee.memory import names

MOST_SIGNALS = 256
"""In one exploration: behaviours times modalities."""
FASTEST = 1e6
"""Samples a second."""


@dataclass(frozen=True, eq=False, repr=False)
class Exploration:
    """`Exploration({"lift": {"torque": array, "audio": array}}, rates={"torque": 500, "audio": 44100})`.

    Behaviours and modalities have any names, and arrays are shaped (time, channel). A signal without a rate, in samples
    a second, is taken as ready-made features. `first | second` holds the signals of both.
    """

    signals: Mapping[str, Mapping[str, ArrayLike]]
    rates: Mapping[str, float] = field(default_factory=dict)
    """By modality, or by "behaviour/modality" where behaviours differ."""

    def __post_init__(self) -> None:
        if not isinstance(self.signals, Mapping) or not all(isinstance(one, Mapping) for one in self.signals.values()):
            raise BadInputError('an exploration is {behaviour: {modality: array}}, such as {"lift": {"torque": array}}')
        if sum(map(len, self.signals.values())) > MOST_SIGNALS:
            raise BadInputError(f"an exploration has at most {MOST_SIGNALS} signals")
        if not isinstance(self.rates, Mapping | None):
            raise BadInputError('rates are {modality: samples a second}, such as {"torque": 500}')
        rates = {names.key(name, "modality"): _rate(name, rate) for name, rate in (self.rates or {}).items()}
        signals: dict[str, dict[str, ArrayLike]] = {}
        for behaviour, modalities in self.signals.items():
            own = signals.setdefault(_word(behaviour, "behaviour"), {})
            for modality, values in modalities.items():
                if (word := _word(modality, "modality")) in own:
                    raise BadInputError(f"{behaviour}/{modality} is given twice")
                own[word] = values
        vars(self).update(signals=signals, rates={name: rate for name, rate in rates.items() if rate})

    def rate(self, behaviour: str, modality: str) -> float | None:
        return self.rates.get(f"{behaviour}/{modality}", self.rates.get(modality))

    def only(self, *behaviours: str, modalities: tuple[str, ...] = ()) -> Self:
        """With just these behaviours and modalities. None given means all."""
        wanted, kinds = set(map(names.key, behaviours)), set(map(names.key, modalities))
        signals = {
            behaviour: {modality: values for modality, values in own.items() if not kinds or modality in kinds}
            for behaviour, own in self.signals.items()
            if not wanted or behaviour in wanted
        }
        return type(self)({behaviour: own for behaviour, own in signals.items() if own}, self.rates)

    def __or__(self, later: Self) -> Self:
        signals: dict[str, dict[str, ArrayLike]] = {}
        rates: dict[str, float] = {}
        for one in (self, later):
            for behaviour, own in one.signals.items():
                signals.setdefault(behaviour, {}).update(own)
                rates |= {f"{behaviour}/{modality}": one.rate(behaviour, modality) or 0.0 for modality in own}
        return type(self)(signals, {name: rate for name, rate in rates.items() if rate})

    def __repr__(self) -> str:
        return f"Exploration({', '.join(f'{b}/{m}' for b, own in self.signals.items() for m in own)})"


@lru_cache(1024)  # The same few names come with every exploration.
def _word(name: object, what: str) -> str:
    if "/" in (word := names.key(name, what)):
        raise BadInputError(f"the name of a {what} cannot hold a slash: {name!r}")
    return word


def _rate(name: str, rate: object) -> float:
    if rate is None:
        return 0.0
    if isinstance(rate, bool) or not isinstance(rate, Real) or not 0 < float(rate) <= FASTEST:
        raise BadInputError(f"the rate of {name} is a number of samples a second, up to a million, not {rate!r}")
    return float(rate)
