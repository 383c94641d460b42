"""The published experiment's shape on the simulated arm: 50 objects, 5 behaviours, 10 trials, from raw signals."""

import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.report import heading, row
from benchmarks.touch.choosing import compare
from tutee import Tutee
from tutee.sim.arm.experiment import lessons
from tutee.sim.arm.things import things
from tutee.touch.curves import curves, plot
from tutee.touch.sense import Feeling

OBJECTS, TRIALS = 50, 10


def run(folder):
    recorded = list(lessons(things(OBJECTS), TRIALS))
    found = {}
    heading("ten-fold, simulated", "all", "one behaviour", "worst behaviour", "one modality, worse / better")
    with Tutee(methods={"touch": "som-alignment"}) as robot:  # Its features serve every method.
        robot.touch.teach_many(recorded)
        for name, method in Feeling.methods.items():
            found[name] = own = curves(robot.touch.knowledge.taught(), method())
            one, alone = own["behaviours"][1], own["modalities"][1]
            row(f"`{name}`", own["objects"][OBJECTS][0], fmean(one), min(one), f"{min(alone):.3f} / {max(alone):.3f}")
    plot(found, path := Path(tempfile.gettempdir(), "tutee-arm.png"), "simulated")
    print(f"\nThe curves are in {path}.")
    with Tutee() as robot:
        robot.touch.teach_many([replace(lesson, inputs=lesson.inputs[: TRIALS // 2]) for lesson in recorded])
        compare((robot.touch, one.name, whole) for one in recorded for whole in one.inputs[TRIALS // 2 :])
