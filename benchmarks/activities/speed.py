"""CPU time on one core, beside what a user would write with OpenCV, scikit-learn and RapidFuzz."""

import time

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from benchmarks.activities import data as sets
from benchmarks.activities.tracks import teach_actions
from benchmarks.report import heading, row
from examples import draw_breakfast as table
from tutee import Demonstration, Tutee
from tutee.activities import footage
from tutee.learning.lesson import Lesson


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def live(data):
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000))
    stage = table.performed("bread and coffee", 1, natural=True)
    photo = cv2.resize(
        cv2.imread(str(data / "activities/markers/apriltag_nasa/33369213973_9d9bb4cc96_c.jpg")), (640, 480)
    )
    clutter = cv2.GaussianBlur(photo[..., ::-1], (0, 0), 1.5).astype(np.int16) // 2 - 50
    heading("640 x 480, 8 markers", "tutee, to a live verdict", "OpenCV's detector alone", "verdict")
    for name, calibrated, cluttered in (
        ("in pixels", 0, 0),
        ("in metres", 1, 0),
        ("in pixels, over a real photo", 0, 1),
    ):
        with Tutee() as robot:
            robot.activities.markers.name(table.NAMES)
            if calibrated:
                robot.activities.markers.calibrate(table.MARKER_SIZE, intrinsics=table.INTRINSICS)
            for breakfast in table.BREAKFASTS:
                robot.activities.teach(breakfast, table.performed(breakfast).demonstration(solid=calibrated))
            watch, ours, theirs = robot.activities.watch(), 0, 0
            for when, frame in table.frames(stage):
                if cluttered:
                    wood = np.ptp(frame, axis=2, keepdims=True) > 40
                    frame = (frame + wood * clutter).clip(0, 255).astype(np.uint8)
                ours += seconds(watch.observe, frame, when)
                theirs += seconds(detector.detectMarkers, frame)
        row(
            name, *(f"{len(stage.places) / total:.0f} frames a second" for total in (ours, theirs)), watch.verdict.label
        )


def tracks(data):
    from sklearn.ensemble import RandomForestClassifier

    videos = list(sets.cad120(data).values())
    teaching, testing = (
        [(sets.shown(one), one.actions) for one in videos[::6]],
        [sets.shown(one) for one in videos[1::8]],
    )
    clips = [
        (footage.describe(shown.clip(a, b))["cues"], name)
        for shown, spans in teaching
        for a, b, name in spans
        if a <= shown.end
    ]
    forest = RandomForestClassifier(random_state=0)
    heading(f"{len(clips)} clips of actions", "tutee", "a random forest on the same cues")
    with Tutee() as robot:
        teach_actions(robot, teaching)
        rows, names = np.concatenate([cues for cues, _ in clips]), [name for cues, name in clips for _ in cues]
        row("fit", f"{seconds(robot.actions.segment, testing[0]):.2f} s", f"{seconds(forest.fit, rows, names):.2f} s")
        ours = sum(seconds(robot.actions.segment, one) for one in testing)
        theirs = sum(seconds(lambda one: forest.predict(footage.describe(one)["cues"]), one) for one in testing)
        row("segment a video", *(f"{1000 * total / len(testing):.0f} ms" for total in (ours, theirs)))


def large():
    heading(
        "activities x demonstrations of 8 steps",
        "first answer",
        "answer after one more lesson",
        "answer",
        "RapidFuzz's nearest",
    )
    draw = np.random.default_rng(0)
    for labels, each in ((10, 5), (1000, 5)):
        cores = draw.integers(2000, size=(labels, 8))
        lists = [
            [
                [
                    f"step{'abcdefghij'[n % 10]} {n}x"
                    for n in np.where(draw.random(8) < 0.15, draw.integers(2000, size=8), core)
                ]
                for _ in range(each + 1)
            ]
            for core in cores
        ]
        with Tutee() as robot:
            robot.activities.teach_many(
                [Lesson(f"a{i}", list(map(Demonstration.from_actions, own[1:]))) for i, own in enumerate(lists)]
            )
            queries, stored = [own[0] for own in lists[:50]], [one for own in lists for one in own[1:]]
            first = seconds(robot.activities.recognize, queries[0])
            robot.activities.teach("a0", Demonstration.from_actions(queries[0]))
            again = seconds(robot.activities.recognize, queries[0])
            ours = sum(seconds(robot.activities.recognize, query) for query in queries)
            theirs = sum(
                seconds(lambda q, s: extractOne(q, s, scorer=Levenshtein.normalized_distance), q, stored)
                for q in queries
            )
        row(
            f"{labels} x {each}",
            f"{first:.2f} s",
            f"{again:.2f} s",
            *(f"{1000 * total / len(queries):.2f} ms" for total in (ours, theirs)),
        )


def run(data):
    cv2.setNumThreads(1)
    live(data)
    tracks(data)
    large()
