"""Causal rules and order constraints, against those that the data sets' authors wrote."""

import re
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

from benchmarks.activities import data as sets
from benchmarks.activities.tracks import teach_actions
from benchmarks.report import heading, row, share
from tutee import Demonstration, Tutee


def learned_rules(data, people=None):
    videos = {name: video for name, video in sets.cad120(data).items() if people is None or video.person in people}
    states, clips = (sets.timed(sets.table(data, f"cad120/{name}.csv")) for name in ("states", "action_clips"))
    recordings = [
        (
            Demonstration.from_tracks(video.tracks, states[states.video == name]),
            [(one.start, one.end, one.action) for one in clips[clips.video == name].itertuples()],
        )
        for name, video in videos.items()
    ]
    with Tutee() as robot:
        teach_actions(robot, recordings)
        return robot.actions.rules()


def rules(data, people=None):
    reference = {
        (one.action, one.before, one.after): one for one in sets.table(data, "cad120/reference_rules.csv").itertuples()
    }
    found = learned_rules(data, people)
    heading("rule", "in the reference", "kinds that the reference lacks")
    for rule in found:
        match = reference.get((rule.action, rule.before, rule.after))
        kinds = f"{match.subjects}|{match.objects}".replace("-", " ").split("|") if match else []
        row(
            rule,
            "yes" if match else "no",
            ", ".join(k for k in rule.subjects + rule.objects if match and k not in kinds),
        )
    right = sum((rule.action, rule.before, rule.after) in reference for rule in found)
    print(f"\nFound {right} of {len(reference)}, and {len(found) - right} false.")


def _plain(text):
    return re.sub(r"[\W_]+", "", text.lower())


def _closure(edges):
    pairs = set(edges)
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    return pairs


def order(data):
    """Over pairs of steps whose text is in the graph once. A pair is true if a path leads from one to the other."""
    steps, edges = (sets.table(data, f"captaincook4d/{name}.csv") for name in ("steps", "task_graph_edges"))
    clean = steps.groupby("recording_id").filter(lambda own: not own.has_errors.any() and own.start_time.min() >= 0)
    totals = defaultdict(Counter)
    for recipe, own in clean.groupby("activity"):
        graph = edges[edges.recipe == _plain(recipe)]
        texts = dict(
            zip([*graph.from_node, *graph.to_node], map(_plain, [*graph.from_step, *graph.to_step]), strict=True)
        )
        known = {text for text, n in Counter(texts.values()).items() if n == 1} & set(map(_plain, own.description))
        truth = {(texts[a], texts[b]) for a, b in _closure(zip(graph.from_node, graph.to_node, strict=True))}
        truth = {pair for pair in truth if set(pair) <= known}
        recordings = [list(one.sort_values("start_time").description) for _, one in own.groupby("recording_id")]
        np.random.default_rng(0).shuffle(recordings)
        found = {"the order of one recording": set(combinations(map(_plain, recordings[0]), 2))}
        for name, count in (("tutee, 1 recording", 1), ("tutee, up to 3", 3), ("tutee, all", None)):
            with Tutee() as robot:
                robot.activities.teach(recipe, [Demonstration.from_actions(one) for one in recordings[:count]])
                found[name] = {(_plain(a), _plain(b)) for a, b in robot.activities.explain(recipe).before}
        for name, pairs in found.items():
            pairs = {pair for pair in pairs if set(pair) <= known}
            totals[name].update(right=len(pairs & truth), found=len(pairs), true=len(truth), recipes=bool(truth))
    heading("from", "recipes", "precision", "recall")
    for name, own in totals.items():
        row(name, own["recipes"], share(own["right"], own["found"]), share(own["right"], own["true"]))
    print(f"\n{clean.recording_id.nunique()} recordings without errors.")
