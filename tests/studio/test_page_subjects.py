"""Touch, activities and greeting on the page, in real Chromium."""

import re

import numpy as np

from examples.draw_breakfast import NAMES, frames, performed
from examples.draw_people import person
from examples.shake_boxes import rattle
from tests.studio.rig import browser, film, recording, until
from tests.studio.test_page import answer, enter, expect, opened, press


def test_boxes_are_taught_and_named_by_shaking_them(playwright, studio, tmp_path):
    shakes = [rattle("rice", seed, 48000, seconds=1, before=1, after=1) for seed in range(8)]
    sound = recording(tmp_path / "rice.wav", np.concatenate(shakes))
    with browser(playwright, film(tmp_path / "dark.y4m", [np.zeros((48, 64, 3), np.uint8)]), sound) as context:
        page = opened(context, studio)
        page.evaluate("localStorage.silent = 'yes'")
        press(page, "touch")
        expect(page.get_by_role("button", name="Turn microphone on")).to_be_visible()
        enter(page, "Name", "rice")
        expect(page.get_by_role("log")).to_contain_text("I have learned rice.")
        answer(page).to_have_text("rice")
        assert studio.labels("touch") == {"rice": 3}


def test_a_demonstration_is_recorded_and_its_steps_are_shown(playwright, studio, tmp_path):
    shown = [frame for _, frame in frames(performed("flakes and coffee"))][:240:3]
    for marker, name in list(NAMES.items())[1:]:
        studio.http.post("/api/markers", json={"marker": str(marker), "name": name}).raise_for_status()
    with browser(playwright, film(tmp_path / "table.y4m", shown, 10)) as context:
        page = opened(context, studio)
        press(page, "activities")
        expect(page.locator("#answer-detail")).to_contain_text("no name")
        press(page, "Markers…")
        enter(page, "Marker 0 is on", "<i>flakes")
        until(lambda: "0" in studio.http.get("/api/markers").json())
        press(page, "Close")
        enter(page, "Name", "breakfast")
        answer(page).to_have_text("Learning breakfast")
        expect(page.locator("#answer-detail")).to_have_text(re.compile("^[1-9]"))
        expect(page.get_by_label("Timeline")).to_contain_text("<i>flakes")
        press(page, "Done")
        page.locator("#labels").get_by_text("breakfast").click()
        expect(page.get_by_role("dialog")).to_contain_text("Core steps:")
    assert studio.http.get("/api/markers/sheet").content.startswith(b"%PDF")
    assert "a second, different take" in studio.http.get("/api/report", params={"subject": "activities"}).text


def test_an_offered_hand_is_rewarded_with_a_button(playwright, studio, tmp_path):
    assert studio.http.post("/api/greeting/answer", json={"accepted": True}).json() == {
        "detail": "no hand is being offered"
    }
    studio.http.patch("/api/state", json={"politeness": 0.01})
    with browser(playwright, film(tmp_path / "visitor.y4m", [person(10, 10)] * 2, 10)) as context:
        page = opened(context, studio)
        press(page, "greeting")
        answer(page).to_have_text("Offering a hand")
        press(page, "They took it")
        expect(page.get_by_role("img", name="lately 100% of hands are accepted")).to_be_visible()
    assert studio.http.get("/api/greeting").json()["accepted"] == 1
