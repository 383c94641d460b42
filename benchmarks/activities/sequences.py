"""Activities from the steps of real breakfasts."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.activities import data as sets
from benchmarks.report import heading, row, share, spread
from tutee import Demonstration, Tutee
from tutee.learning.lesson import Lesson
from tutee.learning.taught import Features

SEEDS, DRAWS, NOISE = 5, 40, 0.3


def verbs(performances):
    return [one._replace(steps=[step.split("_")[0] for step in one.steps]) for one in performances]


def corrupted(performances, seed):
    draw, known = np.random.default_rng(seed), sorted({step for one in performances for step in one.steps})
    return [
        one._replace(steps=[known[draw.integers(len(known))] if draw.random() < NOISE else step for step in one.steps])
        for one in performances
    ]


def tuning_people(performances):
    return set(sorted({one.person for one in performances})[::2])


def taught(teaching, method="steps"):
    robot = Tutee(methods={"activities": method})
    robot.activities.teach_many(
        [Lesson(one.activity, [Demonstration.from_actions(one.steps)], one.person) for one in teaching]
    )
    return robot


def answers(method):
    def answer(teaching, testing):
        with taught(teaching, method) as robot:
            return [
                v.best
                for v in robot.activities.recognize_many([Demonstration.from_actions(one.steps) for one in testing])
            ]

    return answer


def nearest(distance):
    """The nearest examples vote."""

    def answer(teaching, testing):
        for one in testing:
            distances = np.array([distance(one.steps, other.steps) for other in teaching])
            votes = Counter(teaching[i].activity for i in np.flatnonzero(distances <= distances.min() + 1e-9))
            yield votes.most_common(1)[0][0]

    return answer


@cache
def _bag(steps):
    counts = Counter(steps)
    return {step: count / np.linalg.norm([*counts.values()]) for step, count in counts.items()}


def bag_distance(first, second):
    a, b = _bag(tuple(first)), _bag(tuple(second))
    return -sum(a[step] * b[step] for step in a.keys() & b.keys())


METHODS = {
    "tutee": answers("steps"),
    "hmm (best sequence match)": answers("hmm"),
    "nearest by edit distance": nearest(Levenshtein.normalized_distance),
    "nearest bag of actions": nearest(bag_distance),
}


def by_person(performances):
    for person in sorted({one.person for one in performances}):
        yield (
            [one for one in performances if one.person != person],
            [one for one in performances if one.person == person],
        )


def one_each(performances, seed, draws):
    """One demonstration of each activity, from anyone; tested on the other people."""
    draw, groups = np.random.default_rng(seed), defaultdict(list)
    for one in performances:
        groups[one.activity].append(one)
    for _ in range(draws):
        teaching = [own[draw.integers(len(own))] for own in groups.values()]
        yield teaching, [one for one in performances if one.person not in {other.person for other in teaching}]


def breakfast(data, only_tuning=False, methods=METHODS, steps=("verbs only", "30% replaced")):
    every = sets.breakfast(data)
    tuning = tuning_people(every)
    every = [one for one in every if one.person in tuning or not only_tuning]
    versions = {"verbs only": [verbs(every)], "30% replaced": [corrupted(every, seed) for seed in range(SEEDS)]}
    heading("steps", "method", "leave one person out", "on people not tuned on", "one demonstration", "on those people")
    for name, own in ((name, versions[name]) for name in steps):
        protocols = (
            [list(by_person(version)) for version in own],
            [[split] for seed, version in enumerate(own) for split in one_each(version, seed, DRAWS // len(own))],
        )
        for method in methods:
            cells = []
            for runs in protocols:
                right = [
                    [
                        (answer == one.activity, one.person in tuning)
                        for a, b in run
                        for answer, one in zip(METHODS[method](a, b), b, strict=True)
                    ]
                    for run in runs
                ]
                cells += [spread(np.mean([ok for ok, _ in run]) for run in right)]
                cells += [spread(np.mean([ok for ok, tuned in run if only_tuning or not tuned]) for run in right)]
            row(name, method, *cells)
    if not only_tuning:
        ceiling(data)


def ceiling(data):
    """How much of the loss is the noise in the test alone: taught with true steps, tested on replaced ones."""
    every, cells = sets.breakfast(data), []
    versions = [dict(zip(map(id, every), corrupted(every, seed), strict=True)) for seed in range(SEEDS)]
    for splits in (by_person(every), one_each(every, 0, DRAWS // SEEDS)):
        right = []
        for teaching, testing in splits:
            noisy = [version[id(one)] for version in versions for one in testing]
            right += [a == one.activity for a, one in zip(METHODS["tutee"](teaching, noisy), noisy, strict=True)]
        cells += [float(np.mean(right)), ""]
    row("replaced in the test only", "tutee", *cells)


def teachers(data):
    """The published views, on real breakfasts. The first table takes each person who was not tuned on in turn."""
    every = sets.breakfast(data)
    people = sorted({one.person for one in every})
    heading("steps", "method", "a teacher's knowledge on the others", "pooled knowledge on a new person")
    for name, version in (("full names", every), ("verbs only", verbs(every))):
        for method in ("steps", "hmm"):
            alone, pooled = [], []
            for others, own in list(by_person(version))[1::2]:
                known = [one for one in others[::3] if one.activity in {mine.activity for mine in own}]
                alone += [a == one.activity for a, one in zip(answers(method)(own, known), known, strict=True)]
                pooled += [a == one.activity for a, one in zip(answers(method)(others, own), own, strict=True)]
            row(name, method, share(sum(alone), len(alone)), share(sum(pooled), len(pooled)))

    counts, curves, found = (1, 2, 4, 8, 16, 32), defaultdict(lambda: defaultdict(list)), Counter()
    activities = sorted({one.activity for one in every})
    for seed in range(SEEDS):
        draw = np.random.default_rng(seed)
        order = draw.permutation(people).tolist()
        testing = [one for one in every if one.person in order[counts[-1] :]]
        queries = [Demonstration.from_actions(one.steps) for one in testing]
        wrong = [
            one._replace(activity=str(draw.choice([a for a in activities if a != one.activity])))
            if draw.random() < 0.2
            else one
            for one in every
        ]
        for count in counts:
            for method in ("steps", "hmm"):
                for names, version in (("right", every), ("20% wrong", wrong)):
                    rows = [i for i, one in enumerate(version) if one.person in order[:count]]
                    with taught([version[i] for i in rows], method) as robot:
                        knowledge = robot.activities.knowledge
                        features = [knowledge.method.describe(query) for query in queries]
                        for blame in (True, False):
                            model = knowledge.fitter.fit(knowledge.taught(), discount=blame)
                            said = [verdict.best for verdict in model.verdicts(list(map(Features, features)))]
                            curves[method, names, blame][count] += [
                                np.mean([a == b.activity for a, b in zip(said, testing, strict=True)])
                            ]
                        if (method, names, count) == ("steps", "20% wrong", counts[-1]):
                            bad = {id for id, i in enumerate(rows, 1) if wrong[i] != every[i]}
                            suspects = {id for one in robot.activities.suspects() for id in one.ids}
                            found.update(bad=len(bad), listed=len(suspects), both=len(bad & suspects))
    heading("method", "names", "blame", *(f"{count} teachers" for count in counts))
    for (method, names, blame), curve in curves.items():
        row(method, names, "on" if blame else "off", *(spread(curve[count]) for count in counts))
    print(f"\nOf the wrongly named, listed: {share(found['both'], found['bad'])};", end=" ")
    print(f"of the listed, wrongly named: {share(found['both'], found['listed'])}.")
