"""Sending news to every open page, from any thread, without ever waiting for a slow one."""

import asyncio
import itertools
from collections.abc import Hashable
from typing import Any

BACKLOG = 200
"""Messages that wait for one client. The oldest make room."""

News = dict[str, Any] | bytes


class Client:
    def __init__(self) -> None:
        self._loop, self._waiting = asyncio.get_running_loop(), asyncio.Event()
        self._messages: dict[Hashable, News] = {}
        self._serial = itertools.count()

    def send(self, news: News, replaces: Hashable = None) -> None:
        """Of messages with the same `replaces`, only the newest is delivered."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._put, news, replaces)

    def _put(self, news: News, replaces: Hashable) -> None:
        self._messages[next(self._serial) if replaces is None else replaces] = news
        if len(self._messages) > BACKLOG:
            del self._messages[next(iter(self._messages))]
        self._waiting.set()

    async def next(self) -> News:
        while not self._messages:
            self._waiting.clear()
            await self._waiting.wait()
        return self._messages.pop(next(iter(self._messages)))


class Hub:
    def __init__(self) -> None:
        self.clients: tuple[Client, ...] = ()
        """The last is the one that was used most lately, and it speaks for the robot."""

    def join(self, client: Client) -> None:
        self.clients = (*(other for other in self.clients if other is not client), client)

    def leave(self, client: Client) -> None:
        self.clients = tuple(other for other in self.clients if other is not client)

    def publish(self, news: News, replaces: Hashable = None) -> None:
        for client in self.clients:
            client.send(news, replaces)

    def announce(self, news: dict[str, Any]) -> None:
        """All are told, and one is asked to make it heard."""
        clients = self.clients
        for client in clients:
            client.send(news | {"aloud": client is clients[-1]})
