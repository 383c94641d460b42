"""The result of an evaluation, as values, JSON, CSV and a page."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tutee.errors import BadInputError
from tutee.evaluation.findings import MethodFigures, Share
from tutee.evaluation.participants import Moment
from tutee.sheets import sheet

COLUMNS = ("subject", "method", "measure", "label", "other", "teacher", "at", "value", "low", "high", "count")
ENDINGS = (".html", ".json", ".csv")


@dataclass(frozen=True)
class SubjectReport:
    subject: str
    by: str
    """What was held out whole: each "teacher" or each "take"."""
    labels: int
    examples: int
    takes: int
    teachers: int
    methods: list[MethodFigures]
    """The one in use first. Empty when no label has a second take to be tested on."""
    advice: list[str]
    participants: list[Moment]


@dataclass(frozen=True)
class Report:
    subjects: list[SubjectReport]
    greeting: list[dict[str, Any]]
    """The running share of offered hands that were accepted."""

    def __getitem__(self, subject: str) -> SubjectReport:
        return {one.subject: one for one in self.subjects}[subject]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> Iterator[dict[str, Any]]:
        """Every figure in long form, as R and pandas like it."""
        for one in self.subjects:
            for method in one.methods:
                yield from ({"subject": one.subject, "method": method.method} | row for row in _rows(method))
            for moment in one.participants:
                who = {"subject": one.subject, "teacher": moment.teacher, "at": moment.minutes}
                for measure in ("questions", "examples", "accuracy"):
                    yield who | {"measure": f"participant_{measure}", "value": getattr(moment, measure)}
        for point in self.greeting:
            yield {"subject": "greeting", "measure": "accepted", "at": point["offers"], "value": point["accepted"]}

    def write(self, target: str | os.PathLike[str]) -> list[Path]:
        """One file, if the name ends in .html, .json or .csv. Anything else is a folder for `report` as all three."""
        from tutee.evaluation.page import page

        target = Path(target).expanduser()
        paths = [target] if target.suffix.lower() in ENDINGS else [target / f"report{ending}" for ending in ENDINGS]
        texts = {
            ".html": lambda: page(self),
            ".json": lambda: json.dumps(self.as_dict(), indent=1),
            ".csv": lambda: "\ufeff" + sheet(COLUMNS, self.rows()),  # Without the mark, Excel does not read UTF-8.
        }
        try:
            for path in paths:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(texts[path.suffix.lower()](), "utf-8")
        except OSError as error:
            raise BadInputError(f"cannot write {error.filename or target}: {error.strerror}") from error
        return paths


def _rows(method: MethodFigures) -> Iterator[dict[str, Any]]:
    for measure, value in vars(method).items():
        if isinstance(value, Share | float):
            yield {"measure": measure} | (asdict(value) if isinstance(value, Share) else {"value": value})
    for claimed, right, count in method.calibration:
        yield {"measure": "accuracy_by_confidence", "at": claimed, "value": right, "count": count}
    for kind, curve in method.curves.items():
        yield from ({"measure": f"accuracy_by_{kind}", "at": size} | asdict(share) for size, share in curve)
    for label in method.labels:
        yield {"measure": "label_accuracy", "label": label.label} | asdict(label.accuracy)
        for other, count in label.taken_for.items():
            yield {"measure": "confusion", "label": label.label, "other": other, "value": count}
