"""Which limbs tell the taught poses apart."""

import numpy as np

from tutee.learning.taught import Taught
from tutee.poses import bones
from tutee.poses.prototypes import Condenser
from tutee.poses.space import centres_of


def decisive(taught: Taught, pose: str | None = None) -> dict[str, float]:
    """Each limb's share, the largest first. A lone pose is compared with hanging arms."""
    if not taught:
        return {}
    prototypes = Condenser()(taught)
    vectors, labels = prototypes.vectors[:, 0], taught.labels[prototypes.rows]
    centres = centres_of(vectors, labels)
    within = 1 + np.nansum((vectors - centres[labels]) ** 2, axis=0) / len(vectors)
    rivals = centres if len(centres) > 1 else bones.AT_REST[None]
    own = centres if pose is None else centres[[taught.names.index(pose)]]
    gaps = np.sum([np.nansum((rivals - centre) ** 2, axis=0) for centre in own], axis=0) / within
    shares = dict.fromkeys(bones.LIMB_OF.values(), 0.0)
    for limb, gap in zip(bones.LIMB_OF.values(), gaps.reshape(-1, 3).sum(axis=1).tolist(), strict=False):
        shares[limb] += gap
    total = sum(shares.values())
    return {limb: share / total for limb, share in sorted(shares.items(), key=lambda item: -item[1]) if share}
