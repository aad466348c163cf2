"""The fast way to run a statement on SQLite: SQLAlchemy compiles it once, and the driver runs it.

SQLAlchemy's own execution costs several times what SQLite takes to answer, and a run makes dozens of queries.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Conversions = list[tuple[int, Callable[[Any], Any]]]

_DIALECT = sqlite.dialect()


class Prepared(NamedTuple):
    sql: str
    constants: dict[str, Any]
    pick: Callable[[Mapping[str, Any]], Sequence[Any]]
    going_in: Conversions
    coming_out: Conversions

    def execute(self, driver: sqlite3.Connection, values: Mapping[str, Any]) -> tuple[list[Any], int]:
        """Run the statement, and return its rows and how many were changed."""
        try:
            cursor = driver.execute(self.sql, self._bound(values))
            rows = cursor.fetchall()
        except sqlite3.Error as error:
            raise DBAPIError.instance(self.sql, None, error, sqlite3.Error) from error
        return [
            _converted(row, self.coming_out) for row in rows
        ] if self.coming_out else rows, cursor.rowcount

    def execute_many(self, driver: sqlite3.Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        try:
            driver.executemany(self.sql, map(self._bound, rows))
        except sqlite3.Error as error:
            raise DBAPIError.instance(self.sql, None, error, sqlite3.Error) from error

    def _bound(self, values: Mapping[str, Any]) -> Sequence[Any]:
        picked = self.pick({**self.constants, **values} if self.constants else values)
        return _converted(picked, self.going_in) if self.going_in else picked


@lru_cache(maxsize=1024)
def prepare(statement: Any, names: tuple[str, ...]) -> Prepared | None:
    """Compile a statement for the driver to run with values of these names.

    Returns None if its text or defaults depend on its values: SQLAlchemy must run that one itself.
    """
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    if compiled.post_compile_params or compiled.literal_execute_params or compiled.prefetch:
        return None
    order = compiled.positiontup
    binds = [compiled.binds[name] for name in order]
    types_in = (bind.type.dialect_impl(_DIALECT) for bind in binds)
    types_out = (column.type.dialect_impl(_DIALECT) for column in getattr(statement, "exported_columns", ()))
    return Prepared(
        compiled.string,
        {name: bind.effective_value for name, bind in zip(order, binds, strict=True) if not bind.required},
        itemgetter(*order) if len(order) > 1 else lambda values: [values[name] for name in order],
        _numbered([kind.bind_processor(_DIALECT) for kind in types_in]),
        _numbered([kind.result_processor(_DIALECT, None) for kind in types_out]),
    )


def _numbered(processors: list[Callable[[Any], Any] | None]) -> Conversions:
    return [(index, processor) for index, processor in enumerate(processors) if processor]


def _converted(row: Sequence[Any], conversions: Conversions) -> tuple[Any, ...]:
    cells = list(row)
    for index, convert in conversions:
        if cells[index] is not None:
            cells[index] = convert(cells[index])
    return tuple(cells)
