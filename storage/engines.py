"""What differs between SQLite and PostgreSQL: how to connect, begin a transaction and wake another node."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Engine, TextClause, create_engine, event, make_url, text

from storage.drivers import CursorDriver, Driver
from storage.errors import StorageDown, StorageError
from storage.transaction import Tx

_SQLITE = "sqlite:///"

_NOTIFY = text("SELECT pg_notify('signoff', :message)")


class Backend(NamedTuple):
    engine: Engine
    driver: Callable[[Connection], Driver]
    begin_write: TextClause
    begin_read: list[TextClause]
    file: Path | None = None

    def begin(self, tx: Tx, *, writes: bool) -> None:
        """For a write, this returns only once it has the lock."""
        if writes:
            tx.all(self.begin_write)
        else:
            for statement in self.begin_read:
                tx.run(statement)


def connect(database: str) -> Backend:
    if database.startswith(_SQLITE):  # The rest is a path, in which "?" and "%" mean nothing.
        return _sqlite(Path(database.removeprefix(_SQLITE)))
    try:
        return _postgresql(make_url(database))
    except ValueError as error:
        raise StorageError("Write the database as postgresql://USER:PASSWORD@HOST:PORT/NAME.") from error


def announce(tx: Tx, sender: str) -> None:
    """Tell other processes which topics this transaction wakes.

    PostgreSQL passes the message on only if the transaction commits.
    """
    if tx.topics:
        tx.run(_NOTIFY, message=" ".join([sender, *tx.topics]))


async def listen(engine: Engine, own_name: str, wake: Callable[[str], None]) -> None:
    """Pass on the topics that other processes announce.

    Whatever is announced while nobody listens is found by the next poll.
    """
    import psycopg

    _, settings = engine.dialect.create_connect_args(engine.url)
    try:
        async with await psycopg.AsyncConnection.connect(**settings, autocommit=True) as connection:
            await connection.execute("LISTEN signoff")
            async for message in connection.notifies():
                sender, *topics = message.payload.split()
                for topic in topics if sender != own_name else ():
                    wake(topic)
    except psycopg.OperationalError as error:
        raise StorageDown(f"The database is not answering: {error}") from error


def _sqlite(file: Path) -> Backend:
    url = URL.create("sqlite", database=str(file))
    try:
        if not file.exists():
            file.touch(mode=0o600)  # SQLite gives its log the same mode.
    except OSError as error:
        raise StorageError(f"Cannot create the database {file}: {error.strerror}.") from error
    engine = create_engine(url, connect_args={"timeout": 10, "isolation_level": None}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def make_durable(connection: Any, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA secure_delete=ON")

    return Backend(engine, CursorDriver, text("BEGIN IMMEDIATE"), [text("BEGIN")], file)


def _postgresql(url: URL) -> Backend:
    """Writers take turns under one lock, as on SQLite: the receipt chain would make them anyway.

    The server ends a transaction that stands idle, so a stalled node cannot keep the lock.
    """
    options = f"-c idle_in_transaction_session_timeout=10s -c lock_timeout=30s {url.query.get('options', '')}"
    settings = {"connect_timeout": "10", "tcp_user_timeout": "30000", **url.query}
    settings |= {"options": options, "client_encoding": "UTF8"}
    try:
        from storage.pipeline import Pipeline

        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query=settings),
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise StorageError("PostgreSQL needs an extra: install signoff-bot[postgres].") from error

    @event.listens_for(engine, "connect", insert=True)
    def require_unicode(connection: Any, _: object) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise StorageError(
                f"The database {url.database} has the encoding {encoding}, which cannot hold every message."
                " Create one with ENCODING 'UTF8', and move any data into it with pg_dump."
            )

    return Backend(
        engine,
        Pipeline,
        text("SELECT pg_advisory_xact_lock(hashtext('signoff'))"),
        [
            text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"),
            text("SET LOCAL idle_in_transaction_session_timeout = 0"),
        ],
    )
