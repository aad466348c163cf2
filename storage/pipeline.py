"""The driver for PostgreSQL. A statement that needs no answer travels with the next one that does.

That halves a write's round trips, during all of which it holds the lock that other writes wait for. It uses
libpq's pipeline through `psycopg.pq`, since psycopg's own costs as much for each statement as a round trip.
"""

import select
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple, cast

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn, PGresult
from sqlalchemy import Connection

from storage.drivers import Row

MOST_PREPARED = 500
"""Statements that the server keeps for one connection. Past that, it starts afresh."""


class _Statement(NamedTuple):
    sql: str
    types: tuple[int, ...]


class _Session:
    """What lasts as long as a connection."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        connection.prepare_threshold = None  # Or psycopg would drop our statements along with its own.
        self.connection = connection
        self.names: dict[_Statement, bytes] = {}
        self.numbers = count()


class Pipeline:
    paramstyle = "numeric_dollar"

    def __init__(self, connection: Connection) -> None:
        if "session" not in connection.info:
            connection.info["session"] = _Session(cast(Any, connection.connection.dbapi_connection))
        self._connection = connection
        self._session: _Session = connection.info["session"]
        self._pgconn: PGconn = self._session.connection.pgconn
        self._adapter = Transformer(self._session.connection)
        self._queued: list[tuple[_Statement, Sequence[Buffer | None]]] = []
        self.run("BEGIN", [()])

    def rows(self, sql: str, cells: Row) -> list[Row]:
        result = self._answer_to(sql, cells)
        self._adapter.set_pgresult(result)
        return self._adapter.load_rows(0, result.ntuples, tuple)

    def changed(self, sql: str, cells: Row) -> int:
        return self._answer_to(sql, cells).command_tuples or 0

    def run(self, sql: str, rows: Iterable[Row]) -> None:
        for cells in rows:
            values = self._adapter.dump_sequence(cells, [PyFormat.TEXT] * len(cells))
            self._queued.append((_Statement(sql, self._adapter.types or ()), values))

    def flush(self) -> None:
        if self._queued:
            self._exchange()

    def commit(self) -> None:
        self._answer_to("COMMIT", ())
        if len(self._session.names) > MOST_PREPARED:
            self._answer_to("DEALLOCATE ALL", ())
            self._session.names.clear()

    def rollback(self) -> None:
        self._queued.clear()
        self._session.connection.rollback()

    def _answer_to(self, sql: str, cells: Row) -> PGresult:
        self.run(sql, [cells])
        return self._exchange()

    def _exchange(self) -> PGresult:
        """Send what is queued, and return the last result. After an error, the server skips the rest."""
        new: dict[_Statement, bytes] = {}
        try:
            self._pgconn.enter_pipeline_mode()
            results = self._receive(self._send(new))
            self._pgconn.exit_pipeline_mode()
        except BaseException:  # Whatever is left unread would be taken for the answer to something else.
            self._connection.invalidate()
            raise
        if failure := next((each for each in results if each.status == ExecStatus.FATAL_ERROR), None):
            raise psycopg.errors.error_from_result(failure)
        self._session.names |= new
        return results[-1]

    def _send(self, new: dict[_Statement, bytes]) -> int:
        """Returns how many results are due. `new` gets the statements that had to be prepared."""
        queued, self._queued = self._queued, []
        for statement, values in queued:
            if not (name := self._session.names.get(statement) or new.get(statement)):
                name = new[statement] = b"signoff_%d" % next(self._session.numbers)
                self._pgconn.send_prepare(name, statement.sql.encode(), statement.types)
            self._pgconn.send_query_prepared(name, values)
        self._pgconn.pipeline_sync()
        return len(queued) + len(new)

    def _receive(self, due: int) -> list[PGresult]:
        """A None follows each result, and a sync the last."""
        *results, last = (self._next_result() for _ in range(2 * due + 1))
        if not last or last.status != ExecStatus.PIPELINE_SYNC:
            raise psycopg.OperationalError(self._pgconn.get_error_message())
        return [result for result in results if result]

    def _next_result(self) -> PGresult | None:
        """It waits here, as libpq would keep Python's lock while it did."""
        while (is_sending := self._pgconn.flush()) or self._pgconn.is_busy():
            socket = select.poll()
            socket.register(self._pgconn.socket, select.POLLIN | select.POLLOUT * is_sending)
            socket.poll()
            self._pgconn.consume_input()
        return self._pgconn.get_result()
