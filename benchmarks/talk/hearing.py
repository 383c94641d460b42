"""Hearing: single words, noise, and time and accuracy beside stock faster-whisper.

Thresholds were set on every other speaker of the words, on the first 25 of the even-numbered orders, and on the
kitchen noise at its own level.
"""

import csv
import json
import re
import statistics
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.report import heading, row, share
from benchmarks.talk.understanding import changes_memory
from tests.talk.voices import silence, spoken
from tutee.pretrained.whisper import END, RATE, tokenizer
from tutee.talk import understand
from tutee.talk.speech import Ears, Whisper
from tutee.talk.speech.files import chunks_of

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
DIGITS = {str(n): word for n, word in enumerate(NUMBERS.split())} | {"16": "sixteen", "20": "twenty", "oz": "ounce"}
KNOWN = ["coffee mug", "watering can", "lime", "stapler", "pointing left", "kiwi", "whisk", "pear"]
NEW = ["lemon", "coffee jug", "key", "sponge", "pointing right", "bear", "staple gun", "colander"]
FRAMES = ["This is my {}.", "No, that's not the {}.", "Forget the {}, please."]


def _words(text):
    """Numerals count as their words, for every recogniser."""
    return [DIGITS.get(word, word) for word in re.findall(r"[\w']+", text.casefold())]


def _sound(path):
    return np.concatenate([samples[:, 0] for samples, _ in chunks_of(path)])


def _clips(archive, names):
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive) as clips:
        return [_sound(clips.extract(name, folder)) for name in names]


def _commands(folder):
    """Each clip with its word, and whether its speaker was held out."""
    folder = Path(folder) / "talk" / "speech_commands"
    rows = list(csv.DictReader((folder / "index.csv").read_text().splitlines()))
    held_out = sorted({line["speaker"] for line in rows})[1::2]
    clips = _clips(folder / "clips.zip", [line["path"] for line in rows])
    return [(clip, line["word"], line["speaker"] in held_out) for clip, line in zip(clips, rows, strict=True)]


def _heard(samples, names=(), recogniser=None):
    ears = Ears(recogniser=recogniser)
    ears.names = list(names)
    return [u.text for u in ears.feed(np.concatenate([silence(0.5), samples, silence(1)]), RATE) + ears.flush()]


def _many(names):
    """With 3,000 English words, out of Whisper's own vocabulary, as further names."""
    pieces = (tokenizer().decode([token]) for token in range(END // 10, END, 3))
    return names + [piece.strip() for piece in pieces if re.fullmatch(r" [a-z]{4,}", piece)][:3000]


def words(folder):
    clips = _commands(folder)
    names = sorted({word for _, word, _ in clips})
    halves, many = (names[::2], names[1::2]), _many(names)

    def said(clip, known):
        return " ".join(_words(" ".join(_heard(clip, known))))

    def mistaken(clip, word):
        known = halves[word in halves[0]]
        return said(clip, known) in known

    heading("single words", "held-out speakers", "all speakers")
    for title, test in (
        ("right, no names known", lambda clip, word: said(clip, []) == word),
        ("right, 30 known", lambda clip, word: said(clip, names) == word),
        ("right, 3,030 known", lambda clip, word: said(clip, many) == word),
        ("heard as a known name, 15 others known", mistaken),
    ):
        results = [(test(clip, word), held_out) for clip, word, held_out in clips]
        held = [result for result, held_out in results if held_out]
        row(title, share(sum(held), len(held)), share(sum(result for result, _ in results), len(results)))


def noise(folder):
    kitchen = _sound(Path(folder) / "talk" / "picovoice_orders" / "noise_kitchen.ogg")
    seconds, random = np.arange(60 * RATE) / RATE, np.random.default_rng(0)
    turns = np.cumsum(160 + 90 * np.sin(seconds * 1.7)) / RATE
    motor = sum(np.sin(2 * np.pi * n * turns) / n for n in range(1, 20)) * (np.sin(seconds * 2.3) > 0)
    heading("60 s of", "utterances", "would change the memory", "texts")
    for title, samples in {
        "silence": silence(60),
        "hiss": random.normal(0, 0.05, len(seconds)),
        "a synthetic motor": 0.1 * motor + random.normal(0, 0.01, len(seconds)),
        "kitchen": kitchen,
        "kitchen, a third as loud": kitchen / 3,
        "kitchen, 3 times as loud": kitchen * 3,
        "kitchen, 10 times as loud": kitchen * 10,
    }.items():
        texts = _heard(samples, KNOWN)
        row(title, len(texts), sum(map(_teaches, texts)), texts)
    with zipfile.ZipFile(path := Path(folder) / "talk" / "picovoice_orders" / "clips.zip") as archive:
        orders = [name for name in archive.namelist() if not name.endswith("/")]
    texts = [text for clip in _clips(path, orders) for text in _heard(clip, KNOWN)]
    row(f"and {len(orders)} spoken coffee orders", len(texts), sum(map(_teaches, texts)), "")


def _teaches(text):
    return changes_memory(understand(text, known=KNOWN))


class _Stock:
    """faster-whisper's base model in int8 on one core, with its default decoding."""

    def __init__(self):
        from ctranslate2.converters import TransformersConverter
        from faster_whisper import WhisperModel

        with tempfile.TemporaryDirectory() as folder:
            converter = TransformersConverter("openai/whisper-base", copy_files=["tokenizer.json"])
            converter.convert(folder, quantization="int8", force=True)
            self._model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=1)

    def transcribe(self, samples, language, names):
        return "".join(segment.text for segment in self._model.transcribe(samples, language)[0])


class _Timed:
    def __init__(self, recogniser):
        self._recogniser, self.times = recogniser, []

    def transcribe(self, *given):
        start = time.process_time()
        text = self._recogniser.transcribe(*given)
        self.times.append(time.process_time() - start)
        return text


def _word_errors(heard, truth):
    return Levenshtein.distance(heard, _words(truth)), len(_words(truth))


def _missed_slots(heard, slots):
    return sum(" ".join(_words(slot)) not in " ".join(heard) for slot in slots), len(slots)


def speed(folder):
    """Processor time from the end of an utterance to its text. Every recogniser gets the same segments."""
    orders = Path(folder) / "talk" / "picovoice_orders"
    labels = json.loads((orders / "labels.json").read_text())
    files = sorted(labels)[1::2][:40]
    slots = [list(labels[file]["slots"].values()) for file in files]
    lessons = [FRAMES[n % len(FRAMES)].format(name) for n, name in enumerate(2 * (KNOWN + NEW))]
    commands = [(clip, word) for clip, word, held_out in _commands(folder) if held_out][::6]
    sets = {
        "orders, slots missed": (list(zip(_clips(orders / "clips.zip", files), slots, strict=True)), _missed_slots),
        "synthesised lessons, word errors": ([(spoken(text), text) for text in lessons], _word_errors),
        "single words, word errors": (commands, _word_errors),
    }
    ways = {
        "stock": (_Stock(), []),
        "tutee": (Whisper(), []),
        "tutee, 8 names": (Whisper(), KNOWN),
        "tutee, 3,008 names": (Whisper(), _many(KNOWN)),
    }
    heading("speech", "recogniser", "errors", "median processor time, ms")
    for title, (cases, errors) in sets.items():
        for way, (recogniser, names) in ways.items():
            timed = _Timed(recogniser)
            counts = [errors(_words(" ".join(_heard(clip, names, timed))), truth) for clip, truth in cases]
            row(title, way, share(*np.sum(counts, axis=0)), round(1000 * statistics.median(timed.times)))
