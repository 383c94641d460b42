"""A first hour with an installed tutee, in the current folder. `.ci/installs` runs it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

sys.path.append(str(Path(__file__).parents[1]))

import cv2
import numpy as np

from examples import draw_breakfast, draw_people, draw_photos, shake_boxes
from tutee import Person, Scene, Tutee
from tutee.talk.speech import Ears

COMMAND = Path(sys.executable).with_name("tutee")
os.environ["TUTEE_MEMORY"] = "first.tutee"


def tutee(*words, status=0):
    done = subprocess.run([COMMAND, *words], capture_output=True, text=True, input="what do you know?")
    assert done.returncode == status, (words, done.stderr)
    return done.stdout + done.stderr


draw_photos.write(Path())
shake_boxes.write(Path())
draw_breakfast.write(Path())
cv2.imwrite("wings.jpg", draw_people.person(90, 90)[..., ::-1])
tutee("markers", "name", *(f"{number}={name}" for number, name in draw_breakfast.NAMES.items()))
for subject, lesson, new, name in (
    ("objects", ["photos"], "new.jpg", "cola"),
    ("poses", ["wings.jpg", "--name", "wings"], "wings.jpg", "wings"),
    ("touch", ["boxes"], "new.wav", "rice"),
    ("activities", ["breakfasts"], "new.mp4", "bread and coffee"),
):
    tutee("teach", subject, *lesson)
    assert json.loads(tutee("recognize", subject, new, "--json"))["best"] == name, subject
assert "cola" in tutee("chat")
assert "report.html" in tutee("evaluate", "--workers", "2")
assert "pip install" in tutee("sim", "arm", status=2)
tutee("doctor")
with Tutee() as robot:
    assert robot.greeting.act(Scene([Person(position=(1, 0))])).values
assert Ears().feed(np.zeros(16000), 16000) == []

with subprocess.Popen([COMMAND, "studio", "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True) as studio:
    try:
        address = studio.stdout.readline().split()[-1].replace("localhost", "127.0.0.1").rstrip("/")
        for path, words in (
            ("", b"<title>tutee"),
            ("tabletop.js", b"timeline"),
            ("api/subjects/touch/labels", b"rice"),
        ):
            assert words in urlopen(f"{address}/{path}").read(), path
    finally:
        studio.send_signal(signal.SIGINT)
