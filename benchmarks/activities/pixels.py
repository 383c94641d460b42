"""From pixels: real photos of markers, and rendered films of three breakfasts."""

import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.report import heading, row, share
from examples import draw_breakfast as table
from tutee import Tutee

DUCKIETOWN = {"intrinsics": (329.87, 332.95, 528.0, 396.0), "size": (1056, 792)}
TEACHERS, TRIALS = 3, 3


def photos(data):
    folder = data / "activities" / "markers"
    heading("photos", "measure", "result")
    with Tutee() as robot:
        markers = robot.activities.markers
        expected = json.loads((folder / "aruco_ubiquity" / "expected.json").read_text())
        errors = []
        for name, own in expected["corners"].items():
            found = {marker.id: marker.corners for marker in markers.find(folder / "aruco_ubiquity" / name)}
            errors += [
                np.linalg.norm(found[int(id)] - at, axis=1).max() if int(id) in found else np.inf
                for id, at in own.items()
            ]
        row("ArUco", "found; worst corner", f"{np.isfinite(errors).sum()}/{len(errors)}; {max(errors):.1f} px")

        hits = total = others = 0
        for path in sorted((folder / "apriltag_nasa").glob("*.jpg")):
            lines = path.with_suffix(".txt").read_text().splitlines()
            centres = np.array([re.findall(r"\d+\.\d+", line) for line in lines], float).reshape(-1, 4, 2).mean(axis=1)
            found = markers.find(path)
            hits += sum(any(np.linalg.norm(one.corners.mean(axis=0) - at) < 4 for one in found) for at in centres)
            total, others = total + len(centres), others + sum(one.key != "apriltag-36h11:0" for one in found)
        row("AprilTags outdoors, small and oblique", "found; with a wrong number", f"{hits}/{total}; {others}")

        paths = sorted((folder / "duckietown").glob("*multiple*.jpg"))
        counts = [len(markers.find(path)) for path in paths]
        row("AprilTag, 1 to 10 in view", "found in each", " ".join(map(str, counts)))

        markers.calibrate(0.065, **DUCKIETOWN)
        angles, distances = [], []
        for path in (paths := sorted((folder / "duckietown").glob("*rotation*.jpg"))):
            for marker in markers.find(path)[:1]:
                turned = np.degrees(np.arctan2(marker.facing[0], -marker.facing[2]))
                angles.append(abs(abs(turned) - abs(int(path.stem.rpartition("_")[2]))))
                distances.append(np.linalg.norm(marker.position))
        row(
            "AprilTag, turned up to 70°",
            "found; median and worst error of the angle",
            f"{len(angles)}/{len(paths)}; {np.median(angles):.1f}°, {max(angles):.1f}°",
        )
        row("the same, all in one place", "distance", f"{min(distances):.3f} to {max(distances):.3f} m")


def tabletop(data, first=100):
    """Simulated. Each teacher shows each breakfast once, and then performs it again; all is read from video files."""
    heading("tracks", "method", "performed", "knowledge", *table.BREAKFASTS, "all")
    with tempfile.TemporaryDirectory() as folder, Tutee() as flat, Tutee() as solid:
        seen = defaultdict(dict)
        solid.activities.markers.calibrate(table.MARKER_SIZE, intrinsics=table.INTRINSICS)
        keys = [
            (n, t, name, i)
            for n in (False, True)
            for t in range(TEACHERS)
            for name in table.BREAKFASTS
            for i in range(TRIALS)
        ]
        for seed, key in enumerate(keys, first):
            path = table.film(Path(folder, "film.mp4"), table.performed(key[2], seed, key[0]), rate=10, seed=seed)
            for tracks, robot in (("pixels", flat), ("metres", solid)):
                robot.activities.markers.name(table.NAMES)
                seen[tracks][key] = robot.activities.sense.read(path)
    for tracks, own in seen.items():
        for method in ("steps", "hmm"):
            for natural in (False, True):
                with Tutee(methods={"activities": method}) as robot:
                    for (manner, teacher, name, trial), shown in own.items():
                        if manner == natural and trial == 0:
                            robot.activities.teach(name, shown, f"t{teacher}")
                    for knowledge in ("per teacher", "pooled"):
                        right = defaultdict(list)
                        for (manner, teacher, name, trial), shown in own.items():
                            if manner == natural and trial:
                                verdict = robot.activities.recognize(
                                    shown, None if knowledge == "pooled" else f"t{teacher}"
                                )
                                right[name].append(verdict.label == name)
                        every = sum(right.values(), [])  # noqa: RUF017
                        cells = [f"{sum(one)}/{len(one)}" for one in right.values()]
                        row(
                            tracks,
                            method,
                            "naturally" if natural else "as scripted",
                            knowledge,
                            *cells,
                            share(sum(every), len(every)),
                        )
