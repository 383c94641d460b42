"""A real studio in its own process, and real Chromium with files as its camera and microphone."""

import pytest

from tests.studio.rig import Studio, chromium


@pytest.fixture
def studio(tmp_path):
    with Studio(tmp_path / "kitchen.tutee") as studio:
        yield studio


@pytest.fixture(scope="session")
def playwright():
    if chromium() is None:
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright
