"""Which poses are each other's mirror image, judged from their shapes and never from their names.

An example of "pointing left" is, mirrored, an example of "pointing right", but only if that pose is taught too.
"""

import numpy as np

from tutee.arrays import Floats, Ints, Mask
from tutee.poses.bones import NAMES, SIDED, mirrored

NONE = -1

PAIR = 0.75
"""Two poses are twins when mirroring brings them at least this much closer to each other."""
OWN = 0.5
"""A pose is its own twin when its mirror image is this much nearer to it than any other pose is."""
BETWEEN = 0.7
"""Or when its nearest pose has a twin, and it is at most this much as lopsided as those two."""
SAME = 4.5
"""The most tolerances between a pose's mirror image and its twin, limb for limb."""

LOOSE = 3.5
"""How many times farther it may be when the arm that is used is ignored."""
SUBTLE, FEW_TAKES = 4.0, 2.5
"""Between poses this few tolerances apart, a camera that stands a little askew can pair the wrong ones. So they are
mirrored only while they have few takes, when there is most to gain."""

_EITHER_ARM = ~SIDED | np.repeat([name in ("shoulders", "spine", "neck", "gaze") for name in NAMES], 3)

_TURN = np.repeat([0.5 if name == "shoulders" else 1 for name in NAMES], 3)
"""The shoulders turn with the arm that is used, so they count for less where that is ignored."""


def twins(centres: Floats, takes: Floats) -> tuple[Ints, Mask]:
    """For each pose its twin or `NONE`, and whether its mirror image counts as taught.

    It does not where a pose is its own twin only if one ignores which arm is raised. That helps to choose among the
    taught poses, but it must not make "right hand up" known from "left hand up".
    """
    strict, apart = _matched(centres, np.ones_like(SIDED))
    strict[apart > SAME] = NONE
    loose, apart = _matched(centres * _TURN, _EITHER_ARM)
    loose[apart > LOOSE * SAME] = NONE
    # The limb-for-limb match stands, unless it only calls a pose its own twin where the looser one finds a partner.
    paired = (strict != NONE) & (strict != np.arange(len(strict)))
    loose[(loose != NONE) & paired[loose]] = NONE
    either = np.where(paired | (loose == NONE), strict, loose)
    gaps = _distances(centres, centres) + np.diag(np.full(len(centres), np.inf))
    doubtful = (gaps.min(axis=1) < SUBTLE) & (takes > FEW_TAKES)
    either[doubtful | doubtful[either]] = NONE
    return either, (either == strict) | (either != np.arange(len(either)))


def _matched(centres: Floats, used: Mask) -> tuple[Ints, Floats]:
    """Each pose's twin, and the distance from its mirror image to that twin."""
    direct, across = (_distances(poses[:, used], centres[:, used]) for poses in (centres, mirrored(centres)))
    poses, own = np.arange(len(centres)), across.diagonal().copy()
    np.fill_diagonal(direct, np.inf)
    np.fill_diagonal(across, np.inf)
    twin = np.where(own < OWN * np.minimum(direct, across).min(axis=1).clip(max=2 * SAME), poses, NONE)
    ratio = across / (np.minimum(direct, (own[:, None] + own) / 2) + 1e-6)
    partner = ratio.argmin(axis=1)
    paired = (partner[partner] == poses) & (ratio[poses, partner] < PAIR)
    # "Forward" lies between "left" and "right", and is more symmetric than either.
    neighbour = direct.argmin(axis=1)
    between = paired[neighbour] & (own < BETWEEN * (own[neighbour] + own[partner[neighbour]]) / 2)
    twin = np.where(paired, partner, np.where(between, poses, twin))
    return twin, np.where(twin == poses, own, across[poses, twin])


def _distances(first: Floats, second: Floats) -> Floats:
    """Over the numbers that both know."""
    (a, has_a), (b, has_b) = ((np.nan_to_num(x).astype(np.float64), np.isfinite(x) * 1.0) for x in (first, second))
    return np.asarray(np.sqrt(np.maximum(a**2 @ has_b.T - 2 * a @ b.T + has_a @ (b**2).T, 0)))
