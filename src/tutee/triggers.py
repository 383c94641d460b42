"""Making things happen: a name that begins or ends says a phrase, plays a sound or calls a URL."""

import contextlib
import json
import threading
import urllib.request
import uuid
from collections.abc import Callable
from http.client import HTTPException
from typing import Any, Literal, Self
from urllib.parse import quote, urlsplit

from pydantic import BaseModel, Field, ValidationError, model_validator

from tutee.errors import NotFoundError
from tutee.learning.question import Event
from tutee.learning.subject import Subject
from tutee.memory import Record

TOPIC = "trigger"
SOUNDS = ("chime", "buzz", "fanfare")
PATIENCE = 5.0
"""Seconds to wait for a URL."""
MOST_CALLS = 8
"""Under way at once. Further ones are dropped, so that a slow server cannot pile them up."""


class Trigger(BaseModel):
    label: str
    when: Literal["began", "ended"] = "began"
    action: Literal["say", "sound", "get", "post"]
    """`post` sends the event as JSON."""
    value: str = Field(min_length=1, max_length=2000)
    """The phrase, the sound or the URL."""
    armed: bool = False
    """An import switches this off."""
    id: str = Field(default_factory=lambda: uuid.uuid4().hex, pattern="^[0-9a-f]{32}$")

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.action == "sound" and self.value not in SOUNDS:
            raise ValueError(f"a sound is one of {', '.join(SOUNDS)}")
        url = urlsplit(self.value) if self.action in ("get", "post") else None
        if url and (url.scheme not in ("http", "https") or not url.hostname or url.username):
            raise ValueError("a URL starts with http:// or https://, and has no user name in it")
        return self


def triggers_of(subject: Subject[Any]) -> list[Trigger]:
    with subject.memory.read() as catalogue:
        records = [record for record in catalogue.records(subject.name) if record.topic == TOPIC]
    triggers = []
    for record in records:
        with contextlib.suppress(ValidationError, TypeError):  # A malformed one from an import does nothing.
            triggers.append(Trigger.model_validate({**record.body, "label": record.label}))
    return triggers


def save_trigger(subject: Subject[Any], trigger: Trigger) -> None:
    """Add it, or replace the one with its id."""
    with subject.memory.step() as step:
        label = step.label(subject.name, trigger.label).name
        step.retract(subject.name, TOPIC, trigger.id)
        step.record(subject.name, Record(TOPIC, trigger.model_dump(exclude={"label"}), label))
        step.summary = f"set a trigger for {label!r}"


def remove_trigger(subject: Subject[Any], id: str) -> None:
    with subject.memory.step() as step:
        if not step.retract(subject.name, TOPIC, id):
            raise NotFoundError("trigger", id)
        step.summary = "removed a trigger"


class Switchboard:
    """Calls the URLs itself. Phrases and sounds go to `perform`, and failures to `complain`."""

    def __init__(self, perform: Callable[[Trigger], object], complain: Callable[[str], object]) -> None:
        self._perform, self._complain = perform, complain
        self._free = threading.Semaphore(MOST_CALLS)
        # Only the address that was typed is called: no redirect is followed, and no other scheme is opened.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.HTTPHandler())
        self._opener.add_handler(urllib.request.HTTPSHandler())

    def fire(self, subject: Subject[Any], event: Event) -> None:
        for trigger in triggers_of(subject):
            if not (trigger.armed and (trigger.label, trigger.when) == (event.label, event.kind)):
                continue
            if trigger.action in ("say", "sound"):
                self._perform(trigger)
            elif self._free.acquire(blocking=False):
                body = {"subject": subject.name, **event.as_dict()}
                threading.Thread(target=self._call, args=(trigger, body), daemon=True).start()

    def _call(self, trigger: Trigger, body: dict[str, Any]) -> None:
        data = json.dumps(body).encode() if trigger.action == "post" else None
        try:
            url = quote(trigger.value, safe="%/:?&=#+,;@[]!$'()*~")
            request = urllib.request.Request(url, data, {"Content-Type": "application/json"} if data else {})
            with self._opener.open(request, timeout=PATIENCE) as response:
                if response.status >= 400:
                    raise ValueError(f"it answered {response.status}")
        except (OSError, ValueError, HTTPException) as error:
            self._complain(f"The URL for {trigger.label} failed: {getattr(error, 'reason', error)}")
        finally:
            self._free.release()
