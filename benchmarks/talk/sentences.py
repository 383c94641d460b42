"""The sentences of each set, in a part for tuning and a part that is held out."""

import csv
import hashlib
import json


def _digest(text):
    return hashlib.sha256(" ".join(text.lower().split()).encode()).digest()


def held_out(text):
    """Half of all sentences, by a hash, so that a repeated sentence is on one side only."""
    return _digest(text)[0] % 2 == 1


def _table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def umbc(folder, language, held=True):
    """Row number, from 0 and without the header, to category and text."""
    rows = enumerate(_table(folder / "talk" / "umbc" / f"{language}.csv"))
    return {number: (row["category"], row["text"]) for number, row in rows if held_out(row["text"]) == held}


def to_label(folder, language, count):
    """The numbers of the held-out rows that are labelled: distinct sentences, in the order of their hashes."""
    distinct = {_digest(text)[1:]: number for number, (_, text) in umbc(folder, language).items()}
    return sorted(distinct[digest] for digest in sorted(distinct)[:count])


def hwu64(folder, held=True):
    rows = _table(folder / "talk" / "hwu64" / "fold1.csv")
    return [(row["intent"], row["text"]) for row in rows if (row["split"] == "test") == held]


def huric(folder, held=True):
    rows = map(json.loads, (folder / "talk" / "huric" / "huric.jsonl").read_text(encoding="utf-8").splitlines())
    return [row["sentence"] for row in rows if row["lang"] == "en" and held_out(row["sentence"]) == held]


def orders(folder):
    """The set has no transcripts, so each order is written out from its slots, in one of five frames."""
    frames = ("I'd like a {}.", "Can I get a {}?", "Make me a {}.", "I want a {}.", "A {}, please.")
    labels = json.loads((folder / "talk" / "picovoice_orders" / "labels.json").read_text(encoding="utf-8"))
    for number, label in enumerate(labels.values()):
        slots = label["slots"]
        drink = " ".join(slots[slot] for slot in ("size", "roast", "numberOfShots", "coffeeDrink") if slot in slots)
        extras = " and ".join(slots[slot] for slot in ("milkAmount", "sugarAmount") if slot in slots)
        yield frames[number % len(frames)].format(f"{drink} with {extras}" if extras else drink)
