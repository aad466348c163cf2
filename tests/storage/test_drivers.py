"""What a transaction can rely on, although PostgreSQL's driver holds statements back."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import func, insert, select, text
from sqlalchemy.exc import IntegrityError

from storage import pipeline
from storage.database import Database
from storage.errors import StorageDown, StorageError
from storage.marks import Mark, marks

pytestmark = pytest.mark.on_both_databases

NOTES = Mark("notes")
ADD = insert(marks)
COUNT = select(func.count()).where(marks.c.topic == "notes")


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened, opened.keeping_a_connection():
        yield opened


@pytest.fixture
def server(postgres_url):
    with closing(Database(postgres_url)) as opened, opened.keeping_a_connection():
        yield opened


def notes(database):
    with database.reading() as tx:
        return NOTES.all(tx)


@pytest.mark.parametrize(
    "count",
    [
        lambda tx: tx.value(COUNT),
        lambda tx: tx.connection.scalar(COUNT),
        lambda tx: next(tx.stream(COUNT))[0],
        lambda tx: tx.value(COUNT.where(marks.c.key.in_(["a", "b"]))),
    ],
    ids=["prepared", "SQLAlchemy", "a stream", "not prepared"],
)
def test_every_way_to_read_sees_what_was_just_written(database, count):
    with database.writing() as tx:
        NOTES.put(tx, "a", 1)
        assert count(tx) == 1


def test_a_last_statement_that_fails_commits_nothing_and_the_next_write_works(database):
    with pytest.raises(IntegrityError), database.writing() as tx:
        for key in ("a", "b", "a"):
            tx.run(ADD, topic="notes", key=key, value=1)
    assert notes(database) == {}

    with database.writing() as tx:
        tx.run(ADD, topic="notes", key="c", value=1)
    assert notes(database) == {"c": 1}


def test_nothing_of_an_abandoned_write_goes_out_with_the_next(database):
    with pytest.raises(ZeroDivisionError), database.writing() as tx:
        NOTES.put(tx, "abandoned", 1)
        raise ZeroDivisionError
    with database.writing() as tx:
        NOTES.put(tx, "kept", 1)
    assert notes(database) == {"kept": 1}


def test_more_than_a_socket_holds_goes_both_ways(database):
    wanted = {str(number): "é'$1%s" * 200 for number in range(10_000)}
    with database.writing() as tx:
        tx.run_many(ADD, [{"topic": "notes", "key": key, "value": value} for key, value in wanted.items()])
    assert notes(database) == wanted


def test_the_server_is_left_with_a_bounded_number_of_statements(server, monkeypatch):
    monkeypatch.setattr(pipeline, "MOST_PREPARED", 10)
    for number in range(30):
        with server.reading() as tx:
            assert tx.value(text(f"SELECT {number}")) == number
            assert tx.value(text("SELECT count(*) FROM pg_prepared_statements")) < 20


def test_a_connection_that_is_lost_before_the_commit_is_an_outage_and_is_replaced(server, postgres):
    with pytest.raises(StorageDown), server.writing() as tx:
        process = tx.value(select(func.pg_backend_pid()))
        NOTES.put(tx, "lost", 1)
        postgres.execute(f"SELECT pg_terminate_backend({process}, 30000)")
    with server.writing() as tx:
        NOTES.put(tx, "kept", 1)
    assert notes(server) == {"kept": 1}


async def test_other_threads_run_while_a_write_waits_for_the_lock(server):
    def write_after():
        with server.writing() as tx:
            return NOTES.all(tx)

    with server.writing() as tx:
        NOTES.put(tx, "first", 1)
        second = asyncio.create_task(asyncio.to_thread(write_after))
        while not tx.value(text("SELECT count(*) FROM pg_locks WHERE NOT granted")):
            await asyncio.sleep(0.01)
    assert await second == {"first": 1}


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_cannot_hold_every_character_is_refused(postgres, encoding):
    name = f"in_{encoding.lower()}"
    postgres.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(StorageError, match=f"{name} has the encoding {encoding}.*ENCODING 'UTF8'"):
        Database(postgres.url(name))
