"""Simulated: packages pasted at the hands of real people, near and far."""

import zipfile
from itertools import cycle

import cv2
import numpy as np

from benchmarks.objects import data
from benchmarks.report import heading, row, share
from examples.draw_photos import package
from tutee import Tutee
from tutee.body.figure import ROW
from tutee.body.tracker import figure_in
from tutee.errors import NothingSeenError
from tutee.learning.lesson import Lesson
from tutee.recordings import video
from tutee.recordings.pictures import resized

OBJECTS, VIEWS, QUESTIONS = 12, 3, 6


def near_frames(folder):
    """Signers at a webcam, from alternate clips for teaching and for asking."""
    clips = sorted((folder / "poses/people_videos/asl_gestures").iterdir())
    return [[frame for clip in clips[half::2] for _, frame in video.sampled(clip, 4, 12)] for half in (0, 1)]


def far_frames(folder):
    """People across a room: one room for teaching, and the other for asking."""
    with zipfile.ZipFile(folder / "poses/body_gestures/images.zip") as archive:
        names = sorted(name for name in archive.namelist() if name.endswith(".jpg"))
        halves = ([name for name in names if room in name][::3] for room in ("tv_wall", "whiteboard"))
        return [[data.picture(archive, name) for name in half] for half in halves]


def raised_hand(frame):
    """The higher hand's place, the pixels in a metre and the skin's colour. None if no hand is well above the hips."""
    try:
        figure = figure_in(frame)
    except NothingSeenError:
        return None
    at = {name: figure.pixels[index, :2] for name, index in ROW.items()}
    side = min(("left", "right"), key=lambda side: at[f"{side}_hand"][1])
    shoulder, hip, hand = at[f"{side}_shoulder"], at[f"{side}_hip"], at[f"{side}_hand"]
    if not figure.visibility[ROW[f"{side}_hand"]] or hand[1] > (shoulder[1] + hip[1]) / 2:
        return None
    x, y = at["nose"].astype(int)
    return hand, np.linalg.norm(shoulder - hip) / 0.5, frame[y, x].tolist()


def holding(frame, hand, face, random):
    """The frame with a package 16 to 26 cm high at the hand, under three drawn fingers; and the package's mask."""
    place, metre, skin = hand
    height = max(round(random.uniform(0.16, 0.26) * metre), 6)
    width = height * 2 // 3
    face = resized(face, width, height).copy()
    for finger in (0.55, 0.68, 0.81):
        y = round(finger * height)
        cv2.line(face, (0, y), (width // 4, y), skin, max(round(0.016 * metre), 1))
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(-20, 20), 1)
    warp[:, 2] += place + random.normal(0, 0.02 * metre, 2) - (width / 2, 0.65 * height)
    size = frame.shape[1::-1]
    mask = cv2.warpAffine(np.ones((height, width), np.uint8), warp, size) > 0
    lit = cv2.warpAffine(face, warp, size, borderMode=cv2.BORDER_REPLICATE) * random.uniform(0.75, 1)
    return np.where(mask[..., None], lit.astype(np.uint8), frame), mask


def scenes(frames, faces, random):
    """For each (label, face), a frame in which someone holds it, and its mask."""
    hands = [(frame, hand) for frame in frames if (hand := raised_hand(frame))]
    order = cycle(random.permutation(len(hands)))
    return [(label, *holding(*hands[next(order)], face, random)) for label, face in faces]


def drawn(folder, count, split):
    return [(f"drawn {number}", package(number)) for number in range(OBJECTS) for _ in range(count)]


def cartons(folder, count, split):
    """The middle of real photos, which is mostly the carton."""
    samples = data.grocery(folder, split)
    labels = sorted({sample.label for sample in samples})[::2][:OBJECTS]
    photos = [(label, [s.given for s in samples if s.label == label][:count]) for label in labels]
    return [(label, resized(photo, 256, 256)[40:216, 72:184]) for label, some in photos for photo in some]


def _measure(taught, asked):
    with Tutee() as robot:
        robot.objects.teach_many([Lesson(label, [frame]) for label, frame, _ in taught])
        verdicts = [robot.objects.recognize(frame) for _, frame, _ in asked]
    right = sum(verdict.best == label for verdict, (label, _, _) in zip(verdicts, asked, strict=True))
    masks = [
        (verdict.region.mask if verdict.region else False, mask)
        for verdict, (_, _, mask) in zip(verdicts, asked, strict=True)
    ]
    return share(right, len(asked)), float(np.mean([(ours & true).sum() / (ours | true).sum() for ours, true in masks]))


def run(folder):
    heading("held objects, simulated", "top-1", "mask IoU")
    for place, frames in (("at a webcam", near_frames(folder)), ("across a room", far_frames(folder))):
        for things in (drawn, cartons):
            random = np.random.default_rng(0)
            taught = scenes(frames[0], things(folder, VIEWS, "train"), random)
            asked = scenes(frames[1], things(folder, QUESTIONS, "test"), random)
            row(f"{OBJECTS} {things.__name__}, {place}", *_measure(taught, asked))
