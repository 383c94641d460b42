"""Searching a picture for the thing that is being shown: a glance at the whole, and closer looks where it is unsure."""

from dataclasses import dataclass, replace

import numpy as np

from tutee.arrays import Floats, Mask, Pixels
from tutee.objects.background import Background
from tutee.objects.holder import Hand, Holder
from tutee.objects.scene import SURE_PART, Proposal, Scene
from tutee.pretrained.synthetic.canvas import Part

FAINT = -0.3
"""The least score of a proposal that is worth a closer look."""
PLAIN = 0.15
"""The score from which a proposal needs no closer look, unless it has fewer than `FEW_PATCHES`."""
FEW_PATCHES = 6
UNDENIABLE = 0.3
"""The score from which a thing counts though no hand is seen on it, or though it is like the room or the clothes."""
HAND_BONUS = 0.3
"""Added to a score when proposals compete, so that a thing in a hand wins over one that lies beside it."""
MARGIN = 2.0
"""How many times as wide as a proposal a closer look at it is."""
NEAR_HEAD = 14
"""Patches of head from which someone is so near that a glance shows what they hold."""
REACH, GRIP = 0.28, 0.08
"""Metres from a hand: to the edge of a closer look at it, and to the thing that it holds."""
RESEMBLES = (0.35, 0.5)
"""A patch's cosines to a taught thing: at which it starts to count, and which the best patch must reach."""


@dataclass(frozen=True, eq=False)
class Search:
    scene: Scene
    """The glance."""
    best: Proposal | None
    """What stands out most, whatever has been taught."""
    has_person: bool
    """Whether someone is in view, and not only their hand."""
    room: Mask

    def most_like(self, prototypes: Floats) -> Proposal | None:
        """Top-down: the patches that are most like one of these taught things, however little they stand out."""
        cosines = (self.scene.features @ prototypes.T).max(axis=2)
        salience = (cosines - RESEMBLES[0]).clip(0) * self.scene.impersonal * ~(self.room & self.has_person)
        ranked = _ranked(self.scene, salience, self.has_person)
        return next((one for one in ranked if cosines[one.patches].max() > RESEMBLES[1]), None)


def search(rgb: Pixels, background: Background, holder: Holder) -> Search:
    """Bottom-up. The `background` learns from this picture."""
    scene = Scene(rgb)
    room, has_person = background.look(scene), scene.has_head
    ranked = _ranked(scene, scene.salience * ~room, has_person)
    best = next(iter(ranked), None)
    if not (best and _is_plain(best)):
        hands = holder.hands(rgb) if _has_distant_person(scene) else None
        if hands is not None:
            best, has_person = next(filter(_may_be_held, ranked), None), True
        held = [one for hand in hands or () for one in _in_hand(scene, hand) if one.score > FAINT]
        best = max(held, key=lambda one: one.score, default=best)
        best = best and _looked_closer(best, hands or [])
    if best and best.score < UNDENIABLE and (room | background.worn())[scene.under(best)].mean() > 0.5:
        best = None
    background.learn(scene, ranked, idle=not best or best.score <= 0)
    return Search(scene, best, has_person, room)


def _ranked(scene: Scene, salience: Floats, has_person: bool) -> list[Proposal]:
    """The best first. With a person in view, what they do not touch must stand out all the more."""
    proposals = [one for one in scene.proposals(salience) if not has_person or _may_be_held(one)]
    return sorted(proposals, key=lambda one: -one.score - HAND_BONUS * one.at_hand)


def _has_distant_person(scene: Scene) -> bool:
    """Whether reading a pose is worth its time. The clothes of someone far away show better than their head does."""
    head, clothes = (np.count_nonzero(scene.parts[..., part] > SURE_PART) for part in (Part.HEAD, Part.CLOTHES))
    return bool(head + clothes > 0 and head < NEAR_HEAD)


def _may_be_held(proposal: Proposal) -> bool:
    return proposal.at_person or proposal.score > UNDENIABLE


def _is_plain(proposal: Proposal) -> bool:
    return proposal.score > PLAIN and int(proposal.patches.sum()) >= FEW_PATCHES


def _looked_closer(first: Proposal, hands: list[Hand]) -> Proposal:
    """A second opinion on a small or doubtful proposal, with a finer outline. The two scores count alike."""
    middle, size = first.box
    doubtful = first.score > FAINT and not _is_plain(first)
    if not doubtful or not (close := first.scene.zoomed(middle, MARGIN * size.max())):
        return first
    for hand in hands:
        close.mark_arm(hand.bare_arm)
    if again := [one for one in close.proposals(close.salience) if one.gap(middle) < size.min() / 2]:
        second = max(again, key=lambda one: one.score)
        return replace(second, score=(first.score + second.score) / 2)
    return replace(first, score=FAINT)


def _in_hand(scene: Scene, hand: Hand) -> list[Proposal]:
    """The proposals at a hand, from a closer look if the person is too far away for what they hold to show."""
    # The shoulder is kept in the look. Without a body, an arm passes for a thing.
    shoulder = hand.joints[0]
    close = scene.zoomed((hand.grip + shoulder) / 2, np.abs(hand.grip - shoulder).max() + 2 * REACH * hand.metre)
    if close:
        close.mark_arm(hand.bare_arm)
    look = close or scene
    return [one for one in look.proposals(look.salience) if one.gap(hand.grip) < GRIP * hand.metre]
