"""The studio, with poses and objects both live."""

import json
import tempfile
import threading
import time
from pathlib import Path

import cv2
import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from benchmarks.objects import data as objects
from benchmarks.poses import data as poses
from benchmarks.report import heading, milliseconds, row
from examples.draw_photos import photo
from tests.studio.rig import Studio, browser, film, jpeg
from tests.talk.voices import spoken
from tutee import Tutee
from tutee.evaluation import Split, by_teachers, draw_takes, trial
from tutee.recordings.video import sampled

RATE = 30


def _taught(folder, path):
    with Tutee(path) as robot:
        trial(robot.objects, Split(draw_takes(objects.grocery(folder, "train"), 5, 0).teach, []))
        trial(robot.poses, Split(by_teachers(poses.takes(folder), 3, 0).teach, []))
    return path


def _scenes(folder):
    """A real signer, whose hands are up most of the time; and a real carton that sways, with nobody in view."""
    clips = sorted((folder / "poses/people_videos").glob("*/*.mkv"))[:4]
    carton = cv2.resize(objects.grocery(folder, "test")[0].given, (700, 540))
    return {
        "a person": [cv2.resize(frame, (640, 480)) for clip in clips for _, frame in sampled(clip)],
        "an object": [
            carton[30:510, 30 + shift : 670 + shift] for shift in (20 * np.sin(np.arange(60) * np.pi / 30)).astype(int)
        ],
    }


def _figures(delays):
    """From (subject, when, delay) in seconds: the rate of each subject, the 95% delay, and the longest gap."""
    times = [when for _, when, _ in delays]
    rates = [sum(one == subject for one, _, _ in delays) / (times[-1] - times[0]) for subject in ("poses", "objects")]
    late = np.quantile([delay for _, _, delay in delays], 0.95)
    return *(f"{rate:.0f}" for rate in rates), f"{1000 * late:.0f} ms", f"{1000 * np.diff(times).max():.0f} ms"


def _stream(studio, frames, seconds, meanwhile=lambda socket: None):
    sent, delays = [0.0], []
    with connect(f"ws://127.0.0.1:{studio.port}/ws", proxy=None) as socket:

        def receive():
            for message in socket:
                if (news := json.loads(message))["type"] == "verdict" and 2 * RATE < news["frame"] < len(sent):
                    delays.append((news["subject"], now := time.monotonic(), now - sent[news["frame"]]))

        socket.send('{"type": "camera"}')
        threads = [threading.Thread(target=receive), threading.Timer(2.5, meanwhile, [socket])]
        for thread in threads:
            thread.start()
        start = time.monotonic()
        for number in range(RATE * (seconds + 2)):
            time.sleep(max(start + number / RATE - time.monotonic(), 0))
            sent.append(time.monotonic())
            socket.send(frames[number % len(frames)])
        threads[1].join()
    threads[0].join()
    return delays


def _talk(socket, sentences=("What is this?", "This is my coffee mug.", "Stop.", "Undo that.")):
    sound = np.concatenate([part for sentence in sentences for part in (spoken(sentence), np.zeros(16000))])
    for piece in np.array_split((sound * 32000).astype("<i2"), len(sound) // 1600):
        socket.send(b"PCM1" + (16000).to_bytes(4, "little") + piece.tobytes())
        time.sleep(0.1)


IN_PAGE = """async (seconds) => {
    const { on } = await import("./state.js"), sent = {}, delays = [];
    on("sent", ({ frame, time }) => (sent[frame] = time));
    on("verdict", ({ subject, frame }) => {
        if (sent[frame]) delays.push([subject, performance.now() / 1000, (performance.now() - sent[frame]) / 1000]);
    });
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    return delays;
}"""


def live(folder):
    heading("in view", "client", "pose verdicts a second", "object verdicts a second", "95% within", "longest gap")
    with tempfile.TemporaryDirectory() as scratch, Studio(_taught(folder, Path(scratch, "m.tutee"))) as studio:
        for scene, frames in _scenes(folder).items():
            encoded = [jpeg(np.ascontiguousarray(frame)) for frame in frames]
            _stream(studio, encoded, 10, _talk)  # So that every model is loaded.
            row(scene, "WebSocket", *_figures(_stream(studio, encoded, 12)))
            row(scene, "WebSocket, talking and teaching", *_figures(_stream(studio, encoded, 10, _talk)))
            with (
                sync_playwright() as playwright,
                browser(playwright, film(Path(scratch, "a.y4m"), frames, RATE)) as context,
            ):
                (page := context.new_page()).goto(studio.url)
                page.wait_for_timeout(3000)
                row(scene, "Chromium on the same two cores, with no GPU", *_figures(page.evaluate(IN_PAGE, 12)))


def large(folder):
    """10,000 examples: 200 labels, each with 50 copies of a drawn package."""
    with tempfile.TemporaryDirectory() as scratch:
        with Tutee(path := Path(scratch, "m.tutee")) as robot, robot.memory.step() as step:
            step.enrol("objects", "objects")
            for number in range(200):
                example = robot.objects.knowledge.described(robot.objects.sense.read(photo(number, 0)[0]).pack())
                step.add("objects", f"package {number}", [example] * 50)
            step.summary = "filled"
        with Studio(path) as studio, sync_playwright() as playwright, browser(playwright) as context:
            page = context.new_page()
            heading("with 10,000 examples", "time")
            for doing, do, shown in (
                ("load the page", lambda: page.goto(studio.url), "#labels .card"),
                ("find a name", lambda: page.fill("#search", "package 177"), "#labels li:only-child"),
                ("open its examples", lambda: page.click("#labels .card"), "dialog .grid button"),
            ):
                row(doing, f"{milliseconds(lambda _: (do(), page.wait_for_selector(shown)), [0]):.0f} ms")  # noqa: B023


def soak(folder, minutes=30):
    heading("minutes of live frames, with speech each minute", "RAM of the server")
    with tempfile.TemporaryDirectory() as scratch, Studio(_taught(folder, Path(scratch, "m.tutee"))) as studio:
        frames = [jpeg(np.ascontiguousarray(frame)) for frames in _scenes(folder).values() for frame in frames]
        for minute in range(1, minutes + 1):
            _stream(studio, frames, 58, _talk)
            if minute in (1, 2) or minute % 5 == 0:
                row(minute, f"{psutil.Process(studio.process.pid).memory_info().rss >> 20} MB")
