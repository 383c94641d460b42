import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from examples.draw_photos import photo
from tutee import TuteeError
from tutee.recordings.pictures import read_picture

RGB = photo(0, 0)[0]
PICTURE = Image.fromarray(RGB)
GREY = np.asarray(PICTURE.convert("L"))


def close(found, wanted):
    return found.shape == wanted.shape and np.abs(found.astype(int) - wanted).mean() < 5


def sideways(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PICTURE.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.JPG", PICTURE.save),
        ("a.webp", PICTURE.save),
        ("a.avif", PICTURE.save),
        ("a.bmp", PICTURE.save),
        ("a.HEIC", lambda path: pillow_heif.from_pillow(PICTURE).save(path, quality=90)),
        ("really a png.jpg", lambda path: PICTURE.save(path, "PNG")),
        ("cmyk.jpg", PICTURE.convert("CMYK").save),
        ("palette.png", PICTURE.quantize().save),
        ("alpha.png", PICTURE.convert("RGBA").save),
        ("sideways.jpg", sideways),
        ("sideways.webp", sideways),
        ("фото.tiff", PICTURE.save),
        ("two in one.jpg", lambda path: PICTURE.save(path, "MPO", save_all=True, append_images=[PICTURE.rotate(90)])),
        ("bad profile.jpg", lambda path: PICTURE.save(path, icc_profile=b"nonsense")),
        (
            "srgb.jpg",
            lambda p: PICTURE.save(p, icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()),
        ),
    ],
)
def test_every_form_gives_the_same_picture(tmp_path, name, save):
    save(tmp_path / name)
    assert close(read_picture(tmp_path / name)[0], RGB)


@pytest.mark.parametrize("grey", [GREY, GREY.astype(np.uint16) * 257, GREY.astype(np.uint16) * 16])
def test_grey_of_any_depth(tmp_path, grey):
    Image.fromarray(grey).save(tmp_path / "a.png")
    assert close(read_picture(tmp_path / "a.png")[0], np.dstack([GREY] * 3))


@pytest.mark.parametrize("given", [PICTURE, RGB / 255, RGB.astype(float), RGB.astype(int), np.asfortranarray(RGB)])
def test_pictures_in_memory(given):
    assert np.array_equal(read_picture(given)[0], RGB)


def test_what_is_transparent_is_white():
    assert read_picture(np.zeros((9, 9, 4), np.uint8))[0].min() == 255


def test_48_megapixels_are_read_reduced(tmp_path):
    PICTURE.resize((8000, 6000), Image.Resampling.NEAREST).save(tmp_path / "a.jpg")
    rgb, span = read_picture(tmp_path / "a.jpg")
    assert (rgb.shape, span) == ((1500, 2000, 3), 4)


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_a_decompression_bomb_is_refused(tmp_path, side):
    PICTURE.save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + file.getvalue()[24:29]
    data = file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]
    (tmp_path / "bomb.png").write_bytes(data)
    with pytest.raises(TuteeError, match=r"bomb\.png: more than 120 megapixels"):
        read_picture(tmp_path / "bomb.png")


def test_damaged_files_are_named(tmp_path):
    random = np.random.default_rng(0)
    for ending in ("jpg", "png", "webp", "tiff", "gif"):
        PICTURE.save(path := tmp_path / f"cut.{ending}")
        data = path.read_bytes()
        for length in (0, 10, *random.integers(10, len(data) // 2, 5)):
            path.write_bytes(data[:length])
            with pytest.raises(TuteeError, match=f"cut.{ending}"):
                read_picture(path)


@pytest.mark.parametrize(
    "given",
    [None, 3, b"abc", np.zeros((3, 99, 99)), np.zeros(9), np.zeros((0, 0, 3)), np.full((9, 9, 3), np.nan), RGB - 128.0],
)
def test_what_is_no_picture_is_refused(given):
    with pytest.raises(TuteeError, match="picture"):
        read_picture(given)
