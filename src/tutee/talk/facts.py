"""Fusion: what was said and what is in view become the facts that rules test."""

from collections.abc import Mapping
from typing import Any

from tutee.learning.combining import combine
from tutee.learning.look import Look
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.talk.dialogue import Slots
from tutee.talk.understanding import Intent

STALE = 5.0
"""Seconds after which a stream's last frame is no longer "this"."""

Subjects = Mapping[str, Subject[Any]]


def namesakes(subjects: Subjects, subject: Subject[Any]) -> list[Subject[Any]]:
    """The other subjects that know the same things in another way."""
    own = subject.sense.shares_names_with or subject.name
    return [one for one in subjects.values() if one is not subject and (one.sense.shares_names_with or one.name) == own]


def in_view(subject: Subject[Any] | None, time: float) -> Look | None:
    look = subject.latest if subject else None
    return look if look and look.example is not None and time - look.time <= STALE else None


def verdict_on(subject: Subject[Any], look: Look) -> Verdict:
    """By what is known now, which a lesson may have changed since the frame."""
    model = subject.knowledge.model()
    if subject.sense.performed:  # Only its stream knows that it may not be over yet.
        return look.verdict
    if look.features is None or model is None:
        return look.verdict if look.verdict.best is None else Verdict(reason="nothing-taught")
    (verdict,) = model.verdicts([look.features], subject.curiosity.dial)
    return look.verdict if verdict.reason == "strange" and look.verdict.reason == "nothing-seen" else verdict


def subject_meant(subjects: Subjects, intent: Intent, topic: Slots, time: float) -> str | None:
    """By the sentence, the topic, a known name, or what is being shown. None if it is not clear."""
    name = intent.name or intent.denied
    owners = [key for key, subject in subjects.items() if name and subject.resolve(name) in subject.labels()]
    if intent.kind in ("forget", "rename", "explain") and intent.subject in owners:
        return intent.subject
    owners = _once(subjects, owners)
    showing = _once(subjects, [key for key, subject in subjects.items() if in_view(subject, time)])
    if intent.kind in ("forget", "rename") and owners:
        return owners[0] if len(owners) == 1 else topic.get("subject")
    if intent.kind == "no" and "subject" in topic:
        return topic["subject"]
    if intent.subject and intent.subject in subjects:
        return _or_else(subjects, intent, subjects[intent.subject], time)
    if "subject" in topic:
        return topic["subject"]
    if len(owners) == 1:
        return _or_else(subjects, intent, subjects[owners[0]], time)
    verdicts = {key: verdict_on(subjects[key], look) for key in showing if (look := subjects[key].latest)}
    busy = [key for key in showing if verdicts[key].reason != "nothing-seen"]
    named = [key for key in busy if verdicts[key].label and intent.kind in ("ask", "no", "forget", "dismiss")]
    for candidates in (named, busy, showing):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            return candidates[0] if intent.kind == "ask" else None
    return next(iter(subjects)) if intent.kind != "start" else None


def _once(subjects: Subjects, keys: list[str]) -> list[str]:
    """A thing that is both seen and felt is one thing."""
    return [key for key in keys if subjects[key].sense.shares_names_with not in keys]


def _or_else(subjects: Subjects, intent: Intent, meant: Subject[Any], time: float) -> str:
    """Few sentences tell an object's look from its feel, and "what am I doing?" fits a pose and a task alike."""
    if intent.kind == "ask" and meant.name == "poses":
        doing = (
            one
            for one in subjects.values()
            if one.sense.performed and (look := in_view(one, time)) and look.verdict.best
        )
        return max(doing, key=lambda one: hasattr(one, "explain"), default=meant).name
    if intent.kind == "start" or in_view(meant, time) or (meant.sense.felt and intent.subject):
        return meant.name
    return next((other.name for other in namesakes(subjects, meant) if in_view(other, time)), meant.name)


def _verdict(subjects: Subjects, subject: Subject[Any] | None, time: float) -> Verdict:
    """On what is in view, and with what is felt of it."""
    if subject is None or not in_view(subject, time):
        return Verdict(reason="nothing-seen")
    looks = ((one, in_view(one, time)) for one in (subject, *namesakes(subjects, subject)))
    verdicts = {one.name: verdict_on(one, look) for one, look in looks if look}
    return combine(verdicts) if len(verdicts) > 1 else verdicts[subject.name]


def _steps(subject: Any) -> str:
    if not (progress := subject and getattr(subject.observer, "progress", None)):
        return ""
    return "skipped" if progress.skipped else "next" if progress.next else "complete"


def facts_of(subjects: Subjects, intent: Intent, topic: Slots, time: float) -> tuple[dict[str, object], Slots]:
    """The facts of one utterance, and the slots that it fills."""
    key = subject_meant(subjects, intent, topic, time)
    subject = subjects.get(key or "")
    look = in_view(subject, time)
    verdict = _verdict(subjects, subject, time)
    name = intent.name or (verdict.label if intent.kind in ("forget", "rename") else None)
    heard = {"subject": key, "name": name and (subject.resolve(name) if subject else name), "new_name": intent.new_name}
    slots: Slots = {slot: value for slot, value in heard.items() if value}
    merged, labels = topic | slots, subject.labels() if subject else {}
    facts: dict[str, object] = {
        "intent": intent.kind,
        "subject": key or "unclear",
        "name": "name" in slots,
        "new_name": "new_name" in slots,
        "known": merged.get("name") in labels,
        "taken": subject
        and intent.new_name
        and subject.resolve(intent.new_name) in labels.keys() - {slots.get("name")},
        "seen": look is not None,
        "verdict": verdict.reason or "named",
        "agrees": verdict.label == slots.get("name"),
        "form": subject and ("felt" if subject.sense.felt else "performed" if subject.sense.performed else "seen"),
        "steps": _steps(subject),
        "limbs": bool(intent.limbs),
        "anything": any(one.labels() for one in subjects.values()),
    }
    feeler: Any = subject and next((one for one in (subject, *namesakes(subjects, subject)) if one.sense.felt), None)
    if feeler and ((felt := in_view(feeler, time)) or feeler is subject):
        behaviour = feeler.next_behaviour(felt.example if felt and intent.kind == "ask" else None).behaviour
        facts["wishes"], slots["behaviour"] = bool(behaviour), behaviour or ""
    if verdict.best:
        slots["best"] = verdict.best
    return {fact: value or False for fact, value in facts.items()}, slots
