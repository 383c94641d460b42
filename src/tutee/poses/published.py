"""The published learners (González-Pacheco, 2015): a decision tree, a random forest or a linear SVM on raw joints.

They see positions and orientations as the tracker gives them, so units and where the person stands matter to them.
They have no notion of "unknown"; that comes from the default method.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from tutee.arrays import Array, Floats
from tutee.body.joints import JOINTS
from tutee.body.skeleton import Skeleton
from tutee.learning.method import Judge, Method, Opinion
from tutee.learning.taught import Features, Taught
from tutee.poses import limbs
from tutee.poses.directions import Directions

NEVER = 0.02
"""Added to a learner's probabilities, which are often exactly 0."""
_ASKED_AS = {"wrist": "hand", "ankle": "foot", "eye": "head", "ear": "head", "nose": "head", "pelvis": "torso"}


def _tree(seed: int) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(criterion="entropy", random_state=seed)


def _forest(seed: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(random_state=seed)


def _svm(seed: int) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import SVC

    return make_pipeline(MinMaxScaler(), SVC(kernel="linear", random_state=seed))


def raw_numbers(skeleton: Skeleton) -> Floats:
    """(joints, 7): position and quaternion, 0 where unknown."""
    turns = np.zeros((len(JOINTS), 4)) if skeleton.orientations is None else skeleton.orientations
    return np.asarray(np.nan_to_num(np.hstack([skeleton.joints, turns])), np.float32)


@dataclass
class RawJoints:
    learner: Callable[[int], Any]
    kept: Callable[[Mapping[str, float]], set[str]] = set
    """The joints to use, given their importance. By default all."""
    recipe: str = f"raw-joints-1+{Directions.recipe}"
    rehearsal: int = 128
    _default: Directions = field(default_factory=Directions)
    tightest: float = Directions.tightest
    vector: str = Directions.vector

    def apart(self, first: Features, second: Features) -> float:
        return self._default.apart(first, second)

    def describe(self, example: Skeleton) -> Mapping[str, Array]:
        return {"raw": raw_numbers(example), **self._default.describe(example)}

    def fit(self, taught: Taught, seed: int) -> Judge:
        default = self._default.fit(taught, seed)
        if len(taught.names) == 1:
            return default
        kept = self.kept(limbs.importance(taught.records, taught.names))
        order = np.lexsort((taught.labels, taught.digests))
        raw = taught.column("raw")[order]
        used = raw.any(axis=0)
        wanted = used & np.array([_asked_as(joint) in kept for joint in JOINTS])[:, None]
        used = wanted if wanted.any() else used
        model = self.learner(seed).fit(raw[:, used], taught.labels[order])

        def judge(queries: Sequence[Features]) -> list[Opinion]:
            odds = _log_odds(model, np.array([query["raw"][used] for query in queries]))
            return [replace(one, members={"learner": own}) for one, own in zip(default(queries), odds, strict=True)]

        return judge


def _asked_as(joint: str) -> str:
    side, _, part = joint.rpartition("_")
    part = _ASKED_AS.get(part, part)
    return part if part in limbs.ASKED else f"{side}_{part}"


def _log_odds(model: Any, rows: Floats) -> Floats:
    if hasattr(model, "predict_proba"):
        return np.asarray(np.log(model.predict_proba(rows) + NEVER))
    margins = 2 * model.decision_function(rows)
    return np.asarray(margins if margins.ndim == 2 else np.column_stack([-margins, margins]))


METHODS: dict[str, Callable[[], Method[Skeleton]]] = {
    name + suffix: partial(RawJoints, learner, kept)
    for suffix, kept in (("", set), ("+filter", limbs.plain_filter), ("+extended-filter", limbs.extended_filter))
    for name, learner in (("decision-tree", _tree), ("random-forest", _forest), ("svm", _svm))
}
