"""Pictures as people have them, turned into upright 8-bit RGB."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, TypeVar

import cv2
import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tutee.arrays import Array, Pixels
from tutee.errors import BadInputError, UnreadableError

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM")
"""Only these decoders see a user's file; Pillow has others that start programs."""
ENDINGS = frozenset(
    [
        ".jpg",
        ".jpeg",
        ".jpe",
        ".jfif",
        ".png",
        ".webp",
        ".heic",
        ".heif",
        ".avif",
        ".tif",
        ".tiff",
        ".bmp",
        ".gif",
        ".ppm",
        ".pgm",
    ]
)
MOST_PIXELS = 120_000_000
"""Above a 108-megapixel phone. A file that declares more is refused before it is decoded."""
WORKING_SIDE = 1280
"""Pixels. Files are reduced until one more halving would bring their longer side below this."""
SMALLEST_SIDE = 8

A = TypeVar("A", bound=Array)


def resized(array: A, width: int, height: int) -> A:
    """Averages when it shrinks and interpolates when it enlarges."""
    # Averaging is several times faster at exactly one half, so most of a large reduction is done that way.
    source: Array = array
    while source.shape[1] >= 2 * width and source.shape[0] >= 2 * height:
        source = cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    shrinks = width * height * 2 < source.shape[0] * source.shape[1]
    return cv2.resize(source, (width, height), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)  # type: ignore[return-value]


def scaled(array: A, factor: float) -> A:
    return resized(array, max(1, round(array.shape[1] * factor)), max(1, round(array.shape[0] * factor)))


def read_picture(given: object, *, reduce: bool = True) -> tuple[Pixels, float]:
    """A path, PIL image or array as RGB, and how many pixels of the upright original each of its pixels spans."""
    if isinstance(given, str | os.PathLike):
        with opened(Path(given), str(given)) as image:
            longest = max(image.size)
            if reduce and longest >= 2 * WORKING_SIDE:
                image.draft(
                    None, (image.width * WORKING_SIDE // longest or 1, image.height * WORKING_SIDE // longest or 1)
                )
            rgb = _from_pil(image)
        if reduce and max(rgb.shape) >= 2 * WORKING_SIDE:
            rgb = scaled(rgb, 1 / (max(rgb.shape) // WORKING_SIDE))
        return rgb, longest / max(rgb.shape[:2])
    if isinstance(given, Image.Image):
        return _from_pil(given), 1.0
    if isinstance(given, np.ndarray):
        return _from_array(given), 1.0
    raise BadInputError(f"a picture is a path, an RGB array or a PIL image, not {type(given).__name__}")


def decoded(file: IO[bytes], name: str, most_pixels: int) -> Pixels:
    """A picture that is in memory already, such as a camera's frame."""
    with opened(file, name, most_pixels) as image:
        return _from_pil(image)


@contextmanager
def opened(file: Path | IO[bytes], name: str, most_pixels: int = MOST_PIXELS) -> Iterator[Image.Image]:
    """An image file whose faults, also those that show while decoding, are raised under its name."""
    _register_formats()
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > most_pixels:
                raise Image.DecompressionBombError
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise UnreadableError(f"{name}: more than {most_pixels / 1e6:g} megapixels") from None
    except UnidentifiedImageError:
        raise UnreadableError(f"{name}: not a picture that tutee can read") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise UnreadableError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


@cache
def _register_formats() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener()


def _from_pil(image: Image.Image) -> Pixels:
    profile = image.info.get("icc_profile")
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image)
        return _from_array(deep.clip(0, 65535).astype(np.uint16) if image.mode == "I" else deep)
    if image.has_transparency_data:
        return _from_array(np.asarray(image.convert("RGBA")))
    if profile and image.mode in ("RGB", "CMYK"):
        image = _in_srgb(image, profile)
    return _from_array(np.asarray(image.convert("RGB")))


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """Phones save in a wider colour space than webcams do, and colour is one of the things matched."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):
        return image


def _from_array(array: Array) -> Pixels:
    if array.ndim == 2:
        array = array[..., None]
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or array.dtype.kind not in "uif":
        raise BadInputError(f"a picture is numbers shaped (height, width, 3), not {array.dtype} shaped {array.shape}")
    if min(array.shape[:2]) < SMALLEST_SIDE:
        raise BadInputError(f"a picture needs {SMALLEST_SIDE} pixels a side, not {array.shape[1]} x {array.shape[0]}")
    pixels = _eight_bit(array)
    if pixels.shape[2] == 4:
        rgba = Image.fromarray(pixels)
        pixels = np.asarray(Image.alpha_composite(Image.new("RGBA", rgba.size, "white"), rgba))[..., :3]
    return np.ascontiguousarray(np.broadcast_to(pixels, (*pixels.shape[:2], 3)))


def _eight_bit(array: Array) -> Pixels:
    if array.dtype == np.uint8:
        return array
    low, high = array.min(), array.max()
    if array.dtype.kind == "u" and array.itemsize == 2:
        # Sensors of 8 to 14 bits are often saved as they are, in 16.
        full = 2 ** max(8, int(high).bit_length() + int(high).bit_length() % 2) - 1
    elif 0 <= low <= high <= 255:
        full = 1 if array.dtype.kind == "f" and high <= 1 else 255
    else:
        raise BadInputError(f"a picture's values run from 0 to 255 or from 0 to 1, not from {low} to {high}")
    return np.rint(array * np.float32(255 / full)).astype(np.uint8)
