"""`sensor_msgs` images, raw and compressed, as RGB pictures and as depth."""

import io
import re
import struct
from typing import Any

import cv2
import numpy as np

from tutee.arrays import Array, Pixels
from tutee.errors import BadInputError, UnreadableError
from tutee.recordings.pictures import decoded, opened, read_picture

TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
MOST_PIXELS = 50_000_000
"""Above an 8K camera."""

_ORDERS = {
    "rgb": (3, None),
    "bgr": (3, cv2.COLOR_BGR2RGB),
    "rgba": (4, cv2.COLOR_RGBA2RGB),  # Cameras and simulators leave anything in the fourth channel.
    "bgra": (4, cv2.COLOR_BGRA2RGB),
    "mono": (1, None),
    "bayer_rggb": (1, cv2.COLOR_BayerRGGB2RGB),
    "bayer_bggr": (1, cv2.COLOR_BayerBGGR2RGB),
    "bayer_gbrg": (1, cv2.COLOR_BayerGBRG2RGB),
    "bayer_grbg": (1, cv2.COLOR_BayerGRBG2RGB),
}
_COLOUR = {f"{order}{bits}": (f"u{bits // 8}", *how) for order, how in _ORDERS.items() for bits in (8, 16)}
"""Each encoding's type of number, its channels, and OpenCV's conversion."""
_COLOUR |= {"8uc1": _COLOUR["mono8"], "8uc3": _COLOUR["bgr8"], "8uc4": _COLOUR["bgra8"]}
_COLOUR |= {"16uc3": _COLOUR["bgr16"], "16uc4": _COLOUR["bgra16"]}
_COLOUR |= dict.fromkeys(("yuv422", "uyvy"), ("u1", 2, cv2.COLOR_YUV2RGB_UYVY))
_COLOUR |= dict.fromkeys(("yuv422_yuy2", "yuyv"), ("u1", 2, cv2.COLOR_YUV2RGB_YUY2))
_PLANAR = {"nv12": cv2.COLOR_YUV2RGB_NV12, "nv21": cv2.COLOR_YUV2RGB_NV21}
_DEPTH = {"16uc1": "u2", "mono16": "u2", "32fc1": "f4", "64fc1": "f8"}
_QUANTISATION = struct.Struct("<iff")
"""What compressed_depth_image_transport puts before its PNG: a format, and A and B of depth = A / (value - B)."""


def encoding_of(message: Any) -> str:
    """In lower case. A compressed image's format begins with it, as in `bgr8; jpeg compressed bgr8`."""
    return str(message.format.partition(";")[0] if hasattr(message, "format") else message.encoding).strip().lower()


def is_depth(message: Any, topic: str) -> bool:
    """`mono16` may be either, and then the topic's name decides."""
    encoding = encoding_of(message)
    return encoding in _DEPTH and (encoding != "mono16" or "depth" in topic.lower())


def colour(message: Any) -> Pixels:
    encoding = encoding_of(message)
    if encoding in _DEPTH.keys() - _COLOUR.keys():
        raise UnreadableError(f"an image in {encoding.upper()} is depth, not colour")
    if hasattr(message, "format"):
        pixels: Array = decoded(io.BytesIO(message.data), f"the image in {message.format!r}", MOST_PIXELS)
        if not (encoding.startswith("bayer") and encoding in _COLOUR and (pixels[..., 0] == pixels[..., 2]).all()):
            return pixels
        pixels, conversion = pixels[..., 0], _COLOUR[encoding][2]
    elif encoding in _PLANAR:
        pixels, conversion = _rows(message, "u1", 1, message.height * 3 // 2), _PLANAR[encoding]
    elif encoding in _COLOUR:
        number, channels, conversion = _COLOUR[encoding]
        pixels = _rows(message, number, channels, message.height)
    else:
        raise UnreadableError(f"the image encoding {encoding!r} is not one that tutee reads: use rgb8 or bgr8")
    try:
        return read_picture(pixels if conversion is None else cv2.cvtColor(pixels, conversion))[0]
    except cv2.error:
        raise UnreadableError(f"an image in {encoding} cannot be {pixels.shape[1]} x {len(pixels)}") from None
    except BadInputError as error:
        raise UnreadableError(str(error)) from error


def depth(message: Any) -> Array:
    """uint16 millimetres or float metres."""
    if (encoding := encoding_of(message)) not in _DEPTH:
        raise UnreadableError(f"depth is 16UC1 or 32FC1, not {encoding!r}")
    if not hasattr(message, "format"):
        return _rows(message, _DEPTH[encoding], 1, message.height)[..., 0]
    if re.search(r"\brvl\b", message.format):
        raise UnreadableError("the depth is compressed with RVL, which tutee does not read: set its format to png")
    data = bytes(message.data)
    start = _QUANTISATION.size * ("compresseddepth" in message.format.lower() and not data.startswith(b"\x89PNG"))
    with opened(io.BytesIO(data[start:]), "the depth image", MOST_PIXELS) as image:
        values = np.asarray(image)
    if (
        values.ndim != 2
        or values.itemsize == 1
        or (_DEPTH[encoding] != "u2" and not start and values.dtype.kind != "f")
    ):
        raise UnreadableError(f"{message.format!r} has lost the depth's unit: use the compressedDepth topic")
    if _DEPTH[encoding] == "u2" or not start:
        return values
    _, a, b = _QUANTISATION.unpack_from(data)
    with np.errstate(all="ignore"):
        return np.where(values > 0, a / (values.astype(np.float32) - b), np.float32(0))


def intrinsics(info: Any, width: int, height: int, *, rectified: bool = False) -> tuple[float, ...] | None:
    """(fx, fy, cx, cy) from a `CameraInfo`, for a picture of this size. None if the camera is not calibrated."""
    k, p = (np.asarray(getattr(info, name if hasattr(info, name) else name.upper()), float) for name in "kp")
    lens = p[[0, 5, 2, 6]] if p[0] > 0 and (rectified or not k[0] > 0) else k[[0, 4, 2, 5]]
    if not (np.isfinite(lens).all() and lens[:2].min() > 0):
        return None
    across = width / (info.roi.width or info.width or width)
    down = height / (info.roi.height or info.height or height)
    fx, fy, cx, cy = lens.tolist()
    return (
        fx * across,
        fy * down,
        (cx - info.roi.x_offset + 0.5) * across - 0.5,
        (cy - info.roi.y_offset + 0.5) * down - 0.5,
    )


def _rows(message: Any, number: str, channels: int, rows: int) -> Array:
    """(rows, width, channels) in this machine's byte order, without the padding at the end of each row."""
    kind, data = np.dtype((">" if message.is_bigendian else "<") + number), memoryview(message.data)
    used = message.width * channels * kind.itemsize
    step = message.step if message.step >= used else used  # Some drivers leave it 0, or give it in pixels.
    if not (rows and used) or data.nbytes < step * (rows - 1) + used:
        raise UnreadableError(
            f"an image of {message.width} x {message.height} in {message.encoding} cannot be {data.nbytes} bytes"
        )
    pixels = np.ndarray((rows, message.width, channels), kind, data, 0, (step, channels * kind.itemsize, kind.itemsize))
    return np.ascontiguousarray(pixels, kind.newbyteorder("="))
