"""Stick figures, and what each tracker would report of them. These tables are written apart from the product's."""

import numpy as np

from tutee import Skeleton

DOWN, UP, OUT, FORWARD, ACROSS = (0.15, -1, 0), (0.1, 1, 0), (1, 0, 0), (0, 0, 1), (-1, 0, 0.4)
"""Where an arm points, with x away from the body."""


def body(left=DOWN, right=DOWN, turn=0.0, seed=0, noise=0.008):
    """Joints in metres for someone who faces us: x is their left and our right, y is up, z is towards us."""
    joints = {
        "head": (0, 1.62, 0),
        "neck": (0, 1.45, 0),
        "torso": (0, 1.2, 0),
        "pelvis": (0, 0.95, 0),
        "nose": (0, 1.62, 0.1),
    }
    for side, sign, arm in (("left", 1, left), ("right", -1, right)):
        own = {"eye": (0.03, 1.66, 0.08), "ear": (0.08, 1.63, 0), "shoulder": (0.18, 1.43, 0), "hip": (0.1, 0.95, 0)}
        own |= {"knee": (0.1, 0.52, 0), "ankle": (0.1, 0.1, 0), "foot": (0.1, 0.03, 0.05)}
        along = np.array(arm) / np.linalg.norm(arm)
        own |= {
            joint: own["shoulder"] + far * along for joint, far in (("elbow", 0.28), ("wrist", 0.53), ("hand", 0.6))
        }
        joints |= {f"{side}_{joint}": np.multiply(point, (sign, 1, 1)) for joint, point in own.items()}
    cos, sin, random = np.cos(np.radians(turn)), np.sin(np.radians(turn)), np.random.default_rng(seed)
    turned = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
    return {name: turned @ point + random.normal(0, noise, 3) for name, point in joints.items()}


ORDERS = {
    "openni15": "head neck torso Lshoulder Lelbow Lhand Rshoulder Relbow Rhand Lhip Lknee Lfoot Rhip Rknee Rfoot",
    "kinect20": "pelvis torso neck head Lshoulder Lelbow Lwrist Lhand Rshoulder Relbow Rwrist Rhand "
    "Lhip Lknee Lankle Lfoot Rhip Rknee Rankle Rfoot",
    "kinect25": "pelvis torso neck head Lshoulder Lelbow Lwrist Lhand Rshoulder Relbow Rwrist Rhand "
    "Lhip Lknee Lankle Lfoot Rhip Rknee Rankle Rfoot neck Lhand Lhand Rhand Rhand",
    "azure32": "pelvis torso torso neck neck Lshoulder Lelbow Lwrist Lhand Lhand Lhand neck Rshoulder Relbow Rwrist "
    "Rhand Rhand Rhand Lhip Lknee Lankle Lfoot Rhip Rknee Rankle Rfoot head nose Leye Lear Reye Rear",
    "coco17": "nose Leye Reye Lear Rear Lshoulder Rshoulder Lelbow Relbow Lwrist Rwrist "
    "Lhip Rhip Lknee Rknee Lankle Rankle",
    "mediapipe33": "nose Leye Leye Leye Reye Reye Reye Lear Rear nose nose Lshoulder Rshoulder Lelbow Relbow Lwrist "
    "Rwrist Lhand Rhand Lhand Rhand Lhand Rhand Lhip Rhip Lknee Rknee Lankle Rankle Lankle Rankle Lfoot Rfoot",
    "ros4hri18": "nose neck Rshoulder Relbow Rwrist Lshoulder Lelbow Lwrist Rhip Rknee Rankle Lhip Lknee Lankle "
    "Leye Reye Lear Rear",
}


def names(layout):
    return ORDERS[layout].replace("L", "left_").replace("R", "right_").split()


def points(joints, layout):
    x, y, z = np.array([joints[name] for name in names(layout)]).T
    pixels = [320 + 200 * x, 460 - 200 * y]
    return np.column_stack(
        {
            "azure32": [1000 * x, 1000 - 1000 * y, 2500 - 1000 * z],
            "coco17": pixels,
            "mediapipe33": [x, 0.95 - y, -z],
            "ros4hri18": [pixels[0] / 640, pixels[1] / 480],
        }.get(layout, [-x, y - 1, 2.5 - z])
    )


def tracked(joints, layout="openni15"):
    return Skeleton(points(joints, layout), layout, size=(640, 480) if layout == "ros4hri18" else None)


def lesson(frames=8, layout="openni15", seed=0, **pose):
    return [tracked(body(**pose, seed=1000 * seed + i), layout) for i in range(frames)]
