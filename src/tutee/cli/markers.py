"""`tutee markers`: print them, name them, see them, and calibrate the camera."""

import re
from pathlib import Path
from typing import Annotated

import typer

from tutee.cli import options, output
from tutee.errors import BadInputError, UnusableError
from tutee.memory.names import counted

app = typer.Typer(help="Print markers and name them, so that a camera can follow objects.", rich_markup_mode=None)

Size = Annotated[float, typer.Option(metavar="MM", help="The side of a marker's black square, in millimetres.")]
_RANGE = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")


@app.callback(invoke_without_command=True)
def _listed(context: typer.Context, memory: options.Memory = None, as_json: options.Json = False) -> None:
    """Alone, it lists the markers that have names."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"memory": memory, "as_json": as_json}}
        return
    with options.robot_at(memory) as robot:
        names, camera = robot.actions.markers.names(), robot.actions.markers.camera()
    if names and not as_json:
        output.table([">marker", "name"], names.items())
    summary = f"{counted(len(names), 'marker')} named; tracks are in {'metres' if camera else 'pixels'}"
    output.report(summary, as_json, names=names, camera=camera and camera.model_dump())


@app.command()
def sheet(
    path: Annotated[Path, typer.Argument(help="A .pdf, or a .png for one page.")] = Path("markers.pdf"),
    ids: Annotated[str, typer.Option(help="Which markers, such as 0-7,12.")] = "0-8",
    size: Size = 50,
    family: Annotated[str, typer.Option(help="Such as aruco-4x4 or apriltag-36h11.")] = "aruco-5x5",
    chessboard: Annotated[bool, typer.Option("--chessboard", help="Add a page for calibrating.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Write a sheet of markers to print, with the names that they have."""
    from tutee.activities.markers.sheet import write_sheet

    ranges = [match for part in ids.replace(",", " ").split() if (match := _RANGE.fullmatch(part))]
    chosen = list(dict.fromkeys(id for one in ranges for id in range(int(one[1]), int(one[2] or one[1]) + 1)))
    if not chosen or len(ranges) < len(ids.replace(",", " ").split()):
        raise BadInputError(f"--ids is numbers and ranges, such as 0-7,12; not {ids!r}")
    if path.exists() and not force:
        raise BadInputError(f"{path} exists: name another file, or give --force")
    with options.robot_at(memory) as robot:
        pages = write_sheet(path, chosen, robot.actions.markers.names(), family, size / 1000, chessboard=chessboard)
    summary = f"wrote {counted(len(chosen), 'marker')} to {path}, on {counted(pages, 'page')}"
    output.report(summary, as_json, path=str(path), ids=chosen, pages=pages)


@app.command()
def name(
    pairs: Annotated[list[str], typer.Argument(help='A number and a name, or several: 0 cup 1 "corn flakes".')],
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say which object each marker is on."""
    words = [word for pair in pairs for word in (pair.split("=", 1) if re.match(r"[\w:-]*\d=", pair) else [pair])]
    if len(words) % 2:
        raise BadInputError('give a number and a name for each marker, and quote a name of several words: 3 "tea cup"')
    with options.robot_at(memory, create=True) as robot:
        output.report(robot.actions.markers.name(dict(zip(words[::2], words[1::2], strict=True))), as_json)


@app.command()
def forget(
    marker: Annotated[str, typer.Argument(help="A marker's number, or camera for the calibration.")],
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Forget a marker's name, or the camera's calibration."""
    with options.robot_at(options.existing(memory)) as robot:
        markers = robot.actions.markers
        output.report(markers.forget_camera() if marker == "camera" else markers.forget(marker), as_json)


@app.command()
def find(
    paths: Annotated[list[Path], typer.Argument(help="Pictures.")],
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """List the markers in each picture."""
    from tutee.activities.markers.trail import NO_MARKERS

    rows: list[list[object]] = []
    failed = False
    with options.robot_at(memory) as robot:
        for path in paths:
            try:
                found = robot.actions.markers.find(path)
            except UnusableError as error:
                output.complain(str(error))
                failed = True
                continue
            if as_json:
                output.line({"input": str(path), "markers": [marker.as_dict() for marker in found]})
                continue
            for one in found:
                pixel = " ".join(f"{x:.0f}" for x in one.corners.mean(axis=0))
                metres = one.position and " ".join(f"{x:.3f}" for x in one.position)
                rows.append([path, one.id, one.family, one.name or "(no name)", pixel, metres])
            rows += [] if found else [[path, None, None, NO_MARKERS, None, None]]
    if rows:
        output.table(["input", ">marker", "family", "name", "centre", "position (m)"], rows)
    if failed:
        raise typer.Exit(output.MISTAKE)


@app.command()
def calibrate(
    paths: Annotated[list[Path] | None, typer.Argument(help="A video, pictures or a folder of a chessboard.")] = None,
    size: Size = 50,
    board: Annotated[str, typer.Option(help="The chessboard's inner corners.")] = "9x6",
    intrinsics: Annotated[str | None, typer.Option(metavar="FX,FY,CX,CY", help="Instead of a chessboard.")] = None,
    distortion: Annotated[str, typer.Option(metavar="K1,K2,P1,P2,K3", help="With --intrinsics.")] = "0,0,0,0,0",
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Calibrate the camera, so that tracks are in metres."""
    from tutee.recordings.folders import files_in

    if bool(paths) == bool(intrinsics):
        raise BadInputError("give a video or pictures of a chessboard, or --intrinsics")
    if not (corners := re.fullmatch(r"([0-9]{1,3})\s*[x,]\s*([0-9]{1,3})", board.lower())):
        raise BadInputError(f"--board is such as 9x6, not {board!r}")
    with options.robot_at(memory, create=True) as robot:
        done = robot.actions.markers.calibrate(
            size / 1000,
            intrinsics=_numbers(intrinsics) if intrinsics else None,
            distortion=_numbers(distortion),
            chessboard=[file for path in paths or () for file in files_in(path)],
            board=(int(corners[1]), int(corners[2])),
        )
    output.report(done, as_json)


def _numbers(text: str) -> list[float]:
    try:
        return [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise BadInputError(f"{text!r} is not numbers with commas between them") from None
