"""One person in one picture."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from tutee.arrays import Floats, Mask, Pixels
from tutee.body.arms import arm_of
from tutee.body.joints import LAYOUTS
from tutee.body.skeleton import Skeleton
from tutee.body.window import Window
from tutee.learning.verdict import Arm
from tutee.pretrained.blazepose import LANDMARKER_SIDE, landmarks

LAYOUT = "mediapipe33"
ROW = {name: row for row, name in enumerate(LAYOUTS[LAYOUT].joints)}
"""Where each landmark is in a figure's arrays."""
VISIBLE = 0.5
"""The model's chance below which a landmark is a guess."""
ON_BODY = 4
"""Pixels of the model's square within which a hip or a leg must touch the silhouette. Behind a desk it does not."""

_TRUNK = slice(ROW["left_shoulder"], ROW["left_knee"])
"""With the arms."""
_LOWER_BODY = slice(ROW["left_hip"], None)


@dataclass(frozen=True, eq=False)
class Figure:
    """The arrays follow the layout `mediapipe33`, with x to the right, y down and z away. Left is the person's own."""

    skeleton: Skeleton
    """In 3D, without the joints that are not seen."""
    pixels: Floats = field(repr=False)
    """(33, 3) in the picture, with z from the hips on the same scale. Landmarks that are not seen hold guesses."""
    world: Floats = field(repr=False)
    """(33, 3): metres from the middle of the hips."""
    visibility: Floats = field(repr=False)
    """(33,): 0 for a landmark that is hidden or outside the picture."""
    box: tuple[int, int, int, int]
    """x1, y1, x2, y2 round the landmarks that are seen."""
    score: float
    """The chance that this is a person."""
    window: Window = field(repr=False)
    """Where to look for them in the next frame."""
    outline: tuple[Window, Floats] = field(repr=False)
    """Where they were looked for, and the log-odds that each pixel of that square is theirs."""

    @property
    def arm(self) -> Arm | None:
        """How the arm that shows something is held."""
        return arm_of(self.skeleton)

    def silhouette(self, height: int, width: int) -> Mask:
        """True on the person, in a picture of that size. It often takes in what they hold."""
        window, odds = self.outline
        return np.asarray(cv2.warpAffine(odds, window.matrix(len(odds)), (width, height)) > 0)


def figure_at(rgb: Pixels, window: Window) -> Figure:
    """One pass of the landmark model. It answers for any window: `score` says whether to believe it."""
    found = landmarks(window.cut(rgb, LANDMARKER_SIDE))
    depths = found.points[:, 2] * window.side / LANDMARKER_SIDE
    pixels = np.column_stack([window.placed(found.points[:, :2], LANDMARKER_SIDE), depths])
    world = np.column_stack([found.world[:, :2] @ window.rotation.T, found.world[:, 2]])
    seen = (found.visibility >= VISIBLE) & ((pixels[:, :2] >= 0) & (pixels[:, :2] < rgb.shape[1::-1])).all(axis=1)
    seen[_LOWER_BODY] &= _touch(found.silhouette, found.points[_LOWER_BODY, :2])
    visibility = found.visibility * seen
    shown = pixels[seen, :2] if seen.any() else np.zeros((1, 2))
    (x1, y1), (x2, y2) = shown.min(axis=0).astype(int).tolist(), (shown.max(axis=0).astype(int) + 1).tolist()
    following = Window.round_body(window.placed(found.axis, LANDMARKER_SIDE))
    skeleton = Skeleton(_in_space(pixels, world), LAYOUT, visibility, size=(1, 1))
    outline = window, found.silhouette
    return Figure(skeleton, pixels, world, visibility, (x1, y1, x2, y2), found.score, following, outline)


def _in_space(pixels: Floats, world: Floats) -> Floats:
    """Metres from the hips. The picture gives x and y more surely than the model's world landmarks do."""
    spread = [np.linalg.norm(points[_TRUNK, :2] - points[_TRUNK, :2].mean(axis=0)) for points in (world, pixels)]
    hips = (pixels[ROW["left_hip"], :2] + pixels[ROW["right_hip"], :2]) / 2
    return np.column_stack([(pixels[:, :2] - hips) * spread[0] / max(spread[1], 1e-6), world[:, 2]])


def _touch(silhouette: Floats, points: Floats) -> Mask:
    near = cv2.dilate((silhouette > 0).view(np.uint8), np.ones((2 * ON_BODY + 1,) * 2, np.uint8))
    x, y = points.clip(0, len(near) - 1).astype(np.intp).T
    return np.asarray(near[y, x] > 0)
