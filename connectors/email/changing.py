"""The commands that change a mailbox. Each is sent once: a lost answer is Uncertain."""

import re

from connectors.email.folders import wire_name
from connectors.email.imap import Connection, LinkLost, ResponseLines
from connectors.email.places import MailLocation
from connectors.email.stored import Selected
from connectors.errors import Rejected, Unavailable, Uncertain

_NEW_UID = re.compile(rb"\[COPYUID (\d+) \d+ (\d+)\]")


async def append(connection: Connection, folder: str, raw: bytes, *flags: str) -> None:
    await _change(connection, "APPEND", wire_name(folder), f"({' '.join(flags)})", raw)


async def set_flag(folder: Selected, uid: int, flag: str, *, on: bool) -> None:
    await _change(
        folder.connection, "UID STORE", str(uid), "+FLAGS.SILENT" if on else "-FLAGS.SILENT", f"({flag})"
    )


async def move(folder: Selected, uid: int, target: str) -> MailLocation:
    """Move a message, and return where it is now. If the server does not say, the place matches no UID."""
    if "MOVE" in folder.connection.capabilities:
        said = _NEW_UID.search(
            b" ".join(await _change(folder.connection, "UID MOVE", str(uid), wire_name(target)))
        )
        return MailLocation(target, int(said[1]), int(said[2])) if said else MailLocation(target, 0, 0)
    await _change(folder.connection, "UID COPY", str(uid), wire_name(target))
    try:
        await expunge(folder, uid)
    except (Rejected, Unavailable) as error:  # Another attempt would make another copy.
        raise Uncertain(
            f"The message was copied to {target}, and is still in {folder.name}. {error}"
        ) from error
    return MailLocation(target, 0, 0)


async def expunge(folder: Selected, uid: int) -> None:
    await set_flag(folder, uid, "\\Deleted", on=True)
    # A plain EXPUNGE would also remove whatever other people have marked, so without UIDPLUS it stays marked.
    if "UIDPLUS" in folder.connection.capabilities:
        await _change(folder.connection, "UID EXPUNGE", str(uid))


async def _change(connection: Connection, command: str, *arguments: str | bytes) -> ResponseLines:
    try:
        return await connection.run(command, *arguments)
    except LinkLost as error:
        raise Uncertain(f"{error} Look in the mailbox to see whether the change was made.") from error
