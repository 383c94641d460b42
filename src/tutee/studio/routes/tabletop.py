"""Markers, and what the robot has made of the demonstrations."""

import tempfile
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from tutee.studio.routes.common import Done, TheDesk

router = APIRouter(prefix="/api", tags=["activities"])


@router.get("/markers")
def markers(desk: TheDesk) -> dict[str, str]:
    """Each named marker, with its object's name."""
    return desk.robot.activities.markers.names()


class Marking(BaseModel):
    marker: str
    name: str = ""
    """Empty to forget the marker's name."""


@router.post("/markers")
def name_marker(desk: TheDesk, body: Marking) -> Done:
    book = desk.robot.activities.markers
    return Done(done=book.name(body.marker, body.name) if body.name.strip() else book.forget(body.marker))


@router.get("/markers/sheet", response_class=Response)
def sheet(desk: TheDesk, count: Annotated[int, Query(ge=1, le=48)] = 12) -> Response:
    """A PDF to print."""
    from tutee.activities.markers.sheet import write_sheet

    with tempfile.TemporaryDirectory(prefix="tutee-") as folder:
        write_sheet(path := Path(folder, "markers.pdf"), range(count), markers(desk))
        headers = {"Content-Disposition": 'attachment; filename="markers.pdf"'}
        return Response(path.read_bytes(), headers=headers, media_type="application/pdf")


@router.get("/subjects/activities/explain")
def explain(desk: TheDesk, label: str) -> dict[str, Any]:
    """An activity's core and incidental steps, and which may change places."""
    explanation = desk.robot.activities.explain(label)
    return explanation.as_dict() | {"sentences": explanation.sentences}
