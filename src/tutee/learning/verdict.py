"""The answer to "what is this?"."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from tutee.arrays import Mask
from tutee.learning.question import Event, Question

Reason = Literal["nothing-taught", "nothing-seen", "strange", "unsure"]
Arm = Literal["outstretched", "folded"]


@dataclass(frozen=True)
class Region:
    """Where something is in the picture that was given, once that is upright."""

    box: tuple[int, int, int, int]
    """x1, y1, x2, y2 in pixels; x2 and y2 are just outside."""
    coarse_mask: Mask = field(repr=False, compare=False)
    position: tuple[float, ...] | None = None
    """The centre of what is visible, in metres: x right, y down, z forward. Only with depth."""
    size: tuple[float, ...] | None = None
    """Its extent along the same axes, in metres."""
    span: float = field(default=1.0, repr=False)
    """Pixels of the picture in one of `coarse_mask`: above 1 for a large photo, which is read reduced."""
    arm: Arm | None = None
    """How the arm that holds it is held. Only when the person is in view."""

    joints: Mapping[str, tuple[float, float]] | None = field(default=None, repr=False, compare=False)
    """Of a person: the pixel of each joint that is seen."""

    @cached_property
    def mask(self) -> Mask:
        """True on the thing, at the picture's size."""
        if self.span == 1:
            return self.coarse_mask
        rows, columns = (
            np.linspace(0, n, round(n * self.span), endpoint=False, dtype=int) for n in self.coarse_mask.shape
        )
        return self.coarse_mask[rows][:, columns]

    def as_dict(self) -> dict[str, Any]:
        return {"box": self.box, "position": self.position, "size": self.size, "arm": self.arm, "joints": self.joints}


@dataclass(frozen=True)
class Evidence:
    """A stored example behind an answer."""

    id: int
    label: str
    teacher: str | None


@dataclass(frozen=True)
class Verdict:
    best: str | None = None
    """The likeliest known label, however unlikely. None only when nothing is taught or seen."""
    reason: Reason | None = None
    """Why there is no `label`."""
    confidence: float = 0.0
    """The chance that `best` is right, allowing that this may be something never taught."""
    strangeness: float = 0.0
    """Above 1: unlike anything taught."""
    scores: Mapping[str, float] = field(default_factory=dict, repr=False)
    """Each label's probability if this is one of them, the likeliest first."""
    members: Mapping[str, Mapping[str, float]] = field(default_factory=dict, repr=False)
    """The same from each matcher that had something to say."""
    evidence: tuple[Evidence, ...] = field(default=(), repr=False)
    region: Region | None = field(default=None, repr=False)
    detail: str = field(default="", repr=False)
    """What was not seen."""
    events: tuple[Event, ...] = field(default=(), repr=False)
    """From a stream: what began or ended with this frame."""
    question: Question | None = field(default=None, repr=False)
    """From a stream: what the robot would like to know. It comes once, and can be answered later."""

    @property
    def label(self) -> str | None:
        """The answer, or None for "I don't know"."""
        return None if self.reason else self.best

    @property
    def message(self) -> str:
        match self.reason:
            case "nothing-taught":
                return "I haven't been taught anything yet."
            case "nothing-seen":
                return self.detail or "I can't see anything."
            case "strange":
                return "I don't know: this is unlike anything I was taught."
            case "unsure":
                return self.detail or f"I'm not sure. It might be {self.best}."
        return f"This is {self.best}."

    def as_dict(self, top: int = 5) -> dict[str, Any]:
        """Fit for JSON, with the `top` likeliest scores."""
        return {
            "label": self.label,
            "best": self.best,
            "confidence": self.confidence,
            "strangeness": self.strangeness,
            "reason": self.reason,
            "message": self.message,
            "scores": dict(list(self.scores.items())[:top]),
            "evidence": [asdict(example) for example in self.evidence],
            "region": self.region and self.region.as_dict(),
            "events": [event.as_dict() for event in self.events],
            "question": self.question and self.question.as_dict(),
        }
