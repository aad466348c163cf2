"""What every table shares: the metadata and the column types. Each aggregate's module has its own table."""

from collections.abc import Callable
from enum import StrEnum
from hashlib import sha256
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


class Json(TypeDecorator[Any]):
    """A JSON value kept as text, and rebuilt by `build`.

    A named tuple is stored by its field names, unless `flatten` says how.
    """

    impl = Text
    cache_ok = True

    def __init__(
        self, build: Callable[[Any], Any] | None = None, flatten: Callable[[Any], Any] | None = None
    ) -> None:
        super().__init__()
        self.build = build
        self.flatten = flatten

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str | None]:
        if flatten := self.flatten:
            return lambda value: None if value is None else to_json(flatten(value))
        return lambda value: None if value is None else to_json(value)

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[str | None], Any]:
        if build := self.build:
            return lambda text: None if text is None else build(orjson.loads(text))
        return lambda text: None if text is None else orjson.loads(text)


class Words(TypeDecorator[str]):
    """Text from outside. PostgreSQL cannot store NUL, so it is replaced."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


class IndexedText(TypeDecorator[str]):
    """Text from outside that is looked up. One that no index could hold is stored with a hash for its end."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or (len(value) <= 400 and "\0" not in value):
            return value
        return value[:300].replace("\0", "") + sha256(value.encode()).hexdigest()


class Choice(TypeDecorator[str]):
    """A member of a string enumeration, kept as its value."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return {member.value: member for member in self.kind}.get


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
