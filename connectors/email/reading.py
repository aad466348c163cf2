"""Downloading and parsing stored messages, without ever holding one that is beyond the limits."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256

from connectors import bulk
from connectors.email import mime
from connectors.email.imap import LinkLost
from connectors.email.links import Links
from connectors.email.message import Attachment, Unreadable
from connectors.email.parsing import attached, parse
from connectors.email.places import Mail, MailSummary, Unread
from connectors.email.stored import BATCH, Selected, batched
from connectors.errors import Rejected, Unavailable

START = 65_536
"""Bytes that are asked for first. They are the whole of most messages, and enough to judge the others."""
LONGER_STARTS = (1_000_000, 8_000_000)
"""A much larger message is judged by these too, since nesting can begin anywhere."""
BATCH_BYTES = 4_000_000

Start = tuple[MailSummary, bytes | None]


async def read(
    links: Links, folder: Selected, uids: Sequence[int], count: int = BATCH
) -> AsyncIterator[list[Mail | Unread]]:
    """Yield these messages in batches, in the order given, without what has been deleted.

    Between batches the connection is free.
    """
    for some in batched(uids, count):
        for run in _by_size(await _starts(links, folder, some, START)):
            if mails := await _completed(links, folder, run):
                yield mails


async def files(links: Links, folder: Selected, entry: MailSummary) -> list[tuple[Attachment, bytes | None]]:
    """A message's attachments with their bytes. There are none if it cannot be had or read."""
    async with bulk.turn(entry.size):
        for _, raw in await _starts(links, folder, [entry.place.uid], mime.MOST_BYTES + 1):
            with suppress(Unreadable):
                return await asyncio.to_thread(attached, raw or b"")
    return []


async def recipients(folder: Selected, uids: Sequence[int]) -> set[str]:
    return await asyncio.to_thread(_addressed, await folder.heads(uids))


async def _starts(links: Links, folder: Selected, uids: Sequence[int], size: int) -> list[Start]:
    if (starts := await _attempt(links, folder, uids, size)) is not None:
        return starts
    if len(uids) > 1:
        return [start for uid in uids for start in await _starts(links, folder, [uid], size)]
    # A throttled server fails for every message. One is given up only if another can be had meanwhile.
    async with links.resume(folder) as selected:
        entries = await selected.entries(uids)
        others = [each for each in await selected.search("ALL") if each not in uids]
    if not await _attempt(links, folder, others[-1:], START):
        raise Unavailable(f"The IMAP server does not hand over the mail in {folder.name}.")
    return await _attempt(links, folder, uids, size) or [(entry, None) for entry in entries]


async def _attempt(links: Links, folder: Selected, uids: Sequence[int], size: int) -> list[Start] | None:
    """Asked for one damaged message, a server refuses the whole command or, like Dovecot, hangs up."""
    async with links.resume(folder) as selected:
        with suppress(Rejected, LinkLost):
            return await selected.starts(uids, size)
    return None


def _by_size(starts: Sequence[Start]) -> Iterator[list[Start]]:
    """Runs that are small enough to hold in memory together. A very large message is a run alone."""
    run: list[Start] = []
    size = 0
    for entry, start in starts:
        if run and size + entry.size > BATCH_BYTES:
            yield run
            run, size = [], 0
        run.append((entry, start))
        size += entry.size
    yield run


async def _completed(links: Links, folder: Selected, run: Sequence[Start]) -> list[Mail | Unread]:
    judged = await asyncio.to_thread(lambda: [_judged(entry, start, START) for entry, start in run])
    mails = [mail or await _whole(links, folder, entry) for mail, (entry, _) in zip(judged, run, strict=True)]
    return [mail for mail in mails if mail]


def _judged(entry: MailSummary, start: bytes | None, asked: int) -> Mail | Unread | None:
    """None for a message that goes on, and is worth downloading."""
    if start is None or len(start) < asked:
        return _parsed(entry, start)
    try:
        mime.check_size(max(entry.size, len(start)))
        mime.tree(start)
    except Unreadable as error:
        return _unread(entry, start[:START], str(error))
    return None


async def _whole(links: Links, folder: Selected, entry: MailSummary) -> Mail | Unread | None:
    # Exchange reports only an estimate of the size, so the last download has a bound of its own.
    for size in (*(size for size in LONGER_STARTS if 3 * size < entry.size), mime.MOST_BYTES + 1):
        async with bulk.turn(entry.size):
            found = await _starts(links, folder, [entry.place.uid], size)
            if found and (mail := await asyncio.to_thread(_judged, *found[0], size)):
                return mail
    return None


def _parsed(entry: MailSummary, raw: bytes | None) -> Mail | Unread:
    if raw is None:
        return _unread(entry, b"", "the server would not hand it over")
    try:
        return Mail(entry, parse(raw))
    except Unreadable as error:
        return _unread(entry, raw[:START], str(error))


def _unread(entry: MailSummary, start: bytes, reason: str) -> Unread:
    key = sha256(start + f"{entry.size} {entry.arrived}".encode()).hexdigest()[:32]
    with suppress(Unreadable):
        head = parse(start.replace(b"\r\n", b"\n").partition(b"\n\n")[0])
        return Unread(entry, key, reason, head.sender.address, head.subject)
    return Unread(entry, key, reason)


def _addressed(heads: Sequence[bytes]) -> set[str]:
    found: set[str] = set()
    for head in heads:
        with suppress(Unreadable):
            found.update(parse(head).recipients)
    return found
