"""Poses beside a scikit-learn forest, with 20,000 frames stored."""

import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from sklearn.ensemble import RandomForestClassifier

from benchmarks.poses import data
from benchmarks.report import heading, milliseconds, row
from tutee import Skeleton, Tutee
from tutee.poses.published import raw_numbers
from tutee.recordings.video import sampled

STORED = 20_000


def _takes(folder):
    """The real takes, and then again with a centimetre of noise, until there are enough frames."""
    random, count = np.random.default_rng(0), 0
    for noise in (0, 0.01):
        for sample in data.takes(folder):
            frames = [skeleton for _, skeleton in sample.given.frames][: STORED - count]
            if count < STORED:
                moved = [s.joints + random.normal(0, noise, s.joints.shape) for s in frames]
                yield (
                    sample.label,
                    [Skeleton.of(j, s.confidence, s.orientations) for j, s in zip(moved, frames, strict=True)],
                )
            count += len(frames)


def run(folder):
    takes = list(_takes(folder))
    raw = np.array([raw_numbers(skeleton) for _, frames in takes for skeleton in frames])
    rows, labels = raw[:, raw.any(axis=0)], [label for label, frames in takes for _ in frames]
    forest = RandomForestClassifier(random_state=0)
    refit = milliseconds(lambda _: forest.fit(rows, labels), [0])
    with tempfile.TemporaryDirectory() as scratch, Tutee(Path(scratch, "poses.tutee")) as robot:
        for label, frames in takes:
            robot.poses.teach(label, frames)
        asked = [frames[len(frames) // 2] for _, frames in takes]
        robot.poses.recognize(asked[0])
        ours, theirs = np.median(
            [
                (milliseconds(robot.poses.recognize, asked), milliseconds(forest.predict_proba, rows[::400, None]))
                for _ in range(5)
            ],
            axis=0,
        )
        lessons = [(label, [Skeleton.of(s.joints * 1.01) for s in (frames * 4)[:90]]) for label, frames in takes[:9]]
        teach = milliseconds(lambda lesson: (robot.poses.teach(*lesson), robot.poses.recognize(asked[0])), lessons)
        heading(f"{len(rows)} frames stored", "tutee", "forest", "ratio")
        row("one skeleton", f"{ours:.3f} ms", f"{theirs:.2f} ms", f"{theirs / ours:.0f} x")
        row("a 3 s lesson and the next answer", f"{teach:.0f} ms", f"{refit:.0f} ms", f"{refit / teach:.0f} x")

        heading("video frame to verdict, 640 x 480", "frames", "frames a second of CPU time")
        videos = folder / "poses/people_videos"
        for name, paths in (("signing", sorted(videos.glob("*/*.mkv"))), ("people entering", videos.glob("*.mp4"))):
            count = spent = 0
            for path in paths:
                stream = robot.poses.stream()
                for moment, frame in sampled(path, 1000, 10**6):
                    frame, start = cv2.resize(frame, (640, 480)), time.process_time()
                    stream.observe(frame, moment)
                    count, spent = count + 1, spent + time.process_time() - start
            row(name, count, round(count / spent))
