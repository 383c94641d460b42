"""From a stream of sound to what people said in it."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.pretrained.silero import FRAME
from tutee.recordings.audio import checked_rate, mono
from tutee.talk.speech.echo import TAIL, Echo
from tutee.talk.speech.recogniser import Recogniser, Whisper
from tutee.talk.speech.samples import Resampler
from tutee.talk.speech.segments import LONGEST, Segment, Segmenter

GAP = 0.15
"""Seconds of quiet that show that one voice had ceased before another began."""


@dataclass(frozen=True)
class Utterance:
    """`start` and `end` are seconds of the sound fed so far."""

    text: str
    start: float
    end: float
    problem: str | None = None
    """Why there is no text, in a line fit to show."""


class Ears:
    """Listens to one stream. Call it from one thread at a time."""

    def __init__(self, language: str = "en", recogniser: Recogniser | None = None) -> None:
        self.language = language
        self.recogniser = Whisper() if recogniser is None else recogniser
        self.names: list[str] = []
        """The names that the robot knows, which are favoured over what sounds much the same."""
        self._resampler, self._segmenter = Resampler(), Segmenter()
        self._rest: Floats = np.zeros(0, np.float32)
        self._fed = 0.0
        self._echo = Echo("", -math.inf)
        self._talking = False
        self._talked_on = -math.inf
        self._cut_short: Segment | None = None

    @property
    def speaking(self) -> bool:
        """Whether someone other than the robot is in the middle of an utterance."""
        return self._segmenter.speaking and not self._talking

    @property
    def echoing(self) -> bool:
        """Whether the robot's own voice is in the room."""
        return self._talking

    def feed(self, samples: ArrayLike, rate: float) -> list[Utterance]:
        """Take the next chunk, shaped (frames,) or (frames, channels), and give the utterances that ended in it."""
        sound, rate = mono(samples), checked_rate(rate)
        self._fed += len(sound) / rate
        sound = np.concatenate([self._rest, self._resampler.convert(sound, rate)])
        whole = len(sound) - len(sound) % FRAME
        self._rest = sound[whole:].copy()
        return self._listen(sound[:whole])

    def flush(self) -> list[Utterance]:
        """The sound has ended, for now: give the utterance that was under way."""
        sound, self._rest = np.concatenate([self._rest, self._resampler.drain()]), self._rest[:0]
        return self._listen(sound) + self._recognise(self._segmenter.cut())

    def ignore(self, seconds: float, text: str = "") -> None:
        """The robot says `text` during the next `seconds` of sound fed; 0 means that it has fallen silent.

        Meanwhile only a word such as "stop" is heard, and only if `text` is given and has no word like it.
        """
        if not isinstance(seconds, Real) or not 0 <= seconds < math.inf:
            raise BadInputError(f"the robot speaks for 0 seconds or more, not {seconds!r}")
        until = self._fed + seconds + TAIL
        if self._talking:
            self._echo = Echo(f"{self._echo.text} {text}", max(until, self._echo.until) if seconds else until)
        elif seconds:
            self._echo, self._talking, self._cut_short = Echo(text, until), True, self._segmenter.cut()

    def _listen(self, sound: Floats) -> list[Utterance]:
        cut_short, self._cut_short = self._cut_short, None
        heard = self._utterance(cut_short) if cut_short else []
        for at in range(0, len(sound), FRAME):
            if self._talking and self._segmenter.time >= self._echo.until:
                if self._segmenter.speaking and self._segmenter.quiet < GAP:
                    self._talked_on = self._segmenter.time
                heard += self._recognise(self._segmenter.cut())
                self._talking = False
            heard += self._recognise(self._segmenter.add(sound[at : at + FRAME].copy()))
        return heard

    def _recognise(self, segment: Segment | None) -> list[Utterance]:
        if segment is None:
            return []
        if self._talking:
            return self._interruption(segment)
        unbroken = segment.start < self._talked_on + 2 * GAP
        return [u for u in self._utterance(segment) if u.problem or not self._echo.explains(u.text, segment, unbroken)]

    def _utterance(self, segment: Segment) -> list[Utterance]:
        if segment.samples is None:
            problem = f"that went on for more than {LONGEST:.0f} seconds: say it in shorter sentences"
            return [Utterance("", segment.start, segment.end, problem)]
        text = self.recogniser.transcribe(segment.samples, self.language, self.names).strip()
        return [Utterance(text, segment.start, segment.end)] if text else []

    def _interruption(self, segment: Segment) -> list[Utterance]:
        if segment.samples is None or not self._echo.interruptions(self.language):
            return []
        word = self._echo.interruption(self.recogniser.transcribe(segment.samples, self.language, []), self.language)
        return [Utterance(word, segment.start, segment.end)] if word else []
