"""Starting a studio and a browser. The benchmarks use this too."""

import shutil
import signal
import subprocess
import sys
import time
import wave
from contextlib import contextmanager

import cv2
import httpx
import numpy as np


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Studio:
    def __init__(self, memory, *arguments, environment=None):
        self.memory, self._arguments, self._environment, self.port = memory, arguments, environment, 0

    def __enter__(self):
        command = [
            sys.executable,
            "-m",
            "tutee",
            "studio",
            "--no-browser",
            "--port",
            self.port,
            "--memory",
            self.memory,
        ]
        self._errors = self.memory.with_name("errors.txt").open("w+")
        command = [*map(str, command), *map(str, self._arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._errors, text=True, env=self._environment
        )
        self.link = httpx.URL(self.process.stdout.readline().split()[-1])
        self.port, self.url = self.link.port, f"{self.link.scheme}://127.0.0.1:{self.link.port}"
        self.http = httpx.Client(base_url=self.url, timeout=60, verify=False, trust_env=False)
        self.http.get("/icon.svg")
        return self

    def __exit__(self, *_):
        self.stop()
        assert not self.errors, self.errors

    def stop(self, how=signal.SIGINT):
        if self.process.returncode is None:
            self.http.close()
            self.process.send_signal(how)
            self.process.communicate(timeout=30)
            self._errors.seek(0)
            self.errors = self._errors.read()
            self._errors.close()

    def labels(self, subject="objects"):
        return {label["name"]: label["count"] for label in self.http.get(f"/api/subjects/{subject}/labels").json()}

    def teach(self, name, *pictures, subject="objects"):
        files = [("files", (f"{i}.jpg", jpeg(picture))) for i, picture in enumerate(pictures)]
        return (
            self.http.post(f"/api/subjects/{subject}/teach", data={"name": name}, files=files).raise_for_status().json()
        )


def jpeg(rgb):
    return cv2.imencode(".jpg", rgb[..., ::-1])[1].tobytes()


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


def film(path, frames, rate=2):
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{frames[0].shape[1]} H{frames[0].shape[0]} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
    return path


def recording(path, samples, rate=48000):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32000).astype("<i2").tobytes())
    return path


QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def browser(playwright, camera=None, microphone=None, *, allowed=True, **settings):
    """A context whose pages fail the test if they throw, or ask another host for anything."""
    flags = [*QUIET, "--use-fake-ui-for-media-stream" + "=deny" * (not allowed)]
    if camera:
        flags += ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera}"]
    if microphone:
        flags += [f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    with playwright.chromium.launch(executable_path=chromium(), args=flags) as chrome:
        context, faults = chrome.new_context(**{"viewport": {"width": 1280, "height": 800}, **settings}), []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        context.on("request", lambda one: httpx.URL(one.url).host not in ("127.0.0.1", "") and faults.append(one.url))
        yield context
        assert faults == [], faults
