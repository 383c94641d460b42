"""The commands that look after a memory. None of them loads a model, except `import`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tutee.cli import options, output
from tutee.errors import BadInputError, NotFoundError
from tutee.memory.names import counted
from tutee.robot import SUBJECTS


def show(
    subject: Annotated[str | None, typer.Argument(help="Only this subject.")] = None,
    name: Annotated[
        str | None, typer.Argument(help="List this label's examples.", autocompletion=options.complete_label)
    ] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """List what has been taught."""
    with options.robot_at(memory) as robot, robot.memory.read() as catalogue:
        known = {*SUBJECTS, *catalogue.subjects()}
        if subject and (subject := subject.lower()) not in known:
            raise NotFoundError("subject", subject, known)
        if subject and name:
            label = catalogue.label(subject, name).name
            entries = [entry[:4] for entry in catalogue.entries(subject) if entry.label == label]
            if as_json:
                output.line([dict(zip(("id", "label", "teacher", "take"), entry, strict=True)) for entry in entries])
            else:
                output.table([">id", "label", "teacher", ">take"], entries)
            return
        counts = {one: catalogue.counts(one) for one in ([subject] if subject else catalogue.subjects())}
        teachers, history = catalogue.teachers(), catalogue.history()
        greeting = robot.greeting.summary() if "greeting" in counts else None
        counts.pop("greeting", None)
    options.mention_if_missing(memory)
    if as_json:
        subjects = {one: [asdict(label) | {"examples": n} for label, n in own.items()] for one, own in counts.items()}
        output.line(
            {"memory": str(options.memory_path(memory)), "subjects": subjects, "teachers": teachers, "history": history}
            | ({"greeting": greeting} if greeting else {})
        )
        return
    rows = [
        (one, label.name, label.kind, ", ".join(label.aliases), n)
        for one, own in counts.items()
        for label, n in own.items()
    ]
    if rows:
        output.table(["subject", "label", "kind", "also called", ">examples"], rows)
    elif not greeting:
        print("Nothing is taught yet. Try: tutee teach objects photos/")
    facts = {
        "Greeting": greeting and f"{greeting['accepted']} of {counted(greeting['offers'], 'offered hand')} accepted",
        "Teachers": ", ".join(f"{teacher} ({count})" for teacher, count in teachers.items()),
        "Last change": history and history[0],
        "Memory": options.memory_path(memory),
    }
    print("", *(output.plain(f"{what}: {fact}") for what, fact in facts.items() if fact), sep="\n")


def rename(
    subject: options.Subject,
    old: options.Label,
    new: options.Label,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Rename a label. If the new name is a label already, the two merge."""
    with options.robot_at(memory) as robot:
        output.report(robot.subject(subject).rename(old, new), as_json)


def annotate(
    subject: options.Subject,
    name: options.Label,
    kind: Annotated[str | None, typer.Option(help="What sort of thing it is.")] = None,
    alias: Annotated[list[str] | None, typer.Option(help="Another name for it; repeat it for more.")] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Give a label a kind, or further names."""
    with options.robot_at(memory) as robot:
        pupil = robot.subject(subject)
        label = pupil.annotate(name, kind=kind, aliases=[*pupil.label(name).aliases, *(alias or [])])
    also = "".join(f", also called {other!r}" for other in label.aliases)
    output.report(f"the label {label.name!r} is of kind {label.kind or 'none'}{also}", as_json, **asdict(label))


def forget(
    subject: Annotated[str | None, typer.Argument(autocompletion=lambda: list(SUBJECTS))] = None,
    name: Annotated[str | None, typer.Argument(autocompletion=options.complete_label)] = None,
    example: Annotated[
        list[int] | None, typer.Option(metavar="ID", help="An id from `tutee show SUBJECT NAME`.")
    ] = None,
    teacher: Annotated[str | None, typer.Option(help="All that this person taught, in every subject.")] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Forget a label, examples, a teacher, or all `greeting`. It can be undone until `purge`."""
    with options.robot_at(memory) as robot:
        if teacher is not None and not (subject or example):
            done = robot.forget_teacher(teacher)
        elif subject and subject.lower() == "greeting" and not (name or example or teacher):
            done = robot.greeting.forget()
        elif subject and teacher is None and (name is None) != (not example):
            done = robot.subject(subject.lower()).forget(example or name or "")
        else:
            raise BadInputError("say one of: forget SUBJECT NAME, forget SUBJECT --example ID, forget --teacher NAME")
    output.report(done, as_json)


def undo(memory: options.Memory = None, as_json: options.Json = False) -> None:
    """Take back the latest change."""
    with options.robot_at(memory) as robot:
        undone = robot.undo()
    options.mention_if_missing(memory)
    output.report(f"undid: {undone}" if undone else "there is nothing to undo", as_json, undone=undone)


def purge(memory: options.Memory = None, as_json: options.Json = False) -> None:
    """Erase what was forgotten for good, and the undo history with it."""
    with options.robot_at(options.existing(memory)) as robot:
        count = robot.purge()
    output.report(f"erased {counted(count, 'forgotten example')} and the undo history", as_json, erased=count)


def export(
    target: Annotated[Path, typer.Argument(help="A new folder, or a .zip.")],
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Write the memory as plain files."""
    with options.robot_at(options.existing(memory)) as robot:
        count = robot.export(target)
    output.report(f"exported {counted(count, 'example')} to {target}", as_json, exported=count)


def import_(
    source: Annotated[Path, typer.Argument(help="A folder or .zip made by `tutee export`.")],
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Merge an export into the memory."""
    with options.robot_at(memory, create=True) as robot:
        count = robot.import_(source)
    output.report(f"imported {counted(count, 'new example')}", as_json, imported=count)
