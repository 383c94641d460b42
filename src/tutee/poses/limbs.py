"""What teachers say about which limbs matter, and the published filters that are made of it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import mean
from typing import Any

from tutee.body.joints import SIDES
from tutee.errors import BadInputError, NotFoundError
from tutee.memory import Record

TOPIC = "limbs"
NEUTRAL = 0.5
"""The importance, from 0 to 1, of a joint that nobody has spoken of."""

_CHAINS = [
    ("head", "neck", "torso"),
    *(("neck", f"{side}_shoulder", f"{side}_elbow", f"{side}_hand") for side in SIDES),
    *(("torso", f"{side}_hip", f"{side}_knee", f"{side}_foot") for side in SIDES),
]
ASKED = tuple(dict.fromkeys(joint for chain in _CHAINS for joint in chain))
"""The fifteen joints that answers are about."""

_PARTS = {"arm": "shoulder elbow hand", "leg": "hip knee foot", "wrist": "hand", "ankle": "foot"}
_PARTS |= {part: part for part in ("shoulder", "elbow", "hand", "hip", "knee", "foot")}
LIMBS: Mapping[str, tuple[str, ...]] = {
    **{name: (name,) for name in ("head", "neck", "torso")},
    **{
        f"{side} {part}": tuple(f"{side}_{j}" for j in joints.split())
        for part, joints in _PARTS.items()
        for side in SIDES
    },
    **{
        name: tuple(f"{side}_{joint}" for side in SIDES for joint in joints.split())
        for part, joints in _PARTS.items()
        for name in (part, "feet" if part == "foot" else f"{part}s")
    },
}
"""What may be named in an answer, and the joints that each stands for."""


def answer(limbs: str | Iterable[str], important: bool | None = None, rank: int | None = None) -> dict[str, Any]:
    """An answer as it is stored. With neither `important` nor `rank`, these limbs matter and the others do not."""
    names = [
        re.sub(r"[\s_-]+", " ", str(limb)).strip().lower() for limb in ([limbs] if isinstance(limbs, str) else limbs)
    ]
    for name in names:
        if name not in LIMBS:
            raise NotFoundError(
                "limb", name, ["head", "neck", "torso", "left arm", "right hand", "arms", "hips", "legs"]
            )
    if not names:
        raise BadInputError("an answer about limbs names at least one")
    if important is not None and rank is not None:
        raise BadInputError("an answer about limbs is a yes or no, or a rank, but not both")
    if rank is not None and rank not in range(1, 6):
        raise BadInputError(f"a rank is a whole number from 1 (not at all) to 5 (very), not {rank!r}")
    if important not in (None, True, False):
        raise BadInputError(f"`important` is True or False, not {important!r}")
    return {"limbs": names, "important": None if important is None else bool(important), "rank": rank and int(rank)}


def importance(records: Sequence[Record], labels: Sequence[str]) -> dict[str, float]:
    """From 0 to 1 for each joint: the mean of the teachers' latest words, for the pose that needs it most."""
    said: dict[str | None, dict[str, dict[str | None, float]]] = defaultdict(lambda: defaultdict(dict))
    for record in records:
        if record.topic == TOPIC:
            with suppress(BadInputError, TypeError):  # A malformed one from an import says nothing.
                for joint, value in _values(answer(**record.body)).items():
                    said[record.label][joint][record.teacher] = value
    poses = [said[label] for label in labels if label in said]
    poses += [{}] * (len(poses) < len(labels))
    return {
        joint: max(mean((said[None][joint] | pose.get(joint, {})).values() or [NEUTRAL]) for pose in poses)
        for joint in ASKED
    }


def _values(body: Mapping[str, Any]) -> dict[str, float]:
    joints = [joint for limb in body["limbs"] for joint in LIMBS[limb]]
    if body["rank"] is not None:
        return dict.fromkeys(joints, (body["rank"] - 1) / 4)
    if body["important"] is not None:
        return dict.fromkeys(joints, float(body["important"]))
    return {joint: float(joint in joints) for joint in ASKED}


def plain_filter(importances: Mapping[str, float]) -> set[str]:
    """The joints at or above the mean importance. The published work does not give its formula; this one is ours."""
    threshold = mean(importances.values())
    return {joint for joint, value in importances.items() if value >= threshold - 1e-9}


def extended_filter(importances: Mapping[str, float]) -> set[str]:
    """Those and their neighbours, since people name the head where the tracker sees the shoulders move."""
    kept = plain_filter(importances)
    links = [link for chain in _CHAINS for link in pairwise(chain) if link != ("neck", "torso")]
    links += [("torso", f"{side}_shoulder") for side in SIDES]
    return kept.union(*(link for link in links if kept.intersection(link)))
