"""Fusion: what was said and what is in view become the facts that rules test."""

from collections.abc import Mapping
from typing import Any

from tutee.learning.look import Look
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.talk.dialogue import Slots
from tutee.talk.understanding import Intent

STALE = 5.0
"""Seconds after which a stream's last frame is no longer "this"."""

Subjects = Mapping[str, Subject[Any]]


def in_view(subject: Subject[Any] | None, time: float) -> Look | None:
    look = subject.latest if subject else None
    return look if look and look.example is not None and time - look.time <= STALE else None


def verdict_on(subject: Subject[Any], look: Look) -> Verdict:
    """By what is known now, which a lesson may have changed since the frame."""
    model = subject.knowledge.model()
    if look.features is None or model is None:
        return look.verdict if look.verdict.best is None else Verdict(reason="nothing-taught")
    (verdict,) = model.verdicts([look.features], subject.curiosity.dial)
    return look.verdict if verdict.reason == "strange" and look.verdict.reason == "nothing-seen" else verdict


def subject_meant(subjects: Subjects, intent: Intent, topic: Slots, time: float) -> str | None:
    """By the sentence, the topic, a known name, or what is being shown. None if it is not clear."""
    name = intent.name or intent.denied
    owners = [key for key, subject in subjects.items() if name and subject.resolve(name) in subject.labels()]
    showing = [key for key, subject in subjects.items() if in_view(subject, time)]
    if intent.kind in ("forget", "rename") and owners:
        return intent.subject if intent.subject in owners else owners[0] if len(owners) == 1 else topic.get("subject")
    if intent.kind == "no" and "subject" in topic:
        return topic["subject"]
    if intent.subject in subjects:
        return intent.subject
    if "subject" in topic:
        return topic["subject"]
    if len(owners) == 1:
        return owners[0]
    verdicts = {key: verdict_on(subjects[key], look) for key in showing if (look := subjects[key].latest)}
    busy = [key for key in showing if verdicts[key].reason != "nothing-seen"]
    named = [key for key in busy if verdicts[key].label and intent.kind in ("ask", "no", "forget")]
    for candidates in (named, busy, showing):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            return candidates[0] if intent.kind == "ask" else None
    return next(iter(subjects)) if intent.kind != "start" else None


def facts_of(subjects: Subjects, intent: Intent, topic: Slots, time: float) -> tuple[dict[str, object], Slots]:
    """The facts of one utterance, and the slots that it fills."""
    key = subject_meant(subjects, intent, topic, time)
    subject = subjects.get(key or "")
    look = in_view(subject, time)
    verdict = verdict_on(subject, look) if subject and look else Verdict(reason="nothing-seen")
    name = intent.name or (verdict.label if intent.kind in ("forget", "rename") else None)
    heard = {"subject": key, "name": name and (subject.resolve(name) if subject else name), "new_name": intent.new_name}
    slots = {slot: value for slot, value in heard.items() if value}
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
        "limbs": bool(intent.limbs),
        "anything": any(one.labels() for one in subjects.values()),
    }
    if verdict.best:
        slots["best"] = verdict.best
    return {fact: value or False for fact, value in facts.items()}, slots
