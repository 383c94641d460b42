"""Looking after labels, examples and triggers over HTTP. Names go in bodies and queries, never in paths."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from tutee.errors import NotFoundError
from tutee.studio.routes.common import Done, TheSubject
from tutee.triggers import Trigger, remove_trigger, save_trigger, triggers_of

router = APIRouter(prefix="/api/subjects/{subject}", tags=["labels"])

COVER = 4
"""Examples that stand for a label."""


@router.get("/labels")
def labels(subject: TheSubject) -> list[dict[str, Any]]:
    """Each label with its count and the ids of its newest examples."""
    with subject.memory.read() as catalogue:
        return [
            asdict(label)
            | {"count": count, "cover": [id for id, _ in catalogue.page(subject.name, label.name, 0, COVER)]}
            for label, count in catalogue.counts(subject.name).items()
        ]


@router.get("/examples")
def examples(
    subject: TheSubject,
    label: str,
    start: Annotated[int, Query(ge=0, le=10**9)] = 0,
    count: Annotated[int, Query(ge=1, le=500)] = 60,
) -> list[dict[str, Any]]:
    """A label's examples, the newest first."""
    with subject.memory.read() as catalogue:
        page = catalogue.page(subject.name, catalogue.label(subject.name, label).name, start, count)
    return [{"id": id, "teacher": teacher} for id, teacher in page]


@router.get("/examples/{id}/picture", response_class=Response)
def picture(subject: TheSubject, id: int) -> Response:
    with subject.memory.read() as catalogue:
        preview = catalogue.holds(subject.name, id) and subject.sense.preview(catalogue.example(id).parts)
    if not preview:
        raise NotFoundError("picture of example", id)
    return Response(preview[0], media_type=preview[1])


class Renaming(BaseModel):
    old: str
    new: str


@router.post("/rename")
def rename(subject: TheSubject, body: Renaming) -> Done:
    """If the new name is a label already, the two merge."""
    return Done(done=subject.rename(body.old, body.new))


class Chosen(BaseModel):
    ids: list[int] = []
    name: str = ""


@router.post("/move")
def move(subject: TheSubject, body: Chosen) -> Done:
    """Give the examples `ids` the label `name`."""
    return Done(done=subject.move(body.ids, body.name))


@router.post("/forget")
def forget(subject: TheSubject, body: Chosen) -> Done:
    """Forget the examples `ids`, or else the label `name`."""
    return Done(done=subject.forget(body.ids or body.name))


@router.post("/vouch")
def vouch(subject: TheSubject, body: Chosen) -> Done:
    """Stand by the examples `ids`."""
    return Done(done=subject.vouch(body.ids))


@router.get("/review")
def review(subject: TheSubject) -> dict[str, Any]:
    """Suspicious examples, and pairs of labels that are easily confused."""
    return {"suspects": [asdict(suspect) for suspect in subject.suspects()], "confusions": subject.confusions()}


@router.get("/triggers")
def triggers(subject: TheSubject) -> list[Trigger]:
    return triggers_of(subject)


@router.put("/triggers")
def set_trigger(subject: TheSubject, trigger: Trigger) -> Trigger:
    """Add a trigger, or replace the one with this id. It acts only if it is `armed`."""
    save_trigger(subject, trigger)
    return trigger


@router.delete("/triggers/{id}")
def delete_trigger(subject: TheSubject, id: str) -> Done:
    remove_trigger(subject, id)
    return Done(done="removed a trigger")
