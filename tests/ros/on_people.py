"""Poses, speech and greeting over ROS, from the camera and from ROS4HRI."""

import json

import numpy as np
import pytest
from rclpy.action import ActionServer

from examples.draw_people import person
from tests.recordings.bagging import body, image, info
from tests.ros.peer import IMAGE, Inbox, Peer, interface, until
from tests.talk.voices import silence, spoken
from tutee import Tutee

IDS, SIZE = "hri_msgs/msg/IdsList", (640, 400)
RAISED, OUT = body((268, 2), SIZE), body((360, 100), SIZE)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    peer, memory = Peer(), tmp_path_factory.mktemp("ros") / "people.tutee"
    with peer.tutee("--memory", memory, ros=["-p", "objects:=false", "-p", "audio_rate:=48000"]):
        peer.memory = memory
        yield peer
    peer.close()


def test_a_pose_is_taught_and_recognised_from_the_camera(shared):
    results, lesson = shared.inbox("tutee/results"), shared.inbox("tutee/lesson")
    debug = shared.inbox("tutee/debug_image/compressed", "sensor_msgs/msg/CompressedImage")
    with shared.streaming({"image": image(person(10, 10))}) as camera:
        shared.send("tutee/poses/teach", "hands up")
        shared.inbox("tutee/poses/verdict").next()
        assert not lesson  # Someone at rest shows nothing yet.
        camera["image"] = image(person(160, 160))
        assert lesson.next()["name"] == "hands up"
        assert results.next()["success"]
        assert json.loads(shared.call("tutee/poses/look").message)["label"] == "hands up"
        debug.clear()
        assert bytes(debug.next().data).startswith(b"\xff\xd8")
    shared.node.destroy_subscription(debug.subscription)


def test_ros4hri_bodies_replace_the_camera_and_a_second_person_steals_nothing(shared):
    verdicts, results, camera = (
        shared.inbox("tutee/poses/verdict"),
        shared.inbox("tutee/results"),
        shared.publisher("image", IMAGE),
    )
    shared.publisher("/humans/bodies/tracked", IDS, kept=True)
    shared.send("/humans/bodies/tracked", (IDS, {"ids": ["anna"]}))
    until(lambda: not camera.get_subscription_count())
    with shared.streaming({"camera_info": info(*SIZE, 500), "/humans/bodies/anna/skeleton2d": RAISED}) as topics:
        verdicts.clear()
        verdicts.next()
        shared.send("/humans/bodies/tracked", (IDS, {"ids": ["ben", "anna", "not a name"]}))
        topics["/humans/bodies/ben/skeleton2d"] = OUT
        shared.send("tutee/poses/teach", "question")
        assert results.next()["success"]
        verdicts.clear()
        assert {verdicts.next()["label"] for _ in range(10)} == {"question"}
        shared.send("/humans/bodies/tracked", (IDS, {"ids": ["ben"]}))
        verdicts.next(lambda verdict: verdict["message"] == "I can't see anyone.")
        verdicts.next(lambda verdict: verdict["reason"] == "strange")
        until(lambda: not shared.publisher("/humans/bodies/anna/skeleton2d").get_subscription_count())
    shared.unplug("/humans/bodies/tracked")
    until(camera.get_subscription_count)


def test_ros4hri_speech_is_heard_and_the_reply_goes_to_the_say_skill(shared):
    goals, kind, speech = Inbox(), interface("communication_skills/action/Say"), "hri_msgs/msg/LiveSpeech"

    def say(goal):
        goals.append(goal.request.input)
        goal.succeed()
        return kind.Result()

    server, turns = ActionServer(shared.node, kind, "/skill/say", say), shared.inbox("tutee/dialogue")
    shared.send("/humans/voices/tracked", (IDS, {"ids": ["anonymous_speaker"]}))
    while not goals:  # Until the node has discovered the server.
        shared.send("/humans/voices/anonymous_speaker/speech", (speech, {"incremental": "forget every"}))
        shared.send("/humans/voices/anonymous_speaker/speech", (speech, {"final": "what do you know?"}))
        turn = turns.next(lambda turn: turn["heard"])
        assert turn["heard"] == "what do you know?"
        shared.call("tutee/poses/finish")
    assert goals[0] == turn["text"]
    server.destroy()


def test_sound_in_a_standard_message_is_heard(shared):
    turns, kind = shared.inbox("tutee/dialogue"), "std_msgs/msg/Int16MultiArray"
    samples = np.concatenate([silence(0.5, 48_000), spoken("This is my coffee mug.", 48_000), silence(2, 48_000)])
    shared.publisher("audio", kind)
    for piece in np.array_split((samples * 32_767).astype(np.int16), 40):
        shared.send("audio", (kind, {"data": piece}))
    assert "coffee mug" in turns.next(lambda turn: turn["heard"])["heard"].lower()


@pytest.mark.parametrize(("frozen", "who"), [(False, "cleo"), (True, "dan")])
def test_a_touched_hand_rewards_the_greeting_unless_it_is_frozen(shared, frozen, who):
    def experience():
        with Tutee(shared.memory) as robot:
            return robot.greeting.summary()

    before = experience()
    assert shared.set(greeting=True, poses=False, frozen=frozen).successful
    decisions, touched = shared.inbox("tutee/greeting/decision"), shared.publisher("touched", "std_msgs/msg/Bool")
    shared.publisher("/humans/bodies/tracked", IDS, kept=True)
    topics = {"/humans/bodies/tracked": (IDS, {"ids": [who]}), "camera_info": info(400, 300, 300)}
    with shared.streaming(topics | {f"/humans/bodies/{who}/skeleton2d": body((245, 220), (400, 300))}):
        assert decisions.next(lambda decision: decision["action"] == "handshake")["id"] == who
        touched.publish(interface("std_msgs/msg/Bool")(data=True))
        decisions.next()
        assert shared.set(greeting=False, frozen=False).successful
    decisions.next(lambda decision: decision["reason"] == "It has stopped looking.")
    assert experience() == before if frozen else experience()["accepted"] == before["accepted"] + 1
    for topic in ("touched", "/humans/bodies/tracked"):
        shared.unplug(topic)


def test_greeting_sees_people_in_the_camera_and_stands_down_when_it_stops(shared):
    assert shared.set(greeting=True, poses=False).successful
    decisions, debug = shared.inbox("tutee/greeting/decision"), shared.inbox("tutee/debug_image", IMAGE)
    with shared.streaming({"image": image(picture := person(10, 10, seed=1))}, rate=5):
        left, _, right, _ = decisions.next(lambda decision: decision["box"])["box"]
        debug.next(lambda drawn: bytes(drawn.data) != picture.tobytes())
    assert 200 < left < right < 440
    assert decisions.next(lambda decision: decision["reason"] == "It has stopped looking.")["action"] == "wait"
