"""Teaching and recognising beside MiniRocket, and in a large memory."""

import statistics
import time

import numpy as np

from benchmarks.report import heading, milliseconds, row
from benchmarks.touch import baselines, data
from tutee import Exploration

TEACH, TEST = [0, 1, 2, 3], [4]
ROUNDS = 3


def run(folder):
    """From arrays in RAM to answers: 400 explorations are taught and 100 recognised. The first round warms up."""
    recorded = data.cy101(folder)

    def ours():
        with data.taught(recorded, TEACH) as robot:
            return [verdict.best for verdict in robot.touch.recognize_many(recorded.explorations(TEST))]

    def theirs(each):
        return lambda: np.array(recorded.objects)[baselines.minirocket(recorded, TEACH, TEST, each).argmax(axis=1)]

    ways = {"**tutee**": ours}
    if baselines.has_aeon():
        ways |= {"MiniRocket for each signal": theirs(True), "one MiniRocket on all channels": theirs(False)}
    times, right = {way: [] for way in ways}, {}
    for _ in range(1 + ROUNDS):
        for way, work in ways.items():
            start = time.perf_counter(), time.process_time()
            right[way] = float(np.mean(work() == recorded.truth(TEST)))
            times[way].append((time.perf_counter() - start[0], time.process_time() - start[1]))
    heading("", "seconds", "CPU seconds", "times tutee's CPU", "first run, seconds", "top-1 of 100")
    base = statistics.median(cpu for _, cpu in times["**tutee**"][1:])
    for way, (first, *later) in times.items():
        wall, cpu = np.median(later, axis=0)
        row(way, f"{wall:.2f}", f"{cpu:.2f}", f"{cpu / base:.1f}", f"{first[0]:.1f}", f"{right[way]:.2f}")


def large(folder):
    """Made-up objects: mixtures of two real ones, with the real differences between trials."""
    recorded, random = data.cy101(folder), np.random.default_rng(0)
    heading(
        "objects x trials", "teach all", "first answer", "`recognize`", "one more and an answer", "`next_behaviour`"
    )
    for objects, trials in ((100, 10), (1000, 10)):
        pairs, repeats = random.integers(100, size=(2, objects)), random.integers(500, size=(objects, trials + 1))
        arrays = {}
        for key, array in recorded.arrays.items():
            means = array.mean(axis=1)
            arrays[key] = (
                means[pairs].mean(axis=0)[:, None] + (array - means[:, None]).reshape(500, 10, -1)[repeats] / 2
            )
        made = data.Recorded([f"object {number}" for number in range(objects)], arrays)
        asked, start = made.explorations([trials])[:20], time.perf_counter()
        with data.taught(made, range(trials)) as robot:
            row(f"{objects} x {trials}", f"{time.perf_counter() - start:.1f} s", *_timed(robot.touch, asked))


def _timed(touch, asked: list[Exploration]):
    first, usual = milliseconds(touch.recognize, asked[:1]), milliseconds(touch.recognize, asked)
    more = milliseconds(lambda one: (touch.teach("object 0", one), touch.recognize(one)), asked[:1])
    choice = milliseconds(touch.next_behaviour, [one.only("crush") for one in asked])
    return [f"{value:.0f} ms" for value in (first, usual, more, choice)]
