"""A thumbnail of an exploration: one strip a signal, with time running to the right."""

import io

import numpy as np

from tutee.touch.series import binned
from tutee.touch.signals import Felt

SIDE, MOST_STRIPS = 160, 16
RANGE = 45.0
"""Decibels from the brightest colour to the darkest."""
COLOURS = np.array([(16, 20, 48), (40, 100, 150), (90, 200, 160), (255, 245, 170)])


def picture(felt: Felt) -> bytes:
    """A PNG: sound as its spectrogram, and other signals with each channel scaled to its own range."""
    from PIL import Image

    signals = felt.signals[:MOST_STRIPS]
    sheet, height = Image.new("RGB", (SIDE, SIDE), "white"), SIDE // len(signals)
    for place, signal in enumerate(signals):
        rows = binned(signal.values.astype(np.float32), SIDE).T
        if signal.sound:
            shades = 1 + (rows[::-1] - rows.max()) / RANGE
        else:
            shades = (rows - rows.min(axis=1, keepdims=True)) / (np.ptp(rows, axis=1, keepdims=True) + 1e-30)
        rgb = np.stack([np.interp(shades, np.linspace(0, 1, len(COLOURS)), colour) for colour in COLOURS.T], axis=-1)
        strip = Image.fromarray(rgb.astype(np.uint8)).resize((SIDE, height - 1), Image.Resampling.BOX)
        sheet.paste(strip, (0, place * height))
    sheet.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
