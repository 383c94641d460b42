"""The page in real Chromium, with files as its camera and microphone."""

import os
import shutil
import signal

import numpy as np
import pytest

from examples.draw_people import person
from examples.draw_photos import photo
from tests.cli.test_watching import camera  # noqa: F401
from tests.studio.rig import Studio, browser, film, recording, until
from tests.talk.voices import spoken

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture
def cola(tmp_path):
    return film(tmp_path / "cola.y4m", [photo(0, 9, (640, 480))[0]] * 2)


def opened(context, studio):
    page = context.new_page()
    page.goto(studio.url)
    return page


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page):
    return expect(page.locator("#answer-name"))


def test_a_whole_spoken_lesson(playwright, studio, cola, tmp_path):
    pause = np.zeros(48000 * 3)
    voice = recording(tmp_path / "voice.wav", np.concatenate([pause, spoken("This is my coffee mug.", 48000), pause]))
    with browser(playwright, cola, voice) as context:
        page = opened(context, studio)
        answer(page).to_have_text("What is this?")
        press(page, "Speak")
        expect(page.get_by_text("Microphone on", exact=True)).to_be_visible()
        expect(page.get_by_text("Recording a lesson")).to_be_visible()
        answer(page).to_have_text("coffee mug")
        expect(page.get_by_role("log")).to_contain_text("I have learned coffee mug.")
        expect(page.get_by_text("Recording a lesson")).to_be_hidden()


def test_an_unknown_thing_a_correction_two_tabs_a_reload_and_a_restart(playwright, studio, cola):
    studio.teach("tea", *(photo(2, view)[0] for view in range(3)))
    with browser(playwright, cola) as context:
        page = opened(context, studio)
        answer(page).to_have_text("I don't know")
        enter(page, "Name", "lemon")
        press(page, "Done")
        answer(page).to_have_text("lemon")
        enter(page, "Say something", "what's this?")
        press(page, "no")
        expect(page.get_by_role("log")).to_contain_text("What is it, then?")
        enter(page, "Say something", "a lime")
        until(lambda: "lime" in studio.labels())

        second = opened(context, studio)
        expect(second.locator("#labels")).to_contain_text("lime")
        expect(page.get_by_text("Another tab has the camera")).to_be_visible()
        enter(second, "Say something", "forget the lemon")
        press(second, "yes")
        expect(page.locator("#labels")).not_to_contain_text("lemon")
        second.close()
        page.reload()
        answer(page).to_have_text("lime")

        studio.stop(signal.SIGKILL if os.name != "nt" else signal.SIGTERM)
        expect(page.get_by_role("alert")).to_contain_text("connection to tutee is lost")
        with studio:
            expect(page.get_by_role("alert")).to_be_hidden()
            answer(page).to_have_text("lime")
            assert studio.labels() == {"lime": 1, "tea": 3}


def test_holding_the_button_teaches_a_pose_and_only_the_preview_is_mirrored(playwright, studio, tmp_path):
    studio.teach("right up", person(10, 165, 1), subject="poses")
    with browser(playwright, film(tmp_path / "a.y4m", [person(165, 10, 2)] * 2)) as context:
        page = opened(context, studio)
        press(page, "poses")
        answer(page).to_have_text("I don't know")
        expect(page.locator("#video")).to_have_css("transform", "matrix(-1, 0, 0, 1, 0, 0)")
        page.get_by_label("Name", exact=True).fill("left up")
        page.get_by_role("button", name="Teach", exact=True).hover()
        page.mouse.down()
        expect(page.locator("#answer-detail")).to_contain_text("1 example")
        page.mouse.up()
        answer(page).to_have_text("left up")


def test_without_a_camera_it_works_with_files_and_names_stay_text(playwright, studio, cola, demo, tmp_path):
    name = '<img src=x onerror="document.title=1"> ../x'
    with browser(playwright, cola, allowed=False) as context:
        page = opened(context, studio)
        expect(page.get_by_text("The camera is blocked")).to_be_visible()
        press(page, "Speak")
        expect(page.locator("#toast")).to_contain_text("Typing still works")

        folder = {
            "items": [],
            "files": [str(shutil.copytree(demo / "photos", tmp_path / "photos"))],
            "dragOperationsMask": 1,
        }
        tools = context.new_cdp_session(page)
        for kind in ("dragEnter", "dragOver", "drop"):
            tools.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": folder})
        page.get_by_role("dialog").get_by_role("button", name="Teach").click()
        expect(page.locator("#toast")).to_contain_text("Learned 3 names from 12 examples")

        page.get_by_role("button", name="cola").click()
        page.get_by_label("New name").fill(name)
        press(page, "Rename")
        page.locator("#files").set_input_files(demo / "new.jpg")
        press(page, "What is it?")
        expect(page.get_by_role("dialog")).to_contain_text(f"Closest examples of {name}")
        page.keyboard.press("Escape")

        page.get_by_role("button", name=name).click()
        enter(page, "Phrase or URL", "Cheers!")
        expect(page.get_by_role("checkbox", name="When it appears, say Cheers!")).to_be_checked()
        page.get_by_role("button", name="Example 1", exact=True).click()
        enter(page, "Move to", "tea")
        until(lambda: studio.labels()["tea"] == 5)
        press(page, "Check examples")
        expect(page.get_by_role("dialog")).to_contain_text(f"Taught as tea, but looks like {name}")
        page.get_by_role("dialog").get_by_role("button", name="Forget").click()
        until(lambda: studio.labels()["tea"] == 4)
        page.keyboard.press("Escape")
        page.get_by_role("navigation").get_by_role("button", name="Undo").click()
        until(lambda: studio.labels()["tea"] == 5)
        assert page.title() == "tutee"


def test_teachers_memories_settings_and_the_participant_view(playwright, studio, cola):
    with browser(playwright, cola) as context:
        page = opened(context, studio)
        answer(page).to_have_text("What is this?")
        enter(page, "Teacher", "P01")
        until(lambda: studio.http.get("/api/state").json()["teacher"])
        enter(page, "Name", "cola")
        press(page, "Done")
        answer(page).to_have_text("cola")
        press(page, "Settings")
        expect(page.get_by_role("dialog")).to_contain_text("P01")
        page.get_by_label("Curiosity").fill("1.5")
        until(lambda: studio.http.get("/api/state").json()["curiosity"] == 1.5)
        press(page, "Close")
        page.get_by_role("button", name="Memory kitchen").click()
        enter(page, "Name of the new memory", "../x")
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("A memory's name")
        enter(page, "Name of the new memory", "hall")
        expect(page.get_by_text("Nothing taught yet")).to_be_visible()
        press(page, "Participant view")
        expect(page.get_by_text("Nothing taught yet")).to_be_hidden()
        expect(page.get_by_text("Camera on", exact=True)).to_be_visible()
        unnamed = "all => all.filter(one => !(one.ariaLabel || one.labels.length || one.textContent)).length"
        assert page.locator("input:not([hidden]), button").evaluate_all(unnamed) == 0


def test_the_robots_own_camera(playwright, camera, tmp_path):  # noqa: F811
    with (
        Studio(tmp_path / "m.tutee", "--camera", f"http://{camera}/video.mjpg") as studio,
        browser(playwright) as context,
    ):
        studio.teach("cola", photo(0, 0)[0], photo(0, 1)[0])
        answer(opened(context, studio)).to_have_text("cola")


def test_missing_models_are_said(playwright, tmp_path):
    offline = os.environ | {"TUTEE_MODELS": str(tmp_path / "none"), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    with Studio(tmp_path / "m.tutee", environment=offline) as studio, browser(playwright) as context:
        page = opened(context, studio)
        expect(page.get_by_role("alert")).to_contain_text("The models are missing")
        expect(page.get_by_text("No camera")).to_be_visible()
