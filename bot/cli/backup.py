"""`signoff backup` and `signoff restore`."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.cli.terminal import Terminal
from bot.commands.reply import Misused, Refused, Reply, when
from bot.governance import receipts
from bot.governance.restore import Doubts, treat_as_brought_back, treat_as_latest, treat_as_restored
from policy.receipts import ReceiptKind
from policy.text import counted
from storage import backups, leases
from storage import receipts as stored_receipts
from storage.copy import Copy
from storage.database import Database
from storage.errors import StorageError
from storage.traces import scrub
from storage.transaction import Tx

_KEPT = "What had been erased is back. The stops, model cost and work since the backup all stand.\n"
_NOT_KNOWN = (
    "What happened after the backup is not known, so today's budgets count as spent."
    " To lift that once the bot runs: signoff budget reset workspace:NAME\n"
    "Repeat any stop, revocation or end of a grant made since.\n"
)
_AFRESH = (
    "Move its file away, with any -wal and -shm file, or on PostgreSQL name a new database. Then try again."
)


def backup(
    terminal: Terminal,
    file: Annotated[Path, typer.Argument(dir_okay=False, metavar="FILE")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite an earlier backup.")] = False,
) -> Reply:
    """Write a consistent copy of the database, even while the bot runs."""
    database, live = terminal.database, terminal.database.backend.file
    if live and file.resolve() in {Path(f"{live}{ending}") for ending in ("", "-wal", "-shm", ".lock")}:
        raise Refused(f"{file} is part of the database itself. Name another file.")
    if file.exists() and not replace:
        raise Refused(f"{file} already exists. Name another file, or add --replace.")
    with _scratch_file(file.parent) as draft:
        with closing(_open(draft, like=database)) as copy:
            with copy.writing() as target:
                with database.reading() as source:
                    _copy(terminal, source, target)
                    length, _ = stored_receipts.head(source)
                text = f"This database comes from a backup made at {when(source.now, source.zone)}."
                treat_as_restored(target, terminal.actor, text)
            # Only the file is kept. Closing would move the log into it too, but says nothing if it cannot.
            if problem := scrub(copy, rewrite=False):
                raise Refused(f"No backup was made, since the copy could not be finished: {problem}.")
        draft.replace(file)
    text = f"Backed up {counted(length, 'receipt')} and all else to {file}."
    with database.writing() as tx:
        receipts.leave(tx, ReceiptKind.BACKED_UP, text, actor=terminal.actor)
    return Reply(text)


def restore(
    terminal: Terminal,
    file: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False, metavar="[FILE]")] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="The database was put back by other means, such as pg_restore.")
    ] = False,
    latest: Annotated[
        bool, typer.Option("--latest", help="The bot has not run since the backup, as when moving it.")
    ] = False,
) -> Reply:
    """Load a backup, and pause. A database that is in use keeps all that has happened since."""
    if in_place == bool(file):
        raise Misused("Name a backup file, or else give --in-place.")
    doubts, knows_the_rest = _load(terminal, file) if file else (terminal.write(_adopt, terminal), False)
    if latest and not knows_the_rest:
        doubts = terminal.write(treat_as_latest)
    return Reply(
        f"Restored, and paused. Outcome unknown: {counted(doubts.unknown, 'action')}. "
        f"May already have run: {counted(doubts.pending, 'proposal')}.\n"
        + (_KEPT if knows_the_rest else "" if latest else _NOT_KNOWN)
        + "Look them over with `signoff status` and `signoff proposals`, and then: signoff resume"
    )


def _load(terminal: Terminal, file: Path) -> tuple[Doubts, bool]:
    """Also returns whether the database knew what happened after the backup."""
    text = f"Restored from {file.name}."
    # Opening a database migrates it, and the backup must stay as it is.
    with _scratch_file(terminal.path.parent) as draft, _or_start_afresh():
        shutil.copyfile(file, draft)
        with closing(_open_backup(file, draft, terminal.database)) as copy, copy.reading() as source:
            if not stored_receipts.head(source)[0]:
                raise Refused(f"{file} holds nothing of Signoff's. Name a file that `signoff backup` made.")
            with terminal.database.writing() as target:
                if stored_receipts.head(target)[0]:
                    return _bring_back(terminal, source, target, text), True
                _copy(terminal, source, target)
                return treat_as_restored(target, terminal.actor, text), False


def _bring_back(terminal: Terminal, source: Tx, target: Tx, text: str) -> Doubts:
    _refuse_if_running(target)
    shared = backups.last_shared(source, target)
    if shared is None:
        raise Refused(f"The backup is not of this database, and a restore overwrites nothing. {_AFRESH}")
    known = backups.unfinished_runs(target)
    total = Copy.between(source, target).count_batches()
    for _ in terminal.track(backups.batches(source, target, shared), "Copying", total):
        pass
    return treat_as_brought_back(target, terminal.actor, text, backups.unfinished_runs(target) - known)


def _adopt(tx: Tx, terminal: Terminal) -> Doubts:
    _refuse_if_running(tx)
    return treat_as_restored(tx, terminal.actor, "The database was restored by other means.")


def _refuse_if_running(tx: Tx) -> None:
    if leases.live_nodes(tx):
        raise Refused("Signoff is running on this database. Stop every node first.")


@contextmanager
def _or_start_afresh() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Refused(f"{error} If it cannot be mended: {_AFRESH}") from error


def _copy(terminal: Terminal, source: Tx, target: Tx) -> None:
    copy = Copy.between(source, target)
    for _ in terminal.track(copy.batches(), "Copying", copy.count_batches()):
        pass


def _open(file: Path, like: Database) -> Database:
    return Database(f"sqlite:///{file}", like.zone, like.secrets)


def _open_backup(file: Path, draft: Path, like: Database) -> Database:
    try:
        return _open(draft, like)
    except StorageError as error:
        raise Refused(f"{file} cannot be restored. {str(error).replace(str(draft), file.name)}") from error


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """A name in a private folder, so that a copy is never seen half made, or by others."""
    try:
        with TemporaryDirectory(prefix=".signoff-", dir=folder) as scratch:
            yield Path(scratch, "copy.db").absolute()
    except OSError as error:
        raise Refused(f"Cannot copy the database in {folder}: {error.strerror}.") from error
