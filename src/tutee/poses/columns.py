"""Making sense of the column names of a table of skeletons."""

import re
from typing import NamedTuple

from tutee.body.joints import INDEX, SIDES

FIELDS = ("x", "y", "z", "confidence", "qx", "qy", "qz", "qw")

OTHERS = {
    "label": ("label", "pose", "gesture", "class", "name"),
    "teacher": ("teacher", "person", "participant", "subject"),
    "take": ("take", "recording", "trial"),
    "time": ("time", "times", "timestamp", "stamp", "hstamp", "seconds", "t"),
    "width": ("width", "imagewidth"),
    "height": ("height", "imageheight"),
}
"""The other columns that are read, each with its spellings in order of preference."""

_FIELD = (
    r"(?P<field>(?:orient(?:ation)?|quat|q)[xyzw]|(?:pos(?:ition)?)?[xyz]|conf(?:idence)?|vis(?:ibility)?|score|c|v)"
)
_JOINTS = {name.replace("_", ""): name for name in INDEX}
_JOINTS |= {"spinebase": "pelvis", "hipcenter": "pelvis", "midhip": "pelvis", "spinemid": "torso", "spine": "torso"}
_JOINTS |= {"shouldercenter": "neck", "spinenavel": "torso"}
for _side in SIDES:
    _parts = {name.removeprefix(f"{_side}_"): name for name in INDEX if name.startswith(_side)}
    for _part, _name in (_parts | {"index": f"{_side}_hand", "footindex": f"{_side}_foot"}).items():
        _JOINTS |= dict.fromkeys((_side + _part, _part + _side, _side[0] + _part, _part + _side[0]), _name)
_JOINT = rf"(?P<joint>{'|'.join(_JOINTS)}|(?:joint|j|kp|keypoint|landmark|lm|p)?\d+)"
_PATTERNS = (re.compile(f"{_JOINT}{_FIELD}(?:m|mm|cm|px)?"), re.compile(_FIELD + _JOINT))


class Column(NamedTuple):
    joint: str | int
    """One of `JOINTS`, or a number in the tracker's order."""
    field: int
    """Indexes `FIELDS`."""


def squeezed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def joint_column(heading: str) -> Column | None:
    """`left_wrist_x`, `WristLeft.X`, `head_pos_x`, `head_orient_w`, `nose confidence`, `x12` and the like."""
    match = next(filter(None, (pattern.fullmatch(squeezed(heading)) for pattern in _PATTERNS)), None)
    if match is None:
        return None
    joint, field = match["joint"], match["field"]
    kind = "confidence" if field[0] in "cvs" else f"q{field[-1]}" if field[0] in "oq" else field[-1]
    return Column(_JOINTS.get(joint) or int(re.sub(r"\D", "", joint)), FIELDS.index(kind))
