"""One account, and everything that can be done with it. Connections are made when they are needed."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from itertools import chain
from typing import NamedTuple

from connectors.email import changing, searching, smtp
from connectors.email.account import Account
from connectors.email.composing import Outgoing, compose
from connectors.email.folders import Use, folder_for, list_folders, wire_name
from connectors.email.links import Links
from connectors.email.message import Attachment
from connectors.email.places import (
    DRAFT,
    FLAGGED,
    INBOX,
    SEEN,
    Cursor,
    Mail,
    MailLocation,
    MailSummary,
    Unread,
)
from connectors.email.reading import files, read, recipients
from connectors.email.stored import BATCH, Selected, advanced, batched, beyond, end_of, predates, since
from connectors.errors import ConnectorError, Rejected
from connectors.oauth import AccessTokens, Keeper, OAuth

FEW = 20
"""Messages downloaded at a time for a caller that may stop early."""
SENDS_AT_ONCE = 3
"""Microsoft 365 refuses a fourth connection."""
FILING_WAITS = (1.0, 2.0, 3.0, 4.0)
"""Seconds between looks for the copy that Microsoft 365 puts in Sent."""

_PARENTS = ("In-Reply-To", "References")
_GOOGLE = (".gmail.com", ".googlemail.com")
_MICROSOFT = (".office365.com", ".outlook.com")


class MailBatch(NamedTuple):
    mails: Sequence[Mail | Unread]
    cursor: Cursor
    """To be stored together with whatever is made of these mails."""
    has_more: bool = False


class SendReport(NamedTuple):
    refused: Mapping[str, str]
    """Recipients that the server would not take, with its reasons."""
    not_filed: str = ""
    """Why no copy could be put in Sent. The message went out all the same."""


class Mailbox:
    def __init__(self, account: Account, keeper: Keeper | None = None) -> None:
        self.account = account
        credential = account.credential
        self._tokens = AccessTokens(credential, keeper) if isinstance(credential, OAuth) else None
        self._graph = None
        if account.graph:
            from connectors.email.graph import GraphSender  # An HTTP client is slow to import.

            self._graph = GraphSender(account.graph, account.username, keeper)
        self._links = Links(account, self._tokens)
        self._sending = asyncio.Semaphore(SENDS_AT_ONCE)
        self._uses = dict(account.folders)

    def close(self) -> None:
        self._links.close()

    async def check(self) -> None:
        """Sign in to both servers, changing nothing."""
        await self.folders()
        await (self._graph.check() if self._graph else smtp.check(self.account, self._tokens))

    async def folders(self) -> list[str]:
        async with self._links.select(INBOX) as inbox:
            return list(await list_folders(inbox.connection))

    async def find_folder(self, use: Use) -> str | None:
        if use not in self._uses:
            async with self._links.select(INBOX) as inbox:
                if found := folder_for(use, await list_folders(inbox.connection)):
                    self._uses[use] = found
        return self._uses.get(use)

    async def folder(self, use: Use) -> str:
        """The folder for a use, which is made if the mailbox has none."""
        return await self.find_folder(use) or await self.named_folder(use.title())

    async def named_folder(self, name: str) -> str:
        """The folder of this name in any letter case, which is made if there is none."""
        async with self._links.select(INBOX) as inbox:
            alike = [each for each in await list_folders(inbox.connection) if each.lower() == name.lower()]
            if not alike:
                await inbox.connection.run("CREATE", wire_name(name))
        return alike[0] if alike and name not in alike else name

    async def listen(self, folder: str, on_news: Callable[[], None]) -> None:
        await self._links.listen(folder, on_news)

    async def end(self, folder: str, known: Cursor | None = None) -> Cursor:
        async with self._links.select(folder) as selected:
            unchanged = known and known.validity == selected.validity and known.uid + 1 == selected.next_uid
            return known if known and unchanged else await end_of(selected)

    async def after(self, folder: str, cursor: Cursor) -> AsyncIterator[MailBatch]:
        """All that lies beyond a cursor, oldest first, a batch at a time."""
        async with self._links.select(folder) as selected:
            # After a renumbering the old cursor stands until the end, so that an interrupted scan is redone.
            end = await end_of(selected) if selected.validity != cursor.validity else None
            uids = await beyond(selected, cursor)
        async for mails in read(self._links, selected, uids):
            if end:
                yield MailBatch([mail for mail in mails if not predates(cursor, mail)], cursor, has_more=True)
            else:
                cursor = advanced(cursor, [mail.entry for mail in mails])
                yield MailBatch(mails, cursor, has_more=mails[-1].entry.place.uid != uids[-1])
        if end:
            yield MailBatch((), end)

    async def search(
        self, folder: str, *, words: Sequence[str] = (), arrived_since: float | None = None, most: int = BATCH
    ) -> AsyncIterator[Mail]:
        """The messages that hold all of the words anywhere, newest first, read as they are asked for."""
        async with self._links.select(folder) as selected:
            uids, unchecked = await searching.candidates(selected, words, arrived_since)
        examined, found = uids[::-1][: searching.MOST_CHECKED if unchecked else most], 0
        async for mail in self._readable(selected, examined):
            if mail.entry.arrived >= (arrived_since or 0) and searching.holds(mail.message, unchecked):
                yield mail
                if (found := found + 1) == most:
                    return
        if unchecked and not found and len(examined) < len(uids):
            raise searching.too_wide(unchecked)

    async def replies_to(self, folder: str, message_id: str, arrived_since: float) -> list[Mail]:
        """The latest messages that descend from one, newest first."""
        async with self._links.select(folder) as selected:
            uids = await selected.naming(_PARENTS, [message_id] if message_id else [], *since(arrived_since))
        return await self._with_replies(selected, uids, FEW)

    async def threads_of(
        self, folder: str, threads: Sequence[Sequence[str]], most: int, before: int | None = None
    ) -> list[Mail]:
        """The latest messages that have one of these threads' ids, or descend from one, newest first.

        `before` spares the server the messages from that UID on.
        """
        among = ("UID", f"1:{max(before - 1, 1)}") if before else ()
        async with self._links.select(folder) as selected:
            uids = await selected.naming(["Message-ID", "In-Reply-To"], [*chain(*threads)], *among)
            uids |= await selected.naming(["References"], [ids[0] for ids in threads], *among)
        return await self._with_replies(selected, uids, most, *among)

    async def _with_replies(self, folder: Selected, uids: set[int], most: int, *criteria: str) -> list[Mail]:
        """The latest of these messages, of the replies to them and so on, newest first.

        Gmail and Outlook are reported to find nothing by References, so In-Reply-To is followed step by step.
        """
        found: dict[int, Mail] = {}
        while mails := [mail async for mail in self._readable(folder, sorted(uids - found.keys())[-most:])]:
            found |= {mail.entry.place.uid: mail for mail in mails}
            if len(found) >= most:
                break
            async with self._links.resume(folder) as selected:
                ids = [mail.message.message_id for mail in mails if mail.message.message_id]
                uids = await selected.naming(["In-Reply-To"], ids, *criteria)
        return [found[uid] for uid in sorted(found, reverse=True)[:most]]

    async def still_in(self, folder: str, known: Sequence[tuple[MailLocation, str]]) -> AsyncIterator[Mail]:
        """Those of these messages, each a place and an id, that have not left the folder."""
        async with self._links.select(folder) as selected:
            uids = []
            for place, message_id in known:
                renumbered = place.validity != selected.validity
                uids += (await selected.uids_with_id(message_id))[:1] if renumbered else [place.uid]
        async for mail in self._readable(selected, uids):
            yield mail

    async def recent_recipients(self, folder: str, messages: int) -> set[str]:
        """Whom a folder's newest messages were addressed to. Only their headers are read."""
        async with self._links.select(folder) as selected:
            uids = (await selected.search("ALL"))[-messages:]
            return {each for some in batched(uids, BATCH) for each in await recipients(selected, some)}

    async def read(self, place: MailLocation, message_id: str = "") -> Mail | Unread:
        async with self._at(place, message_id) as (selected, entry):
            uids = [entry.place.uid]
        async for mails in read(self._links, selected, uids):
            return mails[0]
        raise _gone(place)

    async def attached(self, place: MailLocation, message_id: str) -> list[tuple[Attachment, bytes | None]]:
        """A message's attachments with their bytes, or None for one too long to keep."""
        async with self._at(place, message_id) as found:
            selected, entry = found
        return await files(self._links, selected, entry)

    async def move(self, place: MailLocation, message_id: str, target: str) -> MailLocation:
        async with self._at(place, message_id, writable=True) as (selected, entry):
            return await changing.move(selected, entry.place.uid, target)

    async def flag(self, place: MailLocation, message_id: str, *, on: bool) -> bool:
        """Flag or unflag a message, and return whether it was flagged before."""
        async with self._at(place, message_id, writable=True) as (selected, entry):
            await changing.set_flag(selected, entry.place.uid, FLAGGED, on=on)
        return FLAGGED in entry.flags

    async def delete(self, place: MailLocation, message_id: str) -> None:
        """Remove a message for good."""
        async with self._at(place, message_id, writable=True) as (selected, entry):
            await changing.expunge(selected, entry.place.uid)

    async def save_draft(self, mail: Outgoing) -> str:
        """Save a message as a draft, and return the folder that it is in."""
        raw = await asyncio.to_thread(compose, mail, self.account.address)
        async with self._links.select(await self.folder("drafts")) as drafts:
            await changing.append(drafts.connection, drafts.name, raw, DRAFT, SEEN)
        return drafts.name

    async def send(
        self, mail: Outgoing, *, keep_copy: bool = True, last_step: smtp.LastStep | None = None
    ) -> SendReport:
        raw = await asyncio.to_thread(compose, mail, self.account.address)
        async with self._sending:
            if self._graph:
                await self._graph.submit(raw, last_step)
                refused: Mapping[str, str] = {}  # Graph refuses a recipient only by a bounce.
            else:
                refused = await smtp.submit(self.account, self._tokens, mail.recipients, raw, last_step)
        try:
            if keep_copy:
                await self._file_sent(mail.message_id, raw)
        except ConnectorError as error:
            return SendReport(refused, not_filed=str(error))
        return SendReport(refused)

    async def _file_sent(self, message_id: str, raw: bytes) -> None:
        """Google always files a copy. Microsoft does a moment later, but perhaps for whoever signed in."""
        wanted, host = self.account.file_sent, self.account.smtp.host
        if wanted is False or (wanted is None and host.endswith(_GOOGLE)):
            return
        folder = await self.folder("sent")
        waits = FILING_WAITS if self._graph or host.endswith(_MICROSOFT) else ()
        for seconds in (0, *waits):
            await asyncio.sleep(seconds)
            async with self._links.select(folder) as sent:
                if await sent.uids_with_id(message_id):
                    return
        async with self._links.resume(sent) as sent:
            await changing.append(sent.connection, sent.name, raw, SEEN)

    async def _readable(self, folder: Selected, uids: Sequence[int]) -> AsyncIterator[Mail]:
        async for mails in read(self._links, folder, uids, FEW):
            for mail in mails:
                if isinstance(mail, Mail):
                    yield mail

    @asynccontextmanager
    async def _at(
        self, place: MailLocation, message_id: str, *, writable: bool = False
    ) -> AsyncIterator[tuple[Selected, MailSummary]]:
        """A message by its UID. Where that has changed, as it does with a move, by its id."""
        async with self._links.select(place.folder, writable=writable) as selected:
            entries = await selected.entries([place.uid]) if selected.validity == place.validity else []
            entries = entries or await selected.entries(await selected.uids_with_id(message_id))
            if len(entries) != 1:
                raise _gone(place)
            yield selected, entries[0]


def _gone(place: MailLocation) -> Rejected:
    return Rejected(f"The message is no longer in {place.folder}. Someone has moved or deleted it.")
