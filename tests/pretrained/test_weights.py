import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from examples.draw_photos import photo
from tutee import TuteeError
from tutee.geometry import unit
from tutee.pretrained import CATALOGUE, Weights, dinov2, models_folder

NO_NETWORK = """
import sys
def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("it used the network")
sys.addaudithook(refuse)
from tutee.cli import main
sys.exit(main())
"""


def run(*arguments, code="-m tutee", **variables):
    start = ["-c", code] if "\n" in code else code.split()
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        [sys.executable, *start, *map(str, arguments)], capture_output=True, text=True, env=environment
    )


def test_a_file_is_made_once_and_again_when_damaged(tmp_path):
    made = []
    weights = Weights("toy", "tests", "toy.bin", lambda: made.append(1) or b"weights", print)
    weights.fetch(tmp_path)
    weights.fetch(tmp_path).write_bytes(b"weig")
    assert len(made) == 1
    assert weights.fetch(tmp_path).read_bytes() == b"weights"
    with pytest.raises(TuteeError, match="cannot store toy"):
        weights.fetch(tmp_path / "toy.bin" / "below a file")


def test_a_carried_folder_works_with_no_network(tmp_path, demo):
    for weights in CATALOGUE:
        weights.fetch()
    carried = {"TUTEE_MODELS": shutil.copytree(models_folder(), tmp_path / "stick"), "HF_HOME": tmp_path / "hub"}
    for command in (["fetch"], ["doctor"], ["teach", "objects", demo / "photos"]):
        result = run(*command, code=NO_NETWORK, **carried)
        assert (result.returncode, result.stderr) == (0, "")


def test_doctor_says_what_is_missing(tmp_path):
    result = run("doctor", code=NO_NETWORK, TUTEE_MODELS=tmp_path)
    assert result.returncode == 1
    assert result.stdout.count("tutee fetch") == len(CATALOGUE)


def test_no_network_and_no_weights_is_one_line(tmp_path):
    result = run("fetch", tmp_path / "models", HF_HOME=tmp_path / "hub", HF_HUB_OFFLINE=1)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "TUTEE_MODELS" in result.stderr


def test_a_download_that_is_not_the_published_file_is_not_used(tmp_path):
    class Impostor(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            for name, value in {"Content-Length": "4", "ETag": '"abc"', "X-Repo-Commit": "a" * 40}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"evil")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Impostor) as server:
        threading.Thread(target=server.serve_forever).start()
        result = run("fetch", tmp_path / "m", HF_HOME=tmp_path, HF_ENDPOINT=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
    assert "not the file that its makers published" in result.stderr
    assert not list((tmp_path / "m").glob("*.onnx"))


def test_the_converted_model_sees_what_a_picture_shows():
    first, again, other = (unit(dinov2.tokens(photo(n, v, (168, 112))[0]).whole) for n, v in ((0, 0), (0, 1), (5, 0)))
    assert first @ again > first @ other
    assert dinov2.tokens(np.zeros((28, 70, 3), np.uint8)).meaning.shape == (2, 5, 384)
