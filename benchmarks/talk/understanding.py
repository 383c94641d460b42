"""Names, replies and false teaching: the rules beside regular expressions and the two published ways.

With `held=False` a function uses the part of each set on which the rules were tuned.
"""

import json
import re
from functools import partial
from pathlib import Path

from benchmarks.report import heading, milliseconds, row, share
from benchmarks.talk import sentences
from examples.draw_people import person
from examples.draw_photos import photo
from tutee import Tutee
from tutee.manner import Manner
from tutee.talk.conversation import Conversation
from tutee.talk.understanding import METHODS, Intent, understand

KNOWN = ("mug", "book", "phone", "bottle", "pointing left")
REPLIES = {"general_affirm": "yes", "general_negate": "no", "general_commandstop": "stop"}
RELATED = (*REPLIES, "general_repeat")
STATEMENT = re.compile(r"(this|that|it|these) (is|are) ")
NOT_IN_A_NAME = frozenset(
    re.findall(
        r"\w+",
        """is are was were be been has have had looks look appears seems resembles lying laying sitting standing shown
        this that these those it its they their them i you which who whose and or but with without on in at from
        like as to for""",
    )
)
"""Verbs, pronouns and the words that open a trailing clause, by a list: taggers take "building block" for a verb."""

_NAMING = {
    "en": re.compile(
        r"(?:this|that|it|these)(?: is| are|'s) (?:an? |the |my )?(?:picture of )?(?:an? |the )?(.+?)"
        r"(?: (?:this|that|it|the|which|is|and|or|with|on|in|at|from|lying|laying|sitting|standing)\b.*)?"
    ),
    "es": re.compile(r"(?:est[oea] )?es (?:una? |el |la |mi )?(.+?)(?: (?:es|que|y|o|con|en|su|tiene)\b.*)?"),
}
_BARE = re.compile(r"(?:an? |the |una? |el |la )?(.+)")
_REPLY = {"stop": r"\b(stop|cancel|shut)\b", "no": r"\b(no|nope|wrong|incorrect)\b", "yes": r"\b(yes|yeah|yeap|yep)\b"}


def by_expressions(text, language="en", *, known=(), expecting=None):
    text = " ".join(text.lower().split()).rstrip(".!?")
    for kind, pattern in _REPLY.items():
        if language == "en" and re.search(pattern, text):
            return Intent(kind)
    found = _NAMING[language].fullmatch(text) or (expecting == "name" and _BARE.fullmatch(text))
    return Intent("teach", found[1]) if found else Intent("other")


WAYS = {method: partial(understand, method=method) for method in METHODS} | {"regular expressions": by_expressions}


def _taught(intent):
    return intent.name.lower() if intent.kind == "teach" and intent.name else None


def is_clean(name, category):
    words = (name or "").split()
    return category in (name or "") and len(words) <= 4 and not NOT_IN_A_NAME.intersection(words)


def statements(folder, held=True):
    rows = sentences.umbc(folder, "en", held).values()
    return [(category, text) for category, text in rows if STATEMENT.match(text) and category in text]


def names(folder, held=True):
    rows = statements(folder, held)
    distinct = set(rows)
    heading("umbc statements", "clean name", "distinct sentences only", "ms a sentence")
    for title, way in WAYS.items():
        good = {(category, text) for category, text in distinct if is_clean(_taught(way(text)), category)}
        time = milliseconds(way, [text for _, text in rows[:200]])
        row(title, share(sum(r in good for r in rows), len(rows)), share(len(good), len(distinct)), time)
    if held:
        _labelled(folder)


def _labelled(folder):
    """Each row answers "what is this?". A row that names nothing is right when nothing is taught."""
    labels = json.loads(Path(__file__).with_name("umbc_names.json").read_text(encoding="utf-8"))
    heading("umbc, model-labelled", "language", "exact match, name expected", "exact match, unprompted")
    for language in ("en", "es"):
        rows = sentences.umbc(folder, language)
        wanted = [(rows[int(number)][1], name) for number, name in labels[language].items()]
        assert [int(number) for number in labels[language]] == sentences.to_label(folder, language, len(wanted))
        for title, way in WAYS.items():
            if (title, language) != ("parts-of-speech", "es"):
                hits = [
                    sum(_taught(way(text, language, expecting=expecting)) == name for text, name in wanted)
                    for expecting in ("name", None)
                ]
                row(title, language, *(share(count, len(wanted)) for count in hits))


def _f1(pairs, kind):
    hits = sum(wanted == found == kind for wanted, found in pairs)
    return 2 * hits / sum((wanted == kind) + (found == kind) for wanted, found in pairs)


def replies(folder, held=True):
    """The set files "cancel" under stop, where tutee has a kind for each, so both ways to count are shown."""
    rows = [(REPLIES.get(intent), text) for intent, text in sentences.hwu64(folder, held) if intent != "general_praise"]
    counts = {kind: sum(wanted == kind for wanted, _ in rows) for kind in REPLIES.values()}
    columns = (f"F1 {kind} ({count})" for kind, count in counts.items())
    heading(f"hwu64, {len(rows)} rows", *columns, "mean", "F1 stop, cancel counted as stop", "mean")
    for title, way in WAYS.items():
        pairs = [(wanted, way(text, known=KNOWN).kind) for wanted, text in rows]
        yes, no, stop = (_f1(pairs, kind) for kind in counts)
        merged = _f1([(wanted, "stop" if found == "cancel" else found) for wanted, found in pairs], "stop")
        row(title, yes, no, stop, (yes + no + stop) / 3, merged, (yes + no + merged) / 3)


def changes_memory(intent):
    named = intent.kind in ("teach", "no") and intent.name is not None
    return named or intent.kind == "undo" or (intent.kind == "rename" and intent.name in KNOWN)


def unrelated(folder, held=True):
    return {
        "huric": sentences.huric(folder, held),
        "hwu64": [text for intent, text in sentences.hwu64(folder, held) if intent not in RELATED],
        "coffee orders": list(sentences.orders(folder)) if held else [],
    }


def through_hear(folder):
    """Every unrelated sentence, tuned on or not, to a fresh dialogue with a thing and a person in view."""
    robot = Tutee()
    for number, name in enumerate(KNOWN[:4]):
        robot.objects.teach(name, photo(number, 0)[0])
    robot.poses.teach(KNOWN[4], person(90, 10))
    robot.objects.observe(photo(9, 0)[0], 0)
    robot.poses.observe(person(160, 160), 0)
    heading("through `hear`", "changed the memory", "forgot something")
    for held in (True, False):
        texts, changed, forgot = [text for texts in unrelated(folder, held).values() for text in texts], 0, 0
        for text in texts:
            conversation = Conversation(robot.memory, robot.subjects, Manner())
            actions = {action.kind for action in conversation.hear(text, 0).actions}
            conversation.close()
            with robot.memory.read() as catalogue:
                steps = len(catalogue.history())
            changed, forgot = changed + (steps != len(KNOWN)), forgot + (steps < len(KNOWN) or "forget" in actions)
            if steps > len(KNOWN):
                robot.undo()
            elif steps < len(KNOWN):
                robot.poses.teach(KNOWN[4], person(90, 10))
        row("held out" if held else "tuned on", share(changed, len(texts)), forgot)


def false_teaching(folder, held=True):
    sets = unrelated(folder, held)
    everything = [text for texts in sets.values() for text in texts]
    heading("would change the memory", *sets, "all", "asks to forget a known name", "all, when a name is expected")
    for title, way in WAYS.items():
        intents = {text: way(text, known=KNOWN) for text in everything}
        cells = [
            share(sum(changes_memory(intents[text]) for text in texts), len(texts))
            for texts in (*sets.values(), everything)
        ]
        forgets = sum(intent.kind == "forget" and intent.name in (None, *KNOWN) for intent in intents.values())
        prompted = sum(changes_memory(way(text, known=KNOWN, expecting="name")) for text in everything)
        row(title, *cells, forgets, share(prompted, len(everything)))
