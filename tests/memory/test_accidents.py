"""Kills, a full disk and writers at once: no acknowledged change is lost, and the file always opens."""

import contextlib
import json
import multiprocessing
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.memory import victims
from tests.toy import Points, at
from tutee import Tutee

VERBS = ("teach", "forget", "import", "purge")
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    victims.make_export(target := tmp_path_factory.mktemp("export") / "export.zip")
    return target


@pytest.fixture
def forks():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        pytest.skip("needs fork, to start hundreds of programs quickly")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([victims.__name__, "tutee.learning.subject", "tutee.memory.importing", "pytest"])
    return context


def test_200_kills_at_random_moments(forks, export, tmp_path):
    chance, path, labels, interrupted = random.Random(0), tmp_path / "m.tutee", {}, Counter()
    lasts = {}
    for seed in range(200):
        ours, theirs = forks.Pipe(duplex=False)
        (victim := forks.Process(target=victims.churn, args=(path, export, seed, theirs))).start()
        theirs.close()
        news, verb = [ours.recv()], VERBS[seed % 4]
        while not news[-1] or news[-1][0] != verb:
            began = time.perf_counter()
            news.append(ours.recv())
            lasts |= {} if news[-1] else {news[-2][0]: time.perf_counter() - began}
        time.sleep(chance.uniform(0, lasts.get(verb, 0)))
        victim.kill()
        victim.join()
        with ours, contextlib.suppress(EOFError):
            while True:
                news.append(ours.recv())
        states = [labels] + [after for _, after in news[::2]]
        interrupted[news[-1] and news[-1][0]] += 1
        with Tutee(path) as robot:
            labels = (points := robot.add(Points())).labels()
            assert labels in (states[-2:] if news[-1] else states[-1:])
            assert points.recognize(at(0, 0)).scores.keys() == labels.keys()
    assert interrupted.keys() >= set(VERBS)


def test_four_programs_create_and_change_one_file(forks, tmp_path):
    writers = [forks.Process(target=victims.write_and_forget, args=(tmp_path / "m.tutee", name)) for name in "abcd"]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    with Tutee(tmp_path / "m.tutee") as robot:
        assert robot.add(Points()).labels() == {f"{name} {i}": 3 for name in "abcd" for i in range(0, 20, 2)}
    assert [writer.exitcode for writer in writers] == [0] * 4


def test_a_disk_that_is_really_full(export, tmp_path):
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
        pytest.skip("needs Linux namespaces, to mount a small disk")
    script = 'mount -t tmpfs -o size=4m none "$1" && exec "$0" -m tests.memory.victims "$1" "$2"'
    command = [*PRIVATE_MOUNTS, "sh", "-c", script, sys.executable, tmp_path, export]
    said, full, later = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert said.keys() == {"teach", "forget", "import", "export", "purge"}
    assert all("disk" in message or "space" in message for message in said.values())
    assert full == [{"cup": 200, "mug": 200}, "mug"]
    assert later == {"cup": 200, "mug": 200, "pen": 2}
