"""Speed in memories of 100 and 1,000 objects: the 31 real products, and drawn packages for the rest."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.objects import baselines, data
from benchmarks.objects.webcam import taught
from benchmarks.report import heading, milliseconds, row
from examples.draw_photos import photo
from tutee import Tutee, View
from tutee.evaluation import Split, draw_takes, trial
from tutee.learning.lesson import Lesson

VIEWS = 10
PEAK = """
import sys, numpy, psutil, tutee
robot = tutee.Tutee(sys.argv[1])
robot.objects.recognize(sys.argv[2]); robot.objects.teach("one more", sys.argv[2]); robot.objects.recognize(sys.argv[2])
robot.undo(); robot.objects.recognize(sys.argv[2])
print(psutil.Process().memory_info().rss >> 20)
"""


def transformers_model():
    import torch
    import transformers

    model = transformers.AutoModel.from_pretrained("facebook/dinov2-small").eval()

    def embed(frame):
        pixels = torch.from_numpy(cv2.resize(frame, (224, 224))).permute(2, 0, 1)[None] / 255
        with torch.inference_mode():
            return model(pixels).pooler_output

    return embed


def _command(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def _tutee(words):
    return _command("-m", "tutee", *words)


def _measure(robot, frames, views, spare, reference, scratch):
    objects, count = robot.objects, len(robot.objects.labels())
    for work in (objects.recognize, reference):
        work(frames[0])
    # In turns, so that a slow spell of the machine hits both.
    rounds = [[milliseconds(work, frames[i::5]) for work in (objects.recognize, reference)] for i in range(5)]
    ours, theirs = np.median(rounds, axis=0)

    def teach_and_ask(sample):
        objects.teach(sample.label, sample.given)
        objects.recognize(frames[0])

    lesson = milliseconds(teach_and_ask, spare)
    for _ in spare:
        robot.undo()
    known = objects.knowledge.taught()
    refit = milliseconds(lambda _: baselines.fit_head(known.column("meaning"), known.labels), [0])
    Image.fromarray(frames[0]).save(picture := scratch / "frame.jpg")
    memory = ("--memory", robot.memory.path)
    return {
        "`recognize`, 640 x 480 RGB": f"{ours:.1f} ms",
        "DINOv2-small through transformers, 224 px": f"{theirs:.1f} ms ({theirs / ours:.1f} x)",
        "`recognize`, 640 x 480 RGB-D": f"{milliseconds(objects.recognize, views):.1f} ms",
        "one more `teach` and the next answer": f"{lesson:.1f} ms ({lesson / ours:.1f} x `recognize`)",
        "refitting a softmax head": f"{refit:.0f} ms",
        "RAM of a process that uses it": f"{_command('-c', PEAK, robot.memory.path, picture).strip()} MB",
        "file": f"{robot.memory.path.stat().st_size >> 20} MB",
        **{
            f"`tutee {words[0]}`, whole command": f"{milliseconds(_tutee, [words] * 3):.0f} ms"
            for words in (["--help"], ["show", *memory], ["recognize", "objects", picture, *memory])
        },
        "objects": count,
    }


def run(folder):
    split, test = draw_takes(data.grocery(folder, "train"), VIEWS, 0), data.grocery(folder, "test")
    scenes = data.mosd_scenes(folder, "test")
    frames = [cv2.resize(sample.given, (640, 480)) for sample in test[::12]] + [rgb for rgb, _, _ in scenes]
    views = [View(rgb, depth, intrinsics=data.KINECT) for rgb, depth, _ in scenes]
    reference, columns = transformers_model(), []
    with tempfile.TemporaryDirectory() as scratch, Tutee(Path(scratch, "large.tutee")) as robot:
        alone = trial(robot.objects, Split(split.teach, test)).accuracy
        for size in (100, 1000):
            for number in range(len(robot.objects.labels()), size):
                robot.objects.teach_many([Lesson(f"drawn {number}", [photo(number, v)[0] for v in range(VIEWS)])])
            column = _measure(robot, frames, views, split.test[::18], reference, Path(scratch))
            answers = robot.objects.recognize_many([sample.given for sample in test])
            right = np.mean([verdict.best == sample.label for verdict, sample in zip(answers, test, strict=True)])
            columns.append(column | {f"`grocery` top-1 ({alone:.3f} alone)": f"{right:.3f}"})
    heading(f"{VIEWS} views an object", *(f"{column.pop('objects')} objects" for column in columns))
    for measure in columns[0]:
        row(measure, *(column[measure] for column in columns))


def webcam(folder):
    """`observe` on successive real frames, in turns with the reference so that a slow spell hits both."""
    homemade, reference = data.webcam(folder, "things/homemade"), transformers_model()
    recordings = {
        "a thing in a hand": [rgb for label in ("book", "hat", "cereal") for _, rgb in homemade[label]],
        "a person who holds a box": data.frames(folder / "webcam/things/tissue_box.mp4"),
        "a seated person alone": [rgb for _, rgb in homemade["person_only"]],
        "a standing signer": data.frames(folder / "poses/people_videos/asl_gestures/milk.mkv"),
    }
    heading("mean, 640 x 480", "`observe`", "DINOv2-small through transformers", "ratio")
    with taught(data.webcam_split(folder, "homemade") | data.webcam_split(folder, "core50")) as robot:
        for name, frames in recordings.items():
            stream, seconds = robot.objects.stream(), np.zeros(2)
            for work in (robot.objects.recognize, reference):
                work(frames[0])
            for start in range(0, len(frames), 25):
                for side, work in enumerate((stream.observe, reference)):
                    time.sleep(0.3)  # Torch's threads go on spinning for a while.
                    began = time.perf_counter()
                    for frame in frames[start : start + 25]:
                        work(frame)
                    seconds[side] += time.perf_counter() - began
            ours, theirs = 1000 * seconds / len(frames)
            row(name, f"{ours:.1f} ms", f"{theirs:.1f} ms", f"{theirs / ours:.1f} x")
