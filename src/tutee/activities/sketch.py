"""A demonstration as a small picture: the path of each object, or its first steps."""

from xml.sax.saxutils import escape

import numpy as np

from tutee.activities.demonstration import Demonstration

COLOURS = ("#7a6cf0", "#e8833a", "#2fa584", "#d9547e", "#3d8fd9", "#b39a1f")
POINTS, LINES = 80, 7


def paths_drawn(shown: Demonstration) -> str:
    """SVG. Positions in metres are drawn as seen from above the teacher's shoulder."""
    tracks, shapes = shown.tracks and shown.tracks.between(shown.start, shown.end), []
    if tracks and tracks.rows:
        view = np.array([[1, 0], [0, -0.6], [0, -0.8]] if tracks.solid else [[1, 0], [0, 1], [0, 0]])
        paths = [np.nan_to_num(rows[:: len(rows) // POINTS + 1, 1:4]) @ view for rows in tracks.rows.values()]
        low, high = np.concatenate(paths).min(axis=0), np.concatenate(paths).max(axis=0)
        for i, path in enumerate(paths):
            points = (50 + 80 * (path - (low + high) / 2) / max(*(high - low), 1e-9)).round(1).tolist()
            line, colour = " ".join(f"{x},{y}" for x, y in points), COLOURS[i % len(COLOURS)]
            shapes.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
            shapes.append('<circle cx="{}" cy="{}" r="3.5" fill="{}"/>'.format(*points[-1], colour))
    for i, step in enumerate(shown.steps[:LINES]):
        style = f'font-family="sans-serif" font-size="10" fill="{COLOURS[0]}"'
        shapes.append(f'<text x="5" y="{14 + 13 * i}" {style}>{escape(str(step)[:24])}</text>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{"".join(shapes)}</svg>'
