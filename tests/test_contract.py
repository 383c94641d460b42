"""Every subject and method keeps the contract."""

from functools import cache

import pytest

from examples.draw_photos import photo
from tests.activities import samples as tabletop
from tests.figures import OUT, UP, lesson
from tests.touch import samples as touch
from tests.toy import Points, around
from tutee import Tutee, View
from tutee.checks import CHECKS, Candidate, check_subject, history_does_not_matter
from tutee.learning.nearest import Nearest
from tutee.robot import SUBJECTS

POINTS = {"a": around((0, 0), 5), "b": around((5, 0), 5), "c": around((0, 5), 5)}


@cache
def examples(subject):
    return {
        "objects": lambda: {
            name: [View(rgb, mask=mask) for rgb, mask in (photo(number, view) for view in range(4))]
            for number, name in enumerate(["cola", "juice", "tea"])
        },
        "poses": lambda: {
            "left up": lesson(4, left=UP),
            "wings": lesson(4, left=OUT, right=OUT),
            "both up": lesson(4, left=UP, right=UP),
        },
        "touch": touch.examples,
        "actions": tabletop.actions,
        "activities": tabletop.activities,
    }[subject]()


def every_method():
    with Tutee() as robot:
        return [(subject, method) for subject in SUBJECTS for method in robot.subject(subject).sense.methods]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(("subject", "method"), every_method())
def test_built_in(subject, method, check):
    check(Candidate(lambda robot: robot.subject(subject), examples(subject), {subject: method}))


def test_a_subject_of_ones_own():
    check_subject(lambda robot: robot.add(Points()), POINTS)


@pytest.mark.parametrize("seed", range(20))
def test_many_histories(seed):
    history_does_not_matter(Candidate(lambda robot: robot.add(Points()), POINTS), seed, steps=40)


def test_the_checks_catch_a_method_that_depends_on_order():
    class FavoursTheFirst(Nearest):
        def fit(self, taught, seed):
            self.reach = 1 + taught.entries[-1].id / 10
            return super().fit(taught, seed)

    class Broken(Points):
        methods = {"broken": lambda: FavoursTheFirst(lambda point: point, 1.0)}  # noqa: RUF012

    with pytest.raises(AssertionError, match="only the contents"):
        check_subject(lambda robot: robot.add(Broken()), POINTS)
