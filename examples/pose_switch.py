"""A lamp that is on while you hold a pose. The first run learns the pose.

python examples/pose_switch.py [CAMERA or VIDEO]
"""

import sys

from tutee import Tutee
from tutee.recordings import cameras

POSE = "lamp"


def switch(event):  # Set a GPIO pin or call your smart plug here.
    print("The lamp is on." if event.kind == "began" else "The lamp is off.", flush=True)


source = sys.argv[1] if len(sys.argv) > 1 else "0"
with Tutee("lamp.tutee") as robot:
    poses = robot.poses
    frames = iter(poses.sense.replay(source) or cameras.live(source))
    if POSE not in poses.labels():
        print("Step back, and hold the pose that should switch the lamp on.", flush=True)
        with poses.lesson(POSE) as lesson:
            for time, frame in frames:
                at_rest = poses.observe(frame, time).reason == "nothing-seen"
                if not at_rest and lesson.show(frame, time).enough:
                    break
        print("Learned.", flush=True)
    poses.reset()
    poses.on(POSE, switch)
    try:
        for time, frame in frames:
            poses.observe(frame, time)
    finally:
        poses.reset()  # It ends what had begun, so the lamp does not stay on.
