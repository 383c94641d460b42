"""Knowing when it has seen enough, and blaming wrongly named takes."""

from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.objects import data as objects
from benchmarks.objects.baselines import remembered
from benchmarks.poses import data as poses
from benchmarks.report import heading, row, spread
from tutee import Tutee
from tutee.evaluation import Split, by_teachers, draw_takes, trial
from tutee.evaluation.splits import grouped
from tutee.objects.committee import Committee
from tutee.objects.subject import Sight

_FEATURES = {}


class _Remembering(Committee):
    def describe(self, example):
        key = hash(example.rgb.tobytes())
        return _FEATURES.get(key) or _FEATURES.setdefault(key, super().describe(example))


class _RememberingSight(Sight):
    """Objects as they are, but each photo's features are computed once."""

    name, methods = "remembered", {"committee": _Remembering}
    read = staticmethod(remembered(Sight().read))


def _objects():
    return Tutee().add(_RememberingSight())


def _poses():
    return Tutee().poses


def _grocery(folder, count, seed, test):
    return Split(draw_takes(objects.grocery(folder, "train"), count, seed).teach, objects.grocery(folder, test))


def _people(samples, count, seed):
    teach, test = by_teachers(samples, count, seed)
    order = np.random.default_rng(seed).permutation(len(teach))
    return Split([teach[i] for i in order], poses.frames([poses.thinned(sample, 5) for sample in test]))


def _one_frame_each(split):
    return Split([replace(s, given=s.given.frames[len(s.given.frames) // 2][1]) for s in split.teach], split.test)


def _by_itself(fresh, split):
    subject, shown = fresh(), 0
    for label, samples in grouped(split.teach, lambda sample: sample.label).items():
        with subject.lesson(label) as lesson:
            for sample in samples:
                shown += 1
                if lesson.show(sample.given).enough:
                    break
    labels = subject.labels()
    return _accuracy(subject, split.test), sum(labels.values()) / len(labels), shown / len(labels)


def _accuracy(subject, test):
    verdicts = subject.recognize_many([sample.given for sample in test])
    return float(np.mean([verdict.best == sample.label for verdict, sample in zip(verdicts, test, strict=True)]))


def _first(split, count):
    return Split([s for own in grouped(split.teach, lambda s: s.label).values() for s in own[:count]], split.test)


def enough(folder, test="test", people=None, teachers=14):
    """Examples are offered in random order: photos, and one frame from each of `teachers` people."""
    heading("set", "draws", "top-1", "kept a label", "shown a label", "smallest fixed count that is as accurate")
    for name, fresh, splits in (
        ("`grocery`", _objects, [_grocery(folder, 19, seed, test) for seed in range(3)]),
        (
            "`poses2012`",
            _poses,
            [_one_frame_each(_people(poses.six(folder, people), teachers, seed)) for seed in range(20)],
        ),
    ):
        accuracy, kept, shown = np.mean([_by_itself(fresh, split) for split in splits], axis=0)
        most = len(splits[0].teach) // len({sample.label for sample in splits[0].teach})
        fixed = (
            n
            for n in range(max(int(kept) - 1, 1), most + 1)
            if np.mean([trial(fresh(), _first(s, n)).accuracy for s in splits]) >= accuracy
        )
        row(name, len(splits), float(accuracy), f"{kept:.1f}", f"{shown:.1f}", next(fixed, f"over {most}"))


def _misnamed(samples, seed):
    random, names = np.random.default_rng(seed), sorted({sample.label for sample in samples})
    wrong = set(random.permutation(len(samples))[: round(0.2 * len(samples))])
    others = lambda sample: str(random.choice([name for name in names if name != sample.label]))  # noqa: E731
    return [replace(sample, label=others(sample)) if i in wrong else sample for i, sample in enumerate(samples)]


def _without_and_with_blame(fresh, teach, test):
    subject = fresh()
    trial(subject, Split(teach, []))
    trusting = subject.knowledge.fitter.fit(subject.knowledge.taught(), discount=False)
    verdicts = replace(subject.recognizer(), model=trusting).each([sample.given for sample in test])
    return np.mean([v.best == sample.label for v, sample in zip(verdicts, test, strict=True)]), _accuracy(subject, test)


def blame(folder):
    heading("set", "draws", "clean, no blame", "clean", "20% misnamed, no blame", "20% misnamed", "won back")
    for name, fresh, split, draws in (
        ("`grocery`, 10 photos", _objects, partial(_grocery, folder, 10, test="test"), 3),
        ("`poses2012`, 10 teachers", _poses, partial(_people, poses.six(folder, None), 10), 10),
    ):
        results = []
        for seed in range(draws):
            teach, test = split(seed)
            results.append(
                [x for own in (teach, _misnamed(teach, seed)) for x in _without_and_with_blame(fresh, own, test)]
            )
        clean, _, lost, found = np.mean(results, axis=0)
        row(name, draws, *map(spread, zip(*results, strict=True)), f"{(found - lost) / (clean - lost):.0%}")
