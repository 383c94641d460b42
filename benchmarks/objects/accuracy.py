"""Top-1, unknown objects and calibration, through `teach` and `recognize_many` at default settings."""

import warnings

import numpy as np

from benchmarks.objects import baselines, data
from benchmarks.report import heading, row, share, spread
from tutee import Tutee
from tutee.evaluation import Split, draw_takes, learning_curve, trial

SIZES = (1, 5, 10)

LEARNERS = {
    "tutee": lambda: Tutee().objects,
    "nearest embedding": baselines.NearestEmbedding,
    "softmax head": baselines.SoftmaxHead,
    "ridge on embedding + colour, with RootSIFT": baselines.RidgeAndSift,
    "`ocular`": lambda: Tutee(methods={"objects": "ocular"}).objects,
}
SLOW = ("ridge on embedding + colour, with RootSIFT", "`ocular`")
"""These compare every pair of photos, and get one draw."""

warnings.filterwarnings("ignore", message="The number of unique classes")


def grocery(folder):
    train, test = data.grocery(folder, "train"), data.grocery(folder, "test")
    heading(f"{len(test)} test photos", "draws", *(f"top-1 from {size}" for size in SIZES), "calibration error")
    for name, fresh in LEARNERS.items():
        draws = 1 if name in SLOW else 5
        curve = learning_curve(fresh, lambda size, seed: Split(draw_takes(train, size, seed).teach, test), SIZES, draws)
        errors = " / ".join(f"{np.mean([o.calibration_error for o in curve[size]]):.3f}" for size in SIZES)
        row(name, draws, *(spread(outcome.accuracy for outcome in curve[size]) for size in SIZES), errors)
        if name == "tutee":
            ours = curve
    heading("tutee", *(f"from {size}" for size in SIZES))
    row("given a name", *(float(np.mean([o.named(known=True) for o in ours[size]])) for size in SIZES))
    row("right when named", *(float(np.mean([_right_when_named(o) for o in ours[size]])) for size in SIZES))


def _right_when_named(outcome):
    return np.mean([right for right, verdict in zip(outcome.right, outcome.verdicts, strict=True) if verdict.label])


def mosd(folder):
    heading("with masks", "top-1", "unknown AUROC", "calibration error", "known named", "unknown rejected")
    splits = {
        depth: Split(data.mosd(folder, "learn", depth), data.mosd(folder, "test", depth)) for depth in (True, False)
    }
    runs = [("tutee, no depth", LEARNERS["tutee"], False), *((name, fresh, True) for name, fresh in LEARNERS.items())]
    for name, fresh, depth in runs:
        outcome = trial(fresh(), splits[depth])
        right = share(sum(outcome.right), len(outcome.known.truth))
        named = outcome.named(known=True), 1 - outcome.named(known=False)
        row(name, right, outcome.unknown_auroc, outcome.calibration_error, *(named if named[1] else ("", "")))
    print(f"\n{outcome.truth.count(None)} views of unknown objects")
