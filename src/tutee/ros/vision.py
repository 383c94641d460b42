"""Verdicts as `vision_msgs`. The first hypothesis is the answer, and its `class_id` is empty for "I don't know"."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from tutee.learning.verdict import Verdict
from tutee.ros.interfaces import interface

CLASSIFICATION = "vision_msgs/msg/Classification"
FLAT, SOLID = "vision_msgs/msg/Detection2DArray", "vision_msgs/msg/Detection3DArray"
HYPOTHESES = 5


def classification(verdict: Verdict, header: Any) -> Any:
    return interface(CLASSIFICATION)(header=header, results=_hypotheses(verdict))


def detections_2d(verdicts: Sequence[Verdict], header: Any) -> Any:
    array = interface(FLAT)(header=header)
    for verdict in verdicts:
        if verdict.region:
            one, (x1, y1, x2, y2) = _detection("Detection2D", verdict, header), verdict.region.box
            one.bbox.center.position.x, one.bbox.center.position.y = (x1 + x2) / 2, (y1 + y2) / 2
            one.bbox.size_x, one.bbox.size_y = float(x2 - x1), float(y2 - y1)
            array.detections.append(one)
    return array


def detections_3d(verdicts: Sequence[Verdict], header: Any) -> Any:
    """Boxes along the axes of the camera's optical frame, for those that have depth."""
    array = interface(SOLID)(header=header)
    for verdict in verdicts:
        if verdict.region and verdict.region.position and verdict.region.size:
            one = _detection("Detection3D", verdict, header)
            _fill(one.bbox.center.position, verdict.region.position)
            _fill(one.bbox.size, verdict.region.size)
            array.detections.append(one)
    return array


def _hypotheses(verdict: Verdict) -> list[Any]:
    if verdict.label:  # The rest share what confidence leaves, less the chance that it is something never taught.
        scale = verdict.confidence / verdict.scores[verdict.label]
        ranked = [(label, score * scale) for label, score in islice(verdict.scores.items(), HYPOTHESES)]
    else:
        ranked = [] if verdict.reason == "nothing-seen" else [("", 1 - verdict.confidence)]
    return [interface("vision_msgs/msg/ObjectHypothesis")(class_id=name, score=float(score)) for name, score in ranked]


def _detection(kind: str, verdict: Verdict, header: Any) -> Any:
    detection = interface(f"vision_msgs/msg/{kind}")(header=header)
    for hypothesis in _hypotheses(verdict):
        detection.results.append(result := interface("vision_msgs/msg/ObjectHypothesisWithPose")(hypothesis=hypothesis))
        if verdict.region and verdict.region.position:
            _fill(result.pose.pose.position, verdict.region.position)
    return detection


def _fill(vector: Any, numbers: Sequence[float]) -> None:
    vector.x, vector.y, vector.z = map(float, numbers)
