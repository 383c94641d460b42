"""A report as one HTML file, with no script and nothing to fetch. It is built as a tree, so names stay text."""

import base64
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, tostring

from tutee.evaluation import charts
from tutee.evaluation.findings import LabelFigures, Share
from tutee.memory.names import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from tutee.evaluation.report import Report, SubjectReport

IN_A_MATRIX, IN_A_LIST = 16, 40
"""Labels, the weakest first."""
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
TITLE = "How well does it know this?"


def page(report: "Report") -> str:
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", **{"http-equiv": "Content-Security-Policy", "content": POLICY}),
        _tag("title", TITLE),
        _tag("style", Path(__file__).with_name("page.css").read_text("utf-8")),
    )
    sections = [_tag("section", *_subject(one)) for one in report.subjects]
    if report.greeting:
        plot = _plot(charts.acceptance(report.greeting), "The running share of offered hands that were accepted")
        sections.append(_tag("section", _tag("h2", "Greeting"), _tag("div", plot)))
    body = _tag("body", _tag("h1", TITLE), *sections)
    return "<!doctype html>\n" + tostring(_tag("html", head, body, lang="en"), "unicode", method="html")


def _subject(one: "SubjectReport") -> Iterator[Element]:
    yield _tag("h2", one.subject.capitalize())
    size = f"{counted(one.labels, 'name')}, {counted(one.examples, 'example')} in {counted(one.takes, 'take')}"
    if one.methods:
        stranger = "a teacher" if one.by == "teacher" else "a take"
        yield _tag(
            "p",
            _tag("b", f"{one.methods[0].accuracy.value:.0%}"),
            _tag("span", f" right on {stranger} that it has not seen"),
        )
    yield _tag("p", f"{size}, from {counted(one.teachers, 'teacher')}. Brackets and bands are 95% intervals.", **_DIM)
    yield _tag("h3", "What to teach next")
    yield _tag("ul", *(_tag("li", sentence) for sentence in one.advice))
    if one.methods:
        yield from _figures(one)
    if one.participants:
        yield _tag("h3", "Participants")
        captions = {"minutes": "against the time since they began", "questions": "against the robot's questions"}
        plots = (
            _plot(charts.progress(one.participants, key), f"Each one's progress {captions[key]}") for key in captions
        )
        yield _tag("div", *plots)
        last = {moment.teacher: moment for moment in one.participants}.values()
        yield _table(
            ["teacher", "minutes", "questions", "examples", "right at the end"],
            ([m.teacher, f"{m.minutes:.1f}", m.questions, m.examples, _shown(m.accuracy, ".0%")] for m in last),
        )


def _figures(one: "SubjectReport") -> Iterator[Element]:
    yield _tag("h3", "Methods" if len(one.methods) > 1 else "Figures")
    measures = {
        "accuracy": "best guess is right",
        "named": "known things get a name",
        "right_when_named": "a name it gives is right",
        "unknown_rejected": "untaught things get “I don't know”",
        "unknown_auroc": "AUROC of strangeness",
        "macro_f1": "macro F1",
        "calibration_error": "calibration error",
    }
    yield _table(
        ["", *(method.method for method in one.methods)],
        ([words, *(_shown(getattr(method, key)) for method in one.methods)] for key, words in measures.items()),
    )
    plots = [
        _plot(charts.curve(one.methods, kind), f"Learning curve against {charts.AXES[kind]}")
        for kind, curve in one.methods[0].curves.items()
        if len(curve) > 1
    ]
    yield _tag("div", *plots, _plot(charts.calibration(one.methods), "Calibration: on the line, confidence is honest"))
    weakest = sorted(one.methods[0].labels, key=lambda label: label.accuracy.value)
    yield _tag("h3", "Confusion" + (", among the weakest names" if len(weakest) > IN_A_MATRIX else ""))
    yield _tag("p", "Each row is what was shown, and each column the best guess.", **_DIM)
    yield _matrix(sorted(weakest[:IN_A_MATRIX], key=lambda label: label.label))
    yield _tag("h3", "Names" + (f": the weakest {IN_A_LIST}" if len(weakest) > IN_A_LIST else ""))
    yield _table(
        ["name", "right", "asked", "taken for"],
        ([row.label, _shown(row.accuracy), row.accuracy.count, _rivals(row)] for row in weakest[:IN_A_LIST]),
    )


def _rivals(label: LabelFigures) -> str:
    return ", ".join([f"{name} ({count})" for name, count in label.taken_for.items() if name != label.label][:3])


def _matrix(labels: Sequence[LabelFigures]) -> Element:
    names, rows = [label.label for label in labels], []
    others = any(label.taken_for.keys() - names for label in labels)
    for label in labels:
        counts = [label.taken_for.get(name, 0) for name in names]
        cells = []
        for name, count in zip([*names, None], counts + [label.accuracy.count - sum(counts)] * others, strict=False):
            colour = "46 160 100" if name == label.label else "225 80 60"
            strength = 0.7 * (count / label.accuracy.count) ** 0.5
            cells.append(_tag("td", str(count or ""), style=f"background: rgb({colour} / {strength:.2f})"))
        rows.append(_tag("tr", _tag("th", label.label), *cells))
    top = _tag("tr", _tag("td"), *(_tag("th", _tag("span", name)) for name in names + ["(another)"] * others))
    return _tag("table", _tag("thead", top), _tag("tbody", *rows), **{"class": "matrix"})


def _shown(value: Share | float | None, form: str = ".3f") -> str:
    if isinstance(value, Share):
        return f"{value.value:.0%} ({100 * value.low:.0f} to {100 * value.high:.0f})"
    return "not tested" if value is None else format(value, form)


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Element:
    lines = (_tag("tr", _tag("th", str(row[0])), *(_tag("td", str(cell)) for cell in row[1:])) for row in rows)
    return _tag("table", _tag("thead", _tag("tr", *(_tag("th", column) for column in columns))), _tag("tbody", *lines))


def _plot(drawing: "Figure", caption: str) -> Element:
    import matplotlib

    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tutee"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser draws the text, with its own fonts.
        drawing.savefig(svg := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
    return _tag("figure", _tag("img", src=source, alt=caption), _tag("figcaption", caption))


_DIM = {"class": "dim"}


def _tag(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if not isinstance(part, str))
    return element
