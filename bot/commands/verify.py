"""Checking that the record is as it was written."""

import re
from typing import Annotated

import typer

from bot.commands.caller import Caller
from bot.commands.reply import Misused, Reply
from policy.text import counted
from storage import receipts, verification
from storage.verification import Broken, Head

HeadOption = Annotated[
    str | None, typer.Option(metavar="NUMBER:HASH", help="A head from an earlier digest or verify.")
]


def verify(caller: Caller, head: HeadOption = None) -> Reply:
    """Check the receipts against their hash chain.

    Given a head that was kept elsewhere, it also shows that the chain was not rewritten or cut short.
    """
    noted = None if head is None else _read_head(head)
    with caller.database.reading() as tx:
        length, link = receipts.head(tx)
        try:
            excused = verification.verify(
                tx, caller.track(verification.chain_rows(tx), "Verifying", length), noted
            )
        except Broken as broken:
            return Reply(f"The record has been tampered with. {broken}", ok=False)
    lines = (
        f"The chain of {counted(length, 'receipt')} is intact{', and includes that head' if noted else ''}.",
        excused.cleared and f"Receipts up to {excused.cleared} were cleared by an admin.",
        excused.erased and f"The content of receipts up to {excused.erased} was erased by retention.",
        length and f"Head: {length}:{link.hex()}",
    )
    return Reply("\n".join(line for line in lines if isinstance(line, str)))


def _read_head(text: str) -> Head:
    match = re.fullmatch(r"(?:(\d{1,18}):)?([0-9a-f]{16,64})", text.strip().lower())
    if not match:
        raise Misused("A head is NUMBER:HASH, or only the hash, with at least 16 of its hexadecimal digits.")
    return Head(int(match[1]) if match[1] else None, match[2])
