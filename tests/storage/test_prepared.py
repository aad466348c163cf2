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
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from policy.actions import State
from storage.database import Database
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
    "insert": (insert(things), {"id": 4, "words": "\0", "data": {"a": 1}}),
    "insert returning": (insert(things).returning(things.c.id, things.c.built), {"id": 4, "built": [3]}),
    "update": (update(things).where(by_id), {"which": 1, "data": None, "urgent": False}),
    "update from itself": (update(things).values(at=things.c.at + 1, data=[]), {}),
    "delete": (delete(things).where(things.c.id > bindparam("after")), {"after": 1}),
}


@pytest.fixture
def tx(database_url):
    database = Database(database_url)
    with database.writing() as tx:
        things.create(tx.connection)
        yield tx
    database.close()


def through_sqlalchemy(tx, statement, values):
    tx.connection.execute(insert(things), ROWS)
    result = tx.connection.execute(statement, values, execution_options={"preserve_rowcount": True})
    return [tuple(row) for row in result] if result.returns_rows else result.rowcount


def through_the_driver(tx, statement, values):
    tx.run_many(insert(things), ROWS)
    assert prepare(type(tx.connection.dialect), "qmark", statement, *values)
    return (tx.all if len(statement.exported_columns) else tx.changed)(statement, **values)


@pytest.mark.parametrize(("statement", "values"), CASES.values(), ids=CASES)
def test_both_paths_return_and_store_the_same(tx, statement, values):
    found = []
    for path in (through_sqlalchemy, through_the_driver):
        tx.run(delete(things))
        # By repr, since True equals 1 and a State equals its text.
        answer = repr(path(tx, statement, values))
        found.append((answer, tx.connection.exec_driver_sql("SELECT * FROM things ORDER BY id").all()))

    assert found[0] == found[1]


@pytest.mark.parametrize(
    "repeat",
    [
        lambda tx: tx.connection.execute(insert(things), ROWS[0]),
        lambda tx: tx.run(insert(things), **ROWS[0]),
        lambda tx: tx.run_many(insert(things), ROWS),
    ],
    ids=["SQLAlchemy", "one row", "many rows"],
)
def test_both_paths_raise_the_same_error(tx, repeat):
    tx.run_many(insert(things), ROWS)

    with pytest.raises(IntegrityError):
        repeat(tx)
        tx.flush()


@pytest.mark.parametrize(
    "statement",
    [
        select(things).where(things.c.id.in_([1, 2])),
        select(things).where(things.c.id == bindparam("id", 1, literal_execute=True)),
        insert(Table("stamped", MetaData(), Column("at", Double, default=lambda: 1.0))),
    ],
    ids=["a list", "a literal", "a computed default"],
)
def test_a_statement_that_depends_on_its_values_is_left_to_sqlalchemy(tx, statement):
    assert prepare(type(tx.connection.dialect), "qmark", statement) is None
