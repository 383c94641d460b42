"""The node's heartbeat: watching the inputs, the parts' chores, and `/diagnostics`."""

import itertools

from rclpy.clock import Clock, ClockType

from tutee.ros.interfaces import installed, interface
from tutee.ros.link import Link
from tutee.ros.part import Part

DIAGNOSTICS = "diagnostic_msgs/msg/DiagnosticArray"
BEAT, REPORT = 0.25, 1.0
"""Seconds."""


class Health(Part):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._beats = itertools.count()
        # One timer for all, since each waking of the executor costs a millisecond. Simulated time may stand still.
        timer = link.node.create_timer(BEAT, self._beat, clock=Clock(clock_type=ClockType.STEADY_TIME))
        self.closing.callback(link.node.destroy_timer, timer)
        if installed(DIAGNOSTICS):
            link.advertise("/diagnostics", DIAGNOSTICS)

    def _beat(self) -> None:
        for inlet in list(self.link.inlets):
            if inlet in self.link.inlets:  # One that falls silent may close another.
                self.link.guarded(inlet.check)
        for chore in list(self.link.chores):
            self.link.guarded(chore)
        if next(self._beats) % round(REPORT / BEAT) == 0:
            self._report()

    def _report(self) -> None:
        if not self.link.wanted("/diagnostics"):
            return
        status, pair = (interface(f"diagnostic_msgs/msg/{name}") for name in ("DiagnosticStatus", "KeyValue"))
        inlets = [inlet for inlet in self.link.inlets if inlet.expected]
        silent, problems = [inlet.state for inlet in inlets if inlet.silent], self.link.problems()
        report = status(
            level=status.ERROR if silent else status.WARN if problems else status.OK,
            name=self.link.node.get_fully_qualified_name(),
            message="; ".join(silent + problems) or ("frozen" if self.link.parameters.frozen else "running"),
            hardware_id="tutee",
            values=[pair(key=inlet.name, value=f"{inlet.count} messages") for inlet in inlets],
        )
        self.link.send("/diagnostics", interface(DIAGNOSTICS)(header=self.link.now(), status=[report]))
