"""One robot's side of a conversation: events become facts, a rule is chosen, and its actions are carried out."""

import math
import threading
import time as clock
from collections.abc import Callable
from functools import partial
from typing import Any

from tutee.errors import BadInputError, NotFoundError, TuteeError
from tutee.learning.look import Look
from tutee.manner import Manner
from tutee.memory import Memory
from tutee.talk.deeds import Deeds, Host
from tutee.talk.dialogue import Dialogue, Slots
from tutee.talk.facts import Subjects, facts_of, in_view, namesakes
from tutee.talk.reply import Action, Reply
from tutee.talk.script import FACTS, IDLE, load_script
from tutee.talk.understanding import Intent, understand

MOST_ROUNDS = 4
"""Times that one event is handled, so that rules with `again` cannot loop."""
ARM_HELD = 1.0
"""Seconds that an arm is held outstretched or folded before it means something."""
ADVICE_AFTER = 2.5
"""Seconds into a lesson before it says what would help."""
QUESTION_WAIT, LIMBS_WAIT = 10.0, 60.0
"""Seconds that a question waits for its turn: one about what was just seen, and one about limbs."""
NOTHING = Intent("other")


class Conversation:
    def __init__(self, memory: Memory, subjects: Callable[[], Subjects], manner: Manner, seed: int = 0) -> None:
        understand("", manner.language, method=manner.understanding)  # So that a wrong setting shows now.
        if manner.limb_questions not in (forms := FACTS["limb_form"] or ()):
            raise NotFoundError("form of question about limbs", manner.limb_questions, map(str, forms))
        self.manner, self._memory, self._subjects = manner, memory, subjects
        self.dialogue = Dialogue(load_script(manner.language, manner.rules, manner.phrases), seed)
        self.deeds = Deeds(memory, subjects, self.dialogue.word, self._see)
        self._lock = threading.RLock()
        self._anchor = self._start = (0.0, clock.monotonic())
        self._unsaid, self._last = Reply(), ""
        self._advise_at = self._asked_at = math.inf
        self._arm: tuple[str | None, float] = None, math.inf

    @property
    def host(self) -> Host | None:
        """Give it a `tutee.greeting.host.Host`, and a yes or a no answers that one's open offer of a hand."""
        return self.deeds.host

    @host.setter
    def host(self, host: Host | None) -> None:
        self.deeds.host = host

    def listener(self) -> Any:
        """The subject that is waiting for a try, such as a shake at the microphone, if there is one."""
        key = self.deeds.open.subject.name if self.deeds.open else self.dialogue.topic.get("subject")
        subject = self._subjects().get(key or "")
        return subject if subject and subject.sense.felt and (subject.tap or self.dialogue.expecting == "try") else None

    def known_names(self) -> list[str]:
        with self._memory.read() as catalogue:
            labels = [label for subject in self._subjects() for label in catalogue.counts(subject)]
        return [name for label in labels for name in (label.name, *label.aliases)]

    def hear(self, text: str, time: float | None = None) -> Reply:
        if not isinstance(text, str):
            raise BadInputError(f"what is heard is text, not {type(text).__name__}")
        with self._lock:
            now = self._now(time)
            if not text.strip():
                return self._said(self._catch_up(now), now)
            # What it has not said yet is overtaken by what is said to it, but what it did still happened.
            unsaid = self._catch_up(now)
            read = partial(
                understand, text, self.manner.language, known=self.known_names(), method=self.manner.understanding
            )
            try:
                intent = read(
                    expecting=None if unsaid.text or self.dialogue.expecting == "try" else self.dialogue.expecting
                )
                event: dict[str, object] = {
                    "event": "speech",
                    "moved_on": self._moved_on(now) and read().kind == "teach",
                }
                slots = {}
            except BadInputError as error:
                intent, event, slots = NOTHING, {"event": "failure"}, {"problem": str(error)}
            speaker = intent.name if intent.kind == "teacher" else None
            self._memory.note("utterance", speaker, time=now, text=text[:1000], intent=intent.kind)
            return self._said(Reply(actions=unsaid.actions) + self._handle(event, slots, now, intent), now)

    def _moved_on(self, now: float) -> bool:
        """Whether something else is being shown than what the open question is about."""
        if not (question := self.deeds.question):
            return False
        subject = self._subjects()[question.subject]
        look = in_view(subject, now)
        if look is None or look.features is None or look.verdict.reason == "nothing-seen":
            return False
        return not subject.asker.is_about(question, look.features)

    def obey(self, intent: Intent, time: float | None = None) -> Reply:
        """As `hear`, for a button: there is nothing to understand, and it overrides what the robot was waiting for."""
        with self._lock:
            now = self._now(time)
            before = Reply(actions=self._catch_up(now).actions)
            if intent.kind in ("teach", "start"):
                before += Reply(actions=self._handle({"event": "button"}, {}, now).actions)
            return self._said(before + self._handle({"event": "speech"}, {}, now, intent), now)

    def tick(self, time: float | None = None) -> Reply:
        with self._lock:
            now = self._now(time)
            return self._said(self._catch_up(now) + self._heed_arm(now), now)

    def cut(self) -> None:
        """Something else is about to be shown, which a lesson that follows one thing must not take for that thing."""
        with self._lock:
            if (lesson := self.deeds.open) and not lesson.recording:
                self._unsaid += self._handle({"event": "lost"}, {}, self._now(None))

    def close(self) -> None:
        """Keep what an open lesson has."""
        with self._lock:
            if self.deeds.open:
                self.deeds.do("finish", {}, NOTHING, self._now(None))

    def _said(self, reply: Reply, now: float) -> Reply:
        if reply:
            self._last = reply.text or self._last
            self._memory.note("reply", time=now, text=reply.text, actions=[action.kind for action in reply.actions])
        return reply

    def _now(self, time: float | None) -> float:
        """Without a time, the last one that anyone gave, plus what has passed since."""
        if time is not None:
            if not isinstance(time, int | float) or not math.isfinite(time):
                raise BadInputError(f"a time is a number of seconds, not {time!r}")
            self._anchor = (time, clock.monotonic())
            return time
        looks = [(look.time, look.clock) for subject in self._subjects().values() if (look := subject.latest)]
        given, then = newest = max([self._anchor, *looks], key=lambda anchor: anchor[1])
        if self._anchor is self._start:  # What it is waiting for moves from its own clock to that of the first stream.
            self.dialogue.deadline += given - (then - self._start[1])
        self._anchor = newest
        return given + clock.monotonic() - then

    def _catch_up(self, now: float) -> Reply:
        reply, self._unsaid = self._unsaid, Reply()
        if now >= self.dialogue.deadline:
            self.dialogue.deadline = math.inf
            reply += self._handle({"event": "silence"}, {}, now)
        if self.dialogue.expecting == "try" and self._tried():
            reply += self._handle({"event": "tried"}, {}, now, Intent("ask", subject=self.dialogue.topic["subject"]))
        for subject in self._subjects().values():
            if subject.unspoken and self.dialogue.decide(
                {"event": "question", **self._asking(subject.unspoken[0].kind)}
            ):
                (question, when), subject.unspoken = subject.unspoken, None
                if now - when <= (LIMBS_WAIT if question.kind == "limbs" else QUESTION_WAIT) and subject.asker.is_open(
                    question
                ):
                    self.deeds.question = question
                    slots = dict(zip(("best", "other"), question.options, strict=False), subject=subject.name)
                    if question.kind == "limbs":
                        limb = next(iter(subject.decisive_limbs(question.options[0])), "arms")  # type: ignore[attr-defined]
                        slots |= {"asked limb": limb, "limb": self.dialogue.word(limb)}
                    self.dialogue.topic = {}
                    reply += self._handle({"event": "question", **self._asking(question.kind)}, slots, now)
        return reply

    def _tried(self) -> bool:
        """Whether something was felt since the robot asked for it."""
        subjects = self._subjects()
        asked = subjects.get(self.dialogue.topic.get("subject", ""))
        looks = (one.latest for one in (asked, *namesakes(subjects, asked)) if one.sense.felt) if asked else ()
        return any(look and look.example is not None and look.clock > self._asked_at for look in looks)

    def _asking(self, kind: str) -> dict[str, object]:
        return {"question": kind, "limb_form": self.manner.limb_questions}

    def _see(self, look: Look) -> None:
        """A frame of the open lesson. What comes of it is said at the next tick."""
        with self._lock:
            if not (lesson := self.deeds.open):
                return
            self._now(None)
            if outcome := lesson.see(look):
                self._unsaid += self._handle({"event": outcome}, {}, look.time)
            elif lesson.progress and lesson.progress.advice != "hold" and look.time >= self._advise_at:
                self._advise_at, slots = math.inf, {"other": lesson.progress.looks_like or ""}
                self._unsaid += self._handle({"event": "advice", "advice": lesson.progress.advice}, slots, look.time)

    def _heed_arm(self, now: float) -> Reply:
        if not self.manner.arm_lessons:
            return Reply()
        for key, subject in self._subjects().items():
            if subject.sense.turns and (look := in_view(subject, now)) and look.verdict.region:
                arm, since = self._arm
                if look.verdict.region.arm != arm:
                    self._arm = look.verdict.region.arm, now
                elif arm and now - since >= ARM_HELD:
                    self._arm = arm, math.inf
                    return self._handle({"event": "arm", "arm": arm}, {}, now, Intent("ask", subject=key))
                return Reply()
        self._arm = None, math.inf
        return Reply()

    def _handle(self, event: dict[str, object], given: Slots, now: float, intent: Intent = NOTHING) -> Reply:
        reply = Reply()
        for _ in range(MOST_ROUNDS):
            facts, slots = self._facts(intent, now)
            rule = self.dialogue.decide(facts | event)
            if rule is None:
                break
            slots = self.dialogue.topic | slots | given
            try:
                for action in rule.do:
                    self.deeds.do(action, slots, intent, now)
                    reply += Reply(actions=(Action(action, slots.get("subject"), slots.get("name")),))
                    if action in ("learn", "correct", "record"):
                        self._advise_at = now + ADVICE_AFTER
            except TuteeError as error:
                if event["event"] == "failure":
                    break
                return reply + self._handle({"event": "failure"}, {"problem": str(error)}, now)
            if rule.say:
                reply += self._worded(rule.say, slots)
            self.dialogue.advance(rule, slots, now)
            self._asked_at = clock.monotonic() if rule.then else self._asked_at
            if not rule.again:
                break
            if "mark" in rule.do:  # The name is used up.
                intent = NOTHING
        return reply

    def _worded(self, key: str, slots: Slots) -> Reply:
        word = self.dialogue.word
        present = (name for name, one in self._subjects().items() if one.sense.sees or one.latest)
        words = {"last": self._last, "subjects": f" {word('or')} ".join(map(word, present)), **slots}
        words["behaviour"] = word((slots.get("behaviour") or "shake").replace("_", " ")).capitalize()
        text, choices = self.dialogue.phrase(key, words)
        return Reply(text, (), choices)

    def _facts(self, intent: Intent, now: float) -> tuple[dict[str, object], Slots]:
        facts, slots = ({}, {}) if intent is NOTHING else facts_of(self._subjects(), intent, self.dialogue.topic, now)
        if self.deeds.question and self.dialogue.state != IDLE:
            facts |= self._asking(self.deeds.question.kind)
            slots.pop("best", None)
        with self._memory.read() as catalogue:
            facts["undoable"] = bool(catalogue.history(1))
        lesson = self.deeds.lesson
        unnamed = lesson.unnamed if lesson else []
        return facts | {
            "titled": bool(lesson and lesson.titled),
            "recorded": bool(lesson and lesson.count),
            "unnamed": bool(unnamed),
            "offering": bool(self.host and self.host.offer),
        }, slots | {"marker": unnamed[0]} if unnamed else slots
