"""How many behaviours it takes to be sure."""

from collections import Counter
from statistics import fmean

import numpy as np

from benchmarks.report import heading, row, share
from benchmarks.touch import data
from tutee.touch.choosing import SURE, settled


def compare(trials):
    """`trials` are a taught `Touch`, the true name and a whole exploration."""
    random, outcomes, first = np.random.default_rng(0), {}, Counter()
    for touch, name, whole in trials:
        chosen = touch.explore(whole.only)
        first[chosen.behaviours[0]] += 1
        order = random.permutation(list(whole.signals)).tolist()
        for count in range(1, len(order) + 1):
            if settled(verdict := touch.recognize(whole.only(*order[:count])), count, SURE):
                break
        ways = {
            "all behaviours": (touch.recognize(whole), len(order)),
            "**chosen by expected information**": (chosen.verdict, len(chosen.behaviours)),
            "in random order, until sure": (verdict, count),
        }
        for way, (verdict, count) in ways.items():
            outcomes.setdefault(way, []).append((verdict.best == name, count))
    heading("", "top-1", "behaviours")
    for way, own in outcomes.items():
        right, counts = zip(*own, strict=True)
        row(way, share(sum(right), len(right)), f"{fmean(counts):.2f}")
    print("\nTried first:", ", ".join(f"{behaviour} {count}" for behaviour, count in first.most_common()))


def _trials(recorded):
    for teach, test in data.leave_one_out(recorded.trials):
        with data.taught(recorded, teach) as robot:
            for name, whole in zip(recorded.truth(test), recorded.explorations(test), strict=True):
                yield robot.touch, name, whole


def run(folder):
    compare(_trials(data.cy101(folder)))
