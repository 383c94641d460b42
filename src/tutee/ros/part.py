"""One thing that the node can do. Switching it off closes all that it opened, so that it costs nothing."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

import rclpy.task
from rclpy.callback_groups import ReentrantCallbackGroup

from tutee.background import Newest
from tutee.errors import BadInputError, TuteeError
from tutee.ros.inlets import Inlet
from tutee.ros.interfaces import STRING, TRIGGER, interface
from tutee.ros.link import Link

T = TypeVar("T")

MOST_ERRANDS = 200
"""That wait for one part's thread. More are refused."""


class Part:
    """Callbacks run on the executor's thread and must be quick. What takes time goes to `later` or `newest`."""

    def __init__(self, link: Link) -> None:
        self.link, self.robot, self.frozen = link, link.robot, link.parameters.frozen
        self.closing = ExitStack()
        self._errands = self.closing.enter_context(ThreadPoolExecutor(1))
        self._room = threading.Semaphore(MOST_ERRANDS)

    def close(self) -> None:
        self.closing.close()

    def listen(self, topic: str, types: Sequence[str], take: Callable[[Any], object], **how: Any) -> Inlet:
        inlet = Inlet(self.link, topic, types, take, **how)
        self.closing.callback(inlet.close)
        return inlet

    def regularly(self, chore: Callable[[], object]) -> None:
        """A few times a second."""
        self.link.chores.append(chore)
        self.closing.callback(self.link.chores.remove, chore)

    def newest(self, work: Callable[[T], object]) -> Callable[[T], None]:
        worker = Newest[T](partial(self.link.guarded, work))
        self.closing.callback(worker.close)
        return worker.offer

    def errand(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        """On the part's own thread, in order."""
        if not self._room.acquire(blocking=False):
            raise BadInputError("messages are coming faster than they can be handled, and some are dropped")
        future = self._errands.submit(work, *arguments)
        future.add_done_callback(lambda _: self._room.release())
        return future

    def later(self, work: Callable[..., object], *arguments: Any) -> None:
        self.errand(self.link.guarded, work, *arguments)

    def require_thawed(self) -> None:
        if self.frozen:
            raise BadInputError("the node is frozen, so it learns and forgets nothing")

    def command(self, name: str, work: Callable[[str], str | None]) -> None:
        """The topic `~/name` takes a text, unless it is frozen. What `work` returns or raises goes to `~/results`."""

        def obey(text: str) -> None:
            try:
                self.require_thawed()
                if done := work(text):
                    self.link.report(name, done, text=text)
            except TuteeError as error:
                self.link.report(name, str(error), success=False, text=text)

        self.listen(f"~/{name}", [STRING], lambda message: self.later(obey, message.data))

    def service(self, name: str, start: Callable[[], Future[str]]) -> None:
        """The `Trigger` service `~/name`. It answers when the future is done, and the node goes on meanwhile."""
        node = self.link.node

        async def respond(_: Any, response: Any) -> Any:
            done: Any = rclpy.task.Future(executor=node.executor)

            def wake(_: object) -> None:
                done.set_result(None)
                node.executor.wake()

            try:
                (future := start()).add_done_callback(wake)
                await done
                response.success, response.message = True, future.result()
            except Exception as error:  # The caller must not be left waiting.
                response.success, response.message = False, str(error)
            return response

        service = node.create_service(interface(TRIGGER), f"~/{name}", respond, callback_group=ReentrantCallbackGroup())
        self.closing.callback(node.destroy_service, service)
