"""The simulated lobby. Networks' checkpoints and the plots go to `TUTEE_RUNS`, so a second run only scores them."""

import csv
import gzip
import os
import tempfile
from dataclasses import replace
from itertools import groupby, product
from operator import itemgetter
from pathlib import Path

import numpy as np

from benchmarks.report import heading, row, share
from tutee.greeting.decision import ACTIONS, HANDSHAKE, PUBLISHED_PENALTY, WAIT, WAVE
from tutee.sim.lobby import pictures
from tutee.sim.lobby.environment import Lobby
from tutee.sim.lobby.playing import Player, Score, baselines, play
from tutee.sim.lobby.policies import DistanceRule, Random, always_handshake, oracle
from tutee.sim.lobby.scoring import marks
from tutee.sim.lobby.training import Run, result, scored, trained
from tutee.workers import on_cores

FOLDER = Path(os.environ.get("TUTEE_RUNS") or Path(tempfile.gettempdir(), "tutee-lobby"))
WORKERS = int(os.environ.get("TUTEE_WORKERS", 2))
EPISODES, SEEDS, MARKED = 20, range(3), range(5)
TUNING = range(1000, 1010)
"""Episodes."""
COLUMNS = ("reward in 100 steps", "each seed", "offers accepted", "willing people greeted")


class OnceEach:
    """A stronger rule, which uses the tracker's ids: a wave for each newcomer, and one hand for each who comes near."""

    def __init__(self):
        self.done = set()

    def __call__(self, lobby):
        if lobby.scene.time == 0:
            self.done.clear()
        for action, within in ((HANDSHAKE, 1.4), (WAVE, np.inf)):
            for index, person in enumerate(lobby.scene.people):
                if (
                    np.hypot(*person.position) < within
                    and not {(person.id, action), (person.id, HANDSHAKE)} & self.done
                ):
                    self.done.add((person.id, action))
                    return action, index
        return WAIT, 0


def show(name, scores):
    total = sum(scores, Score())
    each = ", ".join(f"{one.per_hundred:.1f}" for one in scores) if len(scores) > 1 else ""
    row(
        name,
        f"{total.per_hundred:.1f}",
        each,
        share(total.accepted, total.offers),
        share(total.accepted, total.willing),
    )


def show_marks(found):
    heading("on fixed scenes: right of chosen", *ACTIONS, "all", "hands offered when due")
    for name, several in found.items():
        right, chosen, due = (
            {action: sum(getattr(one, part)[action] for one in several) for action in ACTIONS}
            for part in ("right", "chosen", "due")
        )
        cells = (f"{right[action]}/{chosen[action]}" for action in ACTIONS)
        row(name, *cells, share(sum(right.values()), sum(chosen.values())), share(right["handshake"], due["handshake"]))


def judged(run):
    with trained(run) as (greeting, curve):
        lobby = run.lobby()
        found = marks(lobby, Player(greeting), MARKED)
        lobby.close()
        return scored(run, greeting, curve), found


def simulator(data):
    """What it is fitted to, and the policies that learn nothing."""
    walker = itemgetter(0, 1)
    with gzip.open(data / "greeting/eth_ucy/tracks.csv.gz", "rt") as file:
        tracks = [
            np.array([one[3:] for one in rows], float)
            for _, rows in groupby(sorted(list(csv.reader(file))[1:], key=walker), walker)
        ]
    moves = [np.diff(track @ (1, 1j)) / 0.4 for track in tracks if len(track) > 5]
    moves = [one for one in moves if np.median(abs(one)) >= 0.3]
    paces = [abs(one).mean() for one in moves]
    turns = np.concatenate(
        [np.angle(one[1:] * one[:-1].conj())[np.minimum(abs(one[1:]), abs(one[:-1])) > 0.3] for one in moves]
    )
    heading("real walkers", "mean speed", "spread between", "spread within", "spread of turns")
    row(len(moves), np.mean(paces), np.std(paces), np.mean([abs(one).std() for one in moves]), turns.std())
    with (data / "greeting/mdqn_pepper_log/steps.csv").open() as file:
        taken = [
            float(one["raw_reward"]) > 3
            for one in csv.DictReader(file)
            if "hand" in one["action"] and int(one["day"]) <= 3
        ]
    print(f"\nPepper's first three days: {share(sum(taken), len(taken))} accepted")

    lobby, rules = Lobby(None), [DistanceRule(*pair) for pair in product((1.3, 1.4, 1.5, 1.6, 1.7), (0, 2.5, 3, 9))]
    print("\nThe best rule on the tuning episodes:", max(rules, key=lambda rule: play(lobby, rule, TUNING).reward))
    heading("policy", *COLUMNS)
    for name, score in baselines(PUBLISHED_PENALTY, False, EPISODES).items():
        show(name, [score])
    show("one wave and one hand for each id", [play(lobby, OnceEach(), range(EPISODES))])
    for name, score in baselines(PUBLISHED_PENALTY, True, EPISODES).items():
        show(f"{name}, reversed", [score])
    policies = {
        "random": Random(99),
        "always handshake": always_handshake,
        "distance rule": DistanceRule(),
        "oracle": oracle,
    }
    show_marks({name: [marks(lobby, policy, MARKED)] for name, policy in policies.items()})


def default(data):
    usual = Run(episodes=EPISODES)
    heading("the default", *COLUMNS)
    found = {}
    for name, run in (("learning off", replace(usual, steps=0)), ("after 1,400 steps", usual)):
        results, found[name] = zip(*on_cores(judged, seeded(run), WORKERS), strict=True)
        show(name, [one.score for one in results])
    for name, run in {
        "reversed, learning off": replace(usual, reverse=True, steps=0),
        "reversed, after 1,400 steps": replace(usual, reverse=True),
        "no positions, learning off": replace(usual, positions=False, steps=0),
        "no positions, after 1,400 steps": replace(usual, positions=False),
    }.items():
        show(name, [one.score for one in on_cores(result, seeded(run), WORKERS)])
    show_marks({name: several[:1] for name, several in found.items()})


def politeness(data):
    runs = [Run(politeness=dial, episodes=EPISODES) for dial in (0, 0.1, 0.5, 1, 3, 10, 30, 100)]
    results = list(on_cores(result, runs, WORKERS))
    heading("politeness", *COLUMNS)
    for one in results:
        show(f"{one.run.politeness:g}", [one.score])
    FOLDER.mkdir(parents=True, exist_ok=True)
    pictures.plot_politeness(results, FOLDER / "politeness.png")


def networks(data):
    heading("after 14,000 steps", *COLUMNS)
    found, everything = {}, []
    for method in ("mdarqn", "mdqn"):
        runs = seeded(Run(method, 14_000, episodes=EPISODES, folder=FOLDER))
        results, found[method] = zip(*on_cores(judged, runs, WORKERS), strict=True)
        show(method, [one.score for one in results])
        everything += results
    show_marks(found)
    heading(
        "mdarqn's seed",
        "attention's peak on whom it means",
        "by chance",
        "means a willing one of a mixed group",
        "by chance",
    )
    for seed, one in enumerate(found["mdarqn"]):
        row(
            seed,
            share(one.peaks, one.aimed),
            one.cells / one.aimed,
            share(one.willing, one.crowded),
            one.by_chance / one.crowded,
        )
    pictures.plot_learning(everything, baselines(PUBLISHED_PENALTY, False, EPISODES), FOLDER / "learning.png")


def seeded(run):
    return [replace(run, seed=seed) for seed in (SEEDS if run.steps else SEEDS[:1])]
