"""Telling the robot's own words from a person's."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from tutee.talk.speech.segments import Segment

TAIL = 0.3
"""Seconds for which a room and a sound card's buffers prolong a voice."""
LATE = 2.0
"""Seconds by which a busy machine may play a reply later than it said."""
SAME = 80
"""Likeness of spelling, out of 100, from which two texts are one text misheard."""
CONFUSABLE = 75
"""Likeness from which part of a word of the robot's, such as "laptop", might be misheard as an interruption."""
INTERRUPTIONS = {"en": ("stop",), "es": ("stop", "basta", "detente")}
"""Words that a person may say over the robot. Spanish "para" is also a preposition."""


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@dataclass(frozen=True)
class Echo:
    """What the robot says, and when that has died away."""

    text: str
    until: float

    def interruptions(self, language: str) -> list[str]:
        """The words that could only be a person's; no word if the robot's are not known."""
        own = _words(self.text)
        return [
            word
            for word in INTERRUPTIONS.get(language, ())
            if own and all(fuzz.partial_ratio(word, other.ljust(len(word))) < CONFUSABLE for other in own)
        ]

    def interruption(self, heard: str, language: str) -> str:
        """What a person said to interrupt, in the text of the mixed voices; or nothing."""
        return next((word for word in self.interruptions(language) if word in _words(heard)), "")

    def explains(self, heard: str, segment: Segment, unbroken: bool) -> bool:
        """Whether this is the robot, later than announced. `unbroken`: its voice had not ceased by `until`."""
        if segment.start > self.until + LATE:
            return False
        own, other = " ".join(_words(self.text)), " ".join(_words(heard))
        likeness = fuzz.partial_ratio if unbroken and len(other) <= len(own) else fuzz.ratio
        return bool(likeness(own, other) >= SAME)
