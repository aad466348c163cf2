"""A database, and the blocking way to run a transaction on it."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from datetime import UTC, tzinfo
from secrets import token_hex

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError, DBAPIError

from policy.secrets import spellings
from storage import engines, migrations, receipts
from storage.errors import StorageDown, StorageError, is_outage
from storage.transaction import Tx


class _PerThread(threading.local):
    keeps = False
    connection: Connection | None = None


class Database:
    """A database, and the transactions on it. Opening one brings its schema up to date."""

    def __init__(
        self,
        url: str,
        zone: tzinfo = UTC,
        secrets: Collection[str] = (),
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.backend = engines.connect(url)
        self.name = token_hex(6)
        """Tells this process's commits from those of others."""
        self.zone = zone
        self.secrets = spellings(secrets)
        self.clock = clock
        self._thread = _PerThread()
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._migrate()
            on_failure.pop_all()

    def writing(self) -> AbstractContextManager[Tx]:
        """Open a transaction that commits with its receipts when the block ends, unless it raises."""
        return self._transaction(writes=True)

    def reading(self) -> AbstractContextManager[Tx]:
        """Open one consistent snapshot, which holds up no writer."""
        return self._transaction(writes=False)

    @contextmanager
    def keeping_a_connection(self) -> Iterator[None]:
        """Spare this thread's transactions their trip to the pool."""
        self._thread.keeps = True
        try:
            yield
        finally:
            self._give_back()

    def close(self) -> None:
        self.backend.engine.dispose()

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Tx]:
        """It is the driver's own, as SQLAlchemy's bookkeeping would cost as much as a small commit."""
        backend, thread, connection = self.backend, self._thread, None
        try:
            connection = thread.connection or backend.engine.connect()
            if thread.keeps:
                thread.connection = connection
            tx = Tx(connection, backend.driver(connection), 0, self.zone, self.secrets)
            try:
                backend.begin(tx, writes=writes)
                tx.now = self.clock()  # Only now, since beginning may have waited for another writer.
                yield tx
                if writes:
                    receipts.append(tx)
                    if backend.file is None:
                        engines.announce(tx, self.name)
                tx.end(commit=True)
            except BaseException:
                if not connection.invalidated:
                    tx.end(commit=False)
                raise
        except DBAPIError as error:
            if not is_outage(error):
                raise
            if connection and backend.file is None:
                connection.invalidate()  # After a failover, it may lead to a server that is now the standby.
            self._give_back()
            raise StorageDown(f"The database is not answering: {error.orig}") from error
        finally:
            if connection and not thread.keeps:
                connection.close()

    def _give_back(self) -> None:
        if connection := self._thread.connection:
            self._thread.connection = None
            connection.close()

    def _migrate(self) -> None:
        try:
            with self.reading() as tx:
                current = migrations.is_current(tx.connection)
            if not current:
                with self.writing() as tx:
                    tx.connection.begin()  # Or Alembic would commit each step by itself.
                    migrations.upgrade(tx.connection)
        except DatabaseError as error:  # Such as another kind of file, or a role that may not create tables.
            place = self.backend.file or self.backend.engine.url.database
            why = str(error.orig).partition("\n")[0]
            raise StorageError(f"{place} is not a usable database: {why}.") from error
