"""`tutee teach`."""

from pathlib import Path
from typing import Annotated

import typer

from tutee.cli import options, output, spreading
from tutee.errors import BadInputError
from tutee.memory.names import counted


def teach(
    subject: options.Subject,
    paths: Annotated[list[Path], typer.Argument(help="A folder with one sub-folder a name; or files, with --name.")],
    name: Annotated[
        str | None, typer.Option(help="What all of them show.", autocompletion=options.complete_label)
    ] = None,
    kind: Annotated[str | None, typer.Option(help="What sort of thing it is, such as drinks.")] = None,
    teacher: options.Teacher = None,
    together: Annotated[bool, typer.Option("--together", help="The files of a name are frames of one take.")] = False,
    depth: options.Depth = None,
    mask: options.Mask = None,
    intrinsics: options.Intrinsics = None,
    topics: options.Topics = None,
    scheduler: spreading.Scheduler = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Learn from pictures, videos, bags, recordings or folders, as one undo step."""
    from contextlib import nullcontext
    from dataclasses import replace

    from tutee.recordings.lessons import lessons_in
    from tutee.workers import workers

    with options.robot_at(memory, subject, method, create=True, settings=settings) as robot:
        pupil = robot.subject(subject)
        lessons, unnamed = lessons_in(pupil.sense, paths, name, options.bag_opener(topics))
        lessons = [
            replace(
                lesson,
                inputs=options.with_layers(lesson.inputs, depth, mask, intrinsics),
                teacher=lesson.teacher if teacher is None else teacher,
                kind=kind or lesson.kind,
                together=together or lesson.together,
            )
            for lesson in lessons
        ]
        with (
            workers(scheduler, None) if scheduler else nullcontext() as mapper,
            output.progress("Learning", sum(len(lesson.inputs) for lesson in lessons)) as advance,
        ):
            learned = pupil.teach_many(lessons, advance, mapper)
        totals = pupil.labels()
    skipped = [*unnamed, *learned.skipped]
    for _, error in skipped:
        output.complain(f"skipped {error}" if learned.ids else str(error))
    if not learned.ids:
        if skipped:
            raise typer.Exit(output.MISTAKE)
        raise BadInputError("there is nothing to learn from")
    counts = {label: len(ids) for label, ids in learned.ids.items()}
    if not as_json:
        output.table(["label", ">new", ">in all"], [(label, new, totals.get(label)) for label, new in counts.items()])
    summary = f"learned {counted(len(counts), 'label')} from {counted(sum(counts.values()), 'example')}"
    output.report(summary, as_json, taught=counts, ids=learned.ids, skipped=[str(error) for _, error in skipped])
    if set(map(str, paths)) & {str(given) for given, _ in skipped}:
        raise typer.Exit(output.MISTAKE)
