import io
import struct

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.recordings.bagging import compressed, header, image, info, message
from tutee.errors import BadInputError, UnreadableError
from tutee.recordings.messages import images
from tutee.recordings.messages.captures import Pairing
from tutee.recordings.messages.sound import Microphone

RGB = np.zeros((32, 48, 3), np.uint8)
RGB[:, :24], RGB[:, 24:] = (220, 60, 20), (30, 90, 200)
MILLIMETRES = np.arange(500, 500 + 32 * 48, dtype=np.uint16).reshape(32, 48)


def mosaic(pattern):
    raw = np.empty(RGB.shape[:2], np.uint8)
    for place, letter in enumerate(pattern):
        raw[place // 2 :: 2, place % 2 :: 2] = RGB[place // 2 :: 2, place % 2 :: 2, "rgb".index(letter)]
    return raw


def yuv(order):
    y, u, v = np.moveaxis(
        RGB @ np.array([[66, 129, 25], [-38, -74, 112], [112, -94, -18]]).T / 256 + (16, 128, 128), 2, 0
    )
    parts = {"y": y[:, ::2], "Y": y[:, 1::2], "u": u[:, ::2], "v": v[:, ::2]}
    if len(order) == 2:
        return np.vstack([y, np.dstack([parts[c][::2] for c in order]).reshape(16, 48)]).astype(np.uint8)
    return np.dstack([parts[c] for c in order]).reshape(32, 48, 2).astype(np.uint8)


CLEAR = np.zeros((32, 48, 1), np.uint8)
ENCODED = {
    "rgb8": RGB,
    "bgr8": RGB[..., ::-1],
    "8UC3": RGB[..., ::-1],
    "rgba8": np.dstack([RGB, CLEAR]),
    "bgra8": np.dstack([RGB[..., ::-1], CLEAR]),
    "rgb16": RGB.astype(np.uint16) * 256,
    "bgr16": RGB[..., ::-1].astype(np.uint16) * 16,
    "bayer_rggb16": mosaic("rggb").astype(np.uint16) * 256,
    **{f"bayer_{pattern}8": mosaic(pattern) for pattern in ("rggb", "bggr", "gbrg", "grbg")},
    **dict.fromkeys(("yuv422", "uyvy"), yuv("uyvY")),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), yuv("yuYv")),
    "nv12": yuv("uv"),
    "nv21": yuv("vu"),
}


@pytest.mark.parametrize("encoding", ENCODED)
def test_every_encoding_gives_the_same_colours_whatever_the_padding_and_byte_order(encoding):
    for padding, big in ((0, False), (5, False), (3, True)):
        kind, fields = image(ENCODED[encoding], encoding=encoding, padding=padding, big=big)
        rgb = images.colour(message(kind, fields | {"height": 32}))
        assert rgb.shape == RGB.shape
        assert np.abs(rgb[4:-4, [8, 40]].astype(int) - RGB[4:-4, [8, 40]]).max() <= 3


def test_grey_and_compressed_images():
    assert (images.colour(message(*image(RGB[..., 0], encoding="mono8"))) == RGB[..., :1]).all()
    for pixels, form in (
        (RGB, "jpeg"),
        (RGB, "bgr8; png compressed bgr8"),
        (mosaic("grbg"), "bayer_grbg8; png compressed"),
    ):
        assert np.abs(images.colour(message(*compressed(pixels, form=form)))[9, 9].astype(int) - RGB[9, 9]).max() <= 3


def test_depth_keeps_its_unit():
    metres = MILLIMETRES.astype(np.float32) / 1000
    for big in (False, True):
        assert (images.depth(message(*image(MILLIMETRES, 0, "16UC1", padding=3, big=big))) == MILLIMETRES).all()
        assert (images.depth(message(*image(metres, 0, "32FC1", padding=2, big=big))) == metres).all()
    assert (
        images.depth(message(*compressed(MILLIMETRES, 0, "16UC1; compressedDepth png", bytes(12)))) == MILLIMETRES
    ).all()
    inverse = np.rint(10_100 / metres - 1009).astype(np.uint16)
    inverse[0, 0], metres[0, 0] = 0, 0
    packed = compressed(inverse, 0, "32FC1; compressedDepth", struct.pack("<iff", 0, 10_100, -1009))
    assert images.depth(message(*packed)) == pytest.approx(metres, abs=0.001)
    with pytest.raises(UnreadableError, match="unit"):
        images.depth(message(*compressed(RGB[..., 0], 0, "16UC1; jpeg compressed mono8")))
    with pytest.raises(UnreadableError, match="is depth, not colour"):
        images.colour(message(*image(MILLIMETRES, 0, "16UC1")))


@given(
    st.sampled_from([*ENCODED, "16UC1", "32FC1", "mono8", "h264"]),
    st.tuples(*[st.integers(0, 20) | st.just(2**32 - 1)] * 3),
    st.integers(0, 3000),
)
def test_any_image_is_read_or_refused(encoding, sizes, length):
    fields = dict(zip(("width", "height", "step"), sizes, strict=True), encoding=encoding, data=np.ones(length))
    try:
        read = images.depth if "C1" in encoding else images.colour
        assert read(message("sensor_msgs/msg/Image", fields)).shape[1] == sizes[0]
    except UnreadableError:
        pass


def test_intrinsics_follow_the_picture_and_are_not_made_up():
    assert images.intrinsics(message(*info(640, 480, 500)), 320, 240) == (250, 250, 159.5, 119.5)
    assert images.intrinsics(message(*info(640, 480, 500), ros1=True), 640, 480) == (500, 500, 319.5, 239.5)
    assert images.intrinsics(message("sensor_msgs/msg/CameraInfo", {}), 640, 480) is None


def paired(colours, depths, frame="camera"):
    """Stamps with their delays, in milliseconds. Returns the pairs of stamps, and the complaints."""
    pairing, pairs = Pairing((said := []).append), []
    pairing.expect_depth()
    events = [(stamp + delay, stamp, True) for stamp, delay in colours] + [(s + d, s, False) for s, d in depths]
    for arrived, stamp, coloured in sorted(events):
        pixels = image(RGB, stamp / 1000) if coloured else image(MILLIMETRES * 0 + stamp, stamp / 1000, "16UC1", frame)
        if capture := (pairing.colour if coloured else pairing.depth)(message(*pixels), arrived / 1000):
            pairs.append(
                (round(capture.time * 1000) - colours[0][1], None if capture.depth is None else capture.depth[0, 0])
            )
    return pairs, said


@given(st.integers(0, 300), st.integers(0, 300), st.integers(-10, 10))
def test_colour_meets_its_own_depth_whichever_comes_first(colour_delay, depth_delay, skew):
    stamps = range(100, 1100, 33)
    pairs, said = paired([(s, colour_delay) for s in stamps], [(s + skew, depth_delay) for s in stamps])
    assert (pairs, said) == ([(s, s + skew) for s in stamps], [])


def test_colour_goes_on_when_depth_stops_and_pairs_again_when_it_returns():
    stamps = range(0, 4000, 100)
    pairs, _ = paired([(s, 0) for s in stamps], [(s, 20) for s in stamps if not 1000 <= s < 3000])
    assert {depth for stamp, depth in pairs if 1000 <= stamp < 3000} == {None}
    assert {(2000, None), (900, 900), (3000, 3000), (3900, 3900)} <= set(pairs)


def test_depth_from_another_clock_or_another_lens_is_not_used_and_that_is_said():
    stamps = range(0, 2000, 100)
    for depths, frame, cause in (
        ([(s + 9000, -9000) for s in stamps], "camera", "stamps"),
        ([(s, 5) for s in stamps], "ir", "frame ir"),
    ):
        pairs, said = paired([(s, 0) for s in stamps], depths, frame)
        assert {depth for _, depth in pairs} == {None}
        assert pairs[-1][0] == 1900
        assert cause in said[0]


def test_smaller_depth_is_enlarged_and_depth_of_another_shape_is_not_used():
    for size, usable in (((24, 16), True), ((48, 20), False)):
        pairing = Pairing((said := []).append)
        pairing.depth(message(*image(cv2.resize(MILLIMETRES, size), 0, "16UC1")), 0)
        depth = pairing.colour(message(*image(RGB)), 0).depth
        assert (depth.shape == (32, 48) and not said) if usable else (depth is None and "48 x 20" in said[0])


def sound(data):
    return message("audio_common_msgs/msg/AudioDataStamped", {"header": header(0), "audio": {"data": list(data)}})


@given(st.lists(st.integers(0, 400), max_size=5))
def test_sound_is_the_same_wherever_its_messages_are_cut(cuts):
    stereo, microphone = np.arange(200, dtype="<i2") * 100, Microphone(channels=2)
    edges = [0, *sorted(cuts), 400]
    pieces = [microphone.samples(sound(stereo.tobytes()[a:b])) for a, b in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
    assert np.concatenate(pieces) == pytest.approx(stereo.reshape(-1, 2).mean(axis=1) / 32768)


def test_mp3_is_decoded_and_an_unknown_coding_is_named():
    tone = (0.5 * np.sin(np.arange(22_050) * 2 * np.pi * 440 / 22_050)).astype(np.float32)
    with av.open(file := io.BytesIO(), "w", format="mp3") as container:
        stream, frame = (
            container.add_stream("mp3", 22_050, layout="mono"),
            av.AudioFrame.from_ndarray(tone[None], "fltp", "mono"),
        )
        frame.sample_rate = 22_050
        container.mux([*stream.encode(frame), *stream.encode(None)])
    microphone, data = Microphone(), file.getvalue()
    microphone.describe(message("audio_common_msgs/msg/AudioInfo", {"coding_format": "MP3"}))
    heard = np.concatenate([microphone.samples(sound(data[i : i + 300])) for i in range(0, len(data), 300)])
    assert np.abs(np.fft.rfft(heard)).argmax() * microphone.rate / len(heard) == pytest.approx(440, abs=3)
    microphone.describe(message("audio_common_msgs/msg/AudioInfo", {"coding_format": "flac"}))
    with pytest.raises(BadInputError, match="flac"):
        microphone.samples(sound(b"fLaC"))
