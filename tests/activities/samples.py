"""Small examples for the contract: three labels of four each."""

from tutee import Demonstration
from tutee.activities.staging import Stage


def gesture(swing, seed, seconds=2.0, name="hand"):
    """A hand's own movement is no built-in action, so it has no name until it is taught."""
    stage = Stage({name: (0, 0), "bowl": (0.3, 0.1)}, seed).rest(0.3).move("gesture", name, (0, 0, 0), seconds, swing)
    return stage.rest(0.3).demonstration()


def actions():
    swings = {"stir": (0.05, 0.05, 0), "wave": (0.08, 0, 0), "knock": (0, 0, 0.06)}
    return {name: [gesture(swing, seed) for seed in range(4)] for name, swing in swings.items()}


def activities():
    steps = {
        "coffee": ["take cup", "pour coffee", "pour milk", "stir cup"],
        "cereal": ["take bowl", "pour flakes", "pour milk", "add raisins"],
        "toast": ["cut bread", "toast bread", "spread butter", "take plate"],
    }
    extras = [[], ["wipe table"], ["open window"], ["wipe table"]]
    return {
        name: [Demonstration.from_actions([*own[:i], *extra, *own[i:]]) for i, extra in enumerate(extras)]
        for name, own in steps.items()
    }
