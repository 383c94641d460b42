"""Novelty, asking and triggers, on real skeletons. `people` narrows each to the people who may be tuned on."""

from collections import Counter, deque
from itertools import count, cycle, islice, pairwise

import numpy as np
import psutil

from benchmarks.poses import accuracy, data
from benchmarks.report import heading, milliseconds, row, share, spread
from tutee import Skeleton, Tutee
from tutee.body.joints import INDEX
from tutee.evaluation import Split, by_teachers, trial
from tutee.evaluation.metrics import auroc, macro_f1
from tutee.geometry import unit
from tutee.learning.curiosity import DETECTOR_NAMES
from tutee.learning.lesson import attempt
from tutee.recordings.video import sampled

RATE = 15
HELD, PAUSE = 45, 1.0
"""Frames of each held pose in a stream, and seconds of empty scene after it."""


def unknown_poses(folder, people=None, detectors=DETECTOR_NAMES, draws=10):
    """Five people teach two poses of three. A held pose of someone else scores the median over its frames."""
    heading("detector", "draws", "AUROC, turned", "AUROC, pointing", "F1 of `label is None`", "known rejected")
    for detector in detectors:
        scores, new, rejected = {"TURNED": [], "POINTING": []}, [], []
        for task in scores:
            for seed in range(draws if detector == "calibrated" else 3):
                teach, test = by_teachers(data.among(data.six(folder, people), task), 5, seed)
                for left_out in sorted({sample.label for sample in teach}):
                    poses = Tutee(novelty=detector).poses
                    trial(poses, Split([sample for sample in teach if sample.label != left_out], []))
                    verdicts = poses.recognize_many([data.thinned(sample, 6).given for sample in test])
                    new += (own := [sample.label == left_out for sample in test])
                    rejected += [verdict.label is None for verdict in verdicts]
                    scores[task].append(auroc(own, [verdict.strangeness for verdict in verdicts]))
        new, rejected = np.array(new), np.array(rejected)
        f1 = 2 * (new & rejected).sum() / (new.sum() + rejected.sum())
        row(f"`{detector}`", seed + 1, *map(spread, scores.values()), float(f1), float(rejected[~new].mean()))


def no_gesture(folder):
    samples = accuracy.seen(folder)
    heading("photos of each gesture, from the other room", "known named", "`no_class` rejected")
    for photos in (1, 5, 15):
        outcomes = [trial(Tutee().poses, accuracy.rooms(samples, photos, 2 * seed)) for seed in range(10)]
        row(photos, spread(o.named(known=True) for o in outcomes), spread(1 - o.named(known=False) for o in outcomes))


class Player:
    """Shows held poses to a subject, one after another."""

    def __init__(self, subject):
        self.subject, self.time = subject, 0.0

    def hold(self, skeletons):
        """Yields each question."""
        for skeleton in [*skeletons[:HELD], *[Skeleton(np.zeros((15, 3)))] * round(PAUSE * RATE)]:
            self.time += 1 / RATE
            if question := self.subject.observe(skeleton, self.time).question:
                yield question


def _frames(sample):
    return [skeleton for _, skeleton in sample.given.frames]


def _ask(samples, seed, streamed, most, **settings):
    random = np.random.default_rng(seed)
    first, *others = random.permutation(sorted({sample.teacher for sample in samples}))
    poses, asked = Tutee(seed=seed, **settings).poses, 0
    trial(poses, Split([sample for sample in samples if sample.teacher == first], []))
    stream, player = [sample for sample in samples if sample.teacher in others[:streamed]], Player(poses)
    for sample in (stream[i] for i in random.permutation(len(stream))):
        for question in player.hold(_frames(sample)):
            if asked < most:
                poses.answer(question, sample.label)
                asked += 1
    test = data.frames([data.thinned(sample, 3) for sample in samples if sample.teacher in others[streamed:]])
    verdicts = poses.recognize_many([sample.given for sample in test])
    return macro_f1([sample.label for sample in test], [verdict.best for verdict in verdicts]), asked


def asking(folder, people=None, streamed=16, draws=20):
    """One person teaches six poses, 16 others hold them in random order, and the other 7 are the test."""
    heading("strategy", "questions", "macro-F1", "of the way from never to always")
    samples, results = data.six(folder, people), {}
    for name, most, settings in (
        ("never", 0, {"asking": "never"}),
        ("always", 96, {"asking": "always", "budget": None}),
        ("margin (default)", 12, {}),
        ("entropy", 12, {"asking": "entropy"}),
        ("divergence", 12, {"asking": "divergence"}),
        ("published", 12, {"asking": "published", "budget": None}),
        ("random", 12, {"asking": "random", "budget": None}),
        ("random", 24, {"asking": "random", "budget": None}),
    ):
        scores, counts = zip(*(_ask(samples, seed, streamed, most, **settings) for seed in range(draws)), strict=True)
        results[name] = np.mean(scores)
        way = (results[name] - results["never"]) / (results.get("always", 1) - results["never"])
        row(name, f"{np.mean(counts):.1f}", spread(scores), f"{way:.0%}")


def _oddity(skeleton, random):
    """Simulated: a real frame with each arm bone thrown in a random direction."""
    joints = skeleton.joints.copy()
    for side in ("left", "right"):
        for start, end in (("shoulder", "elbow"), ("elbow", "hand")):
            joints[INDEX[f"{side}_{end}"]] = joints[INDEX[f"{side}_{start}"]] + 0.28 * unit(random.normal(size=3))
    return [Skeleton.of(joints + random.normal(0, 0.005, joints.shape)) for _ in range(HELD)]


def recurring(folder, people=None, draws=20):
    """Five people teach the turned poses. Others hold 9 known ones, 6 oddities, and 5 each of two new poses."""
    new, tally = ("STAND_POINTING_LEFT", "STAND_POINTING_RIGHT"), Counter()
    for seed in range(draws):
        random, poses = np.random.default_rng(seed), Tutee().poses
        teach, others = by_teachers(data.six(folder, people), 5, seed)
        trial(poses, Split(data.among(teach, "TURNED"), []))
        known, player = data.among(others, "TURNED"), Player(poses)
        stream = [("known", _frames(known[i])) for i in random.permutation(len(known))[:9]]
        stream += [("oddity", _oddity(_frames(data.among(known, "FORWARD")[0])[0], random)) for _ in range(6)]
        for name in new:
            own = data.among(others, name)
            stream += [(name, _frames(own[i])) for i in random.permutation(len(own))[:5]]
        sightings, first = Counter(), {}
        for name, frames in (stream[i] for i in random.permutation(len(stream))):
            sightings[name] += 1
            for question in (one for one in player.hold(frames) if one.kind == "what"):
                tally[name if name not in new else "again" if name in first else "first"] += 1
                first.setdefault(name, sightings[name])
                poses.answer(question, name if name in new else None)
        tally["by third"] += sum(first.get(name, 9) <= 3 for name in new)
    heading(f"{draws} streams", "share")
    row("new poses asked about by the third sighting", share(tally["by third"], 2 * draws))
    row("new poses asked about at all", share(tally["first"], 2 * draws))
    row("second questions about a new pose", share(tally["again"], 2 * draws))
    row("oddities asked about", share(tally["oddity"], 6 * draws))
    row("known poses asked about as new", share(tally["known"], 9 * draws))


def _kinect(folder):
    """Each UTKinect sequence as skeletons, at 15 frames a second."""
    found = np.load(folder / "poses/kinect_skeletons/utkinect.npz")
    for number, action in enumerate(found["action"]):
        yield action, [Skeleton(points, "kinect20") for points in found["xyz"][found["seq"] == number]]


def _began(stream, frames):
    return [
        event for moment, frame in frames for event in stream.observe(frame, moment).events if event.kind == "began"
    ]


def triggers(folder):
    """The three pointing poses are taught; then people do other things, in which any `began` is false."""
    poses, pointing = Tutee(asking="never").poses, data.among(data.takes(folder), "POINTING")
    teach, test = by_teachers(pointing, 5, 0)
    trial(poses, Split(teach, []))
    heading("recording", "minutes", "false triggers a minute", "without a stream: changes to a name a minute")
    videos = folder / "poses/people_videos"
    for name, recordings in (
        ("UTKinect actions", ([(i / RATE, s) for i, s in enumerate(own)] for _, own in _kinect(folder))),
        ("signing", (_tracked(poses, path) for path in sorted(videos.glob("*/*.mkv")))),
        ("people entering", (_tracked(poses, path) for path in videos.glob("*.mp4"))),
    ):
        minutes = events = changes = 0
        for frames in recordings:
            labels = [None, *(verdict.label for verdict in poses.recognize_many([frame for _, frame in frames]))]
            changes += sum(now not in (None, before) for before, now in pairwise(labels))
            events, minutes = events + len(_began(poses.stream(), frames)), minutes + frames[-1][0] / 60
        row(name, f"{minutes:.1f}", f"{events / minutes:.1f} ({events})", f"{changes / minutes:.1f}")

    delays, once = [], 0
    for sample in test:
        held = _frames(sample)[:HELD]
        rest = _frames(
            next(s for s in data.among(data.takes(folder), "TURNED_FORWARD") if s.teacher == sample.teacher)
        )[0]
        way = [Skeleton.of(rest.joints + (held[0].joints - rest.joints) * i / 10) for i in range(10)]
        began = _began(poses.stream(), [((i - 10) / RATE, frame) for i, frame in enumerate(way + held)])
        once += [event.label for event in began] == [sample.label]
        delays += [event.time for event in began if event.label == sample.label][:1]
    heading("real held poses after a simulated 0.7 s move", "began once, rightly", "median delay", "90% within")
    row(len(test), share(once, len(test)), f"{np.median(delays):.2f} s", f"{np.quantile(delays, 0.9):.2f} s")


def _tracked(poses, path):
    read, frames = poses.sense.follow(), []
    for moment, frame in sampled(path, RATE, 10**6):
        seen = attempt(read, frame)
        frames.append((moment, Skeleton.of(seen.joints) if isinstance(seen, Skeleton) else Skeleton(np.zeros((15, 3)))))
    return frames


def cost(folder):
    """`observe` beside `recognize`, and its memory over a million frames with nobody answering."""
    poses, (teach, test) = Tutee().poses, by_teachers(data.takes(folder), 5, 0)
    trial(poses, Split(data.among(teach, "TURNED", "LEFT"), []))
    frames, clock, process = [s.given for s in data.frames(test)], count(), psutil.Process()

    def observe(frame):
        poses.observe(frame, next(clock) / RATE)

    def mean(work, start):
        return milliseconds(lambda _: deque(map(work, frames[start : start + 500]), 0), [0]) / 500

    ours, plain = np.mean([(mean(observe, i), mean(poses.recognize, i)) for i in range(0, 10_000, 500)], axis=0)
    heading("a skeleton", "`recognize`", "`observe`", "ratio")
    row("mean", f"{plain:.3f} ms", f"{ours:.3f} ms", f"{ours / plain:.2f}")
    heading("frames observed", "RAM")
    for done, frame in enumerate(islice(cycle(frames), 1_000_000), 1):
        observe(frame)
        if done in (100_000, 500_000, 1_000_000):
            row(done, f"{process.memory_info().rss / 2**20:.1f} MB")
