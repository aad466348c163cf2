"""Searching a folder for words, also on a server that can search only for ASCII, as Exchange does."""

import re
import unicodedata
from collections.abc import Sequence

from connectors.email.imap import string
from connectors.email.message import Message
from connectors.email.stored import Selected, since
from connectors.errors import Rejected

MOST_CHECKED = 1_000
"""Messages that are downloaded to look for words that the server could not."""

_PLAIN_START = re.compile(r"(?<!\S)[A-Za-z0-9]{3,}")


async def candidates(
    folder: Selected, words: Sequence[str], arrived_since: float | None
) -> tuple[list[int], list[str]]:
    """The messages that may hold all of the words, and the words that remain to be checked in each."""

    async def holding(texts: Sequence[str]) -> list[int]:
        criteria = [part for text in texts for part in ("TEXT", string(text))]
        return await folder.search(*criteria, *(since(arrived_since) if arrived_since else ()))

    try:
        return await holding(words), []
    except Rejected:
        if not (accented := [word for word in words if not word.isascii()]):
            raise
    starts = _PLAIN_START.findall(_composed(" ".join(accented)))
    return await holding([*filter(str.isascii, words), *starts]), accented


def holds(message: Message, words: Sequence[str]) -> bool:
    """Whether a message's people, subject, text and file names hold all of the words, in any letter case."""
    if not words:
        return True
    people = map(str, (*message.senders, *message.to, *message.cc))
    parts = [*people, message.subject, message.text, *(file.name for file in message.attachments)]
    whole = _composed(" ".join(parts)).casefold()
    return all(_composed(word).casefold() in whole for word in words)


def too_wide(words: Sequence[str]) -> Rejected:
    return Rejected(
        f"This server cannot search for {', '.join(words)}, and none of the newest {MOST_CHECKED:,} mails "
        "is a match. Older ones were not looked at. Add a word that has only the letters a to z."
    )


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))
