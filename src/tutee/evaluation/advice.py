"""What to teach next, the most useful first."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tutee.evaluation.findings import MethodFigures, Pooled
from tutee.evaluation.metrics import grouped_margin
from tutee.evaluation.plan import Plan
from tutee.learning.taught import Taught
from tutee.memory.names import counted

WEAK = 0.8
"""The accuracy under which a label is worth another lesson; and the same for saying "I don't know"."""
GAIN = 0.02
"""The rise over the last two steps of a learning curve from which more of the same is worth it."""
LISTED = 5


def advice(taught: Taught, plan: Plan, methods: Sequence[MethodFigures], known: Mapping[str, Pooled]) -> list[str]:
    """`known` has each method's held-out verdicts. The first method is the one in use."""
    said = [*_weak(methods[0]), *_untested(taught, plan), *_growing(methods[0])] if methods else _untested(taught, plan)
    if methods and (rejected := methods[0].unknown_rejected) and rejected.high < WEAK:
        said.append(
            f"Teach the similar things that it will meet, or raise curiosity: {1 - rejected.value:.0%} of untaught"
            " ones got a known name."
        )
    said += _better(plan, known)
    if len(taught.names) < 2:
        said.append("Teach a second name: with only one, the best guess cannot be wrong.")
    return said or ["Nothing stands out. A lesson in another place, or by another teacher, would test it further."]


def _weak(own: MethodFigures) -> Iterator[str]:
    for label in sorted(own.labels, key=lambda label: label.accuracy.value)[:LISTED]:
        if label.accuracy.value < WEAK:
            rival = next(name for name in label.taken_for if name != label.label)
            yield (
                f"Show {label.label!r} again, beside {rival!r}: it was right {label.taken_for.get(label.label, 0)} of"
                f" {counted(label.accuracy.count, 'time')}, and most often taken for that."
            )


def _untested(taught: Taught, plan: Plan) -> list[str]:
    names = [repr(taught.names[label]) for label in np.unique(plan.labels[~plan.testable])]
    listed = ", ".join(names[:LISTED]) + (f" and {len(names) - LISTED} more" if len(names) > LISTED else "")
    if plan.by == "teacher":
        return [f"Let someone else teach {listed}: what one teacher alone has shown cannot be tested."] * bool(names)
    return [f"Show {listed} in a second, different take: a single one cannot be tested."] * bool(names)


def _growing(own: MethodFigures) -> Iterator[str]:
    for kind, what in (("teachers", "teachers"), ("takes", "takes of each name")):
        if len(curve := own.curves.get(kind, [])[-3:]) > 1 and curve[-1][1].value - curve[0][1].value >= GAIN:
            (few, before), (many, after) = curve[0], curve[-1]
            yield f"More {what} still help: {before.value:.0%} right with {few:g}, and {after.value:.0%} with {many:g}."
            return


def _better(plan: Plan, known: Mapping[str, Pooled]) -> Iterator[str]:
    """Each is compared on the same examples, which tells methods apart whose own intervals overlap."""
    for name, (rows, outcome) in list(known.items())[1:]:
        gains = np.array(outcome.right, float) - next(iter(known.values())).outcome.right
        if gains.mean() > grouped_margin(gains, plan.groups[rows]):
            yield f"Try the method {name!r}: it is {100 * gains.mean():.0f} points ahead here, which is beyond chance."
