import asyncio

import pytest

from bot.commands import slash
from bot.governance import controls, decide, erase
from policy.actions import Actor, State
from storage import actions
from storage import erase as stored_erase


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


async def test_a_large_database_is_rebuilt_only_while_no_bot_runs(office, monkeypatch):
    node = office.engine.node
    if node.store.database.backend.file is None:
        pytest.skip("PostgreSQL looks after its own files.")
    monkeypatch.setattr(stored_erase, "LARGEST_REBUILT", 1)
    assert "stop the bot" not in await office.done("maya", "clear memory --yes")
    await node.beat()
    assert "stop the bot" in await office.done("maya", "clear memory --yes")
