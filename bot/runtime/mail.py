"""Following a mailbox: the cursor passes a batch of mail in the commit that takes the last of it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from bot.runtime.node import Node, Services
from bot.setup import Setup
from bot.tools.inbox import threads
from bot.tools.inbox.accounts import shared_mailbox
from connectors.backoff import backoff
from connectors.email.places import INBOX, Cursor, Mail, Unread
from connectors.errors import ConnectorError
from storage import connectivity, runs
from storage.marks import Mark
from storage.transaction import Tx
from storage.writer import Portion

if TYPE_CHECKING:
    from connectors.email.mailbox import MailBatch, Mailbox

FIRST_RETRY = 0.5
LONGEST_RETRY = 60.0
HISTORY = 2_000
"""How many earlier messages in Sent are looked at, once, to learn who has been written to."""
NEXT_BATCH_SECONDS = 30
"""How long runs wait for more of a backlog, should the server fail midway."""

Take = Callable[[Tx, Setup, Iterable[Mail | Unread]], None]
"""After a renumbering or a crash it may be given a message again, and knows it by its key."""
Prepare = Callable[["Mailbox", Sequence[Mail | Unread]], Awaitable[None]]
"""Is shown each batch of the inbox before it is taken."""
_Rest = Callable[[Tx], "bool | _Rest"]
"""The write that goes on with what another had no time for."""

_HAS_HISTORY = Mark[bool]("history")
_FOLLOWED_SINCE = Mark[float]("followed since")
_BEHIND_UNTIL = Mark[float]("behind until")


class MailAccess(Enum):
    READ = auto()
    PASS_OVER = auto()
    """Stay connected and move the cursor on, reading nothing."""
    WAIT = auto()
    """Read nothing and keep the cursor, so that it is all read later."""


def follow(
    node: Node,
    mailbox: str,
    take: Take,
    *,
    take_sent: Take | None = None,
    access: Callable[[Tx, Setup], MailAccess] = lambda tx, setup: MailAccess.READ,
    prepare: Prepare | None = None,
) -> Services:
    """The service that follows a mailbox on one node. On its first start it passes over the backlog."""
    follower = _Follower(node, mailbox, take, take_sent, access, prepare)
    node.health.expect(follower.job)
    return {follower.job: partial(node.alone, follower.job, follower.serve)}


def behind_until(tx: Tx, mailbox: str) -> float | None:
    """Until when to wait for the rest of a backlog. None once the inbox has been read to its end."""
    until = _BEHIND_UNTIL.get(tx, mailbox)
    return until if until and tx.now < until <= tx.now + NEXT_BATCH_SECONDS else None


@dataclass
class _Follower:
    node: Node
    name: str
    take: Take
    take_sent: Take | None
    access: Callable[[Tx, Setup], MailAccess]
    prepare: Prepare | None
    failures: int = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def job(self) -> str:
        return connectivity.of_mailbox(self.name)

    async def serve(self) -> None:
        await self.node.store.write(self._begin)
        mailbox = await shared_mailbox(self.node, self.name)
        while True:
            try:
                await self._follow(mailbox)
            except* ConnectorError as failures:
                error = failures.exceptions[0]
                await self.node.health.down(self.job, error)
                self.failures += 1
                await asyncio.sleep(backoff(self.failures, error, first=FIRST_RETRY, longest=LONGEST_RETRY))

    async def _follow(self, mailbox: "Mailbox") -> None:
        listening = set()
        async with asyncio.TaskGroup() as listeners:
            while True:
                self.news.clear()
                for folder in await self._look(mailbox):
                    if folder not in listening:
                        listening.add(folder)
                        listeners.create_task(mailbox.listen(folder, self.news.set))
                await self._working()
                await self._wait()

    async def _look(self, mailbox: "Mailbox") -> list[str]:
        """Sent comes first, so that nothing is drafted for mail that was answered while the bot was away."""
        if self.take_sent and (sent := await mailbox.find_folder("sent")):
            await self._learn_history(mailbox, sent)
            await self._catch_up(mailbox, sent, self.take_sent)
            await self._catch_up(mailbox, INBOX, self.take)
            return [sent, INBOX]
        await self._catch_up(mailbox, INBOX, self.take)
        return [INBOX]

    async def _catch_up(self, mailbox: "Mailbox", folder: str, take: Take) -> None:
        if not await self._reach_end(mailbox, folder, take):
            self.news.set()  # It will not be announced again, and reading may be allowed at any moment.

    async def _reach_end(self, mailbox: "Mailbox", folder: str, take: Take) -> bool:
        """Returns whether the cursor has passed all that was there."""
        store = self.node.store
        access, cursor = await store.read(lambda tx: (self._access(tx), self._cursor(tx, folder)))
        if access is not MailAccess.READ:
            end = await mailbox.end(folder, cursor)
            return end == cursor or await store.write(self._pass_over, folder, cursor, end)
        # Each batch is committed while the next is being fetched.
        committing = None
        async for batch in mailbox.after(folder, cursor):
            if committing:
                if not await self._finish(committing):
                    return False
                await self._working()
            if self.prepare and folder == INBOX:
                await self.prepare(mailbox, batch.mails)
            committing, cursor = store.write(self._commit, folder, cursor, batch, take), batch.cursor
        return not committing or await self._finish(committing)

    async def _finish(self, committing: Awaitable[bool | _Rest]) -> bool:
        """Wait until all of a batch is committed. Returns whether it was."""
        while callable(outcome := await committing):
            committing = self.node.store.write(outcome)
        return outcome

    async def _learn_history(self, mailbox: "Mailbox", sent: str) -> None:
        store = self.node.store
        is_reading = await store.read(self._access) is MailAccess.READ
        if is_reading and not await store.read(_HAS_HISTORY.get, self.name):
            await store.write(self._keep_history, await mailbox.recent_recipients(sent, HISTORY))

    async def _working(self) -> None:
        self.failures = 0
        await self.node.health.up(self.job)

    async def _wait(self) -> None:
        """Until there is news, or it is time to look anyway."""
        while await self.node.store.read(self._access) is MailAccess.WAIT:
            self.news.set()
            await asyncio.sleep(1)
        poll = max(
            self.node.config.mailboxes[self.name].poll.seconds, self.node.setup.admin.min_poll_interval
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(poll):
                await self.news.wait()

    def _access(self, tx: Tx) -> MailAccess:
        return self.access(tx, self.node.setup)

    def _begin(self, tx: Tx) -> None:
        if not _FOLLOWED_SINCE.get(tx, self.name):
            _FOLLOWED_SINCE.put(tx, self.name, tx.now)

    def _cursor(self, tx: Tx, folder: str) -> Cursor:
        """The backlog is what came before the first start, however late a folder is first reached or made."""
        stored = _cursors(self.name).get(tx, folder)
        return stored or Cursor(0, 0, _FOLLOWED_SINCE.get(tx, self.name) or tx.now)

    def _pass_over(self, tx: Tx, folder: str, start: Cursor, end: Cursor) -> bool:
        # The access is read again: what came after the bot was enabled must not be passed over.
        unwanted = self._access(tx) is MailAccess.PASS_OVER
        only_backlog = not start.validity and end.arrived < start.arrived
        if passes := self._cursor(tx, folder) == start and (unwanted or only_backlog):
            _cursors(self.name).put(tx, folder, end)
        return passes

    def _commit(self, tx: Tx, folder: str, start: Cursor, batch: "MailBatch", take: Take) -> bool | _Rest:
        """Does nothing if another node has moved the cursor meanwhile, or if reading has been stopped."""
        if self._cursor(tx, folder) != start or self._access(tx) is not MailAccess.READ:
            return False
        portion = Portion(batch.mails)
        take(tx, self.node.setup, portion)
        if folder == INBOX:
            self._note_backlog(tx, bool(portion.left) or batch.has_more)
        if portion.left:
            return lambda tx: self._commit(tx, folder, start, batch._replace(mails=portion.left), take)
        _cursors(self.name).put(tx, folder, batch.cursor)
        return True

    def _note_backlog(self, tx: Tx, has_more: bool) -> None:
        if has_more:
            _BEHIND_UNTIL.put(tx, self.name, tx.now + NEXT_BATCH_SECONDS)
        elif _BEHIND_UNTIL.get(tx, self.name):
            _BEHIND_UNTIL.remove(tx, self.name)
            runs.release(tx)

    def _keep_history(self, tx: Tx, recipients: set[str]) -> None:
        threads.note_written_to(tx, self.name, recipients)
        _HAS_HISTORY.put(tx, self.name, True)


def _cursors(mailbox: str) -> Mark[Cursor]:
    return Mark(f"cursors:{mailbox}", lambda fields: Cursor(**fields))
