"""Objects through the real model, on drawn pictures and simulated depth."""

import cv2
import numpy as np
import pytest
from PIL import Image

from examples.draw_photos import package, photo
from tests.films import film
from tests.objects.depth.scenes import Box, Cylinder, held, overlap, render
from tutee import Tutee, TuteeError, View
from tutee.errors import SkippedWarning
from tutee.evaluation.metrics import box_overlaps


@pytest.fixture(scope="module")
def shop():
    with Tutee() as robot:
        for number in range(6):
            robot.objects.teach(f"p{number}", [photo(number, view)[0] for view in range(3)])
        yield robot.objects


def rgbd(frame):
    return View(frame.rgb, frame.depth, intrinsics=frame.intrinsics)


def test_packages_are_named_and_others_are_not(shop):
    assert [shop.recognize(photo(n, 9, (640, 480))[0]).label for n in range(6)] == [f"p{n}" for n in range(6)]
    assert sum(shop.recognize(photo(n, 0)[0]).label is None for n in range(50, 60)) >= 8


@pytest.mark.parametrize(
    "picture", [np.full((99, 99, 3), 128), np.random.default_rng(0).integers(0, 255, (240, 320, 3))]
)
def test_an_empty_picture_counts_whole_but_an_empty_frame_is_nothing(shop, picture):
    verdict = shop.recognize(picture)
    assert (verdict.reason, verdict.region.mask.all()) == ("strange", True)
    assert shop.stream().observe(picture, 0).reason == "nothing-seen"


def test_the_object_is_found_first(shop):
    pictures = [photo(number, 5) for number in range(6)]
    assert np.median([overlap(shop.recognize(rgb).region.mask, mask) for rgb, mask in pictures]) > 0.7


def staged(face, wall, turn=0):
    scene = np.full((300, 400, 3), wall, np.uint8)
    warp = cv2.getRotationMatrix2D((60, 90), turn, 1) + np.array([[0, 0, 140], [0, 0, 60]])
    return cv2.warpAffine(face, warp, (400, 300), scene, borderMode=cv2.BORDER_TRANSPARENT)


def test_the_room_is_not_what_gets_learned(robot):
    green, brown = (90, 150, 90), (160, 120, 90)
    robot.objects.teach("a", [staged(package(1), green, turn) for turn in (-8, 8)])
    robot.objects.teach("b", [staged(package(2), brown, turn) for turn in (-8, 8)])
    assert [robot.objects.recognize(staged(package(n), wall)).label for n, wall in ((1, brown), (2, green))] == [
        "a",
        "b",
    ]


def test_look_alikes_differ_by_one_word(robot):
    faces = {word: package(3) for word in ("MILK", "SOYA")}
    for word, face in faces.items():
        face[110:145] = 255
        cv2.putText(face, word, (8, 138), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (0, 0, 0), 2, cv2.LINE_AA)
        robot.objects.teach(word, [staged(face, 150, turn) for turn in (-12, 12)])
    assert [robot.objects.recognize(staged(face, 110, 25)).best for face in faces.values()] == list(faces)


def test_plain_things_of_one_colour_differ_by_shape_and_size(robot):
    grey = (200, 60, 60)
    things = {
        "small box": lambda turn: Box((0, 0, 0), (0.07, 0.05, 0.08), grey, turn=turn),
        "large box": lambda turn: Box((0, 0, 0), (0.175, 0.125, 0.2), grey, turn=turn),
        "tube": lambda turn: Cylinder((turn / 500, 0, 0), 0.025, 0.2, grey),
    }
    for name, thing in things.items():
        robot.objects.teach(name, [rgbd(render([thing(turn)], size=(320, 240))) for turn in (10, 50)])
    for name, thing in things.items():
        verdict = robot.objects.recognize(rgbd(render([thing(30)], distance=0.7, size=(320, 240))))
        assert verdict.label == max(verdict.members["shape"], key=verdict.members["shape"].get) == name


def test_a_held_thing_has_a_position_and_a_size_in_metres(robot):
    frame = held(size=(320, 240))
    in_millimetres = View(frame.rgb, np.rint(frame.depth * 1000).astype(np.uint16), intrinsics=frame.intrinsics)
    for view in (rgbd(frame), in_millimetres):
        region = robot.objects.recognize(view).region
        assert overlap(region.mask, frame.masks[0]) > 0.7
        assert region.position == pytest.approx((0, 0.03, 0.69), abs=0.04)
        assert region.size[1] == pytest.approx(0.14, abs=0.02)


def test_find_names_everything_on_a_table(robot):
    def things(order):
        red, blue, green = ((x, 0, 0) for x in order)
        return [
            Box(red, colour=(200, 30, 30)),
            Cylinder(blue, colour=(30, 30, 200)),
            Box(green, (0.06,) * 3, (30, 200, 30)),
        ]

    lesson, scene = render(things((-0.2, 0, 0.2))), render(things((0.02, 0.2, -0.2)), seed=1)
    for name, mask in zip(("red", "blue"), lesson.masks, strict=False):
        robot.objects.teach(name, View(lesson.rgb, lesson.depth, mask, lesson.intrinsics))
    found = sorted(robot.objects.find(rgbd(scene)), key=lambda verdict: verdict.region.position[0])
    assert [verdict.label for verdict in found] == [None, "red", "blue"]
    boxes = [verdict.region.box for verdict in found]
    assert [(v.label, v.region.box) for v in robot.objects.find(rgbd(scene), boxes)] == list(
        zip([None, "red", "blue"], boxes, strict=True)
    )
    assert robot.objects.find(rgbd(render([]))) == []


def test_find_without_depth(shop):
    scene = np.full((400, 640, 3), 170, np.uint8)
    scene[110:290, 100:220], scene[110:290, 400:520] = package(1), package(4)
    boxes = [(100, 110, 220, 290), (400, 110, 520, 290)]
    found = sorted(shop.find(scene), key=lambda verdict: verdict.region.box)
    assert [v.label for v in found] == [v.label for v in shop.find(scene, boxes)] == ["p1", "p4"]
    assert box_overlaps([verdict.region.box for verdict in found], boxes).diagonal().min() > 0.7
    for box in ((700, 0, 800, 9), (1, 2, 3), (9, 9, 1, 1), (0, 0, np.nan, 9)):
        with pytest.raises(TuteeError, match="box"):
            shop.find(scene, [box])


def test_the_region_of_a_large_photo_is_in_its_own_pixels(shop, tmp_path):
    rgb, mask = photo(2, 7)
    Image.fromarray(rgb).resize((4000, 3000)).save(tmp_path / "a.jpg")
    verdict = shop.recognize(tmp_path / "a.jpg")
    assert (verdict.label, verdict.region.mask.shape) == ("p2", (3000, 4000))
    x, y, width, height = np.array(cv2.boundingRect(mask.astype(np.uint8))) * 12.5
    assert box_overlaps([verdict.region.box], [(x, y, x + width, y + height)]) > 0.7


def test_only_the_region_is_kept(tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "SecretCameraMaker"
    Image.fromarray(photo(0, 0, (1600, 1200))[0]).save(tmp_path / "private-name.jpg", exif=exif)
    with Tutee(tmp_path / "m.tutee") as robot:
        robot.objects.teach("cola", tmp_path / "private-name.jpg")
        robot.export(tmp_path / "out")
    assert not any(word in (tmp_path / "m.tutee").read_bytes() for word in (b"Secret", b"private-name"))
    with Image.open(tmp_path / "out/objects/000001.rgb.jpg") as kept:
        assert kept.width < kept.height <= 512


def test_a_video_is_one_take_and_gets_one_verdict(robot, tmp_path):
    blank = np.full((240, 320, 3), 128, np.uint8)
    for number in (0, 1):
        frames = [blank] * 10 + [photo(number, view)[0] for view in range(20)]
        assert len(robot.objects.teach(f"p{number}", film(tmp_path / f"{number}.MP4", frames))) == 4
    assert len({entry.take for entry in robot.objects.examples()}) == 2
    assert robot.objects.recognize(film(tmp_path / "new.mp4", [photo(1, 50 + v)[0] for v in range(10)])).label == "p1"
    (tmp_path / "cut.mp4").write_bytes(b"not a film")
    for path in (tmp_path / "cut.mp4", tmp_path / "missing.mp4", film(tmp_path / "blank.mp4", [blank] * 5)):
        with pytest.raises(TuteeError, match=path.name):
            robot.objects.teach("x", path)


def test_a_folder_is_its_files(robot, demo):
    assert len(robot.objects.teach("tea", demo / "photos/tea")) == 4
    assert [verdict.label for verdict in robot.objects.recognize_many(demo / "photos/tea")] == ["tea"] * 4


def test_an_unreadable_file_does_not_cost_the_others(robot, demo):
    with pytest.warns(SkippedWarning, match="gone.jpg"):
        assert robot.objects.teach("cola", [demo / "gone.jpg", demo / "new.jpg"]) == [1]
    gone, there = robot.objects.recognize_many([demo / "gone.jpg", demo / "new.jpg"])
    assert ("gone.jpg" in gone.message, there.label) == (True, "cola")


@pytest.mark.parametrize("method", ["committee", "ocular"])
def test_odd_shapes_and_specks_do_not_crash(method):
    random = np.random.default_rng(0)
    speck = np.zeros((60, 80), bool)
    speck[0, 0] = True
    views = [random.integers(0, 255, (*shape, 3)) for shape in ((8, 8), (8, 2000), (900, 9))]
    views += [View(photo(0, 0, (80, 60))[0], depth, speck) for depth in (None, np.ones((60, 80)), np.zeros((60, 80)))]
    views += [View(random.integers(0, 255, (8, 8, 3)), np.ones((8, 8)))]
    with Tutee(methods={"objects": method}) as robot:
        for i, view in enumerate(views):
            robot.objects.teach(f"n{i % 2}", view)
        assert all(0 <= robot.objects.recognize(view).confidence <= 1 for view in views)
        assert all(isinstance(robot.objects.find(view), list) for view in views)


def test_a_memory_works_with_a_method_it_was_not_taught_with(tmp_path):
    with Tutee(tmp_path / "m.tutee") as robot:
        for number in (0, 1):
            robot.objects.teach(f"p{number}", [photo(number, view)[0] for view in range(3)])
    with Tutee(tmp_path / "m.tutee", methods={"objects": "ocular"}) as robot:
        verdict = robot.objects.recognize(photo(1, 5)[0])
    assert (verdict.best, list(verdict.members)) == ("p1", ["image"])
