"""Arguments that several commands share, and the robot that they open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import platformdirs
import typer

from tutee.cli.output import complain
from tutee.errors import BadInputError
from tutee.robot import SUBJECTS, Tutee

if TYPE_CHECKING:
    from tutee.recordings.bags import Bag


def _lower(text: str) -> str:
    return text.lower()


Subject = Annotated[
    str, typer.Argument(help=f"One of: {', '.join(SUBJECTS)}.", autocompletion=lambda: list(SUBJECTS), callback=_lower)
]
Memory = Annotated[
    Path | None,
    typer.Option(envvar="TUTEE_MEMORY", metavar="FILE", help="The memory. By default, one in your data folder."),
]
Settings = Annotated[
    Path | None, typer.Option(envvar="TUTEE_SETTINGS", metavar="FILE", help="A TOML file of settings.")
]
Teacher = Annotated[str | None, typer.Option(envvar="TUTEE_TEACHER", metavar="NAME", help="Who is teaching.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one line a result.")]
Method = Annotated[str | None, typer.Option(metavar="NAME", help="Another method than the default.")]
Depth = Annotated[Path | None, typer.Option(metavar="FILE", help="The picture's depth, as 16-bit millimetres.")]
Mask = Annotated[Path | None, typer.Option(metavar="FILE", help="A picture that is black except on the object.")]
Intrinsics = Annotated[str | None, typer.Option(metavar="FX,FY,CX,CY", help="Of the depth camera, in pixels.")]
Topics = Annotated[
    list[str] | None,
    typer.Option("--topic", metavar="NAME", help="A bag's topic, where several fit. It can be repeated."),
]


def memory_path(memory: Path | None) -> Path:
    return (memory or platformdirs.user_data_path("tutee") / "memory.tutee").expanduser()


def robot_at(
    memory: Path | None,
    subject: str = "",
    method: str | None = None,
    *,
    create: bool = False,
    settings: Path | None = None,
    **given: Any,
) -> Tutee:
    """Only commands that add something create the file, so that a mistyped name leaves none behind.

    What is `given` on the command line wins over the settings file.
    """
    path, arguments = memory_path(memory), {}
    if settings:
        from tutee.settings import read_settings

        arguments = read_settings(settings)
    arguments |= {key: value for key, value in given.items() if value is not None}
    if method:
        arguments["methods"] = arguments.get("methods", {}) | {subject: method}
    return Tutee(path if create or path.exists() else None, **arguments)


def existing(memory: Path | None) -> Path:
    if not (path := memory_path(memory)).exists():
        raise BadInputError(f"there is no memory at {path}")
    return path


def mention_if_missing(memory: Path | None) -> None:
    if memory and not memory_path(memory).exists():
        complain(f"there is no memory at {memory} yet")


def bag_opener(topics: list[str] | None) -> "Callable[[Path], Bag]":
    """Apply `--topic`."""
    from tutee.recordings.bags import Bag

    return partial(Bag, topics=topics or (), complain=complain)


def with_layers(inputs: Sequence[Any], depth: Path | None, mask: Path | None, intrinsics: str | None) -> Sequence[Any]:
    """Apply `--depth`, `--mask` and `--intrinsics`."""
    if not (depth or mask or intrinsics):
        return inputs
    from tutee.objects.files import layered
    from tutee.recordings.bags import is_bag

    if any(map(is_bag, inputs)):
        raise BadInputError("--depth, --mask and --intrinsics go with pictures; a bag's are chosen with --topic")
    if (depth or mask) and len(inputs) != 1:
        raise BadInputError("--depth and --mask go with one picture; for more, put NAME_depth.png beside each NAME.jpg")
    return [
        layered(given, depth, mask, intrinsics.replace(",", " ").split() if intrinsics else None) for given in inputs
    ]


def complete_label(context: typer.Context, incomplete: str) -> list[str]:
    """For the shell: the labels in the memory."""
    given = context.params.get("memory")
    with robot_at(Path(given) if given else None) as robot, robot.memory.read() as catalogue:
        labels = [label.name for subject in catalogue.subjects() for label in catalogue.counts(subject)]
    return [name for name in labels if name.startswith(incomplete)]


Label = Annotated[str, typer.Argument(autocompletion=complete_label)]
