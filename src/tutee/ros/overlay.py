"""The debug image: the camera's picture with what was recognised. It is drawn only while someone looks at it."""

import array
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import cv2
import numpy as np

from tutee.body.sketch import LINES
from tutee.learning.verdict import Region, Verdict
from tutee.recordings.messages import images
from tutee.recordings.messages.captures import Capture
from tutee.ros.interfaces import interface
from tutee.ros.link import Link
from tutee.ros.part import Part

if TYPE_CHECKING:
    from tutee.greeting.decision import Decision

RAW, COMPRESSED = "~/debug_image", "~/debug_image/compressed"
RECENT = 1.0
"""Seconds for which a slower subject's marks are still drawn."""
BONES, GREETED = (122, 108, 240), (230, 120, 0)


class Overlay(Part):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        for topic, kind in zip((RAW, COMPRESSED), images.TYPES, strict=True):
            link.advertise(topic, kind, backlog=1)
        self._marks: dict[str, tuple[Capture, Sequence[Verdict]]] = {}
        self._offer = self.newest(self._draw)

    def mark(self, source: str, capture: Capture, verdicts: Sequence[Verdict]) -> None:
        if self._watched:
            self._marks[source] = capture, verdicts
            self._offer(dict(self._marks))

    def greet(self, capture: Capture, decision: "Decision | None") -> None:
        """The person whom it means is marked with the action."""
        if self._watched:
            box = decision and decision.person and decision.person.box
            x1, y1, x2, y2 = map(round, box or (0, 0, 0, 0))
            region = Region((x1, y1, x2, y2), np.zeros((0, 0), bool))
            self.mark("greeting", capture, [Verdict(decision.action, region=region)] if decision and box else [])

    @property
    def _watched(self) -> bool:
        return self.link.wanted(RAW) or self.link.wanted(COMPRESSED)

    def _draw(self, marks: dict[str, tuple[Capture, Sequence[Verdict]]]) -> None:
        from tutee.objects.drawing import annotated

        capture = max((capture for capture, _ in marks.values()), key=lambda capture: capture.time)
        recent = {source: found for source, (seen, found) in marks.items() if capture.time - seen.time < RECENT}
        if recent.get("found"):
            recent.pop("objects", None)
        greeted = recent.pop("greeting", ())
        verdicts, canvas = [verdict for found in recent.values() for verdict in found], capture.rgb.copy()
        for joints in (verdict.region.joints for verdict in verdicts if verdict.region and verdict.region.joints):
            for line in LINES:
                for ends in pairwise(
                    (round(joints[name][0]), round(joints[name][1])) for name in line if name in joints
                ):
                    cv2.line(canvas, *ends, BONES, max(2, len(canvas) // 160), cv2.LINE_AA)
        for action, box in ((str(one.best), one.region.box) for one in greeted if one.region):
            cv2.rectangle(canvas, box[:2], box[2:], GREETED, 2)
            corner = max(box[0], 0) + 6, min(box[3], len(canvas)) - 8
            cv2.putText(canvas, action, corner, cv2.FONT_HERSHEY_SIMPLEX, len(canvas) / 600, GREETED, 2, cv2.LINE_AA)
        rgb, header = np.asarray(annotated(canvas, verdicts)), capture.image.header
        if self.link.wanted(RAW):
            height, width = rgb.shape[:2]
            size = {"height": height, "width": width, "step": 3 * width, "data": array.array("B", rgb.tobytes())}
            self.link.send(RAW, interface(images.TYPES[0])(header=header, encoding="rgb8", **size))
        if self.link.wanted(COMPRESSED):
            data = array.array("B", cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes())
            self.link.send(
                COMPRESSED, interface(images.TYPES[1])(header=header, format="rgb8; jpeg compressed bgr8", data=data)
            )
