"""What the markers are called and how the camera is calibrated. Both are records, so undo and export cover them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutee.activities.markers.camera import BOARD, Camera
from tutee.activities.markers.finding import Marker, dictionary, grey, markers_in, name_of
from tutee.errors import BadInputError, NotFoundError
from tutee.memory import Memory, Record, names
from tutee.recordings import video

SUBJECT, MARKER, CAMERA = "activities", "marker", "camera"
MOST_IDS = 1024
_KEY = re.compile(r"(?:([a-z0-9-]+):)?#?([0-9]{1,9})")


def key_of(marker: object) -> str:
    """`7` in any family, or `aruco-4x4:7`."""
    if not (match := _KEY.fullmatch(str(marker).strip().lower())) or int(match[2]) >= MOST_IDS:
        raise BadInputError(f"a marker is its number, below {MOST_IDS}, or such as aruco-4x4:7; not {marker!r}")
    if match[1]:
        dictionary(match[1])
    return f"{match[1]}:{int(match[2])}" if match[1] else str(int(match[2]))


def checked(named: Mapping[Any, Any]) -> dict[str, str]:
    return {key_of(marker): names.tidy(name) for marker, name in named.items()}


class Markers:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._known: tuple[int, dict[str, str], Camera | None] = -1, {}, None

    def names(self) -> dict[str, str]:
        """Each named marker, with its object's name."""
        return dict(self._read()[1])

    def camera(self) -> Camera | None:
        return self._read()[2]

    def name(self, marker: int | str | Mapping[Any, str], name: str | None = None) -> str:
        """Name one marker, or those in a dict, as one undo step. Several on one object may share its name."""
        named = checked(marker if isinstance(marker, Mapping) else {marker: name})
        if not named:
            raise BadInputError("no marker was named")
        (key, first), *others = named.items()
        what = f"{len(named)} markers" if others else f"marker {key.rpartition(':')[2]} {first!r}"
        return self._write(MARKER, {key: {"name": name} for key, name in named.items()}, f"named {what}")

    def forget(self, marker: int | str) -> str:
        if (key := key_of(marker)) not in self.names():
            raise NotFoundError("named marker", key, self.names())
        return self._write(MARKER, {key: None}, f"forgot the name of marker {key}")

    def calibrate(
        self,
        marker_size: float,
        *,
        intrinsics: Sequence[float] | None = None,
        distortion: Sequence[float] = (0, 0, 0, 0, 0),
        size: Sequence[int] | None = None,
        chessboard: Iterable[Any] = (),
        board: tuple[int, int] = BOARD,
    ) -> str:
        """From now on, tracks are in metres. Give `(fx, fy, cx, cy)`, or pictures or a video of a chessboard."""
        facts = {"intrinsics": intrinsics, "distortion": distortion, "size": size, "marker_size": marker_size}
        if intrinsics is None:
            Camera.of(facts | {"intrinsics": (1, 1, 0, 0)})
            given = [chessboard] if isinstance(chessboard, str | Path) else chessboard
            camera = Camera.from_chessboard(
                (grey(one) for item in given for one in _pictures(item)), marker_size, board
            )
        else:
            camera = Camera.of(facts)
        summary = f"calibrated the camera, with a focal length of {camera.intrinsics[0]:.0f} pixels"
        return self._write(CAMERA, {CAMERA: camera.model_dump()}, summary)

    def forget_camera(self) -> str:
        if self.camera() is None:
            raise BadInputError("the camera is not calibrated")
        return self._write(CAMERA, {CAMERA: None}, "forgot the camera's calibration")

    def find(self, picture: Any) -> list[Marker]:
        """The markers in a path, PIL image or RGB array, with their names, and their positions if those are known."""
        pixels = grey(picture)
        return self.identified(markers_in(pixels), pixels.shape)

    def identified(self, markers: Sequence[Marker], shape: Sequence[int]) -> list[Marker]:
        _, named, camera = self._read()
        located = camera.located(markers, shape) if camera else markers
        return [replace(marker, name=name_of(marker.key, named)) for marker in located]

    def _read(self) -> tuple[int, dict[str, str], Camera | None]:
        with self._memory.read() as catalogue:
            if (revision := catalogue.revision()[0]) != self._known[0]:
                bodies = [(one.topic, one.body) for one in catalogue.records(SUBJECT) if isinstance(one.body, dict)]
                named: dict[str, str] = {}
                camera = None
                for topic, body in bodies:
                    try:  # One from an import may be anything, and what was here before it stands.
                        if topic == MARKER and key_of(body.get("id")) == body.get("id"):
                            named.setdefault(body["id"], names.tidy(body.get("name")))
                        elif topic == CAMERA == body.get("id"):
                            camera = camera or Camera.of({key: value for key, value in body.items() if key != "id"})
                    except BadInputError:
                        continue
                self._known = revision, dict(sorted(named.items(), key=lambda one: (len(one[0]), one[0]))), camera
            return self._known

    def _write(self, topic: str, bodies: Mapping[str, Mapping[str, Any] | None], summary: str) -> str:
        with self._memory.step() as step:
            step.enrol(SUBJECT, SUBJECT)
            for id, body in bodies.items():
                step.retract(SUBJECT, topic, id)
                if body:
                    step.record(SUBJECT, Record(topic, {"id": id, **body}))
            step.summary = summary
        return summary


def _pictures(given: Any) -> Iterable[Any]:
    return (frame for _, frame in video.sampled(Path(given), 3, 60)) if video.is_video(given) else [given]
