"""The messages in one selected folder: finding those beyond a cursor, and reading them unmarked."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Self, TypeVar

from imapclient.datetime_util import format_criteria_date, parse_to_datetime

from connectors.email.folders import wire_name
from connectors.email.imap import Connection, ResponseLines, string
from connectors.email.places import Cursor, Mail, MailLocation, MailSummary, Unread
from connectors.errors import Unavailable

BATCH = 100
ALTERNATIVES = 10
"""In one search. Servers limit a command's length and depth."""

T = TypeVar("T")

_ENTRY = "INTERNALDATE FLAGS"
_CODE = re.compile(rb"\[(UIDVALIDITY|UIDNEXT) (\d+)\]")

_OPENING = re.compile(rb"(?:\* )?\d+ FETCH \(")
_ITEM = re.compile(
    rb"(UID|RFC822\.SIZE|INTERNALDATE|FLAGS|BODY)(?:\[\w*](?:<0>)?)? "
    rb'(?:(\d+)|"((?:[^"\\]|\\.)*)"|\(([^)]*)\))'
)


LONGEST_IN_TRANSIT = 7 * 86_400
"""Servers give up on a message after about five days (RFC 5321, 4.5.4.1)."""


@dataclass(frozen=True)
class Selected:
    connection: Connection
    name: str
    validity: int
    next_uid: int | None

    @classmethod
    async def open(cls, connection: Connection, name: str, *, writable: bool = False) -> Self:
        lines = await connection.run("SELECT" if writable else "EXAMINE", wire_name(name))
        codes = {code: int(number) for code, number in _CODE.findall(b" ".join(lines))}
        if b"UIDVALIDITY" not in codes:
            raise Unavailable(
                f"The IMAP server gave no UIDVALIDITY for {name}, so its mail cannot be followed."
            )
        return cls(connection, name, codes[b"UIDVALIDITY"], codes.get(b"UIDNEXT"))

    async def search(self, *criteria: str | bytes) -> list[int]:
        # Exchange refuses the UTF-8 charset, so it is named only where the words need it.
        charset = () if all(each.isascii() for each in criteria) else ("CHARSET", "UTF-8")
        lines = await self.connection.run("UID SEARCH", *charset, *criteria, "UNDELETED")
        return sorted(int(word) for word in b" ".join(lines).split() if word.isdigit())

    async def naming(self, headers: Sequence[str], ids: Sequence[str], *criteria: str) -> set[int]:
        """The messages that have any of these ids in any of these headers."""
        terms = [("HEADER", header, string(each)) for each in ids for header in headers]
        found: set[int] = set()
        for some in batched(terms, ALTERNATIVES):
            found.update(await self.search(*criteria, *["OR"] * (len(some) - 1), *chain(*some)))
        return found

    async def uids_after(self, uid: int) -> list[int]:
        if self.next_uid is not None and self.next_uid <= uid + 1:
            return []
        # The range n:* always includes the newest message, even one below n (RFC 3501, 6.4.8).
        return [each for each in await self.search("UID", f"{uid + 1}:*") if each > uid]

    async def uids_with_id(self, message_id: str) -> list[int]:
        return await self.search("HEADER", "Message-ID", string(message_id)) if message_id else []

    async def entries(self, uids: Sequence[int]) -> list[MailSummary]:
        """The summaries of these messages, in the order given.

        One that has been deleted meanwhile is left out.
        """
        found = await self._fetch(uids, _ENTRY, b"INTERNALDATE")
        return [self._entry(found[uid]) for uid in uids if uid in found]

    async def starts(self, uids: Sequence[int], size: int) -> list[tuple[MailSummary, bytes | None]]:
        """The summaries of these messages, each with at most `size` bytes of its start."""
        found = await self._fetch(uids, f"{_ENTRY} RFC822.SIZE BODY.PEEK[]<0.{size}>", b"RFC822.SIZE")
        return [(self._entry(found[uid]), found[uid].get(b"BODY")) for uid in uids if uid in found]

    async def heads(self, uids: Sequence[int]) -> list[bytes]:
        found = await self._fetch(uids, "BODY.PEEK[HEADER]", b"BODY")
        return [items[b"BODY"] for items in found.values()]

    def _entry(self, items: dict[bytes, bytes]) -> MailSummary:
        return MailSummary(
            MailLocation(self.name, self.validity, int(items[b"UID"])),
            int(items.get(b"RFC822.SIZE", 0)),
            parse_to_datetime(items[b"INTERNALDATE"], normalise=False).timestamp(),
            frozenset(items.get(b"FLAGS", b"").decode(errors="replace").split()),
        )

    async def _fetch(self, uids: Sequence[int], asked: str, wanted: bytes) -> dict[int, dict[bytes, bytes]]:
        found: dict[int, dict[bytes, bytes]] = {}
        for some in batched(uids, BATCH):
            lines = await self.connection.run("UID FETCH", ",".join(map(str, some)), f"(UID {asked})")
            found |= items_by_uid(lines)
        return {uid: items for uid, items in found.items() if wanted in items}


def since(moment: float) -> tuple[str, str]:
    """A criterion for what arrived from a moment on, and up to two days more: servers compare local dates."""
    day = datetime.fromtimestamp(max(moment, 86_400), UTC) - timedelta(days=1)
    return "SINCE", format_criteria_date(day).decode()


def batched(items: Sequence[T], count: int) -> Iterator[Sequence[T]]:
    return (items[start : start + count] for start in range(0, len(items), count))


def items_by_uid(lines: ResponseLines) -> dict[int, dict[bytes, bytes]]:
    """Each message's items by name, without their quotes or parentheses. Any part of the content is BODY."""
    answers: list[dict[bytes, bytes]] = [{}]
    for line in lines:
        if isinstance(line, bytearray):
            answers[-1][b"BODY"] = bytes(line)
            continue
        if _OPENING.match(line):
            answers.append({})
        for name, number, quoted, listed in _ITEM.findall(line):
            answers[-1][name] = number or quoted or listed
    found: dict[int, dict[bytes, bytes]] = {}
    for items in answers:
        # A server may answer in several pieces, and slip in news of flags that others changed.
        found.setdefault(int(items.get(b"UID", 0)), {}).update(items)
    return found


async def end_of(folder: Selected) -> Cursor:
    """The cursor that passes over everything now in the folder."""
    uids = await folder.search("ALL")
    newest = [min(entry.arrived, time.time()) for entry in await folder.entries(uids[-BATCH:])]
    arrived = max(newest, default=0)
    return Cursor(folder.validity, max([(folder.next_uid or 1) - 1, *uids]), arrived, newest.count(arrived))


async def beyond(folder: Selected, cursor: Cursor) -> list[int]:
    if folder.validity == cursor.validity:
        return await folder.uids_after(cursor.uid)
    # The server has renumbered the folder, so only the time of arrival says what is new. What was read
    # in the cursor's last second comes again, and is known by its key.
    entries = await folder.entries(await folder.search(*since(cursor.arrived)))
    ties = [entry.place.uid for entry in entries if entry.arrived == cursor.arrived]
    later = [entry.place.uid for entry in entries if entry.arrived > cursor.arrived]
    return sorted(ties[cursor.skipped :] + later)


def predates(cursor: Cursor, mail: Mail | Unread) -> bool:
    """Whether a mail was written well before the cursor's last arrival.

    A migration may stamp every message as just arrived. Their own dates still give the old ones away.
    """
    written = mail.message.date if isinstance(mail, Mail) else None
    return written is not None and written < cursor.arrived - LONGEST_IN_TRANSIT


def advanced(cursor: Cursor, entries: Sequence[MailSummary]) -> Cursor:
    # A client may file a message under any date, and one in the future would hide all that come before it.
    arrived = max(
        cursor.arrived, *(entry.arrived for entry in entries if entry.arrived <= time.time() + 60), 0
    )
    skipped = cursor.skipped if arrived == cursor.arrived else 0
    return Cursor(cursor.validity, entries[-1].place.uid, arrived, skipped)
