"""Makes up recordings of boxes that are shaken, for trying touch without a microphone or an arm.

python examples/shake_boxes.py FOLDER
"""

import sys
import wave
from pathlib import Path

import numpy as np

CONTENTS = {
    "rice": (900, 0.002, (2600, 3900, 5200)),
    "coins": (45, 0.03, (3400, 5100, 6400)),
    "marbles": (30, 0.008, (700, 1500, 2300)),
    "sand": (6000, 0.0004, (900, 1200, 1600)),
}
"""Collisions a second, seconds for which each rings, and the frequencies at which it does."""


def rattle(contents, seed=0, rate=16_000, seconds=2.0, before=0.3, after=0.3, gain=0.3, room=0.001):
    """Mono samples from -1 to 1: some seconds of the room, the shaking, and the room again."""
    random, (collisions, ring, pitches) = np.random.default_rng(seed), CONTENTS[contents]
    time = np.arange(int(seconds * rate)) / rate
    swing, sound = np.sin(np.pi * random.uniform(4, 6) * time) ** 4, np.zeros(len(time))
    for pitch in (pitch * random.uniform(0.98, 1.02) for pitch in pitches if pitch < rate / 2):
        hits = (random.random(len(time)) < swing * collisions / rate) * random.normal(size=len(time))
        tail = time[: int(6 * ring * rate)]
        sound += np.convolve(hits, np.exp(-tail / ring) * np.sin(2 * np.pi * pitch * tail))[: len(time)]
    sound = np.pad(gain * sound / np.abs(sound).max(), (int(before * rate), int(after * rate)))
    return (sound + random.normal(0, room, len(sound))).astype(np.float32)


def save(samples, path, rate=16_000):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())


def write(folder):
    """boxes/rice and boxes/coins with three recordings each; new.wav, of rice; unknown.wav, of marbles."""
    for contents in ("rice", "coins"):
        for take in range(1, 4):
            save(rattle(contents, take), Path(folder, "boxes", contents, f"{take}.wav"))
    save(rattle("rice", 9, gain=0.1, before=1), Path(folder, "new.wav"))
    save(rattle("marbles"), Path(folder, "unknown.wav"))


if __name__ == "__main__":
    write(sys.argv[1] if len(sys.argv) > 1 else ".")
