"""The fast way to run a statement: SQLAlchemy compiles it once, and the database's driver runs it.

SQLAlchemy's own execution costs several times what the answer does, and a run makes dozens of queries.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Dialect

from storage.schema import Converted

Conversion = Callable[[Any], Any]


class Prepared(NamedTuple):
    sql: str
    names: list[str]
    constants: dict[str, Any]
    going_in: list[tuple[int, Conversion]]
    coming_out: list[tuple[int, Conversion]]

    def bind(self, values: Mapping[str, Any]) -> Sequence[Any]:
        """The values, as and in the order that the driver takes them."""
        if self.constants:
            values = {**self.constants, **values}
        cells = list(map(values.__getitem__, self.names))
        return _convert(cells, self.going_in) if self.going_in else cells

    def read(self, rows: list[Sequence[Any]]) -> list[Sequence[Any]]:
        """The driver's rows, with each cell as its column's type."""
        if rows and (conversions := self.coming_out):
            return [tuple(_convert(list(row), conversions)) for row in rows]
        return rows


@lru_cache(maxsize=2048)
def prepare(dialect: type[Dialect], paramstyle: str, statement: Any, *names: str) -> Prepared | None:
    """Compile a statement for the driver to run with values of these names.

    Returns None if its text or defaults depend on its values: SQLAlchemy must run that one itself.
    """
    positional = dialect(paramstyle=paramstyle)  # type: ignore[call-arg]
    compiled = statement.compile(dialect=positional, column_keys=list(names))
    if compiled.post_compile_params or compiled.literal_execute_params or compiled.prefetch:
        return None
    binds = {name: compiled.binds[name] for name in compiled.positiontup}
    going_in = (_dump(binds[name].type) for name in compiled.positiontup)
    coming_out = (_load(column.type) for column in getattr(statement, "exported_columns", ()))
    return Prepared(
        compiled.string,
        compiled.positiontup,
        {name: bind.effective_value for name, bind in binds.items() if not (bind.required or name in names)},
        [(index, convert) for index, convert in enumerate(going_in) if convert],
        [(index, convert) for index, convert in enumerate(coming_out) if convert],
    )


def _dump(kind: object) -> Conversion | None:
    return kind.dump if isinstance(kind, Converted) else None


def _load(kind: object) -> Conversion | None:
    """SQLite keeps a truth value as a number."""
    return kind.load if isinstance(kind, Converted) else bool if isinstance(kind, Boolean) else None


def _convert(cells: list[Any], conversions: list[tuple[int, Conversion]]) -> list[Any]:
    for index, convert in conversions:
        if (cell := cells[index]) is not None:
            cells[index] = convert(cell)
    return cells
