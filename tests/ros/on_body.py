"""Touch and activities over ROS."""

import json
import time

import numpy as np
import pytest

from examples import draw_breakfast
from tests.recordings.bagging import image
from tests.ros.peer import Peer, until

JOINTS, MARKERS = "sensor_msgs/msg/JointState", "visualization_msgs/msg/MarkerArray"
SOUND, TF = "audio_common_msgs/msg/AudioData", "tf2_msgs/msg/TFMessage"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    peer, memory = Peer(), tmp_path_factory.mktemp("ros") / "body.tutee"
    switches = ["objects:=false", "poses:=false", "dialogue:=false", "touch:=true", "activities:=true"]
    with peer.tutee("--memory", memory, ros=[word for switch in switches for word in ("-p", switch)]):
        yield peer
    peer.close()


def test_an_object_is_learned_from_joint_states_and_sound(shared):
    verdicts, results, random = (
        shared.inbox("tutee/touch/verdict"),
        shared.inbox("tutee/results"),
        np.random.default_rng(0),
    )
    for topic, kind in (("joint_states", JOINTS), ("audio", SOUND)):
        shared.publisher(topic, kind)

    def handle(behaviour, weight, pitch):
        shared.send("tutee/touch/behaviour", behaviour)
        shared.call("tutee/get_parameters", kind="rcl_interfaces/srv/GetParameters")  # So it has begun.
        for step in range(40):
            effort = [weight * np.sin(step / 13) + random.normal(0, 0.02), weight / 2 + random.normal(0, 0.02)]
            state = {"header": {"stamp": {"sec": 1, "nanosec": step * 10**7}}, "name": ["elbow", "wrist"]}
            shared.send("joint_states", (JOINTS, state | {"effort": effort}))
            tone = 8000 * np.sin(np.arange(160 * step, 160 * step + 160) * pitch / 2546) + random.normal(0, 100, 160)
            shared.send("audio", (SOUND, {"data": tone.astype("<i2").view(np.uint8)}))
            time.sleep(0.004)
        shared.send("tutee/touch/behaviour", "")
        return verdicts.next()

    assert "felt nothing" in shared.call("tutee/touch/look").message
    for name, weight, pitch in (("rice", 1, 3000), ("bolts", 3, 500)) * 2:
        handle("lift", weight, pitch)
        handle("shake", weight, pitch)
        shared.send("tutee/touch/teach", name)
        assert results.next()["message"] == f"learned {name!r} from lift, shake"
    assert handle("lift", 3, 500)["best"] == "bolts"
    assert handle("lift", 1, 3000)["best"] == "rice"  # A behaviour that is repeated is on the next object.
    assert json.loads(shared.call("tutee/touch/look").message)["best"] == "rice"
    assert shared.call("tutee/touch/reset").success
    shared.inbox("tutee/touch/next", kept=True).next({"lift", "shake"}.__contains__)


def test_an_activity_is_learned_from_markers(shared):
    verdicts = shared.inbox("tutee/activities/verdict")
    places = {"cup": (0.0, 0.0, 0.0), "bowl": (0.4, 0.0, 0.0), "plate": (0.0, 0.4, 0.0)}

    def perform(carried, onto):
        start, end = np.array(places[carried]), np.add(places[onto], (0, 0, 0.05))
        for share in np.linspace(-0.5, 1.5, 60).clip(0, 1):
            now = places | {carried: start + share * (end - start) + (0, 0, 0.15 * np.sin(np.pi * share))}
            now = {name: (-y, 1 - z, x) for name, (x, y, z) in now.items()}  # As a camera that is 1 m up sees them.
            markers = [
                {"header": {"frame_id": "lens"}, "ns": name, "pose": {"position": dict(zip("xyz", at, strict=True))}}
                for name, at in now.items()
            ]
            shared.send("markers", (MARKERS, {"markers": markers}))
            time.sleep(0.04)

    mount = {"translation": {"z": 1}, "rotation": {"x": -0.5, "y": 0.5, "z": -0.5, "w": 0.5}}
    shared.publisher("/tf_static", TF, kept=True)
    shared.send(
        "/tf_static",
        (TF, {"transforms": [{"header": {"frame_id": "base"}, "child_frame_id": "lens", "transform": mount}]}),
    )
    shared.publisher("markers", MARKERS)
    for name, moved in (("stack", ("cup", "bowl")), ("serve", ("bowl", "plate"))):
        shared.send("tutee/activities/teach", name)
        perform(*moved)
        assert shared.call("tutee/activities/finish").message == f"learned {name!r} from 1 demonstration"
    verdicts.clear()
    perform("bowl", "plate")
    seen = verdicts.next(lambda verdict: verdict["label"])
    assert seen["label"] == "serve"
    assert (seen["timeline"][0]["action"], seen["timeline"][0]["objects"]) == ("lift", ["bowl"])
    until(lambda: json.loads(shared.call("tutee/activities/look").message)["progress"])


def test_printed_markers_are_found_in_the_picture_and_named_before_the_lesson_ends(shared):
    assert shared.set(activities=False).successful  # So that it forgets that `markers` was published.
    if shared.node.count_publishers("markers"):
        shared.unplug("markers")
        until(lambda: not shared.node.count_publishers("markers"))
    assert shared.set(activities=True).successful
    verdicts, results = shared.inbox("tutee/activities/verdict"), shared.inbox("tutee/results")
    _, picture = next(iter(draw_breakfast.frames(draw_breakfast.performed(next(iter(draw_breakfast.BREAKFASTS))))))
    shared.send("tutee/activities/teach", "nothing much")
    with shared.streaming({"image": image(picture)}):
        for _ in range(12):
            markers = verdicts.next(lambda verdict: verdict.get("markers"))["markers"]
        assert "name the marker" in shared.call("tutee/activities/finish").message
        for marker in markers:
            shared.send("tutee/activities/marker", f"{marker['id']} thing {marker['id']}")
            assert results.next()["success"]
        assert "nothing being done" in shared.call("tutee/activities/finish").message
