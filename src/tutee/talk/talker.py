"""A robot with ears and a voice round its conversation: sound in, replies out."""

import math
import threading
import time as clock
from dataclasses import dataclass
from typing import Any

from tutee.arrays import Array
from tutee.talk.conversation import Conversation
from tutee.talk.reply import Reply
from tutee.talk.speech import Ears, Recogniser, Utterance, Voice, default_voice
from tutee.talk.speech.bursts import Bursts

TICK = 0.1
"""Seconds from one `tick` of a front end to the next."""
SECONDS_A_LETTER = 0.07
"""How long a reply is taken to last when something else speaks it."""
LIVE = 1.0
"""Seconds since the last sound within which a microphone counts as on."""


@dataclass(frozen=True)
class Turn:
    heard: str
    reply: Reply

    def as_dict(self) -> dict[str, Any]:
        return {"heard": self.heard, **self.reply.as_dict()}


class Talker:
    """Give a `recogniser` or a `voice` to use the robot's own. Models load on first use."""

    def __init__(
        self, conversation: Conversation, recogniser: Recogniser | None = None, voice: Voice | None = None
    ) -> None:
        self.conversation, self._voice = conversation, voice
        self.ears = Ears(conversation.manner.language, recogniser)
        self._hearing, self._speaking = threading.Lock(), threading.Lock()
        self._fed_at, self._bursts = -math.inf, Bursts()
        self.attending: Any = None
        """A subject such as `robot.touch`, which then gets each sound that is not speech, asked for or not."""

    def listen(self, samples: Array | None, rate: int = 0, time: float | None = None) -> list[Turn]:
        """Take the next piece of sound, or None when it ends. Returns what was heard and answered in it."""
        with self._hearing:
            if not self.ears.speaking:
                self.ears.names = self.conversation.known_names()
            utterances = self.ears.flush() if samples is None else self.ears.feed(samples, rate)
            self._fed_at = clock.monotonic()
            self._feel(samples, rate, time, voiced=self.ears.speaking or bool(utterances))
        return [self.take(utterance, time) for utterance in utterances]

    def _feel(self, samples: Array | None, rate: int, time: float | None, *, voiced: bool) -> None:
        listener = self.conversation.listener() or self.attending
        if listener is None or self.ears.echoing:
            self._bursts.drop()
        elif burst := self._bursts.feed(samples, rate, voiced=voiced):
            listener.listen(*burst, time)

    def take(self, utterance: Utterance, time: float | None = None) -> Turn:
        if utterance.problem:
            return Turn("", Reply(utterance.problem))
        return Turn(utterance.text, self.conversation.hear(utterance.text, time))

    def sound_of(self, text: str) -> tuple[Array, int] | None:
        """The text as samples and their rate, or None without a voice. Play it at once: the ears ignore it."""
        with self._speaking:
            self._voice = self._voice or default_voice(self.conversation.manner.language)
            sound = self._voice.synthesize(text) if self._voice else None
        if sound:
            self.will_say(text, len(sound[0]) / sound[1])
        return sound

    def will_say(self, text: str, seconds: float | None = None) -> None:
        """Something is about to speak for the robot, and must not be taken for a person."""
        with self._hearing:
            if self._live:
                self.ears.ignore(SECONDS_A_LETTER * len(text) if seconds is None else seconds, text)

    def tick(self, time: float | None = None) -> Reply:
        """The conversation's, unless someone is in mid-sentence, when the robot should not begin one."""
        return Reply() if self._live and self.ears.speaking else self.conversation.tick(time)

    @property
    def _live(self) -> bool:
        return clock.monotonic() - self._fed_at < LIVE
