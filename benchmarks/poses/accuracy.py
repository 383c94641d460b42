"""Poses from skeletons and from pixels, and what answers about limbs are worth."""

from functools import partial

import numpy as np

from benchmarks.poses import data
from benchmarks.report import heading, row, spread
from tutee import Tutee, TuteeError
from tutee.evaluation import Sample, Split, by_teachers, draw_takes, trial

TEACHERS = (1, 3, 12)
DRAWS = 20


def _split(samples, count, seed):
    teach, test = by_teachers(samples, count, seed)
    return Split(teach, data.frames(test))


def _f1(method, samples, count, draws, answers=()):
    scores = []
    for seed in range(draws):
        with Tutee(methods={"poses": method}, seed=seed) as robot:
            if answers:
                robot.poses.tell_limbs(answers)
            scores.append(trial(robot.poses, _split(samples, count, seed)).macro_f1)
    return scores


def skeletons(folder):
    everyone = data.takes(folder)
    unseen = [sample for sample in everyone if sample.teacher not in data.TUNED_ON]
    heading("poses", "method", "people", "draws", *(f"macro-F1 from {count}" for count in TEACHERS))
    for task, words in data.TASKS.items():
        for method, people, draws in (
            ("directions", everyone, DRAWS),
            ("directions", unseen, 8),
            ("random-forest", everyone, 3),
        ):
            samples = data.among(people, *words)
            who = "all 24" if people is everyone else "the 16 not tuned on"
            row(task, f"`{method}`", who, draws, *(spread(_f1(method, samples, count, draws)) for count in TEACHERS))


def published(folder):
    heading("all nine poses, 3 draws", *(f"macro-F1 from {count}" for count in TEACHERS))
    for method in ("decision-tree", "svm"):
        row(f"`{method}`", *(spread(_f1(method, data.takes(folder), count, 3)) for count in TEACHERS))


ANSWERS = {
    "turned": {"right": ["torso", "shoulders"], "wrong": ["hands", "feet"]},
    "pointing": {"right": ["arms"], "wrong": ["head", "legs"]},
    "looking": {"right": ["torso", "shoulders"], "wrong": ["hands", "feet"], "what people say": ["head", "neck"]},
}


def limbs(folder):
    """Simulated answers. The figure is the mean over 1, 2 and 3 teachers, on every fifth frame."""
    methods = {
        "directions": "directions",
        "random-forest+filter": "random-forest",
        "random-forest+extended-filter": "random-forest",
    }
    heading("poses", "answer", *(f"`{method}`" for method in methods))
    for task, answers in ANSWERS.items():
        samples = [data.thinned(sample, 5) for sample in data.among(data.takes(folder), *data.TASKS[task])]

        def score(method, limbs=(), samples=samples):
            return float(
                np.mean([_f1(method, samples, k, 12 if method == "directions" else 3, limbs) for k in (1, 2, 3)])
            )

        silent = {method: score(method) for method in set(methods.values())}
        row(task, "not asked", *(silent[plain] for plain in methods.values()))
        for kind, named in answers.items():
            row(
                task,
                f"{kind}: {', '.join(named)}",
                *(f"{score(m, named) - silent[plain]:+.3f}" for m, plain in methods.items()),
            )


def seen(folder):
    """Each photo through the tracker once. One with nobody found stays a photo, and is answered wrongly."""
    read = Tutee().poses.sense.read

    def skeleton(photo):
        try:
            return read(photo)
        except TuteeError:
            return photo

    return [Sample(sample.label, skeleton(sample.given), sample.teacher) for sample in data.gestures(folder)]


def rooms(samples, count, seed):
    """Even seeds teach in one room and odd ones in the other."""
    room = sorted({sample.teacher for sample in samples})[seed % 2]
    here = [s for s in samples if s.teacher == room and s.label != "no_class" and not isinstance(s.given, np.ndarray)]
    return Split(draw_takes(here, count, seed).teach, [sample for sample in samples if sample.teacher != room])


def pixels(folder):
    samples = seen(folder)
    print(
        f"\nnobody found in {sum(isinstance(sample.given, np.ndarray) for sample in samples)} of {len(samples)} photos"
    )
    heading("taught in one room, tested in the other", "draws", "top-1 from 1 photo", "from 5")
    for method, draws in (("directions", DRAWS), ("random-forest", 6)):
        fresh, split = partial(Tutee, methods={"poses": method}), partial(rooms, samples)
        row(
            f"`{method}`",
            draws,
            *(spread(trial(fresh().poses, split(n, seed)).accuracy for seed in range(draws)) for n in (1, 5)),
        )
