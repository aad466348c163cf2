import asyncio
import threading
import time
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.commands import slash
from bot.governance import controls, decide, erase
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from storage import actions, traces


async def test_a_queue_too_long_for_one_write_is_killed_and_cleared_whole(office, monkeypatch):
    monkeypatch.setattr(controls, "RUNS_AT_ONCE", 2)
    monkeypatch.setattr(erase, "WITHDRAWALS_AT_ONCE", 2)
    for worker in ("sender", "payer") * 5:
        await office.propose(worker)
    assert "Cancelled 5 actions" in await office.done("maya", "kill worker:sender")
    assert [one["worker"] for one in await office.data("maya", "proposals")] == ["payer"] * 5
    await office.done("maya", "clear proposals --yes")
    assert await office.data("maya", "proposals --all") == []


async def test_a_clear_that_an_accept_interrupts_says_how_many_it_withdrew(office, monkeypatch):
    for _ in range(3):
        await office.propose()
    shorten_queue = erase.shorten_queue

    def shorten_and_accept(tx, actor):
        withdrawn = shorten_queue(tx, actor)
        for waiting in actions.in_states(tx, [State.PENDING]):
            decide.accept(tx, office.engine.node.setup, Actor("omar", "cli"), waiting.id)
        return withdrawn

    monkeypatch.setattr(erase, "WITHDRAWALS_AT_ONCE", 2)
    monkeypatch.setattr(erase, "shorten_queue", shorten_and_accept)
    may_finish = asyncio.Event()
    office.world.before_effect = lambda _: may_finish.wait()
    reply = await slash.answer(office.engine.node, "maya", "clear proposals --yes")
    may_finish.set()
    assert not reply.ok
    assert "withdrew 2 proposals and then stopped" in reply.text
    assert len(await office.engine.actions(State.WITHDRAWN)) == 2


@pytest.mark.on_both_databases
async def test_a_stop_gets_through_while_clear_rewrites_the_database(office, monkeypatch):
    database = office.engine.node.store.database
    await office.propose()
    is_rewriting = endless_rewrite(database, monkeypatch)
    monkeypatch.setattr(traces, "STOP_SECONDS", 0.5)
    clearing = asyncio.create_task(slash.answer(office.engine.node, "maya", "clear memory --yes"))
    await until(is_rewriting)
    assert "Cancelled 1 action" in await office.done("omar", "kill")
    assert (await clearing).ok


def endless_rewrite(database, monkeypatch):
    """Make a rewrite hold its lock until it is interrupted, as a large one does. Returns a test for that."""
    if database.backend.file:
        began, exists = threading.Event(), Path.exists

        def dawdle(path):
            if path.suffix == ".rewriting" and not began.is_set():
                began.set()
                while exists(path):
                    time.sleep(0.01)
            return exists(path)

        monkeypatch.setattr(traces, "STEPS_BETWEEN_LOOKS", 50)
        monkeypatch.setattr(Path, "exists", dawdle)
        return began.is_set

    # Rewriting a table computes its indexes anew, and this one is slow the first time.
    with database.writing() as tx:
        for statement in (
            "CREATE SEQUENCE tries",
            "CREATE FUNCTION slow(bigint) RETURNS bigint IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN"
            " IF current_query() LIKE '/* signoff%%' AND nextval('public.tries') = 1"
            " THEN PERFORM pg_sleep(60); END IF; RETURN 1; END $$",
            "CREATE INDEX ON runs (slow(id))",
        ):
            tx.connection.exec_driver_sql(statement)

    def is_sleeping():
        with database.reading() as tx:
            return tx.value(text("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"))

    return is_sleeping


async def test_clear_leaves_no_trace_in_postgresqls_tables_or_statistics(world, postgres_url, open_office):
    def files_with_a_kettle(tx):
        return tx.value(
            text(
                "SELECT count(*) FROM pg_class WHERE position('kettle'::bytea IN"
                " pg_read_binary_file(pg_relation_filepath(oid), 0, 100000000, true)) > 0"
            )
        )

    async def traces_on_disk():
        with psycopg.connect(postgres_url, autocommit=True) as connection:
            connection.execute("ANALYZE")
            connection.execute("CHECKPOINT")
        return await office.engine.node.store.read(files_with_a_kettle)

    psycopg = pytest.importorskip("psycopg")
    world.database = postgres_url
    office = await open_office()
    for number in range(3):
        await office.propose(to=f"kettle{number}@client.test", title="A kettle")
    assert await traces_on_disk()
    await office.done("maya", "clear all --yes")
    assert await traces_on_disk() == 0
