"""Timing and printing."""

import statistics
import time

from tutee.evaluation.metrics import interval


def heading(*columns):
    print("", "| " + " | ".join(columns) + " |", "|---" * len(columns) + "|", sep="\n", flush=True)


def row(*cells):
    print(
        "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def spread(values):
    """A mean with its 95% interval."""
    mean, half = interval(list(values))
    return f"{mean:.3f} ± {half:.3f}" if half else f"{mean:.3f}"


def share(count, total):
    return f"{count / max(total, 1):.3f} ({count}/{total})"


def milliseconds(work, inputs):
    """The median time of `work` over the inputs."""
    times = []
    for given in inputs:
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)
