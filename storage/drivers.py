"""Drivers, which take a transaction's compiled statements to the database."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, cast

from sqlalchemy import Connection

Row = Sequence[Any]


class Driver(Protocol):
    """One transaction's way to the database. Each method raises the errors of the database's own library."""

    paramstyle: str

    def rows(self, sql: str, cells: Row) -> list[Row]: ...

    def changed(self, sql: str, cells: Row) -> int: ...

    def run(self, sql: str, rows: Iterable[Row]) -> None:
        """Run a statement for each row of values, now or before whatever comes next."""

    def flush(self) -> None:
        """Wait for all that `run` was given."""

    def commit(self) -> None: ...

    def rollback(self) -> None: ...


class CursorDriver:
    """Runs each statement at once, on an ordinary cursor."""

    def __init__(self, connection: Connection) -> None:
        self.paramstyle = "qmark" if connection.dialect.name == "sqlite" else "format"
        self._connection = cast(Any, connection.connection.dbapi_connection)
        self._cursor = self._connection.cursor()

    def rows(self, sql: str, cells: Row) -> list[Row]:
        self._cursor.execute(sql, cells)
        rows: list[Row] = self._cursor.fetchall()
        return rows

    def changed(self, sql: str, cells: Row) -> int:
        self._cursor.execute(sql, cells)
        return int(self._cursor.rowcount)

    def run(self, sql: str, rows: Iterable[Row]) -> None:
        for cells in rows:
            self._cursor.execute(sql, cells)

    def flush(self) -> None:
        pass

    def commit(self) -> None:
        self._cursor.close()  # SQLite keeps a closed database's log for as long as any cursor lives.
        self._connection.commit()

    def rollback(self) -> None:
        self._cursor.close()
        self._connection.rollback()
