"""The table of contents of an export, `memory.json`."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from tutee.memory.names import WORD

FORMAT = 1

Word = Annotated[str, Field(pattern=f"^{WORD}$")]
PartName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}$")]
"""These become parts of file names, so they can hold no separator."""


class LabelItem(BaseModel):
    name: str
    kind: str | None = None
    aliases: list[str] = []


class ExampleItem(BaseModel):
    id: int = Field(ge=0)
    label: str
    teacher: str | None = None
    take: int
    parts: list[PartName] = Field(min_length=1, max_length=256)


class RecordItem(BaseModel):
    topic: str
    body: Any
    label: str | None = None
    teacher: str | None = None


class SubjectItem(BaseModel):
    vocabulary: Word
    labels: list[LabelItem] = []
    examples: list[ExampleItem] = []
    records: list[RecordItem] = []


class Header(BaseModel):
    tutee_export: int


class Manifest(Header):
    subjects: dict[Word, SubjectItem]


def file_of(subject: str, id: int, part: str) -> str:
    return f"{subject}/{id:06d}.{part}"
