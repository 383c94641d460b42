"""From a proposal, which is a coarse group of patches, to a mask that follows the thing's outline."""

import cv2
import numpy as np
from scipy import ndimage

from tutee.arrays import Floats, Ints, Mask, Pixels
from tutee.geometry import unit
from tutee.objects.foreground import border_of, centrality
from tutee.objects.scene import NEIGHBOURS, OUTLINE, Proposal, grown
from tutee.recordings.pictures import resized

LEAST_WEIGHT = 0.5
"""The share of a pixel in the thing's least certain patches."""
CELL = 10
"""Pixels along the side of a patch, at the size at which the outline is found."""
LEVELS = 11
"""Histogram bins along each of red, green and blue."""
COLOUR_WEIGHT = 0.7
"""Of a pixel's colour, beside its place among the patches."""
RAMP = (0.43, 0.83)
"""The evidence at which a pixel starts to belong to the thing, and at which it wholly does."""


def outline(proposal: Proposal, rgb: Pixels) -> Floats:
    """How much each pixel of the whole picture belongs to the thing: from 0 to 1."""
    (rows, columns, _), (left, top) = proposal.scene.rgb.shape, proposal.scene.corner
    certainty, patches = _completed(proposal)
    fine = _by_colour(rgb[top : top + rows, left : left + columns], patches)
    fine *= resized(ndimage.maximum_filter(certainty, 2).clip(LEAST_WEIGHT, 1).astype(np.float32), *fine.shape[::-1])
    share = np.zeros(rgb.shape[:2], np.float32)
    share[top : top + rows, left : left + columns] = resized(fine / fine.max(), columns, rows)
    return share


def _completed(proposal: Proposal) -> tuple[Floats, Mask]:
    """Adds patches that are like the proposal's core, and drops those like its surroundings, such as a shelf behind.

    Returns each patch's certainty of belonging to the thing, and the patches that do.
    """
    scene, patches = proposal.scene, proposal.patches
    core = patches * proposal.salience
    if not scene.has_head:
        core = core * centrality(*core.shape)
    core = core / core.sum()
    features = unit(scene.tokens.form)
    features = unit(features - features.mean(axis=(0, 1)))
    surroundings = ~grown(patches) | border_of(*patches.shape)
    lead = features @ (np.tensordot(core, features, 2) - features[surroundings].mean(axis=0))
    alike = (lead / max(float((core * lead).sum()), 1e-6)).clip(0, 1) * scene.impersonal
    salient = np.minimum(proposal.salience / np.quantile(proposal.salience[core > 0], 0.8), 1)
    certainty = (alike + salient) / 2
    groups, _ = ndimage.label(certainty > OUTLINE * certainty[patches].max(), NEIGHBOURS)
    main = 1 + np.bincount(groups.ravel(), core.ravel())[1:].argmax()
    return certainty, ndimage.binary_fill_holes(groups == main)


def _by_colour(rgb: Pixels, patches: Mask) -> Floats:
    """A map of `CELL` pixels to a patch. A pixel counts if its colour is commoner in the patches than round them."""
    size = patches.shape[1] * CELL, patches.shape[0] * CELL
    inside = resized(patches.astype(np.float32), *size)
    around = (1 - inside) ** 2 * (cv2.dilate(inside, np.ones((2 * CELL + 1,) * 2, np.uint8)) + 0.05)
    bins = (resized(rgb, *size) // (255 // LEVELS + 1)).astype(np.intp) @ (LEVELS**2, LEVELS, 1)
    own, other = _histogram(bins, inside**2), _histogram(bins, around)
    by_colour = cv2.GaussianBlur((own / (own + other + 1e-9))[bins], (0, 0), 1.2) * (inside > 0)
    by_place = cv2.GaussianBlur(inside, (0, 0), 0.3 * CELL)
    share = np.interp(COLOUR_WEIGHT * by_colour + (1 - COLOUR_WEIGHT) * by_place, RAMP, (0, 1)).astype(np.float32)
    return share if share.max() > 0.5 else inside


def _histogram(bins: Ints, weights: Floats) -> Floats:
    counts = np.bincount(bins.ravel(), weights.ravel(), LEVELS**3) / (weights.sum() + 1e-6)
    return np.asarray(ndimage.gaussian_filter(counts.reshape((LEVELS,) * 3), 0.5).ravel())
