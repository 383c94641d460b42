"""A seated user's first lessons, with real recordings as the browser's camera."""

import re
from contextlib import contextmanager

import pytest

from benchmarks.objects import data as sets
from examples.draw_photos import photo
from tests.studio.rig import browser, film, until
from tests.studio.test_page import answer, enter, expect, opened, press


@pytest.fixture
def showing(playwright, studio, tmp_path):
    """Opens the studio with these frames as its camera, and gives the page."""

    def pages(frames):
        with browser(playwright, film(tmp_path / "camera.y4m", frames, rate=10)) as context:
            yield opened(context, studio)

    return contextmanager(pages)


def test_two_things_are_taught_and_nothing_else_gets_their_names(showing, studio, data):
    homemade = {label: [rgb for _, rgb in shots] for label, shots in sets.webcam(data, "things/homemade").items()}
    box = sets.frames(data / "webcam/things/tissue_box.mp4")
    for name, frames in (("hat", homemade["hat"][:3] * 2), ("tissues", box[24:34])):
        with showing(frames) as page:
            answer(page).to_have_text(re.compile("What is this|I don't know"))
            enter(page, "Name", name)
            until(lambda: name in studio.labels())  # noqa: B023
    for frames, headline, detail in (
        (homemade["hat"][40:42], "hat", "sure"),
        (box[100:112], "tissues", "sure"),
        (homemade["person_only"][30:40], "", "Hold it closer"),
        (homemade["empty_hand"][:10], "", "Hold it closer"),
        (homemade["book"][:3], "I don't know", "new to me"),
    ):
        with showing(frames) as page:
            expect(page.locator("#answer-detail")).to_contain_text(detail)
            answer(page).to_have_text(headline)


def test_a_false_sighting_is_dismissed_with_one_press(showing, studio):
    studio.teach("cola", photo(0, 0)[0])
    with showing([photo(0, 8, (640, 480))[0]] * 2) as page:
        answer(page).to_have_text("cola")
        enter(page, "Say something", "what's this?")
        press(page, "that's nothing")
        expect(page.locator("#answer-detail")).to_contain_text("what you told me to ignore")
