"""What every table shares: the metadata and the column types. Each aggregate's module has its own table."""

from collections.abc import Callable
from enum import StrEnum
from hashlib import sha256
from operator import methodcaller
from typing import Any

import orjson
from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Text, TypeDecorator, text
from sqlalchemy.engine import Dialect

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

Serial = BigInteger().with_variant(Integer, "sqlite")
"""SQLite numbers rows by itself only for a key declared INTEGER."""


class Converted(TypeDecorator[Any]):
    """A value that is kept as text. `dump` and `load` convert any but None, which stays NULL."""

    impl = Text
    cache_ok = True
    dump: Callable[[Any], str] | None = None
    load: Callable[[str], Any] | None = None

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return self.dump(value) if self.dump and value is not None else value

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return self.load(value) if self.load and value is not None else value


class Json(Converted):
    """A JSON value, rebuilt by `build`.

    A named tuple is stored by its field names, unless `flatten` says how.
    """

    cache_ok = True

    def __init__(
        self, build: Callable[[Any], Any] | None = None, flatten: Callable[[Any], Any] | None = None
    ) -> None:
        super().__init__()
        self.build, self.flatten = build, flatten  # SQLAlchemy tells types apart by these.
        self.dump = (lambda value: to_json(flatten(value))) if flatten else to_json
        self.load = (lambda text: build(orjson.loads(text))) if build else orjson.loads


class Words(Converted):
    """Text from outside. PostgreSQL cannot store NUL, so it is replaced."""

    cache_ok = True
    dump = staticmethod(methodcaller("replace", "\0", "\ufffd"))


class IndexedText(Converted):
    """Text from outside that is looked up. One that no index could hold is stored with a hash for its end."""

    cache_ok = True

    @staticmethod
    def dump(value: str) -> str:
        if len(value) <= 400 and "\0" not in value:
            return value
        return value[:300].replace("\0", "") + sha256(value.encode()).hexdigest()


class Choice(Converted):
    """A member of a string enumeration, kept as its value."""

    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind
        self.load = {member.value: member for member in kind}.get


def to_json(value: Any) -> str:
    return orjson.dumps(value, default=_plain).decode()


def _plain(value: Any) -> Any:
    return value._asdict() if isinstance(value, tuple) and hasattr(value, "_asdict") else dict(value)


def sparse_index(name: str, *columns: str, where: str) -> Index:
    """An index of only the rows where a column is set, so that finished rows cost it nothing."""
    condition = text(f"{where} IS NOT NULL")
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)
