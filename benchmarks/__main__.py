"""python -m benchmarks DATA [NAME ...]: prints each benchmark's tables as Markdown."""

import argparse
import importlib
import time
from pathlib import Path

BENCHMARKS = {
    "webcam": "objects.webcam:things",
    "webcam-people": "objects.webcam:people",
    "webcam-box": "objects.holding:tissue_box",
    "webcam-simulated": "objects.holding:simulated",
    "webcam-speed": "objects.speed:webcam",
    "grocery": "objects.accuracy:grocery",
    "mosd": "objects.accuracy:mosd",
    "find": "objects.finding:run",
    "objects-speed": "objects.speed:run",
    "held": "objects.held:run",
    "poses2012": "poses.accuracy:skeletons",
    "poses-published": "poses.accuracy:published",
    "limbs": "poses.accuracy:limbs",
    "gestures": "poses.accuracy:pixels",
    "poses-speed": "poses.speed:run",
    "unknown-poses": "poses.curiosity:unknown_poses",
    "no-gesture": "poses.curiosity:no_gesture",
    "recurring": "poses.curiosity:recurring",
    "asking": "poses.curiosity:asking",
    "triggers": "poses.curiosity:triggers",
    "observe": "poses.curiosity:cost",
    "enough": "lessons:enough",
    "blame": "lessons:blame",
    "names": "talk.understanding:names",
    "replies": "talk.understanding:replies",
    "false-teaching": "talk.understanding:false_teaching",
    "hear": "talk.understanding:through_hear",
    "words": "talk.hearing:words",
    "noise": "talk.hearing:noise",
    "hearing-speed": "talk.hearing:speed",
    "studio": "studio:live",
    "studio-large": "studio:large",
    "studio-soak": "studio:soak",
    "scale": "scale:run",
    "workers": "workers:run",
}
for package in ("touch", "activities", "greeting", "ros"):
    own = importlib.import_module(f"benchmarks.{package}").BENCHMARKS
    BENCHMARKS |= {name: f"{package}.{place}" for name, place in own.items()}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("data", type=Path, help="the folder that holds objects/, poses/ and so on")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)}; all by default")
arguments = parser.parse_args()
if not arguments.data.is_dir():
    parser.error(f"{arguments.data} is not a folder")
if unknown := set(arguments.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark {', '.join(unknown)}")
for name in arguments.names or BENCHMARKS:
    module, function = BENCHMARKS[name].split(":")
    start = time.perf_counter()
    print(f"\n## {name}", flush=True)
    getattr(importlib.import_module(f"benchmarks.{module}"), function)(arguments.data)
    print(f"\n({time.perf_counter() - start:.0f} s)", flush=True)
