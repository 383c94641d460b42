import contextlib
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import pytest

from examples.draw_people import person
from examples.draw_photos import photo
from tests.films import film
from tutee.recordings import cameras


@pytest.fixture
def camera():
    """An MJPEG camera on loopback that shows a cola for three seconds."""

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/video.mjpg" else 404)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            jpeg = cv2.imencode(".jpg", photo(0, 9)[0][..., ::-1])[1].tobytes()
            for _ in range(90 * (self.path == "/video.mjpg")):
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
                )
                time.sleep(1 / 30)

        def handle(self):
            with contextlib.suppress(ConnectionError):
                super().handle()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_poses_in_a_video(tutee, tmp_path):
    for name, arms in (("wings", (90, 90)), ("left up", (165, 10))):
        tutee("teach", "poses", film(tmp_path / "lesson.mp4", [person(*arms, 1)] * 3), "--name", name)
    frames = [
        frame for arms in ((10, 10), (90, 90), (10, 165), (165, 10), (10, 165)) for frame in [person(*arms, 2)] * 10
    ]
    lines = tutee("watch", "poses", film(tmp_path / "a.mp4", frames), "--json").lines
    told = [(line["event"], line.get("label")) for line in lines]
    assert told == [
        ("began", "wings"),
        ("ended", "wings"),
        ("began", "left up"),
        ("ended", "left up"),
        ("question", None),
    ]
    assert 1 < lines[0]["time"] < 1.8
    assert "began  wings" in tutee("watch", "poses", tmp_path / "a.mp4").out


def test_objects_from_a_camera(tutee, demo, camera):
    tutee("teach", "objects", demo / "photos")
    lines = tutee("watch", "objects", f"http://{camera}/video.mjpg", "--json").lines
    assert [(line["event"], line["label"]) for line in lines] == [("began", "cola"), ("ended", "cola")]


def test_a_slow_reader_gets_the_newest_frame(camera):
    times = [moment for moment, _ in cameras.live(f"http://{camera}/video.mjpg") if not time.sleep(0.3)]
    assert 1 < len(times) < 20
    assert times[-1] > 2.5


def test_a_source_that_does_not_open_is_one_line_without_its_password(tutee, camera):
    for source, cause in (
        (f"http://me:secret@{camera}/gone?key=secret", f"the camera http://{camera}/gone:"),
        ("picamera2", "picamera2"),
        ("gone.mp4", "gone.mp4"),
        ("photo.jpg", "neither a video"),
    ):
        status, _, err = tutee("watch", "objects", source)
        assert (status, len(err.splitlines()), cause in err, "secret" in err) == (2, 1, True, False), err


def test_review(tutee, demo):
    tutee("teach", "objects", demo / "photos")
    assert tutee("review", "objects").out == "No example looks wrong.\n"
    tutee("teach", "objects", demo / "new.jpg", "--name", "tea")
    assert "13 1 tea cola left out" in " ".join(tutee("review", "objects").out.split())
    assert tutee("review", "objects", "--example", 13).status == 2
    assert tutee("review", "objects", "--example", 13, "--move-to", "cola").out == "Moved 1 example to 'cola'.\n"
