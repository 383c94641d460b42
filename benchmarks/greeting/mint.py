"""People near a real robot (Mohsen and Safa's MINT-RVAE recordings), as scenes."""

import csv
import gzip

import numpy as np

from benchmarks.report import heading, row, spread
from tutee import Person, Scene, Skeleton, Tutee
from tutee.evaluation.metrics import auroc

REPEATS = 10


def detections(data):
    """Each detection's 4 + 51 numbers, whether it is labelled as an interaction, and its recording's number."""
    with gzip.open(data / "greeting/mint_rvae/detections.csv.gz", "rt") as file:
        rows = list(csv.reader(file))[1:]
    recordings = np.unique([row[0] for row in rows], return_inverse=True)[1]
    return np.array([row[4:] for row in rows], float), np.array([row[3] == "interaction" for row in rows]), recordings


def scene(numbers):
    points = numbers[4:].reshape(17, 3)
    return Scene([Person(Skeleton(points[:, :2], "coco17", points[:, 2]), numbers[:4])], (640, 480))


def run(data):
    """The design was chosen on the even recordings. Offers go to detections of those, and the odd ones are scored."""
    from sklearn.ensemble import ExtraTreesClassifier

    numbers, labels, recordings = detections(data)
    scored = np.flatnonzero(recordings % 2)
    scenes, truth = [scene(one) for one in numbers[scored]], labels[scored]
    print(f"\n{len(scored)} detections of {len(set(recordings[scored]))} recordings; {REPEATS} draws of the offers")
    heading("offers", "tutee", "extra trees on the box and keypoints")
    for count in (0, 30, 100, 300):
        ours, theirs = [], []
        for seed in range(REPEATS if count else 1):
            offered = np.random.default_rng(seed).choice(np.flatnonzero(recordings % 2 == 0), count, replace=False)
            with Tutee() as robot:
                for one in offered:
                    robot.greeting.learn(scene(numbers[one]), "handshake", 1.0 if labels[one] else -0.1)
                ours.append(auroc(truth, [robot.greeting.values(one)["handshake"] for one in scenes]))
            if count:
                trees = ExtraTreesClassifier(200, random_state=seed).fit(numbers[offered], labels[offered])
                theirs.append(auroc(truth, trees.predict_proba(numbers[scored])[:, 1]))
        row(count, spread(ours), spread(theirs) if theirs else "")
