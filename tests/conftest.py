import os
from pathlib import Path

import pytest
from hypothesis import settings

from examples import draw_photos
from tests.toy import Points
from tutee import Tutee

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_memory(tmp_path, monkeypatch):
    """No test touches the user's memory."""
    monkeypatch.setenv("TUTEE_MEMORY", str(tmp_path / "default.tutee"))


@pytest.fixture
def robot():
    with Tutee() as robot:
        yield robot


@pytest.fixture
def points(robot):
    return robot.add(Points())


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """photos/drinks/cola, photos/drinks/juice and photos/tea; new.jpg, a cola; unknown.jpg. Do not change it."""
    folder = tmp_path_factory.mktemp("demo")
    draw_photos.write(folder)
    return folder


@pytest.fixture(scope="session")
def data():
    """Real recordings, which are not part of the repository."""
    folder = Path(os.environ.get("TUTEE_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("needs the data sets: set TUTEE_DATA")
    return folder


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("Nothing may be skipped in CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
