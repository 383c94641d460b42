"""Objects over ROS."""

import json
import runpy
import signal
import subprocess
import sys
from types import SimpleNamespace

import httpx
import numpy as np
import psutil
import pytest
from websockets.sync.client import connect

from examples.draw_photos import package, photo
from tests.recordings.bagging import compressed, image, info
from tests.ros.peer import IMAGE, Peer, built, until
from tutee import Tutee

COLA, JUICE, STRANGE = (photo(number, 9)[0] for number in (0, 1, 7))
BLANK = np.full_like(COLA, 128)
OBJECTS = ["-p", "poses:=false", "-p", "silence:=1"]


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    with Tutee(path := tmp_path_factory.mktemp("ros") / "kitchen.tutee") as robot:
        for number, name in enumerate(("cola", "juice")):
            robot.objects.teach(name, [photo(number, view)[0] for view in range(4)])
    return path


@pytest.fixture(scope="module")
def shared(memory):
    """One node for the tests that leave it as it was."""
    peer, remaps = Peer(), ["-r", "image:=head/image_raw", "-r", "depth:=head/depth"]
    with peer.tutee("--memory", memory, ros=[*OBJECTS, "-p", "dialogue:=false", *remaps]) as peer.process:
        yield peer
    peer.close()


def labelled(name):
    return lambda verdict: verdict["label"] == name


def test_a_whole_lesson_over_topics_with_only_the_standard_packages(peer, tmp_path):
    with peer.tutee("--memory", tmp_path / "new.tutee", ros=OBJECTS, optional=False):
        verdicts, results, said = (peer.inbox(f"tutee/{topic}") for topic in ("objects/verdict", "results", "say"))
        questions, events = peer.inbox("tutee/questions"), peer.inbox("tutee/events")
        with peer.streaming({"image": image(COLA[..., ::-1], encoding="bgr8", padding=4)}) as camera:
            verdicts.next(lambda verdict: verdict["reason"] == "nothing-taught")
            peer.send("tutee/objects/teach", "cola")
            assert events.next() | {"time": 0} == {"subject": "objects", "event": "began", "label": "cola", "time": 0}
            camera["image"] = image(BLANK)
            assert results.next()["message"].startswith("learned 'cola' from")

            camera["image"] = image(JUICE)
            verdicts.next(lambda verdict: verdict["reason"] == "strange")
            peer.send("text", "this is my orange juice")
            assert "orange juice" in said.next()
            verdicts.next(labelled("orange juice"))

            while not questions:  # It asks about what it keeps seeing.
                for picture, reason in ((BLANK, "nothing-seen"), (STRANGE, "strange")):
                    camera["image"] = image(picture)
                    verdicts.clear()
                    for _ in range(15):
                        verdicts.next(lambda verdict, reason=reason: verdict["reason"] == reason)
            peer.send("tutee/answer", json.dumps({"id": questions.next()["id"], "answer": "soap"}))
            assert results.next()["success"]
            assert json.loads(peer.call("tutee/objects/look").message)["label"] == "soap"

            peer.send("tutee/objects/forget", "soap")
            assert results.next()["message"].startswith("forgot 'soap'")
            peer.send("tutee/objects/forget", "soup")
            assert results.next() == {
                "request": "objects/forget",
                "success": False,
                "message": "there is no label 'soup' (known: cola, orange juice)",
                "text": "soup",
            }
            assert "soap" in peer.call("tutee/undo").message
    with Tutee(tmp_path / "new.tutee") as robot:
        assert set(robot.objects.labels()) == {"cola", "orange juice", "soap"}
        assert robot.objects.recognize(photo(0, 9)[0]).label == "cola"


def test_in_a_burst_the_newest_frame_wins_and_a_bad_one_stops_nothing(shared):
    verdicts, problems = shared.inbox("tutee/objects/verdict"), shared.inbox("tutee/problems")
    kind, fields = image(COLA)
    with shared.streaming({"head/image_raw": (kind, fields | {"width": 999})}):
        problems.next(lambda problem: "999 x 240" in problem)
    frames = [built(kind, fields | {"header": {"stamp": {"sec": number}}}) for number in range(1, 201)]
    for frame in frames:
        shared.publisher("head/image_raw").publish(frame)
    seen = []
    while 200 not in seen:
        seen.append(verdicts.next(lambda verdict: verdict["stamp"]["sec"] <= 200)["stamp"]["sec"])
    assert seen == sorted(seen)
    assert len(seen) < 100


def test_look_now_answers_each_caller_from_a_frame_taken_after_the_call(shared):
    verdicts, before = shared.inbox("tutee/objects/verdict"), shared.header()
    calls = [shared.begin("tutee/objects/look") for _ in range(2)]
    assert not shared.call("tutee/objects/finish").success  # The node is not blocked, and has both calls by now.
    shared.send("head/image_raw", (IMAGE, image(COLA)[1] | {"header": before}))
    verdicts.next(lambda verdict: verdict["stamp"] == before["stamp"])
    with shared.streaming({"head/image_raw": image(JUICE)}):
        assert [json.loads(until(call.result).message)["label"] for call in calls] == ["juice", "juice"]


def table_scene():
    """Two boxes on a table, seen from above at 1 m. They are 12 cm high."""
    rgb, depth = np.full((240, 320, 3), 150, np.uint8), np.full((240, 320), 1.0, np.float32)
    for number, left in ((0, 50), (1, 190)):
        rgb[60:180, left : left + 80] = package(number)[np.arange(120) * 3 // 2][:, np.arange(80) * 3 // 2]
        depth[60:180, left : left + 80] = 0.88
    return rgb, depth


@pytest.mark.parametrize("encoding", ["16UC1", "32FC1"])
def test_found_objects_go_out_as_detections_in_the_cameras_frame(shared, encoding):
    rgb, depth = table_scene()
    depth = depth if encoding == "32FC1" else np.rint(depth * 1000).astype(np.uint16)
    flat, solid = (shared.inbox(f"tutee/objects/detections_{n}d", f"vision_msgs/msg/Detection{n}DArray") for n in "23")
    named = shared.inbox("tutee/objects/classification", "vision_msgs/msg/Classification")
    debug = shared.inbox("tutee/debug_image", IMAGE)
    camera = {"head/camera_info": info(320, 240, 400), "head/image_raw": image(rgb)}
    with shared.streaming(camera | {"head/depth": image(depth, 0, encoding, big=True)}, rate=5):
        solid.next(lambda found: len(found.detections) == 2)
        found = solid.next(lambda found: len(found.detections) == 2)
        boxes = flat.next(lambda boxes: boxes.header == found.header).detections
        debug.clear()
        picture = debug.next()
        assert len(json.loads(shared.call("tutee/objects/find").message)["objects"]) == 2
    cola, juice = sorted(found.detections, key=lambda one: one.bbox.center.position.x)
    assert found.header.frame_id == cola.header.frame_id == "camera"
    assert [one.results[0].hypothesis.class_id for one in (cola, juice)] == ["cola", "juice"]
    centre, size = cola.bbox.center.position, cola.bbox.size
    assert (centre.x, centre.y, centre.z, size.x, size.y) == pytest.approx((-0.154, 0, 0.88, 0.176, 0.264), abs=0.02)
    box = min((one.bbox for one in boxes), key=lambda box: box.center.position.x)
    assert (box.center.position.x, box.center.position.y, box.size_x, box.size_y) == pytest.approx(
        (90, 120, 80, 120), abs=4
    )
    assert named.next().header.frame_id == "camera"
    drawn = np.frombuffer(picture.data, np.uint8).reshape(rgb.shape)
    assert 0.005 < (drawn != rgb).any(axis=2).mean() < 0.2
    for inbox in (flat, solid, debug):
        shared.node.destroy_subscription(inbox.subscription)


def test_a_camera_stops_and_returns_best_effort_and_compressed(shared):
    problems, label = shared.inbox("tutee/problems"), shared.inbox("tutee/objects/label", kept=True)
    health = shared.inbox("/diagnostics", "diagnostic_msgs/msg/DiagnosticArray")
    with shared.streaming({"head/image_raw": image(COLA)}):
        label.next("cola".__eq__)
        problems.clear()
    shared.unplug("head/image_raw")
    problems.next(lambda problem: f"{shared.space}/head/image_raw is silent" in problem)
    health.next(lambda report: "image_raw is silent" in report.status[0].message)
    label.next("".__eq__)
    shared.publisher("head/image_raw/compressed", "sensor_msgs/msg/CompressedImage", lossy=True)
    with shared.streaming({"head/image_raw/compressed": compressed(JUICE)}):
        label.next("juice".__eq__)
        health.next(lambda report: "image_raw" not in report.status[0].message)
    shared.unplug("head/image_raw/compressed")


def test_a_subject_that_is_switched_off_subscribes_to_nothing(shared):
    camera, status = shared.publisher("head/image_raw", IMAGE), shared.inbox("tutee/status", kept=True)
    threads = psutil.Process(shared.process.pid).num_threads()
    assert "valid boolean" in shared.set(objects="perhaps").reason
    assert shared.set(objects=False).successful
    status.next(lambda status: status["running"] == [])
    until(lambda: not camera.get_subscription_count())
    assert psutil.Process(shared.process.pid).num_threads() < threads
    assert shared.set(objects=True).successful
    with shared.streaming({"head/image_raw": image(COLA)}):
        shared.inbox("tutee/objects/verdict").next(labelled("cola"))


def test_frozen_it_recognises_but_never_learns_asks_or_speaks(peer, memory, tmp_path):
    (tmp_path / "eager.toml").write_text('asking = "always"\njournal = true\n')
    (tmp_path / "robot.yaml").write_text(f"/**:\n  ros__parameters:\n    memory: {memory}\n    joints: [elbow]\n")
    with Tutee(memory) as robot:
        before = robot.objects.labels(), robot.journal()
    with peer.tutee(
        "--frozen",
        "--settings",
        tmp_path / "eager.toml",
        ros=[*OBJECTS, "--params-file", tmp_path / "robot.yaml"],
        stop=signal.SIGTERM,
    ):
        verdicts, results, questions = (peer.inbox(f"tutee/{t}") for t in ("objects/verdict", "results", "questions"))
        with peer.streaming({"image": image(COLA)}) as camera:
            verdicts.next(labelled("cola"))
            camera["image"] = image(STRANGE)
            for topic in ("objects/teach", "objects/forget", "answer"):
                peer.send(f"tutee/{topic}", "cola")
                assert "frozen" in results.next()["message"]
            assert "frozen" in peer.call("tutee/undo").message
            for _ in range(15):
                verdicts.next(lambda verdict: verdict["reason"] == "strange")
            assert not questions
            assert peer.node.count_subscribers("text") == peer.node.count_publishers("tutee/say") == 0
            with Tutee(memory) as robot:
                assert (robot.objects.labels(), robot.journal()) == before
            assert peer.set(frozen=False).successful
            assert questions.next()["kind"] == "what"


def test_the_studio_sees_the_robots_camera_and_teaches_its_memory(peer, tmp_path):
    options = "--studio", "--port", 8765, "--memory", tmp_path / "new.tutee"
    with peer.tutee(*options, ros=OBJECTS, stdout=subprocess.PIPE, text=True) as node:
        assert "http://127.0.0.1:8765/" in node.stdout.readline()
        verdicts = peer.inbox("tutee/objects/verdict")
        with (
            peer.streaming({"image": image(COLA)}),
            connect("ws://127.0.0.1:8765/ws", proxy=None, max_queue=None) as page,
        ):
            assert json.loads(page.recv())["robot_camera"]
            until(lambda: page.recv()[:2] == b"\xff\xd8", "a preview")
            until(lambda: '"subject":"objects"' in str(page.recv()), "the studio's verdict")
            httpx.post(
                "http://127.0.0.1:8765/api/hear", json={"text": "this is cola"}, trust_env=False, timeout=60
            ).raise_for_status()
            verdicts.next(labelled("cola"))


@pytest.mark.parametrize(
    ("ros", "cause"),
    [
        (["-p", "silence:=soon"], "parameter silence"),
        (["-r", "image"], "ROS does not start"),
        (["-p", "frozen:=true"], "no memory at"),
    ],
)
def test_a_mistake_is_named(peer, ros, cause):
    done = subprocess.run(peer.command(ros=ros), capture_output=True, text=True)
    assert done.returncode == 2
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_the_launch_files_command_starts_the_node(peer, memory, monkeypatch):
    """ROS's `launch` package has no wheel, so stand-ins for its four classes give the command."""
    defaults, own = {}, {"memory": str(memory), "frozen": "true", "poses": "false"}
    stand_in = SimpleNamespace(
        LaunchDescription=list,
        DeclareLaunchArgument=lambda name, default_value, description="": defaults.update({name: default_value}),
        LaunchConfiguration=lambda name: lambda: (defaults | own)[name],
        ExecuteProcess=lambda cmd, name, output: cmd,
    )
    for module in ("launch", "launch.actions", "launch.substitutions"):
        monkeypatch.setitem(sys.modules, module, stand_in)
    command = runpy.run_path("examples/tutee.launch.py")["generate_launch_description"]()[-1]
    words = [word if isinstance(word, str) else word() if callable(word) else word[0] + word[1]() for word in command]
    assert words[:3] == ["tutee", "ros", "--ros-args"]
    with peer.tutee(ros=words[3:]), peer.streaming({"/camera/camera/color/image_raw": image(COLA)}):
        peer.inbox("tutee/objects/verdict").next(labelled("cola"))
