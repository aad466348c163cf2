"""A look at the database that shares no thread and no connection with the store.

Monitoring must answer just when the store cannot. Other reads stay on threads, where they are several times
cheaper and keep their Python off the event loop.
"""

import asyncio
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from storage.database import Database
from storage.drivers import CursorDriver
from storage.errors import StorageDown
from storage.transaction import Tx

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 4


class Probe:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self) -> None:
        """Import what it needs, before other threads build queries.

        That includes SQLAlchemy's ORM, and a query fails if it is built while the ORM is half imported.
        """
        import_module("sqlalchemy.ext.asyncio")

    async def read(self, query: Callable[Concatenate[Tx, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function in a snapshot, as `Store.read` does but on the event loop.

        Raises StorageDown unless it is answered soon.
        """
        database = self._database

        def snapshot(connection: Connection) -> T:
            tx = Tx(connection, CursorDriver(connection), database.clock(), database.zone, database.secrets)
            database.backend.begin(tx, writes=False)
            return query(tx, *args, **kwargs)

        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._engine.connect() as connection:
                return await connection.run_sync(snapshot)
        except TimeoutError:
            raise StorageDown(f"The database has not answered in {PATIENCE_SECONDS} seconds.") from None
        except DBAPIError as error:
            raise StorageDown(f"The database is not answering: {error.orig}") from error

    async def close(self) -> None:
        if "_engine" in vars(self):
            await self._engine.dispose()

    @cached_property
    def _engine(self) -> "AsyncEngine":
        from sqlalchemy.ext.asyncio import create_async_engine  # Commands have no use for it.

        backend = self._database.backend
        url = backend.engine.url.set(drivername="sqlite+aiosqlite") if backend.file else backend.engine.url
        return create_async_engine(url, pool_size=1, max_overflow=1, pool_pre_ping=True, hide_parameters=True)
