"""Finding the mails that came before some replies, in few searches, since each reads a whole folder."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.tools.inbox.envelope import Envelope
from connectors.email.places import INBOX, Mail
from connectors.errors import ConnectorError

if TYPE_CHECKING:
    from connectors.email.mailbox import Mailbox

MOST_EARLIER = 50
"""Mails of a thread that are fetched from each folder."""
MOST_SHARED = 200
"""The same for all the replies together. If there are more, each thread is searched for alone."""

_ById = Mapping[str, Sequence[Mail]]


async def threads_of(
    mailbox: "Mailbox", replies: Sequence[Envelope], batch: Sequence[Mail]
) -> list[tuple[Envelope, Mail]]:
    """Pairs each reply with the earlier mails of its thread, oldest first.

    `batch` is the new mail that the replies are among. Where the server fails, there are fewer.
    """
    at_hand = {mail.message.message_id for mail in batch}
    # Where a whole thread is among the new mail, the older mail of the inbox has none of it.
    threads = [reply.ancestors for reply in replies if not at_hand.issuperset(reply.ancestors)]
    found = list(batch)
    with suppress(ConnectorError):
        found += await _fetch(mailbox, INBOX, threads, before=batch[0].entry.place.uid)
        for folder in (await mailbox.find_folder("sent"), await mailbox.find_folder("archive")):
            found += await _fetch(mailbox, folder, [reply.ancestors for reply in replies]) if folder else []
    by_id = defaultdict(list)
    for mail in found:
        for each in (mail.message.message_id, *mail.message.ancestors):
            by_id[each].append(mail)
    return [
        (reply, mail)
        for reply in replies
        for mail in sorted(_related(reply.ancestors, by_id), key=lambda each: each.entry.arrived)
        if mail.entry.place.folder != INBOX or mail.entry.place.uid < reply.uid
    ]


async def _fetch(
    mailbox: "Mailbox", folder: str, threads: Sequence[Sequence[str]], before: int | None = None
) -> list[Mail]:
    if len(threads) > 1:
        found = await mailbox.threads_of(folder, threads, MOST_SHARED, before)
        if len(found) < MOST_SHARED:
            return found
    return [
        mail for each in threads for mail in await mailbox.threads_of(folder, [each], MOST_EARLIER, before)
    ]


def _related(ancestors: Sequence[str], by_id: _ById) -> Iterator[Mail]:
    """The mails that have one of these ids, or descend from one."""
    waiting, seen = list(ancestors), set()
    while waiting:
        for mail in by_id.get(waiting.pop(0), ()):
            if mail.entry.place not in seen:
                seen.add(mail.entry.place)
                waiting += filter(None, [mail.message.message_id])
                yield mail
