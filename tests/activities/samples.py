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


def rows_of(shown):
    """A demonstration's tracks, as one dict a row."""
    return [
        {"time": round(time + shown.tracks.origin, 4), "object": name}
        | {axis: value for axis, value in zip("xyzwh", values, strict=True) if value == value}
        for name, rows in shown.tracks.rows.items()
        for time, *values in rows.astype(float).round(4).tolist()
    ]


def write_tracks(path, shown):
    rows = sorted(rows_of(shown), key=lambda row: row["time"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]) + "\n")
    return path


def said(steps):
    return [str(step) for step in steps]
