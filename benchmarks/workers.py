"""An evaluation on one worker and on two."""

import time

from distributed import LocalCluster

from benchmarks.objects.data import grocery
from benchmarks.poses.data import six
from benchmarks.report import heading, row
from tutee import Tutee
from tutee.evaluation import evaluate
from tutee.workers import workers


def _timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def run(data):
    heading("evaluation", "where", "one worker", "two", "speed-up", "same report")
    robots = dict(_robots(data))
    # Dask comes last, since it leaves settings for the allocator in this process's environment.
    for where in ("local processes, with their start", "Dask on loopback"):
        for name, robot in robots.items():
            (one, slow), (two, fast) = (_evaluated(robot, count, "Dask" in where) for count in (1, 2))
            row(name, where, f"{slow:.1f} s", f"{fast:.1f} s", f"{slow / fast:.2f} x", "yes" if one == two else "NO")


def _evaluated(robot, count, on_dask):
    if not on_dask:
        with workers(count=count) as mapper:
            return _timed(lambda: evaluate(robot, mapper=mapper))
    cluster = LocalCluster(n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, workers(cluster.scheduler_address) as mapper:
        return _timed(lambda: evaluate(robot, mapper=mapper))


def _robots(data):
    robot = Tutee()
    for sample in six(data, ()):
        robot.poses.teach(sample.label, sample.given, sample.teacher)
    yield "six poses of 24 people", robot
    robot = Tutee()
    for sample in grocery(data, "train"):
        robot.objects.teach(sample.label, sample.given)
    yield "864 photos of 31 cartons", robot
