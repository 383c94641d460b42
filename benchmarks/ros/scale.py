"""The node on a given memory, for `benchmarks.scale`."""

import json
import subprocess
import sys
import tempfile
import time

from benchmarks.report import milliseconds
from examples.draw_people import person
from examples.draw_photos import photo
from tests.recordings.bagging import image
from tests.ros import network


def ros(path):
    """Pairs of what was timed and its milliseconds. It teaches the memory one label, and undoes that."""
    if network.available():
        with tempfile.TemporaryDirectory() as logs:
            done = network.isolated("-m", __name__, path.resolve(), logs=logs, stdout=subprocess.PIPE, check=True)
        yield from map(tuple, json.loads(done.stdout))


def _measured(peer, path):
    def verdict(subject, picture):
        kind, fields = image(picture)
        peer.send("image", (kind, fields | {"header": (header := peer.header())}))
        inboxes[subject].next(lambda verdict: verdict["stamp"] == header["stamp"])

    def asked(topic, text, answers):
        answers.clear()
        peer.send(topic, text)
        answers.next()

    start, things = time.perf_counter(), [photo(5000, view, (640, 480))[0] for view in range(9)]
    with peer.tutee("--memory", path, ros=["--log-level", "error", "-p", "poses:=false", "-p", "silence:=600"]):
        inboxes = {"objects": peer.inbox("tutee/objects/verdict")}
        with peer.streaming({"image": image(things[0])}):
            inboxes["objects"].next()
            yield "ros: start, to the first verdict", 1000 * (time.perf_counter() - start)
            lesson = peer.inbox("tutee/lesson")
            peer.publisher("tutee/objects/teach")
            yield (
                "ros: teach, to the first stored example",
                milliseconds(lambda name: asked("tutee/objects/teach", name, lesson), ["one more"]),
            )
            peer.call("tutee/objects/finish")
        yield "ros: image to object verdict", milliseconds(lambda picture: verdict("objects", picture), things)
        said = peer.inbox("tutee/say")
        yield "ros: text to reply", milliseconds(lambda text: asked("text", text, said), ["what is this?"] * 5)
        peer.call("tutee/undo")
        peer.set(objects=False, poses=True)
        inboxes["poses"] = peer.inbox("tutee/poses/verdict")
        with peer.streaming({"image": image(figure := person(160, 20))}):
            inboxes["poses"].next()
        yield "ros: image to pose verdict", milliseconds(lambda picture: verdict("poses", picture), [figure] * 9)


if __name__ == "__main__":
    from tests.ros.peer import Peer

    camera = Peer()
    try:
        print(json.dumps(list(_measured(camera, sys.argv[1]))))
    finally:
        camera.close()
