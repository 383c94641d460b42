"""The robot's camera, shared by the parts that see. Its topics are subscribed to only while one of them looks."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tutee.recordings.bags.filming import INFO
from tutee.recordings.messages import images
from tutee.recordings.messages.captures import Capture, Pairing
from tutee.ros.inlets import Inlet
from tutee.ros.link import Link

_COMPRESSED = images.TYPES[1]


@dataclass(eq=False)
class Viewer:
    see: Callable[[Capture], object] | None
    """None for one that only wants the picture's size."""
    blinded: Callable[[], object] = lambda: None
    depth: bool = False


class Camera:
    def __init__(self, link: Link) -> None:
        self._link, self._viewers = link, list[Viewer]()
        self._inlets: dict[str, Inlet] = {}
        self._pairing = Pairing(link.complain, aligned=link.parameters.depth_aligned)
        image = link.node.resolve_topic_name("image").removesuffix("/compressed")
        self._info, self._pairing.rectified, self._with_depth = (
            link.beside("camera_info", image),
            "rect" in image,
            False,
        )

    def add(self, viewer: Viewer) -> Callable[[], None]:
        """Call the result to stop."""
        self._seat([*self._viewers, viewer])
        return lambda: self._seat([other for other in self._viewers if other is not viewer])

    @property
    def size(self) -> tuple[int, int] | None:
        info = self._pairing.info
        return (info.width, info.height) if info and info.width and info.height else None

    def _seat(self, viewers: list[Viewer]) -> None:
        self._viewers, link = viewers, self._link
        openers: dict[str, Callable[[], Inlet]] = {}
        if viewers:
            openers["info"] = lambda: Inlet(link, self._info, [INFO], self._calibrated, backlog=1, latched=True)
        if any(viewer.see for viewer in viewers):
            openers["image"] = lambda: Inlet(
                link,
                "image",
                images.TYPES,
                self._colour,
                backlog=1,
                variants={"/compressed": _COMPRESSED},
                on_silence=self._blinded,
                needed=True,
            )
        if any(viewer.depth for viewer in viewers):
            openers["depth"] = lambda: Inlet(
                link,
                "depth",
                images.TYPES,
                self._depth,
                backlog=2,
                variants={"/compressedDepth": _COMPRESSED},
                on_silence=self._pairing.rest,
            )
        for name in self._inlets.keys() - openers.keys():
            self._inlets.pop(name).close()
        self._inlets |= {name: opener() for name, opener in openers.items() if name not in self._inlets}

    def _calibrated(self, info: Any) -> None:
        self._pairing.info = info

    def _colour(self, message: Any) -> None:
        depth = self._inlets.get("depth")
        if (with_depth := bool(depth and depth.published)) != self._with_depth:
            self._with_depth = with_depth
            (self._pairing.expect_depth if with_depth else self._pairing.rest)()
        paired = self._pairing.colour(message, now := time.monotonic())
        self._share(paired, depth=True)
        # The same capture where that can be, so that it is decoded once.
        alone = paired if paired and paired.image is message else Capture(message, now, None, self._pairing)
        self._share(alone, depth=False)

    def _depth(self, message: Any) -> None:
        self._share(self._pairing.depth(message, time.monotonic()), depth=True)

    def _share(self, capture: Capture | None, *, depth: bool) -> None:
        """Those who need no depth do not wait for it."""
        for viewer in self._viewers:
            if capture and viewer.see and viewer.depth == depth:
                viewer.see(capture)

    def _blinded(self) -> None:
        for viewer in self._viewers:
            viewer.blinded()
