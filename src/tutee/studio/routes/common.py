"""What the routes are given."""

from typing import Annotated, Any

from fastapi import Depends, File, UploadFile
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from tutee.learning.subject import Subject
from tutee.studio.desk import Desk


def _desk(connection: HTTPConnection) -> Desk:
    desk: Desk = connection.app.state.desk
    return desk


TheDesk = Annotated[Desk, Depends(_desk)]


def _subject(subject: str, desk: TheDesk) -> Subject[Any]:
    return desk.robot.subject(subject)


TheSubject = Annotated[Subject[Any], Depends(_subject)]
Files = Annotated[list[UploadFile], File(description="At most 1,000. A file's name may hold folders.")]


class Done(BaseModel):
    done: str
    """What was done, in words."""
