"""Made-up memories of any size, with every subject in them."""

import numpy as np
import safetensors.numpy

from examples.draw_photos import photo
from tests.activities.samples import gesture
from tests.figures import body, tracked
from tests.touch.samples import torque
from tutee import Demonstration, Exploration, Tutee
from tutee.memory import Example

LARGE = {
    "objects": (200, 50),
    "poses": (400, 150),
    "touch": (200, 100),
    "actions": (50, 100),
    "activities": (150, 100 / 3),
}
"""Labels, and examples of each: 1,000 and 100,000 in all."""
TINY = dict.fromkeys(LARGE, (3, 4))
FRAMES = {"objects": 5, "poses": 15}
"""In one take."""
VERBS = ["take", "pour", "cut", "stir", "put", "open", "close", "wash"]


def example(subject, label, seed):
    own, draw = np.random.default_rng(label), np.random.default_rng([label, seed])
    if subject == "objects":
        return photo(label, seed, (640, 480))[0]
    if subject == "poses":
        left, right = (tuple(own.uniform((0, -60), (170, 60))) for _ in range(2))
        return tracked(body(_arm(*left), _arm(*right), seed=1000 * label + seed))
    if subject == "touch":
        loads = {behaviour: own.uniform(0.2, 3) for behaviour in ("lift", "crush")}
        signals = {name: {"torque": torque(name, load, 1000 * label + seed, 100)} for name, load in loads.items()}
        return Exploration(signals, rates={"torque": 100})
    if subject == "actions":
        return gesture(tuple(own.uniform(0, 0.1, 3)), 1000 * label + seed)
    steps = [f"{own.choice(VERBS)} thing{chr(97 + own.integers(26))}" for _ in range(8)]
    steps.insert(draw.integers(8), f"{draw.choice(VERBS)} other{chr(97 + draw.integers(26))}")
    return Demonstration.from_actions(steps)


def _arm(raised, forward):
    raised, forward = np.radians([raised, forward])
    return np.sin(raised) * np.cos(forward), -np.cos(raised), np.sin(raised) * np.sin(forward)


def fill(path, sizes):
    with Tutee(path) as robot:
        for name, (labels, each) in sizes.items():
            subject, frames = robot.subject(name), FRAMES.get(name, 1)
            with robot.memory.step() as step:
                step.enrol(name, subject.sense.shares_names_with or name)
                for label in range(labels):
                    made = list(_stored(subject, label, round((label + 1) * each) - round(label * each)))
                    for take, start in enumerate(range(0, len(made), frames if each > frames else 1)):
                        own = made[start : start + (frames if each > frames else 1)]
                        step.add(name, f"{name} {label}", own, f"teacher {take % 10}")
                step.summary = f"filled {name}"


def _stored(subject, label, count):
    """Of objects, one view is described and the others are that with a little noise, or filling would take minutes."""
    describer = subject.knowledge.describer
    if subject.name != "objects":
        yield from (describer.examples(example(subject.name, label, seed))[0] for seed in range(count))
        return
    (first,) = describer.examples(example("objects", label, 0))
    ((recipe, data),) = first.features.items()
    for seed in range(count):
        features = safetensors.numpy.load(data)
        moved = features["embedding"] + np.random.default_rng(seed).normal(0, 0.015, features["embedding"].shape)
        features["embedding"] = (moved / np.linalg.norm(moved)).astype(features["embedding"].dtype)
        parts = {**first.parts, "rgb.jpg": first.parts["rgb.jpg"] + bytes([seed])}
        yield Example(parts, {recipe: safetensors.numpy.save(features)})
