"""Where things are, from transforms, markers, poses and detections: metres with z up, or pixels with y down."""

from collections import Counter
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.recordings.messages.captures import frame_of

TRANSFORMS = ("tf2_msgs/msg/TFMessage", "tf/msg/tfMessage")
POSES = ("geometry_msgs/msg/PoseStamped", "geometry_msgs/msg/PointStamped", "geometry_msgs/msg/TransformStamped")
"""Each topic of these is one thing, named after the topic."""
SEVERAL = (
    "visualization_msgs/msg/MarkerArray",
    "visualization_msgs/msg/Marker",
    "vision_msgs/msg/Detection3DArray",
    "vision_msgs/msg/Detection2DArray",
    *TRANSFORMS,
)
_ADD = 0
"""A marker's action."""
_PLAIN = frozenset({"pose", "point", "position", "transform", "pose_stamped", "stamped", "ground_pose"})
"""Parts of a topic's name that name nothing."""

Places = dict[str, dict[str, float]]
"""For each thing: `x`, `y`, and `z` or a box's `w` and `h`."""


class Locator:
    """Reads messages in order. Transforms seen so far carry every position into the root of its tree."""

    def __init__(self) -> None:
        self._links: dict[str, tuple[str, Floats, Floats]] = {}
        self.parents: set[str] = set()
        """Frames that carry others: a robot's links, and not things."""

    def link(self, message: Any) -> list[str]:
        """Take note of a message's transforms. Returns the frames that moved."""
        moved = []
        for one in getattr(message, "transforms", [message]):
            child, turn = one.child_frame_id.lstrip("/"), one.transform.rotation
            quaternion = np.array([turn.x, turn.y, turn.z, turn.w])
            self._links[child] = frame_of(one), _xyz(one.transform.translation), quaternion
            self.parents.add(frame_of(one))
            moved.append(child)
        return moved

    def places(self, message: Any, topic: str = "") -> Places:
        if hasattr(message, "transforms") or hasattr(message, "transform"):
            return {frame: self._at(frame, np.zeros(3)) for frame in self.link(message) if frame not in self.parents}
        if hasattr(message, "detections"):
            return self._detected(message)
        if hasattr(message, "markers") or hasattr(message, "ns"):
            markers = [one for one in getattr(message, "markers", [message]) if one.action == _ADD]
            return {_marker(one): self._at(frame_of(one), _xyz(one.pose.position)) for one in markers}
        name = next((part for part in reversed(topic.split("/")) if part and part not in _PLAIN), "thing")
        point = message.point if hasattr(message, "point") else message.pose.position
        return {name.removesuffix("_pose"): self._at(frame_of(message), _xyz(point))}

    def _detected(self, message: Any) -> Places:
        places, counts = {}, Counter[str]()
        for one in message.detections:
            best = max((getattr(r, "hypothesis", r) for r in one.results), key=lambda r: r.score, default=None)
            if not (kind := str(getattr(best, "class_id", getattr(best, "id", "")))):
                continue
            counts[kind] += 1
            track = str(getattr(one, "id", ""))
            number = track if track.isdigit() else counts[kind] if counts[kind] > 1 else None
            name, centre = (
                kind if number is None else f"{kind}_{number}",
                getattr(one.bbox.center, "position", one.bbox.center),
            )
            if hasattr(centre, "z"):
                places[name] = self._at(frame_of(one) or frame_of(message), _xyz(centre))
            else:
                places[name] = {"x": centre.x, "y": centre.y, "w": one.bbox.size_x, "h": one.bbox.size_y}
        return places

    def _at(self, frame: str, point: Floats) -> dict[str, float]:
        for _ in self._links:  # No path is longer, unless the transforms form a loop.
            if frame not in self._links:
                break
            frame, offset, quaternion = self._links[frame]
            point = _turned(point, quaternion) + offset
        x, y, z = point.tolist()
        # By REP 103 an optical frame has z forward and y down; every other has z up.
        return {"x": z, "y": -x, "z": -y} if "optical" in frame else {"x": x, "y": y, "z": z}


def _marker(marker: Any) -> str:
    name = str(marker.text or marker.ns or "marker")
    return name if marker.text or (marker.ns and not marker.id) else f"{name}_{marker.id}"


def _xyz(vector: Any) -> Floats:
    return np.array([vector.x, vector.y, vector.z])


def _turned(point: Floats, quaternion: Floats) -> Floats:
    from scipy.spatial.transform import Rotation

    turns = point.any() and np.isfinite(quaternion).all() and quaternion[:3].any()
    return np.asarray(Rotation.from_quat(quaternion).apply(point)) if turns else point
