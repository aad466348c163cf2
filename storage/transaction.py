"""One transaction: what every storage function is given."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Executable

from policy.actions import Action
from policy.controls import Controls
from policy.receipts import Receipt
from storage.prepared import prepare

Row = Sequence[Any]


@dataclass
class Tx:
    """One transaction, with its time and the receipts that it will leave.

    Writes are serial on every database, so a function may read, decide and write without a race.
    """

    connection: Connection
    now: float
    zone: tzinfo
    secrets: Sequence[str]
    receipts: list[tuple[Receipt, dict[str, Any]]] = field(default_factory=list)
    """Receipts with their detail, to be chained just before the commit."""
    topics: set[str] = field(default_factory=set)
    moved: list[Action] = field(default_factory=list)
    """The actions as each move left them, for whoever waits on one."""
    controls: Controls | None = None
    """The switches, once read."""

    def __post_init__(self) -> None:
        driver = self.connection.connection.dbapi_connection
        self._sqlite = driver if isinstance(driver, sqlite3.Connection) else None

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
        if rows and self._sqlite and (prepared := prepare(statement, tuple(rows[0]))):
            prepared.execute_many(self._sqlite, rows)
        elif rows:
            self.connection.execute(statement, rows)

    def stream(self, query: Executable) -> Iterator[Row]:
        """The rows of a query built for one use, fetched a batch at a time."""
        with self.connection.execute(query, execution_options={"yield_per": 1000}) as result:
            yield from result

    def _execute(self, statement: Executable, values: dict[str, Any]) -> tuple[Sequence[Row], int]:
        if self._sqlite and (prepared := prepare(statement, tuple(values))):
            return prepared.execute(self._sqlite, values)
        result = self.connection.execute(statement, values)
        return [tuple(row) for row in result] if result.returns_rows else [], result.rowcount
