"""The callers that wait for an action to move. However many there are, they cost nothing until it does."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from bot.governance import judge
from bot.setup import Setup
from bot.workers.outside.calls import Standing, action_of, scopes_of
from policy.actions import Action
from storage import receipts
from storage.store import Store
from storage.transaction import Tx

K = TypeVar("K")

Scopes = tuple[str, ...]
News = asyncio.Queue[Action | None]
"""An action as a commit left it, or None when it must be read again."""


class Waiters:
    def __init__(self, store: Store, setup: Setup) -> None:
        self.is_closed = False
        self._store, self._setup = store, setup
        self._by_run: defaultdict[int, set[News]] = defaultdict(set)
        self._paused: defaultdict[Scopes, set[News]] = defaultdict(set)
        self._last_receipt: int | None = None
        store.on_moved = self._moved

    def news_of(self, run_id: int) -> AbstractContextManager[News]:
        """What becomes of a run's action while the block lasts. It is by run, so that an edit is followed."""
        return _listed(self._by_run, run_id, News())

    async def next_of(self, news: News, standing: Standing) -> Action | None:
        """Wait for news. The end of a pause is news too for an own tool, since that moves no action."""
        if not standing.awaits_claim:
            return await news.get()
        with _listed(self._paused, scopes_of(standing.action), news):
            return await news.get()

    async def follow_pauses(self) -> None:
        """Tell the callers that nothing holds up any more. One read serves them all."""
        async for _ in self._store.wakeups("controls"):
            if self._paused:
                for scopes in await self._store.read(_free_of, self._setup, list(self._paused)):
                    for news in self._paused.get(scopes, ()):
                        news.put_nowait(None)

    async def follow_other_processes(self) -> None:
        """Pass on what the terminal and other nodes commit. One read of the newest receipts finds it."""
        async for _ in self._store.wakeups("proposals"):
            last, touched = await self._store.read(receipts.runs_since, self._last_receipt)
            if awaited := set(self._by_run) if touched is None else touched & self._by_run.keys():
                self._moved(await self._store.read(_actions_of, awaited))
            self._last_receipt = last

    def close(self) -> None:
        """End every wait now, so that each caller has an answer before the process stops."""
        self.is_closed = True
        for run_id in self._by_run:
            self._tell(run_id, None)

    def _moved(self, moved: Iterable[Action]) -> None:
        for run_id, action in {action.run_id: action for action in moved}.items():
            self._tell(run_id, None if action.replaced_by else action)

    def _tell(self, run_id: int, action: Action | None) -> None:
        for news in self._by_run.get(run_id, ()):
            news.put_nowait(action)


@contextmanager
def _listed(lists: defaultdict[K, set[News]], key: K, news: News) -> Iterator[News]:
    lists[key].add(news)
    try:
        yield news
    finally:
        lists[key].remove(news)
        if not lists[key]:
            del lists[key]


def _free_of(tx: Tx, setup: Setup, paused: Iterable[Scopes]) -> list[Scopes]:
    return [scopes for scopes in paused if not judge.wait_reason(tx, setup, scopes)]


def _actions_of(tx: Tx, run_ids: Iterable[int]) -> list[Action]:
    return [action for run_id in run_ids if (action := action_of(tx, run_id))]
