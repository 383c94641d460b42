"""Activities and elementary actions from real tracks, leaving one person out."""

from collections import defaultdict

import numpy as np

from benchmarks.activities import data as sets
from benchmarks.report import heading, row, share
from tutee import Demonstration, Tutee
from tutee.learning.lesson import Lesson

UNTOUCHED = "Subject5"
"""The person of `cad120` whose videos played no part in the design."""
CHANGES = {
    "as recorded": lambda rows: rows,
    "mirrored": lambda rows: rows.assign(x=640 - rows.x),
    "rescaled by 0.4": lambda rows: rows.assign(**{axis: 0.4 * rows[axis] for axis in "xywh"}),
    "twice as fast": lambda rows: rows.assign(time=rows.time / 2),
    "half as fast": lambda rows: rows.assign(time=rows.time * 2),
    "10% of rows dropped": lambda rows: rows.sample(frac=0.9, random_state=0),
    "10% of frames dropped": lambda rows: rows[
        rows.time.isin(rows.time.drop_duplicates().sample(frac=0.9, random_state=0))
    ],
}


def teach_actions(robot, recordings):
    """Each is a demonstration and its labelled spans."""
    clips = defaultdict(list)
    for shown, spans in recordings:
        for start, end, action in spans:
            if start <= min(end, shown.end):  # One span of `optitrack_cooking` ends before it starts.
                clips[action].append(shown.clip(start, end))
    robot.actions.teach_many([Lesson(action, own) for action, own in clips.items()])


def frames_right(steps, spans, rate):
    """For each labelled frame, whether the latest step that covers it has its action."""
    right = []
    for start, end, action in spans:
        for time in np.arange(round(start * rate), round(end * rate)) / rate:
            covering = [step.action for step in steps if step.start <= time <= step.end]
            right.append(covering[-1:] == [action])
    return right


def cad120(data, people=None, changes=CHANGES, methods=("default", "hmm")):
    videos = [video for video in sets.cad120(data).values() if people is None or video.person in people]
    shown, results = [sets.shown(video) for video in videos], defaultdict(lambda: defaultdict(list))
    for person in sorted({video.person for video in videos}):
        teaching = [(one, video) for one, video in zip(shown, videos, strict=True) if video.person != person]
        testing = [video for video in videos if video.person == person]
        for method in methods:
            with Tutee(methods={} if method == "default" else {"actions": method, "activities": method}) as robot:
                robot.activities.teach_many([Lesson(video.activity, [one], video.person) for one, video in teaching])
                for taught in ("built-in", "taught"):
                    if taught == "taught":
                        teach_actions(robot, [(one, video.actions) for one, video in teaching])
                    for change in changes if (method, taught) == ("default", "taught") else ["as recorded"]:
                        for video in testing:
                            verdict = robot.activities.recognize(
                                Demonstration.from_tracks(CHANGES[change](video.tracks))
                            )
                            results[f"activity, {taught} actions, {change}", method][person] += [
                                verdict.best == video.activity
                            ]
                            if change == "as recorded" and method == "default":
                                results[f"activity named and right, {taught} actions", method][person] += [
                                    verdict.label == video.activity
                                ]
                for video in testing:
                    one = sets.shown(video)
                    results["action per frame", method][person] += frames_right(
                        robot.actions.segment(one), video.actions, sets.RATE
                    )
                    clips = [(one.clip(start, end), action) for start, end, action in video.actions if start <= one.end]
                    results["action of a clip", method][person] += [
                        robot.actions.recognize(clip).best == action for clip, action in clips
                    ]
    heading("measure", "method", "all people", UNTOUCHED)
    for (measure, method), own in sorted(results.items(), key=lambda item: item[0][1]):
        every = [right for rights in own.values() for right in rights]
        row(measure, method, share(sum(every), len(every)), share(sum(own[UNTOUCHED]), len(own[UNTOUCHED])))


def optitrack(data):
    """3D tracks without sizes, which played no part in the design: each hand's actions, taught by the other person."""
    tracks, spans = (sets.table(data, f"optitrack_cooking/{name}") for name in ("tracks.csv.gz", "segments.csv"))
    takes = {
        take: Demonstration.from_tracks(rows.assign(time=rows.frame / sets.RATE).drop(columns="frame"))
        for take, rows in tracks.groupby(["person", "take"])
    }
    heading("hand", "method", "action per frame")
    for hand, own in spans.groupby("hand"):
        labelled = {
            take: [(one.start / sets.RATE, one.end / sets.RATE, one.action) for one in rows.itertuples()]
            for take, rows in own.groupby(["person", "take"])
        }
        for method in ("boundaries", "hmm"):
            right = []
            for person in {person for person, _ in takes}:
                with Tutee(methods={"actions": method}) as robot:
                    teach_actions(robot, [(takes[take], labelled[take]) for take in takes if take[0] != person])
                    for take in (take for take in takes if take[0] == person):
                        right += frames_right(robot.actions.segment(takes[take]), labelled[take], sets.RATE)
            row(hand, method, share(sum(right), len(right)))
