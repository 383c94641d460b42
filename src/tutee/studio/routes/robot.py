"""The robot as a whole over HTTP: its settings, its history and its memories."""

import tempfile
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from tutee.body.sketch import LINES
from tutee.memory.names import counted
from tutee.studio.routes.common import Done, TheDesk
from tutee.studio.uploads import laid_out

router = APIRouter(prefix="/api", tags=["robot"])


@router.get("/state")
def state(desk: TheDesk) -> dict[str, Any]:
    robot, memories = desk.robot, desk.memories.all()
    with robot.memory.read() as catalogue:
        history = catalogue.history(1)
    return {
        "memory": next(name for name, path in memories.items() if path == robot.memory.path),
        "memories": list(memories),
        "subjects": {
            name: {
                "sees": one.sense.sees,
                "felt": one.sense.felt,
                "performed": one.sense.performed,
                "endings": sorted(one.sense.endings),
            }
            for name, one in robot.subjects().items()
        },
        "teacher": robot.teacher,
        "teachers": robot.teachers(),
        "curiosity": robot.curiosity,
        "asking": robot.asking,
        "journal": robot.memory.journaling,
        "language": robot.conversation().manner.language,
        "undo": history[0] if history else None,
        "lesson": desk.lesson(),
        "skeleton": LINES,
    }


class Settings(BaseModel):
    teacher: str | None = None
    curiosity: float | None = None
    asking: str | None = None
    politeness: float | None = None


@router.patch("/state")
def change(desk: TheDesk, settings: Settings) -> dict[str, Any]:
    """Set what is given. These hold until the studio stops; a settings file makes them last."""
    for key in settings.model_fields_set:
        setattr(desk.robot.greeting if key == "politeness" else desk.robot, key, getattr(settings, key))
    desk.changed()
    return state(desk)


@router.post("/undo")
def undo(desk: TheDesk) -> Done:
    desk.robot.conversation().cut()
    undone = desk.robot.undo()
    return Done(done=f"undid: {undone}" if undone else "there is nothing to undo")


class Named(BaseModel):
    name: str


@router.post("/teachers/forget")
def forget_teacher(desk: TheDesk, teacher: Named) -> Done:
    return Done(done=desk.robot.forget_teacher(teacher.name))


@router.post("/purge")
def purge(desk: TheDesk) -> Done:
    """Erase what was forgotten for good, and the undo history."""
    desk.transcript.clear()
    return Done(done=f"erased {counted(desk.robot.purge(), 'forgotten example')} and the undo history")


@router.get("/export", response_class=FileResponse)
def export(desk: TheDesk) -> FileResponse:
    """The memory as a zip of plain files."""
    scratch = tempfile.TemporaryDirectory(prefix="tutee-")
    desk.robot.export(archive := Path(scratch.name, "export.zip"))
    return FileResponse(archive, filename=f"{state(desk)['memory']}.zip", background=BackgroundTask(scratch.cleanup))


@router.get("/report", response_class=Response)
def report(desk: TheDesk, subject: str | None = None) -> Response:
    """How well it knows one subject, or all, as an HTML file."""
    from tutee.evaluation import evaluate
    from tutee.evaluation.page import page

    headers = {"Content-Disposition": 'attachment; filename="report.html"'}
    return Response(page(evaluate(desk.robot, subject, mapper=map)), headers=headers, media_type="text/html")


@router.post("/import")
def import_(desk: TheDesk, file: UploadFile) -> Done:
    """Merge an export. Its triggers arrive switched off."""
    with laid_out([file]) as folder:
        count = desk.robot.import_(next(path for path in folder.rglob("*") if path.is_file()))
    return Done(done=f"imported {counted(count, 'new example')}")


class NewMemory(Named):
    duplicate: bool = False
    """Whether it starts as a copy of the current one."""


@router.post("/memories")
def create_memory(desk: TheDesk, memory: NewMemory) -> Done:
    """Make a memory beside the current one, and switch to it."""
    path = desk.memories.new(memory.name)
    if memory.duplicate:
        desk.robot.memory.copy(path)
    desk.switch(path)
    return Done(done=f"now using {path.stem!r}")


@router.post("/memories/switch")
def switch_memory(desk: TheDesk, memory: Named) -> Done:
    desk.switch(desk.memories.existing(memory.name))
    return Done(done=f"now using {memory.name!r}")


@router.post("/models")
def fetch_models(desk: TheDesk) -> Done:
    """Try again to get the models."""
    desk.load_models()
    return Done(done=desk.status["models"])
