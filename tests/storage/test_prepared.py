"""Prepared statements against SQLAlchemy's own execution, which must give the same results."""

import pytest
from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Integer,
    MetaData,
    Table,
    bindparam,
    create_engine,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from policy.actions import State
from storage.prepared import prepare
from storage.schema import Choice, IndexedText, Json, Words

things = Table(
    "things",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("key", IndexedText, unique=True),
    Column("words", Words),
    Column("data", Json()),
    Column("built", Json(tuple)),
    Column("state", Choice(State)),
    Column("urgent", Boolean),
    Column("at", Double),
)
LONG_KEY = "k" * 500
ROWS = [
    dict(zip(things.c.keys(), row, strict=True))
    for row in [
        (1, "a", "é\0", {"to": ["x", None]}, [1, 2], State.PENDING, True, 1.5),
        (2, LONG_KEY, "", 0, [], State.EXECUTED, False, 0),
        (3, None, None, None, None, None, None, None),
    ]
]
by_id = things.c.id == bindparam("which")
CASES = {
    "every type": (select(things).order_by(things.c.id), {}),
    "a converted value": (select(things.c.id).where(things.c.key == bindparam("key")), {"key": LONG_KEY}),
    "a constant": (select(things.c.data).where(things.c.state == State.PENDING), {}),
    "a default overridden": (select(things).where(things.c.id == bindparam("id", 1)), {"id": 2}),
    "one value twice": (select(things).where(by_id | (things.c.at > bindparam("which"))), {"which": 1}),
    "a page": (select(things).order_by(things.c.id).limit(bindparam("most")).offset(1), {"most": 1}),
    "labels": (select(select(things.c.built.label("b"), things.c.urgent).subquery()), {}),
    "aggregates": (select(func.count(), func.max(things.c.at), func.min(things.c.state)), {}),
    "no rows": (select(things).where(by_id), {"which": 9}),
    "insert": (insert(things), {"words": "\0", "data": {"a": 1}}),
    "insert returning": (insert(things).returning(things.c.id, things.c.built), {"built": [3]}),
    "update": (update(things).where(by_id), {"which": 1, "data": None, "urgent": False}),
    "update from itself": (update(things).values(at=things.c.at + 1, data=[]), {}),
    "delete": (delete(things).where(things.c.id > bindparam("after")), {"after": 1}),
}


@pytest.fixture
def twins():
    """Two databases with the same rows: one filled by SQLAlchemy, and one by a prepared statement."""
    engines = create_engine("sqlite://"), create_engine("sqlite://")
    with engines[0].connect() as plain, engines[1].connect() as fast:
        things.create(plain)
        things.create(fast)
        plain.execute(insert(things), ROWS)
        driver = fast.connection.dbapi_connection
        prepare(insert(things), tuple(ROWS[0])).execute_many(driver, ROWS)
        yield plain, driver
    for engine in engines:
        engine.dispose()


@pytest.mark.parametrize(("statement", "values"), CASES.values(), ids=CASES)
def test_both_paths_return_and_store_the_same(twins, statement, values):
    plain, driver = twins

    rows, changed = prepare(statement, tuple(values)).execute(driver, values)
    result = plain.execute(statement, values)

    # By repr, since True equals 1 and a State equals its text.
    assert repr(rows) == repr([tuple(row) for row in result] if result.returns_rows else [])
    assert result.returns_rows or changed == result.rowcount
    stored = "SELECT * FROM things ORDER BY id"
    assert driver.execute(stored).fetchall() == plain.exec_driver_sql(stored).all()


def test_both_paths_raise_the_same_error(twins):
    plain, driver = twins
    prepared = prepare(insert(things), ("key",))

    with pytest.raises(IntegrityError):
        plain.execute(insert(things), {"key": "a"})
    with pytest.raises(IntegrityError):
        prepared.execute(driver, {"key": "a"})
    with pytest.raises(IntegrityError):
        prepared.execute_many(driver, [{"key": "a"}])


@pytest.mark.parametrize(
    "statement",
    [
        select(things).where(things.c.id.in_([1, 2])),
        select(things).where(things.c.id == bindparam("id", 1, literal_execute=True)),
        insert(Table("stamped", MetaData(), Column("at", Double, default=lambda: 1.0))),
    ],
    ids=["a list", "a literal", "a computed default"],
)
def test_a_statement_that_depends_on_its_values_is_left_to_sqlalchemy(statement):
    assert prepare(statement, ()) is None
