"""`tutee evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tutee.cli import options, output, spreading
from tutee.errors import BadInputError
from tutee.robot import SUBJECTS, Tutee
from tutee.workers import Mapper
from tutee.workers import workers as hired

if TYPE_CHECKING:
    from tutee.evaluation import Report
    from tutee.evaluation.findings import Share


def evaluate(
    what: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SUBJECT] [PATH]...", help="A subject; and folders, to evaluate those and no memory."),
    ] = None,
    target: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A folder (tutee-report), or an .html, .json or .csv file."
        ),
    ] = None,
    method: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Compare this method too; or all.")] = None,
    by: Annotated[Literal["teacher", "take"] | None, typer.Option(help="What is held out whole.")] = None,
    topics: options.Topics = None,
    scheduler: spreading.Scheduler = None,
    workers: spreading.Workers = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say how well it knows what it was taught, and what to teach next."""
    from tutee import evaluation

    subject, paths = _parted(what or [])
    if not subject and len(paths) == 1 and paths[0].is_file():
        memory, paths = paths[0], []
    if paths and not subject:
        raise BadInputError(f"say what {paths[0]} shows: one of {', '.join(SUBJECTS)}, before it")
    methods = [name.strip().lower() for names in method or [] for name in names.split(",")]
    robot = _blank(memory, settings) if paths else options.robot_at(options.existing(memory), settings=settings)
    with robot, hired(scheduler, workers) as mapper:
        if subject and paths:
            _teach(robot, subject, paths, topics, mapper if scheduler else None)
        with output.meter("Evaluating") as progress:
            chosen = mapper if scheduler or workers else None
            report = evaluation.evaluate(robot, subject, methods=methods, by=by, mapper=chosen, progress=progress)
    written = [path for one in target or [Path("tutee-report")] * (not as_json) for path in report.write(one)]
    if as_json:
        output.line(report.as_dict())
    else:
        _print(report)
        output.report(f"the report is in {', '.join(map(str, written))}", as_json)


def _parted(words: list[str]) -> tuple[str | None, list[Path]]:
    if words and (words[0].lower() in SUBJECTS or not Path(words[0]).exists()):
        return words[0].lower(), list(map(Path, words[1:]))
    return None, list(map(Path, words))


def _blank(memory: Path | None, settings: Path | None) -> Tutee:
    """It has only the memory's markers and calibration, without which no video of markers can be read."""
    robot = Tutee.from_settings(settings) if settings else Tutee()
    robot.memory.journaling = False
    with options.robot_at(memory) as own:
        named, camera = own.activities.markers.names(), own.activities.markers.camera()
    if named:
        robot.activities.markers.name(named)
    if camera:
        robot.activities.markers.calibrate(**camera.model_dump())
    return robot


def _teach(robot: Tutee, subject: str, paths: list[Path], topics: list[str] | None, mapper: Mapper | None) -> None:
    from tutee.evaluation.folders import lessons_by_teacher

    pupil = robot.subject(subject)
    lessons, skipped = lessons_by_teacher(pupil.sense, paths, options.bag_opener(topics))
    with output.progress("Reading", sum(len(lesson.inputs) for lesson in lessons)) as advance:
        skipped += pupil.teach_many(lessons, advance, mapper).skipped
    for _, error in skipped:
        output.complain(f"skipped {error}")


def _print(report: "Report") -> None:
    def shown(share: "Share | None") -> str | None:
        return f"{share.value:.2f} ({share.low:.2f} to {share.high:.2f})" if share else None

    rows = [
        (one.subject, one.by, own.method, shown(own.accuracy), shown(own.named), shown(own.unknown_rejected))
        for one in report.subjects
        for own in one.methods
    ]
    if rows:
        output.table(["subject", "held out", "method", "right", "named", "unknown rejected"], rows)
    for one in report.subjects:
        print("", f"Next, for {one.subject}:", *(f"- {output.plain(sentence)}" for sentence in one.advice), sep="\n")
    print()
