"""The measuring side of `latency`. It plays the camera, inside the network that `latency` made."""

import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import psutil

from benchmarks.objects import data
from benchmarks.report import heading, row
from tests.recordings.bagging import image, info
from tests.ros.peer import STRING, Peer, built, interface, until
from tutee import Tutee, View
from tutee.recordings.video import sampled

RATE, FRAMES, ROUNDS = 30, 45, 4


def paced(items):
    start = time.perf_counter()
    for number, item in enumerate(items):
        time.sleep(max(start + number / RATE - time.perf_counter(), 0))
        yield item


def library(subject, frames):
    """Milliseconds for each call, at the camera's pace."""
    for frame in paced(frames):
        start = time.perf_counter()
        subject.observe(View(*frame, None, data.KINECT) if len(frame) > 1 else frame[0])
        yield 1000 * (time.perf_counter() - start)


class Stopwatch:
    """Milliseconds from publishing a frame to receiving the verdict that has its stamp."""

    def __init__(self, peer, answers):
        self._peer, self._sent, self._times = peer, {}, []
        subscription = peer.node.create_subscription(interface(STRING), answers, self._arrived, 20)
        until(subscription.get_publisher_count)

    def _arrived(self, message):
        now, stamp = time.perf_counter(), json.loads(message.data)["stamp"]
        if sent := self._sent.pop((stamp["sec"], stamp["nanosec"]), None):
            self._times.append(1000 * (now - sent))

    def time(self, topics, frames):
        publishers, self._times = [self._peer.publisher(topic, "sensor_msgs/msg/Image") for topic in topics], []
        forms = [[built(*image(layer, 0, "rgb8" if layer.ndim == 3 else "16UC1")) for layer in one] for one in frames]
        for messages in paced(forms):
            stamp = self._peer.node.get_clock().now().to_msg()
            self._sent[stamp.sec, stamp.nanosec] = time.perf_counter()
            for publisher, message in zip(publishers, messages, strict=False):
                message.header.stamp = stamp
                publisher.publish(message)
        time.sleep(0.2)
        return self._times


def cpu_share(process, seconds=2.0):
    before = sum(psutil.Process(process.pid).cpu_times()[:2])
    time.sleep(seconds)
    return f"{(sum(psutil.Process(process.pid).cpu_times()[:2]) - before) / seconds:.1%}"


def main(folder, memory):
    clips = sorted(folder.glob("poses/people_videos/*/*.mkv"))[:6]
    signing = [[cv2.resize(frame, (640, 480)) for _, frame in sampled(clip)][:FRAMES] for clip in clips]
    scenes = [scene for scene in data.mosd_scenes(folder, "test") for _ in range(15)][:FRAMES]
    cases = [
        ("poses", "poses", [(frame,) for frame in (signing[0] * 2)[:FRAMES]]),
        ("objects", "objects", [scene[:1] for scene in scenes]),
        ("objects, with depth", "objects", [(scene[0], scene[1].astype(np.uint16)) for scene in scenes]),
    ]
    peer = Peer()
    echo = subprocess.Popen([sys.executable, "-m", "benchmarks.ros.echo", peer.space])
    try:
        with Tutee(memory) as robot, peer.tutee("--memory", memory, ros=["--log-level", "error"]) as node:
            for sample in data.mosd(folder, "learn")[::3]:
                robot.objects.teach(sample.label, sample.given)
            for clip, frames in zip(clips, signing, strict=True):
                robot.poses.teach(clip.stem, frames[20:23])
            watches = {name: Stopwatch(peer, f"tutee/{name}/verdict") for name in ("objects", "poses")}
            bare = Stopwatch(peer, "echo/verdict")
            peer.send("camera_info", info(640, 480, 525))
            heading("640 x 480", "library", "bare transport", "over ROS", "95th percentile", "ratio", "frames answered")
            for title, name, frames in cases:
                peer.set(objects=name == "objects", poses=name == "poses")
                topics, times = ["image", "depth"][: len(frames[0])], defaultdict(list)
                bare_topics = [f"echo/{'paired/' * (len(topics) - 1)}{topic}" for topic in topics]
                for _ in range(2):  # The first loads the models.
                    watches[name].time(topics, frames[:15])
                list(library(robot.subject(name), frames[:2]))
                for _ in range(ROUNDS):  # In turns, so that a slow spell of the machine hits all.
                    times["library"] += library(robot.subject(name), frames)
                    times["bare"] += bare.time(bare_topics, frames[:15])
                    times["ros"] += watches[name].time(topics, frames)
                call, transport, whole = map(np.median, times.values())
                cells = [f"{value:.1f} ms" for value in (call, transport, whole, np.quantile(times["ros"], 0.95))]
                row(title, *cells, f"{whole / (call + transport):.2f}", f"{len(times['ros'])}/{ROUNDS * FRAMES}")
            heading("the node's share of one core", "")
            row("objects and the dialogue on, no camera", cpu_share(node))
            peer.set(objects=False, poses=False, dialogue=False)
            with peer.streaming({"image": image(scenes[0][0])}, RATE):
                row("everything off, the camera publishing", cpu_share(node))
    finally:
        echo.kill()
        peer.close()


main(Path(sys.argv[1]), Path(sys.argv[2], "timing.tutee"))
