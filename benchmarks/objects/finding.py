"""`find` on whole tabletop scenes, with no masks given."""

from collections import Counter

from benchmarks.objects import data
from benchmarks.report import heading, milliseconds, row, share
from tutee import Tutee, View
from tutee.evaluation import Split, trial
from tutee.evaluation.metrics import box_overlaps, pairs

CROWDED = 7


def run(folder):
    objects = Tutee().objects
    trial(objects, Split(data.mosd(folder, "learn"), []))
    heading("scenes", "precision", "recall", "taught objects found and rightly named", "ms a scene")
    for depth in (True, False):
        for crowded in (False, True):
            scenes = [scene for scene in data.mosd_scenes(folder, "test") if (len(scene[2]) > CROWDED) == crowded]
            count = Counter()
            time = milliseconds(lambda scene: count.update(_score(objects, scene, depth)), scenes)  # noqa: B023
            row(
                f"{len(scenes)} with {'over' if crowded else 'at most'} {CROWDED}, {'RGB-D' if depth else 'RGB'}",
                share(count["matched"], count["found"]),
                share(count["matched"], count["there"]),
                share(count["named"], count["taught"]),
                round(time),
            )


def _score(objects, scene, with_depth):
    rgb, depth, truth = scene
    verdicts = objects.find(View(rgb, depth if with_depth else None, intrinsics=data.KINECT))
    matched = pairs(box_overlaps([verdict.region.box for verdict in verdicts], [box for _, _, box in truth]))
    return {
        "found": len(verdicts),
        "there": len(truth),
        "matched": len(matched),
        "taught": sum(name in objects.labels() for name, _, _ in truth),
        "named": sum(truth[j][0] is not None and verdicts[i].label == truth[j][0] for i, j in matched),
    }
