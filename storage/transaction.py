"""One transaction: what every storage function is given."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any, cast

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import DBAPIError

from policy.actions import Action
from policy.controls import Controls
from policy.receipts import Receipt
from storage.prepared import prepare

Row = Sequence[Any]


class Tx:
    """One transaction, with its time and the receipts that it will leave.

    Writes are serial on every database, so a function may read, decide and write without a race.
    """

    def __init__(self, connection: Connection, now: float, zone: tzinfo, secrets: Sequence[str]) -> None:
        self.connection = connection
        self.now = now
        self.zone = zone
        self.secrets = secrets
        self.receipts: list[tuple[Receipt, dict[str, Any]]] = []
        """Receipts with their detail, to be chained just before the commit."""
        self.topics: set[str] = set()
        self.moved: list[Action] = []
        """The actions as each move left them, for whoever waits on one."""
        self.controls: Controls | None = None
        """The switches, once read."""
        self._dialect: Any = type(connection.dialect)
        self._dbapi = connection.dialect.loaded_dbapi
        self._driver = cast(Any, connection.connection.dbapi_connection)
        self._cursor = self._driver.cursor()

    @cached_property
    def today(self) -> str:
        return datetime.fromtimestamp(self.now, self.zone).date().isoformat()

    def wake(self, topic: str) -> None:
        """Once this has committed, wake whoever waits on the topic."""
        self.topics.add(topic)

    def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        return self._execute(statement, values)[0]

    def one(self, statement: Executable, /, **values: Any) -> Row | None:
        rows = self._execute(statement, values)[0]
        return rows[0] if rows else None

    def value(self, statement: Executable, /, **values: Any) -> Any:
        rows = self._execute(statement, values)[0]
        return rows[0][0] if rows else None

    def run(self, statement: Executable, /, **values: Any) -> int:
        """Run a statement, and return how many rows changed."""
        return self._execute(statement, values)[1]

    def run_many(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if len(rows) < 2:
            for row in rows:
                self._execute(statement, row)
        elif prepared := prepare(self._dialect, statement, *rows[0]):
            try:
                self._cursor.executemany(prepared.sql, map(prepared.bind, rows))
            except self._dbapi.Error as error:
                raise self._translated(error, prepared.sql) from error
        else:
            self.connection.execute(statement, rows)

    def stream(self, query: Executable) -> Iterator[Row]:
        """The rows of a query built for one use, fetched a batch at a time."""
        with self.connection.execute(query, execution_options={"yield_per": 1000}) as result:
            yield from result

    def end(self, *, commit: bool) -> None:
        """Commit or roll back. Only `Database` calls this."""
        try:
            self._cursor.close()  # SQLite keeps a closed database's log for as long as any cursor lives.
            self._driver.commit() if commit else self._driver.rollback()
        except self._dbapi.Error as error:
            raise self._translated(error, "COMMIT" if commit else "ROLLBACK") from error

    def _execute(self, statement: Executable, values: Mapping[str, Any]) -> tuple[Sequence[Row], int]:
        prepared, cursor = prepare(self._dialect, statement, *values), self._cursor
        if prepared is None:
            result = self.connection.execute(statement, values)
            return [tuple(row) for row in result] if result.returns_rows else [], result.rowcount
        try:
            cursor.execute(prepared.sql, prepared.bind(values))
            # psycopg refuses to fetch where there are no rows, and its `description` is slow.
            rows = [] if getattr(cursor, "rownumber", 0) is None else prepared.read(cursor.fetchall())
        except self._dbapi.Error as error:
            raise self._translated(error, prepared.sql) from error
        return rows, cursor.rowcount

    def _translated(self, error: Exception, sql: str) -> Exception:
        """The driver's error as SQLAlchemy would have raised it."""
        dialect = self.connection.dialect
        if is_lost := dialect.is_disconnect(error, self._driver, self._cursor):  # type: ignore[arg-type]
            self.connection.invalidate()
        return DBAPIError.instance(
            sql, None, error, self._dbapi.Error, connection_invalidated=is_lost, dialect=dialect
        )
