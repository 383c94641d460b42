"""Top-1 accuracy on the real sets, beside the published methods and modern baselines."""

from functools import partial

import numpy as np

from benchmarks.report import heading, row, share
from benchmarks.touch import baselines, data
from tutee.evaluation import Outcome
from tutee.touch.sense import Feeling

DEFAULT, *PUBLISHED = Feeling.methods


def outcome(recorded, splits, method=None):
    truth, verdicts = [], []
    for teach, test in splits:
        with data.taught(recorded, teach, method) as robot:
            verdicts += robot.touch.recognize_many(recorded.explorations(test))
        truth += recorded.truth(test).tolist()
    return Outcome(truth, verdicts)


def _ours(method, recorded, splits):
    return outcome(recorded, splits, method).right


def _theirs(baseline, recorded, splits):
    right = []
    for teach, test in splits:
        if (scores := baseline(recorded, teach, test)) is not None:
            right += list(np.array(recorded.objects)[scores.argmax(axis=1)] == recorded.truth(test))
    return right


def _contenders():
    theirs = {"extra trees": baselines.extra_trees, "shrinkage LDA": baselines.shrinkage_lda}
    if baselines.has_aeon():
        theirs["MiniRocket"] = baselines.minirocket
    return {
        "**tutee**": partial(_ours, DEFAULT),
        **{f"`{method}`": partial(_ours, method) for method in PUBLISHED},
        **{name: partial(_theirs, baseline) for name, baseline in theirs.items()},
    }


def _cell(right):
    return share(sum(right), len(right)) if right else ""


def cy101(folder):
    recorded, contenders = data.cy101(folder), _contenders()
    splits = data.leave_one_out(recorded.trials), data.from_one(recorded.trials)
    alone = [recorded.only([behaviour], ["torque"]) for behaviour in data.CLASSIC]
    heading("method", "all five, 4 trials", "all five, 1 trial", "one torque, 4 trials", "one torque, 1 trial")
    for name, measure in contenders.items():
        together = [measure(recorded, own) for own in splits]
        singly = [[right for one in alone for right in measure(one, own)] for own in splits]
        row(name, *map(_cell, together + singly))

    heading("tutee, all five", "named", "names that are right", "calibration error", "unknown AUROC", "unknown named")
    for name, own in zip(("4 trials", "1 trial"), splits, strict=True):
        known, mixed = outcome(recorded, own), _with_strangers(recorded, own)
        named = [right for right, verdict in zip(known.right, known.verdicts, strict=True) if verdict.label]
        figures = known.calibration_error, mixed.unknown_auroc, mixed.named(known=False)
        row(name, known.named(known=True), _cell(named), *figures)


def _with_strangers(recorded, splits):
    """A fifth of the objects are not taught, another fifth in each split."""
    truth, verdicts = [], []
    for number, (teach, test) in enumerate(splits):
        strangers = recorded.objects[number :: len(splits)]
        with data.taught(recorded, teach, without=strangers) as robot:
            verdicts += robot.touch.recognize_many(recorded.explorations(test))
        truth += [None if name in strangers else name for name in recorded.truth(test).tolist()]
    return Outcome(truth, verdicts)


def other_sets(folder):
    malaga, penn, icub = (data.load(folder, name) for name in ("malaga_squeeze36", "penn_hold6", "icub_grasp10"))
    tasks = {
        "malaga, authors' split": (malaga, [(list(range(15)), list(range(15, malaga.trials)))]),
        "penn, 9 trials": (penn, data.leave_one_out(penn.trials)),
        "penn, 1 trial": (penn, data.from_one(penn.trials)),
        "icub, 16 trials": (icub, data.in_folds(icub.trials, 5)),
        "icub, 1 trial": (icub, data.from_one(icub.trials)[::2]),
    }
    contenders = _contenders()
    heading("method", *tasks)
    for name, measure in contenders.items():
        row(name, *(_cell(measure(*task)) for task in tasks.values()))
