"""Removing what deleted rows leave behind in a database's files, by writing the files anew."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, Text, inspect, text
from sqlalchemy.exc import OperationalError

from storage.database import Database

LARGE = 100_000_000
"""In bytes. Rewriting more holds up a running bot's writes for longer than Slack waits."""
PATIENCE_SECONDS = 1
"""Writers wait too while a rewrite waits for a reader, and an export can read for minutes."""
STOP_SECONDS = 2
"""How long a stop has the database to itself, once it has interrupted a rewrite."""
LAST_STEP_SECONDS = 120
CHECKPOINT_SECONDS = 30
STEPS_BETWEEN_LOOKS = 10_000

_READER = "another program is reading it"
_SQLITE_BYTES = text(
    "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_POSTGRESQL_BYTES = text("SELECT pg_database_size(current_database())")
_REWRITING = "/* signoff is rewriting */"
_HERE = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
_CANCEL = text(
    f"SELECT pg_cancel_backend(pid) {_HERE} AND state = 'active' AND starts_with(query, '{_REWRITING}')"
)
_NEXT_TRANSACTION = text("SELECT CAST(txid_current() % 4294967296 AS text)")
_OLDER_READERS = text(
    f"SELECT count(*) {_HERE} AND backend_type = 'client backend'"
    " AND age(backend_xmin) > age(CAST(:xid AS xid))"
)
_CANCELLED = "57014"


def is_large(database: Database) -> bool:
    with database.reading() as tx:
        return bool(tx.value(_SQLITE_BYTES if database.backend.file else _POSTGRESQL_BYTES) > LARGE)


def scrub(database: Database, *, rewrite: bool) -> str | None:
    """Empty SQLite's log, after rewriting the tables if asked to. Returns why not.

    Writers wait meanwhile, except a stop that calls `make_way`.
    """
    file = database.backend.file
    try:
        if file:
            return _scrub_sqlite(file, rewrite)
        return _rewrite_postgresql(database) if rewrite else None
    except sqlite3.OperationalError as error:
        return str(error)
    except OperationalError as error:
        return str(error.orig).partition("\n")[0]


def make_way(database: Database) -> None:
    """Interrupt any process's rewrite, which starts again after a moment."""
    file = database.backend.file
    if file is None:
        with database.reading() as tx:
            tx.all(_CANCEL)
    elif _flag(file).exists():
        _flag(file).unlink(missing_ok=True)
        # Its last step cannot be interrupted, and in a very large file may outlast a write's patience.
        waiting = sqlite3.connect(file, timeout=LAST_STEP_SECONDS, isolation_level=None)
        with closing(waiting), suppress(sqlite3.OperationalError):
            waiting.execute("BEGIN IMMEDIATE")


def _scrub_sqlite(file: Path, rewrite: bool) -> str | None:
    """`secure_delete` has overwritten the rows, but not their copies in the pages that they once left."""
    with closing(sqlite3.connect(file, timeout=10, isolation_level=None)) as connection:
        while rewrite and not _vacuum(connection, _flag(file)):
            time.sleep(STOP_SECONDS)
        return None if _empty_log(connection) else _READER


def _empty_log(connection: sqlite3.Connection) -> bool:
    """Returns whether it could.

    SQLite waits for a reader, but not for another checkpoint, which any commit after a rewrite may start.
    """
    connection.execute(f"PRAGMA busy_timeout={PATIENCE_SECONDS * 1000}")
    deadline = time.monotonic() + CHECKPOINT_SECONDS
    while True:
        [(busy, pages, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        has_begun = pages >= 0
        if not busy or has_begun or time.monotonic() > deadline:
            return not busy
        time.sleep(0.05)


def _vacuum(connection: sqlite3.Connection, flag: Path) -> bool:
    """Returns False if it was interrupted. SQLite has no other way to ask for its lock back."""
    flag.touch(mode=0o600)
    connection.set_progress_handler(lambda: not flag.exists(), STEPS_BETWEEN_LOOKS)
    try:
        connection.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        return False
    finally:
        connection.set_progress_handler(None, 0)
        flag.unlink(missing_ok=True)
    return True


def _flag(file: Path) -> Path:
    return Path(f"{file}.rewriting")


def _rewrite_postgresql(database: Database) -> str | None:
    """One table is locked at a time. The planner's statistics hold samples of the rows, so they go too."""
    with database.backend.engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        connection.detach()  # Its settings must not reach the pool.
        connection.exec_driver_sql(f"SET lock_timeout = '{3 * PATIENCE_SECONDS}s'")
        connection.exec_driver_sql("SET statement_timeout = 0")
        if not _outwait_readers(connection):
            return _READER
        schema, quote = inspect(connection), connection.dialect.identifier_preparer.quote
        for table in schema.get_table_names():
            texts = [quote(one["name"]) for one in schema.get_columns(table) if isinstance(one["type"], Text)]
            if texts:  # Analysing an empty table would keep its old statistics, and this drops them.
                retyped = ", ".join(f"ALTER {column} TYPE text" for column in texts)
                _see_through(connection, f"ALTER TABLE {quote(table)} {retyped}")
            _see_through(connection, f"VACUUM (FULL, ANALYZE) {quote(table)}")
        _outwait_readers(connection)
        _see_through(connection, "VACUUM FULL pg_statistic")
    return None


def _outwait_readers(connection: Connection) -> bool:
    """A rewrite keeps the deleted rows that an open snapshot can see. Returns whether none is left."""
    xid, deadline = connection.scalar(_NEXT_TRANSACTION), time.monotonic() + 3 * PATIENCE_SECONDS
    while connection.scalar(_OLDER_READERS, {"xid": xid}):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _see_through(connection: Connection, statement: str) -> None:
    while True:
        try:
            connection.exec_driver_sql(f"{_REWRITING} {statement}")
        except OperationalError as error:
            if getattr(error.orig, "sqlstate", None) != _CANCELLED:
                raise
            time.sleep(STOP_SECONDS)
        else:
            return
