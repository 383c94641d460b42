"""The HTTP API and the WebSocket of a real server."""

import io
import json
import os
import queue
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from examples.draw_photos import photo
from tests.figures import UP, body, lesson, points
from tests.studio.rig import Studio, jpeg, until
from tutee import Tutee

COLA = photo(0, 9)[0]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For tests that change nothing."""
    with Studio(tmp_path_factory.mktemp("shared") / "m.tutee") as studio:
        yield studio


def socket_of(studio, path="/ws", **settings):
    return connect(f"ws://127.0.0.1:{studio.port}{path}", proxy=None, max_size=None, **settings)


@contextmanager
def ready(connection):
    with connection as socket:
        expect(socket, lambda news: news.get("models") == "ready")
        yield socket


def expect(socket, wanted):
    def matches():
        message = socket.recv(30)
        news = {"type": "picture"} if isinstance(message, bytes) else json.loads(message)
        return (news["type"] == wanted if isinstance(wanted, str) else wanted(news)) and news

    for _ in range(1000):
        if news := matches():
            return news
    raise AssertionError("it never came")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Host": "192.0.2.1"},
        {"Host": "["},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(shared, headers):
    assert shared.http.get("/api/state", headers=headers).status_code == 403
    assert shared.http.post("/api/undo", headers=headers).status_code == 403
    if "Origin" in headers:
        with pytest.raises(InvalidStatus, match="403"):
            socket_of(shared, origin=headers["Origin"])


def test_a_foreign_host_is_refused_on_the_websocket(shared):
    import socket

    with socket.create_connection(("127.0.0.1", shared.port)) as line, pytest.raises(InvalidStatus, match="403"):
        connect("ws://evil.example/ws", sock=line)


def test_a_token_guards_everything_once_it_has_another_name(tmp_path):
    with Studio(tmp_path / "m.tutee", "--allow-host", "robot.example") as studio:
        token, http = studio.link.params["token"], studio.http
        assert {http.get(path).status_code for path in ("/", "/api/state", "/?token=wrong", "/?token=é")} == {401}
        with pytest.raises(InvalidStatus):
            socket_of(studio)
        with socket_of(studio, f"/ws?token={token}") as socket:
            assert expect(socket, "hello")
        bearer = {"Authorization": f"Bearer {token}"}
        hosts = [
            http.get("/api/state", headers=bearer | {"Host": host}).status_code
            for host in ("robot.example", "evil.example")
        ]
        assert hosts == [200, 403]
        assert http.get(f"/?token={token}").headers["location"] == "/"
        assert http.get("/api/state").status_code == 200


def test_tls(tmp_path):
    import trustme

    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "all.pem")
    with Studio(tmp_path / "m.tutee", "--tls-cert", tmp_path / "all.pem") as studio:
        assert (studio.link.scheme, studio.http.get("/").status_code) == ("https", 200)


def test_a_busy_port_and_bad_options_are_one_line(shared, capfd):
    from tutee.cli import main

    for options, cause in (
        (["--port", str(shared.port)], "cannot listen"),
        (["--token", "short"], "16 or more"),
        (["--tls-cert", "gone.pem"], "gone.pem"),
        (["--camera", "x"], "not a camera"),
    ):
        assert main(["studio", "--no-browser", *options]) == 2
        assert cause in capfd.readouterr().err


def test_limits_and_bad_input(shared):
    big = b" " * (5 * 2**20)
    for content in (big, iter([big])):
        assert (
            shared.http.post("/api/hear", content=content, headers={"Content-Type": "application/json"}).status_code
            == 413
        )
    for path, content, status in (
        ("/api/hear", "{", 422),
        ("/api/subjects/smells/forget", "{}", 404),
        ("/api/subjects/objects/forget", '{"name": "\\ud800"}', 400),
        ("/api/subjects/objects/forget", '{"ids": [99999999999999999999]}', 404),
        ("/api/lesson", '{"do": "teach"}', 400),
        ("/api/memories", '{"name": "../x"}', 400),
        ("/api/memories/switch", '{"name": "../m"}', 404),
    ):
        response = shared.http.post(path, content=content, headers={"Content-Type": "application/json"})
        assert (response.status_code, type(response.json()["detail"])) == (status, str), path
    assert shared.http.patch("/api/state", json={"curiosity": -1}).status_code == 400
    with ready(socket_of(shared)) as socket:
        for junk in ("{", '{"type": "x"}', b"no picture", '{"type": "skeleton", "points": [[1]]}'):
            socket.send(junk)
            assert expect(socket, "problem")["message"]
        socket.send(b"PCM1\0\0\0\0abcd")
        assert expect(socket, lambda news: news.get("state") == "failed")
        with pytest.raises(ConnectionClosed):
            socket.send(big), expect(socket, "never")


def test_the_api_describes_itself(shared):
    paths = shared.http.get("/openapi.json").json()["paths"]
    assert {"/api/hear", "/api/frames", "/api/subjects/{subject}/teach"} <= paths.keys()


def test_uploads_are_read_like_folders_and_stay_inside(studio, demo, tmp_path):
    files = [("files", (str(path.relative_to(demo)), path.read_bytes())) for path in demo.glob("photos/**/*.jpg")]
    taught = studio.http.post(
        "/api/subjects/objects/teach", files=[*files, ("files", ("photos/tea/bad.jpg", b"x"))]
    ).json()
    assert studio.labels() == {"cola": 4, "juice": 4, "tea": 4}
    assert taught["skipped"] == [os.path.join("photos", "tea", "bad.jpg") + ": not a picture that tutee can read"]  # noqa: PTH118
    outside = [
        ("files", (name, jpeg(COLA))) for name in (f"{tmp_path}/out.jpg", f"../../../../../..{tmp_path}/out.jpg", "..")
    ]
    verdicts = studio.http.post("/api/subjects/objects/recognize", files=outside).json()
    assert ([verdict["label"] for verdict in verdicts], (tmp_path / "out.jpg").exists()) == (["cola"] * 3, False)
    assert studio.http.post("/api/frames", files={"file": jpeg(COLA)}).json()["objects"]["label"] == "cola"
    assert studio.http.post("/api/hear", json={"text": "what's this?"}).json()["text"] == "This is cola."


def test_a_burst_of_frames_is_dropped_and_the_last_is_judged(studio):
    studio.teach("cola", photo(0, 0)[0], photo(0, 1)[0])
    with ready(socket_of(studio)) as socket, socket_of(studio) as other:
        for _ in range(200):
            socket.send(jpeg(COLA))
        other.send(jpeg(COLA))
        assert expect(other, "received")["taken"] is False
        judged = []
        expect(
            socket, lambda news: news.get("subject") == "objects" and (judged.append(news) or news.get("frame") == 200)
        )
        assert len(judged) < 100


def test_skeletons_events_and_other_programs_lessons(studio):
    with ready(socket_of(studio)) as socket:
        with Tutee(studio.memory) as robot:
            robot.poses.teach("hello", lesson(left=UP))
        expect(socket, "changed")
        events = []

        def began():
            socket.send(json.dumps({"type": "skeleton", "points": points(body(left=UP), "openni15").tolist()}))
            expect(socket, lambda news: events.append(news) or news["type"] == "verdict")
            return [news["label"] for news in events if news["type"] == "event"]

        assert until(began) == ["hello"]
    assert "<polyline" in studio.http.get("/api/subjects/poses/examples/1/picture").text


@pytest.fixture
def lamp():
    """A device on loopback that notes its calls, and tries to redirect them."""
    calls = queue.Queue()

    class Lamp(BaseHTTPRequestHandler):
        def do_POST(self):
            calls.put((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))["label"]))
            self.send_response(307)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Lamp) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", calls
        server.shutdown()


def test_a_trigger_calls_its_url_and_arrives_switched_off_in_an_import(studio, lamp):
    (url, calls), http, path = lamp, studio.http, "/api/subjects/objects/triggers"
    studio.teach("a&b", photo(0, 0)[0], photo(0, 1)[0])
    trigger = {"label": "a&b", "action": "post", "value": f"{url}/on", "armed": True}
    assert http.put(path, json=trigger | {"value": "file:///etc/passwd"}).status_code == 422
    http.put(path, json=trigger).raise_for_status()
    until(lambda: http.post("/api/frames", files={"file": jpeg(COLA)}).json()["objects"]["events"])
    assert calls.get(timeout=10) == ("/on", "a&b")

    export = http.get("/api/export").content
    assert "memory.json" in zipfile.ZipFile(io.BytesIO(export)).namelist()
    http.post("/api/memories", json={"name": "copy", "duplicate": True})
    assert [one["armed"] for one in http.get(path).json()] == [True]
    http.post("/api/memories", json={"name": "fresh"})
    assert studio.labels() == {}
    http.post("/api/import", files={"file": ("theirs.zip", export)}).raise_for_status()
    assert [one["armed"] for one in http.get(path).json()] == [False]
    until(lambda: http.post("/api/frames", files={"file": jpeg(COLA)}).json()["objects"]["events"])
    studio.stop()
    assert calls.empty()
