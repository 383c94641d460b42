"""Subscriptions that fit themselves to their publisher, and notice when it falls silent."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from tutee.ros.interfaces import installed, interface
from tutee.ros.link import Link

_KEPT = DurabilityPolicy.TRANSIENT_LOCAL


class _How(NamedTuple):
    ending: str
    kind: str
    lossy: bool
    kept: bool


class Inlet:
    """It takes whichever of `types` is published; or, if nothing is, one of the `variants`, such as `/compressed`.

    It is reliable until a best-effort publisher appears. A reliable subscriber would get nothing from that one, and a
    best-effort subscriber loses large images from any. All of it runs on the executor's thread.
    """

    def __init__(
        self,
        link: Link,
        topic: str,
        types: Sequence[str],
        take: Callable[[Any], object],
        *,
        backlog: int = 20,
        variants: Mapping[str, str] | None = None,
        on_silence: Callable[[], object] | None = None,
        needed: bool = False,
        latched: bool = False,
    ) -> None:
        """`on_silence` marks a sensor. Unless it is `needed`, it counts as silent only once it was seen or remapped.

        If it may be `latched`, it also gets what a publisher kept from before.
        """
        self._link, self._take, self._backlog, self._on_silence = link, take, backlog, on_silence
        self._given, self.name = topic, link.node.resolve_topic_name(topic)
        self._types, self._variants, self._base = list(filter(installed, types)), variants or {}, self.name
        self.expected = needed or link.remapped(topic)
        self.published = self.silent = False
        self.count = self._checked = 0
        self._heard, self._mismatch = time.monotonic(), ""
        self._subscription: Any = None
        self._how, self._latched = _How("", "", bool(on_silence) and link.parameters.best_effort, False), latched
        link.inlets.append(self)
        likely = (kind for ending, kind in self._variants.items() if self.name.endswith(ending))
        self._subscribe(self._how._replace(kind=next(likely, self._types[0])))
        self._fit()

    def close(self) -> None:
        self._link.inlets.remove(self)
        self._link.node.destroy_subscription(self._subscription)

    def check(self) -> None:
        """Call it a few times a second."""
        flowing, self._checked = self.count > self._checked, self.count
        if not (flowing and self.published and self._on_silence):
            self._fit()
        overdue = time.monotonic() - self._heard > self._link.parameters.silence
        if self._on_silence and self.expected and overdue and not self.silent:
            self.silent = True
            self._link.warn(self.state)
            self._on_silence()

    @property
    def state(self) -> str:
        if not self.silent:
            return f"{self.name} is flowing" if self.count else f"{self.name} has had no message"
        hint = "" if self.count else f"; name the topic with `--ros-args -r {self._given}:=TOPIC`"
        cause = self._mismatch or ("its publisher sends nothing" if self.published else f"nothing publishes it{hint}")
        return f"{self.name} is silent: {cause}"

    def _fit(self) -> None:
        self.published, self._mismatch = False, ""
        for ending in ("", *self._variants):
            publishers = self._link.node.get_publishers_info_by_topic(self._base + ending)
            if usable := [one for one in publishers if one.topic_type in self._types]:
                lossy = any(one.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT for one in usable)
                kept = self._latched and all(one.qos_profile.durability == _KEPT for one in usable)
                self._subscribe(_How(ending, usable[0].topic_type, lossy or self._how.lossy, kept))
                self._heard = self._heard if self.expected else time.monotonic()
                self.published = self.expected = True
                return
            if publishers:
                self._mismatch = f"it carries {publishers[0].topic_type}, not {' or '.join(self._types)}"
                self._link.complain(f"{self._base + ending}: {self._mismatch}")

    def _subscribe(self, how: _How) -> None:
        if how == self._how:
            return
        if self._subscription:
            self._link.node.destroy_subscription(self._subscription)
        self._how, self.name = how, self._base + how.ending
        reliability = ReliabilityPolicy.BEST_EFFORT if how.lossy else ReliabilityPolicy.RELIABLE
        topic = self.name if how.ending else self._given  # A name is remapped once.
        quality = QoSProfile(
            depth=self._backlog, reliability=reliability, durability=_KEPT if how.kept else DurabilityPolicy.VOLATILE
        )
        self._subscription = self._link.node.create_subscription(interface(how.kind), topic, self._arrived, quality)

    def _arrived(self, message: Any) -> None:
        self._heard, self.count, self.expected = time.monotonic(), self.count + 1, True
        if self.silent:
            self.silent = False
            self._link.log(self.state)
        self._link.guarded(self._take, message)
