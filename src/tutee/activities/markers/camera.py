"""A calibrated camera, which turns a marker's corners into metres."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

import cv2
import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError

from tutee.activities.markers.finding import Marker
from tutee.arrays import Array, Floats
from tutee.errors import BadInputError
from tutee.files import Checked, first_fault

BOARD = (9, 6)
"""Inner corners of the chessboard: across, and down."""
FEWEST_VIEWS, MOST_VIEWS = 5, 30
WORST_ERROR = 0.003
"""The share of the picture's width by which the calibration may miss the board's corners."""
LEAST_TILT = 0.25
"""Radians between two views of the board. From parallel views, focal length cannot be told from distance."""


class Camera(Checked):
    intrinsics: tuple[PositiveFloat, PositiveFloat, float, float]
    """fx, fy, cx and cy, in pixels."""
    size: tuple[PositiveInt, PositiveInt] | None = None
    """Of the pictures that those are for. Without it, cx and cy are taken to be near the middle."""
    distortion: tuple[float, float, float, float, float] = (0, 0, 0, 0, 0)
    """OpenCV's k1, k2, p1, p2 and k3."""
    marker_size: float = Field(gt=0.002, le=2)
    """Metres along the side of a marker's black square."""

    @classmethod
    def of(cls, facts: Any) -> Self:
        try:
            return cls.model_validate(facts)
        except ValidationError as error:
            raise BadInputError(f"the camera's {first_fault(error)}") from None

    @classmethod
    def from_chessboard(cls, pictures: Iterable[Array], marker_size: float, board: tuple[int, int] = BOARD) -> Self:
        """From grey pictures of a chessboard that is held at several angles."""
        if min(board) < 3 or max(board) > 50:
            raise BadInputError("a chessboard has from 3 to 50 inner corners each way")
        views, shapes = [], set()
        for picture in pictures:
            found, corners = cv2.findChessboardCornersSB(picture, board)
            views += [corners] if found else []
            shapes.add(picture.shape[::-1])
        if len(shapes) > 1:
            raise BadInputError("the pictures are of several sizes: take them all with one camera, held one way up")
        if len(views) < FEWEST_VIEWS:
            raise BadInputError(
                f"a chessboard of {board[0]} x {board[1]} inner corners is whole in {len(views)} of the pictures,"
                f" and {FEWEST_VIEWS} are needed"
            )
        size, views = shapes.pop(), views[:: -(-len(views) // MOST_VIEWS)]
        points = np.array([(x, y, 0) for y in range(board[1]) for x in range(board[0])], np.float32)
        error, matrix, distortion, turns, _ = cv2.calibrateCamera(
            [points] * len(views), views, size, np.eye(3), np.zeros(5), flags=cv2.CALIB_FIX_K3
        )
        normals = np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns])
        if np.abs(normals @ normals.T).min() > np.cos(LEAST_TILT) or error > WORST_ERROR * size[0]:
            raise BadInputError("these pictures do not settle the camera: keep the board flat, and tilt it more ways")
        facts = {"intrinsics": matrix[[0, 1, 0, 1], [0, 1, 2, 2]].tolist(), "distortion": distortion.ravel().tolist()}
        return cls.of(facts | {"size": size, "marker_size": marker_size})

    def located(self, markers: Sequence[Marker], shape: Sequence[int]) -> list[Marker]:
        """With their positions. `shape` is the picture's, which may be the calibrated one at another resolution."""
        matrix, half = self._matrix(shape), self.marker_size / 2
        square = np.array([(-half, half, 0), (half, half, 0), (half, -half, 0), (-half, -half, 0)])
        located = []
        for marker in markers:
            solved, turn, place = cv2.solvePnP(
                square, marker.corners.astype(float), matrix, np.array(self.distortion), flags=cv2.SOLVEPNP_SQPNP
            )
            position, facing = tuple(place.ravel().tolist()), tuple(cv2.Rodrigues(turn)[0][:, 2].tolist())
            located.append(replace(marker, position=position, facing=facing) if solved else marker)
        return located

    def _matrix(self, shape: Sequence[int]) -> Floats:
        fx, fy, cx, cy = self.intrinsics
        width, height = self.size or (2 * cx, 2 * cy)
        across, down = shape[1] / max(width, 1), shape[0] / max(height, 1)
        if max(abs(across - 1), abs(down - 1)) < 0.15 * (self.size is None):
            across = down = 1
        elif abs(across / down - 1) > (0.01 if self.size else 0.15) or self.size is None:
            raise BadInputError(
                f"the camera was calibrated for {width:.0f} x {height:.0f} pixels, and this is {shape[1]} x {shape[0]}:"
                " calibrate it again, or forget its calibration"
            )
        return np.array(
            [[fx * across, 0, (cx + 0.5) * across - 0.5], [0, fy * down, (cy + 0.5) * down - 0.5], [0, 0, 1]]
        )
