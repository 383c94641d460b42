"""A robot that learns by being shown and told. Hold something up and type "this is my mug", then "what is this?".

python examples/robot_without_ros.py [CAMERA]     # an index, a URL or picamera2
"""

import queue
import sys
import threading

from tutee import Tutee
from tutee.recordings import cameras

heard = queue.SimpleQueue()


def listen():  # Put your robot's speech recogniser here.
    for line in sys.stdin:
        heard.put(line)


def say(reply):  # And its voice here.
    if reply.text:
        print(reply.text, flush=True)


threading.Thread(target=listen, daemon=True).start()
with Tutee("robot.tutee") as robot:
    for time, frame in cameras.live(sys.argv[1] if len(sys.argv) > 1 else "0"):  # Any RGB arrays will do.
        robot.see(frame, time)
        while not heard.empty():
            say(robot.hear(heard.get(), time))
        say(robot.tick(time))  # Its own questions, and the end of a lesson.
