"""The time of a decision and of a lesson, on real detections."""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.greeting import mint
from benchmarks.report import heading, milliseconds, row
from tutee import Person, Scene, Tutee
from tutee.greeting.decision import HANDSHAKE, WAVE
from tutee.greeting.lesson import Lesson

TIMES = 100


def run(data):
    from sklearn.ensemble import ExtraTreesClassifier

    numbers, labels, _ = mint.detections(data)
    order = np.random.default_rng(0).permutation(len(labels))[:1500]
    numbers, labels = numbers[order], labels[order]
    singles = [mint.scene(one) for one in numbers]

    def crowds(count, **frames):
        people = [scene.people[0] for scene in singles]
        groups = (
            [Person(one.skeleton, one.box, id=id) for id, one in enumerate(people[n : n + count])] for n in range(TIMES)
        )
        return [Scene(group, time=0.8 * n, **frames) for n, group in enumerate(groups)]

    heading(
        "steps in the memory",
        "first decision, ms",
        "act, 1 person",
        "act, 5 people",
        "learn an offer",
        "extra trees: predict",
        "fit",
    )
    with tempfile.TemporaryDirectory() as folder:
        for steps in (1400, 14_000):
            with Tutee(path := Path(folder, f"{steps}.tutee")) as robot:
                moments = [robot.greeting.moment(scene) for scene in singles]
                robot.greeting.keep(
                    [
                        Lesson(moments[n % 1500], WAVE, 0, 0, singles[n % 1499])
                        if n % 5
                        else Lesson(moments[n // 5 % 1500], HANDSHAKE, 0, float(labels[n // 5 % 1500]), None)
                        for n in range(steps)
                    ]
                )
            with Tutee(path) as robot:
                greeting, offers = robot.greeting, min(steps // 5, 500)
                cells = [
                    milliseconds(greeting.act, crowds(1)[:1]),
                    *(milliseconds(greeting.act, crowds(n)) for n in (1, 5)),
                ]
                cells.append(milliseconds(lambda scene: greeting.learn(scene, "handshake", 1.0), singles[:15]))  # noqa: B023
            start = time.perf_counter()
            trees = ExtraTreesClassifier().fit(numbers[:offers], labels[:offers])
            fit = 1000 * (time.perf_counter() - start)
            cells += [milliseconds(trees.predict_proba, numbers[:TIMES, None]), fit]
            row(steps, *(f"{cell:.1f}" for cell in cells))

    heading("network, on 640 x 480 grey and depth", "ms a decision", "decisions a second")
    noise = np.random.default_rng(0).integers(1, 255, (480, 640))
    for method in ("mdarqn", "mdarqn-published"):
        with Tutee(methods={"greeting": method}) as robot:
            taken = milliseconds(robot.greeting.act, crowds(2, grey=noise, depth=noise / 50)[:30])
        row(method, f"{taken:.1f}", round(1000 / taken))
