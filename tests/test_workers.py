"""A real scheduler and real workers, each a process of its own, on loopback."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.toy import around
from tutee import Tutee, TuteeError
from tutee.cli import main
from tutee.evaluation import evaluate
from tutee.recordings.lessons import lessons_in
from tutee.workers import workers

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and the workers' processes."""
    folder = tmp_path_factory.mktemp("cluster")
    shared = ["--scheduler-file", str(folder / "scheduler.json"), "--host", "127.0.0.1", "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    commands = [["scheduler", "--port", "0"]] + [["worker", "--no-nanny", "--nthreads", "1"]] * 3
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *command, *shared], cwd=Path(__file__).parents[1])
        for command in commands
    ]
    try:
        with distributed.Client(scheduler_file=str(folder / "scheduler.json"), set_as_default=False) as client:
            client.wait_for_workers(3, timeout=120)
        yield json.loads((folder / "scheduler.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def taught(robot, points):
    for teacher in range(5):
        for x in range(4):
            points.teach(str(x), around((x, 0), 6, 0.4, teacher), f"t{teacher}")
    return robot


def test_local_processes_give_the_results_of_one(taught):
    with workers(count=2) as mapper:
        assert evaluate(taught, mapper=mapper) == evaluate(taught, mapper=map)


def test_pictures_are_read_on_the_cluster_as_they_are_here(cluster, demo, tmp_path, robot):
    (broken := tmp_path / "broken.jpg").write_text("no picture")
    lessons, _ = lessons_in(robot.objects.sense, [demo / "photos/tea", broken], "tea")
    with workers(cluster[0]) as mapper, Tutee() as other:
        there, here = other.objects.teach_many(lessons, mapper=mapper), robot.objects.teach_many(lessons)
        assert other.objects.examples() == robot.objects.examples()
        assert other.objects.recognize(demo / "new.jpg") == robot.objects.recognize(demo / "new.jpg")
    assert [str(error) for _, error in there.skipped] == [str(error) for _, error in here.skipped] != []


def test_the_command_gives_the_same_report_on_the_cluster(cluster, demo, capsys):
    command = ["evaluate", "objects", str(demo / "photos"), "--method", "all", "--json"]
    assert main(command) == main([*command, "--scheduler", cluster[0]]) == 0
    here, there = capsys.readouterr().out.splitlines()
    assert here == there


def test_killed_workers_change_nothing(cluster, taught):
    address, processes = cluster

    def kill_two(done, total):
        if done in (2, total // 2):
            processes[done == 2].kill()

    with workers(address) as mapper:
        assert evaluate(taught, mapper=mapper, progress=kill_two) == evaluate(taught, mapper=map)
    assert processes[0].wait(10)
    assert processes[1].wait(10)


def test_a_wrong_address_is_one_line():
    with pytest.raises(TuteeError, match="no Dask scheduler answers at nonsense://x"), workers("nonsense://x"):
        pass


@pytest.mark.parametrize(
    "command", ["arm --experiment --objects 2 --trials 2", "lobby --steps 30 --seeds 2 --episodes 1 --video 0 --out {}"]
)
def test_simulations_give_the_same_results_on_the_cluster(cluster, command, tmp_path, capsys):
    pytest.importorskip("mujoco", reason="needs the extra `sim`")
    said = []
    for where in (["--workers", "1"], ["--scheduler", cluster[0]]):
        words = [word.format(tmp_path / where[0]) for word in command.split()]
        assert main(["sim", *words, "--json", *where]) == 0
        said.append([json.loads(line) for line in capsys.readouterr().out.splitlines()])
    assert said[0] == said[1] != []
