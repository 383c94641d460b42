"""What people recorded at their own webcams, played through streams at default settings."""

import warnings

import numpy as np

from benchmarks.objects import baselines, data
from benchmarks.report import heading, row, share
from tutee import Tutee
from tutee.errors import SkippedWarning
from tutee.learning.lesson import Lesson
from tutee.learning.parallel import mapped

THINGS = ("homemade", "fruit", "desk", "five", "core50")
SIGNS = ("calls", "thumbs", "rps", "janken")

warnings.simplefilter("ignore", SkippedWarning)


def answers(objects, pictures):
    """For each picture, the verdict of a fresh stream that has seen it four times, 0.2 s apart."""

    def answer(picture):
        stream = objects.stream()
        return [stream.observe(picture, 0.2 * frame) for frame in range(4)][-1]

    return list(mapped(answer, pictures))


def taught(split):
    robot = Tutee()
    robot.objects.teach_many([Lesson(label, teach) for label, (teach, _) in split.items()])
    return robot


def measure(split, idle):
    """Counts of: questions, right names, right best guesses, the head's right names, untaught unnamed, idle named."""
    truth = np.array([label for label, (_, ask) in split.items() for _ in ask])
    asked, head = [picture for _, ask in split.values() for picture in ask], baselines.SoftmaxHead()
    with taught(split) as robot:
        verdicts, idling = answers(robot.objects, asked), answers(robot.objects, idle)
    unnamed = 0
    for label, (teach, ask) in split.items():
        head.teach(label, teach)
        with taught({other: pictures for other, pictures in split.items() if other != label}) as robot:
            unnamed += sum(verdict.label is None for verdict in answers(robot.objects, ask))
    guesses = [v.label for v in verdicts], [v.best for v in verdicts], [v.best for v in head.recognize_many(asked)]
    return len(asked), *((truth == guess).sum() for guess in guesses), unnamed, sum(bool(v.label) for v in idling)


def report(title, splits, idle):
    heading(title, "named rightly", "`best` right", "softmax head", "untaught, no name", "idle, named")
    shares = []
    for name, split in splits.items():
        total, *counts, named = measure(split, idle)
        shares.append(np.divide(counts, total))
        row(f"`{name}`", *(share(count, total) for count in counts), share(named, len(idle)))
    row("mean", *np.mean(shares, axis=0).tolist(), "")


def idle_pictures(folder):
    classes = data.webcam(folder, "things/homemade") | data.webcam(folder, "signs/calls")
    return [picture for label in data.IDLE for _, picture in data.evenly(classes[label], 15)]


def things(folder):
    report("set", {name: data.webcam_split(folder, name) for name in THINGS}, idle_pictures(folder))


def people(folder):
    """Nobody holds anything. Each picture meets a fresh stream, and each video is played through one."""
    recordings = {
        name: [[picture] for shots in data.webcam(folder, f"signs/{name}").values() for _, picture in shots]
        for name in SIGNS
    }
    videos = folder / "poses/people_videos"
    recordings["asl_gestures"] = sorted((videos / "asl_gestures").iterdir())
    recordings["one-by-one"] = list(videos.glob("*.mp4"))
    heading("frames with nothing held", "taken for an object", "named")
    with taught(data.webcam_split(folder, "homemade") | data.webcam_split(folder, "core50")) as robot:

        def play(recording):
            stream, frames = (
                robot.objects.stream(),
                recording if isinstance(recording, list) else data.frames(recording),
            )
            verdicts = (stream.observe(frame, number / 15) for number, frame in enumerate(frames))
            return [(verdict.reason != "nothing-seen", bool(verdict.label)) for verdict in verdicts]

        outcomes = {name: np.vstack(list(mapped(play, group))) for name, group in recordings.items()}
    for name, frames in (outcomes | {"all": np.vstack(list(outcomes.values()))}).items():
        row(f"`{name}`", *(share(count, len(frames)) for count in frames.sum(axis=0)))
