"""A held thing with the holder's face in view: one real video, and real cut-outs laid over real seated people.

The true masks are model-labelled, by SAM 2.1 (Ravi et al. 2024). They take minutes, and are cached.
"""

from functools import cache

import cv2
import joblib
import numpy as np
import platformdirs
from scipy import ndimage

from benchmarks.objects import data, webcam
from benchmarks.report import heading, row, share
from tutee import Tutee
from tutee.objects.cutout import EDGE
from tutee.objects.outline import outline
from tutee.objects.scene import SURE_HEAD, Scene
from tutee.pretrained.dinov2_graph import DEVIATION, MEAN
from tutee.pretrained.synthetic.canvas import Part
from tutee.recordings.pictures import resized

BOX_MIDDLES = (
    *((310, 385), (270, 250), (280, 220), (280, 225), (275, 215), (260, 190), (300, 155), (330, 150)),
    *((370, 160), (400, 180), (410, 230), (480, 270), (370, 290), (350, 310), (330, 300), (300, 305)),
    *((260, 290), (250, 270), (260, 240), (270, 230), (250, 215), (250, 215), (250, 215)),
)
"""A pixel on the tissue box in every eighth frame, model-labelled."""
PLACES = ("left", "right", "chest", "over the face")
CACHE = joblib.Memory(platformdirs.user_cache_path("tutee-benchmarks"), verbose=0)


@cache
def _sam():
    import transformers

    return transformers.Sam2Model.from_pretrained("facebook/sam2.1-hiera-tiny").eval()


@CACHE.cache
def sam_masks(rgb, groups):
    """A mask for each group of points, which are x and y as shares of the picture. The other groups' are outside it."""
    import torch

    pixels = torch.from_numpy((cv2.resize(rgb, (1024, 1024)) - MEAN) / DEVIATION).float().permute(2, 0, 1)[None]
    points, masks = torch.tensor(np.vstack(groups) * 1024).float()[None, None], []
    owners = np.repeat(range(len(groups)), [len(group) for group in groups])
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
        seen = _sam().get_image_embeddings(pixels)
        for group in range(len(groups)):
            labels = torch.tensor(owners == group).long()[None, None]
            odds = _sam()(image_embeddings=seen, input_points=points, input_labels=labels, multimask_output=False)
            masks.append(cv2.resize(odds.pred_masks[0, 0, 0].float().numpy(), rgb.shape[1::-1]) > 0)
    return masks


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def tissue_box(folder):
    """Right: the mask overlaps the box's by half, and nine tenths of it lie on the box or the fingers across it."""
    frames, right = data.frames(folder / "webcam/things/tissue_box.mp4"), []
    with Tutee() as robot:
        regions = [robot.objects.observe(frame, number / 30).region for number, frame in enumerate(frames)]
    for middle, frame, region in zip(BOX_MIDDLES, frames[::8], regions[::8], strict=True):
        (true,) = sam_masks(frame, [np.add(middle, [(-60, 20), (0, 0), (50, -30)]) / (640, 480)])
        hull = cv2.fillConvexPoly(np.zeros(true.shape, np.uint8), cv2.convexHull(cv2.findNonZero(true.view("u1"))), 1)
        on_box = region and cv2.dilate(hull, np.ones((21, 21)))[region.mask].mean()
        right.append(bool(region and overlap(region.mask, true) > 0.5 and on_box > 0.9))
    heading("`tissue_box.mp4`", "frames with a region", "every eighth frame: the box, without the face")
    row("", share(sum(region is not None for region in regions), len(regions)), share(sum(right), len(right)))


def cut_out(rgb):
    """The picture, the mask of its thing and that of the hand too. None unless SAM and tutee agree on both."""
    scene = Scene(rgb)
    salience = ndimage.gaussian_filter(scene.salience, 1)
    cores = salience > 0.7 * salience.max(), ndimage.binary_erosion(scene.hands, border_value=1)
    if not cores[1].any():
        return None
    thing, hand = sam_masks(
        rgb, [(np.array(data.evenly(np.argwhere(c), 4)) + 0.5)[:, ::-1] / c.shape[::-1] for c in cores]
    )
    both = cv2.morphologyEx((thing | hand).view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5)))
    found = (
        outline(next(scene.proposals(scene.salience)), rgb) > EDGE,
        resized(scene.hands * 1.0, *thing.shape[::-1]) > 0.5,
    )
    return (rgb, thing, both) if min(map(overlap, (thing, hand), found)) > 0.4 else None


def seated(folder, half):
    """Empty-handed people at webcams, each with their head's middle and width. The two halves share no sitting."""
    sittings = (("things/homemade", "ab"), ("signs/calls", ("blue", "green")), ("signs/thumbs", ("p2", "p3")))
    people = []
    for name, both in sittings:
        classes = data.webcam(folder, name)
        shots = classes.get("person_only") or classes.get("background") or classes["thumbsup"]
        for rgb in data.evenly([rgb for sitting, rgb in shots if sitting == both[half]], 5):
            rgb = resized(rgb, 480 * rgb.shape[1] // rgb.shape[0], 480)
            scene = Scene(rgb)
            middle, size = scene.box(scene.parts[..., Part.HEAD] > SURE_HEAD)
            people.append((rgb, middle, size[0]))
    return people


def laid_over(cutout, person, place, random):
    """The person's picture with the hand and thing on it, the thing a quarter to a half as long as it is high."""
    (rgb, thing, both), (room, face, head) = cutout, person
    corner, size = np.reshape(cv2.boundingRect(thing.view(np.uint8)), (2, 2))
    length = random.uniform(0.25, 0.5) * len(room)
    beside, across = 0.7 * head + 0.6 * length, random.choice([-1, 1]) * (0.2 * head + 0.25 * length)
    offset = dict(
        zip(PLACES, ((-beside, 0.3 * head), (beside, 0.3 * head), (0, beside), (across, 0.3 * head)), strict=True)
    )
    middle = np.clip(face + offset[place], length / 2, np.subtract(room.shape[1::-1], length / 2))
    zoom = length / size.max()
    warp = np.column_stack([zoom * np.eye(2), middle - zoom * (corner + size / 2)])
    cover = cv2.GaussianBlur(cv2.warpAffine(both.astype(np.float32), warp, room.shape[1::-1]), (0, 0), 1)[..., None]
    front = cv2.warpAffine(rgb, warp, room.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return (front * cover + room * (1 - cover)).astype(np.uint8)


def simulated_split(folder, name):
    """Taught in one sitting and asked about in another, in every place."""
    random, people, split = np.random.default_rng(0), [seated(folder, half) for half in (0, 1)], {}
    for label, halves in data.webcam_split(folder, name).items():
        teach, ask = ([cut for rgb in data.evenly(half, 5) if (cut := cut_out(rgb))] for half in halves)
        if teach and ask:
            split[label] = [
                [
                    laid_over(cuts[n % len(cuts)], sitters[random.integers(len(sitters))], PLACES[n % 4], random)
                    for n in range(count)
                ]
                for cuts, sitters, count in zip((teach, ask), people, (5, 12), strict=True)
            ]
    return split


def simulated(folder):
    splits = {name: simulated_split(folder, name) for name in ("homemade", "fruit", "desk", "core50")}
    webcam.report("simulated", splits, [rgb for half in (0, 1) for rgb, _, _ in seated(folder, half)])
