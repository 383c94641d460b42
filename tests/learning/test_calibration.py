from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.toy import Points, around, at
from tutee.evaluation.metrics import calibration_error
from tutee.learning.nearest import Nearest
from tutee.learning.rehearsal import folds, panel
from tutee.learning.taught import Features, Taught
from tutee.memory import Entry


def test_a_broad_label_widens_what_counts_as_known(points):
    points.teach("wide", around((0, 0), 30, spread=8))
    assert np.mean([v.label == "wide" for v in points.recognize_many(around((0, 0), 200, spread=8, seed=1))]) > 0.75
    assert points.recognize(at(80, 0)).reason == "strange"


def test_near_copies_do_not_make_everything_strange(points):
    points.teach("a", around((0, 0), 30, spread=1e-4))
    assert points.recognize(at(0.8, 0)).label == "a"


def test_frames_of_one_take_do_not_vouch_for_each_other(points):
    for x in (0, 1):
        points.teach(f"at {x}", around((x, 0), 30), together=True)
    assert points.knowledge.model().calibration.weights == {}


def test_overlapping_labels_get_honest_confidence(points):
    for x in (0, 1):
        points.teach(str(x), around((x, 0), 100, spread=0.7))
    asked = [(str(x), points.recognize(point)) for x in (0, 1) for point in around((x, 0), 300, spread=0.7, seed=1)]
    assert calibration_error([v.best == name for name, v in asked], [v.confidence for _, v in asked]) < 0.1


def test_a_member_that_only_adds_noise_loses_weight(robot):
    class WithNoise(Nearest):
        def fit(self, taught, seed):
            judge, random = super().fit(taught, seed), np.random.default_rng(seed)
            noise = lambda: {"noise": random.normal(0, 6, len(taught.names))}  # noqa: E731
            return lambda queries: [replace(one, members=one.members | noise()) for one in judge(queries)]

    class Noisy(Points):
        methods = {"noisy": lambda: WithNoise(np.asarray, 1.0)}  # noqa: RUF012

    subject = robot.add(Noisy())
    for x in range(4):
        subject.teach(str(x), around((x, 0), 30))
    weights = subject.knowledge.model().calibration.weights
    assert weights["noise"] < 0.5 * weights["nearest"]


ROWS = st.lists(st.tuples(st.sampled_from("abcde"), st.integers(0, 5), st.integers(0, 2**62)), min_size=1, max_size=80)


def taught_from(rows):
    entries = [Entry(0, label, None, 10 * ord(label) + take, digest) for label, take, digest in rows]
    return Taught().plus(entries, [Features({})] * len(rows))


@given(ROWS.filter(lambda rows: len({row[2] for row in rows}) == len(rows)), st.randoms(), st.integers(4, 200))
def test_the_panel_is_bounded_and_ignores_the_order_of_lessons(rows, chance, most):
    chosen = panel(taught_from(rows), most)
    assert 0 < len(chosen) <= most
    assert panel(taught_from(chance.sample(rows, len(rows))), most).entries == chosen.entries


@given(ROWS)
def test_folds_keep_takes_whole_and_every_label_teachable(rows):
    taught = taught_from(rows)
    fold = folds(taught)
    assert all(len(set(fold[taught.takes == take])) == 1 for take in taught.takes)
    assert all(set(taught.labels[fold != held]) == set(taught.labels) for held in set(fold) - {-1})
