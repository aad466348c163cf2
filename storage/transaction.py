"""One transaction: what every storage function is given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import DBAPIError

from policy.actions import Action
from policy.controls import Controls
from policy.receipts import Receipt
from storage.drivers import Driver
from storage.drivers import Row as Row
from storage.prepared import prepare

T = TypeVar("T")


class Tx:
    """One transaction, with its time and the receipts that it will leave.

    Writes are serial on every database, so a function may read, decide and write without a race.
    """

    def __init__(
        self, connection: Connection, driver: Driver, now: float, zone: tzinfo, secrets: Sequence[str]
    ) -> None:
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
        self._connection, self._driver = connection, driver
        self._flavour: Any = type(connection.dialect), driver.paramstyle

    @property
    def connection(self) -> Connection:
        """For what only SQLAlchemy can run."""
        self.flush()
        return self._connection

    @cached_property
    def today(self) -> str:
        return datetime.fromtimestamp(self.now, self.zone).date().isoformat()

    def wake(self, topic: str) -> None:
        """Once this has committed, wake whoever waits on the topic."""
        self.topics.add(topic)

    def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        return self._rows(statement, values)

    def one(self, statement: Executable, /, **values: Any) -> Row | None:
        rows = self._rows(statement, values)
        return rows[0] if rows else None

    def value(self, statement: Executable, /, **values: Any) -> Any:
        rows = self._rows(statement, values)
        return rows[0][0] if rows else None

    def changed(self, statement: Executable, /, **values: Any) -> int:
        """Run a statement, and return how many rows it changed."""
        if prepared := prepare(*self._flavour, statement, *values):
            return self._through(self._driver.changed, prepared.sql, prepared.bind(values))
        return self.connection.execute(statement, values).rowcount

    def run(self, statement: Executable, /, **values: Any) -> None:
        """Run a statement. If it fails, that may show only at a later one, or at the commit."""
        self.run_many(statement, (values,))

    def run_many(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows and (prepared := prepare(*self._flavour, statement, *rows[0])):
            self._through(self._driver.run, prepared.sql, map(prepared.bind, rows))
        elif rows:
            self.connection.execute(statement, rows)

    def flush(self) -> None:
        """Raise the error of any statement so far."""
        self._through(self._driver.flush)

    def stream(self, query: Executable) -> Iterator[Row]:
        """The rows of a query built for one use, fetched a batch at a time."""
        with self.connection.execute(query, execution_options={"yield_per": 1000}) as result:
            yield from result

    def end(self, *, commit: bool) -> None:
        """Commit or roll back. Only `Database` calls this."""
        self._through(self._driver.commit if commit else self._driver.rollback)

    def _rows(self, statement: Executable, values: Mapping[str, Any]) -> Sequence[Row]:
        if prepared := prepare(*self._flavour, statement, *values):
            return prepared.read(self._through(self._driver.rows, prepared.sql, prepared.bind(values)))
        return [tuple(row) for row in self.connection.execute(statement, values)]

    def _through(self, method: Callable[..., T], *args: Any) -> T:
        """Call the driver, and raise its errors as SQLAlchemy would."""
        try:
            return method(*args)
        except self._connection.dialect.loaded_dbapi.Error as error:
            raise _translated(self._connection, error, args[0] if args else None) from error


def _translated(connection: Connection, error: Exception, sql: str | None) -> Exception:
    dialect = connection.dialect
    if not connection.invalidated and dialect.is_disconnect(error, connection.connection, None):  # type: ignore[arg-type]
        connection.invalidate()
    base = dialect.loaded_dbapi.Error
    return DBAPIError.instance(sql, None, error, base, connection_invalidated=connection.invalidated)
