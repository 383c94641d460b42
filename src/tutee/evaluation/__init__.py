"""Measuring a learner honestly: splits that hold out whole takes or teachers, learning curves, and metrics."""

from tutee.evaluation.curves import Learner, Outcome, learning_curve, trial
from tutee.evaluation.evaluating import evaluate
from tutee.evaluation.report import Report
from tutee.evaluation.splits import Sample, Split, by_teachers, draw_takes, leave_one_out

__all__ = [
    "Learner",
    "Outcome",
    "Report",
    "Sample",
    "Split",
    "by_teachers",
    "draw_takes",
    "evaluate",
    "learning_curve",
    "leave_one_out",
    "trial",
]
