import asyncio

import pytest

from bot.governance import controls, decide
from bot.workers import concurrency
from policy.actions import State
from policy.calls import Call, Risk
from storage import actions, runs
from tests.engine import MAYA, configuration

SETTINGS = configuration(
    {
        "sender": {"steps": [{"tool": "send", "args": {"to": "ann"}}]},
        "doomed": {"steps": [{"tool": "send", "args": {"to": "bo"}}]},
        "reader": {"steps": [{"tool": "search", "args": {"to": "docs"}}]},
    }
)


@pytest.fixture
def gate(world, monkeypatch):
    """Sends hang until it is set."""
    monkeypatch.setattr(concurrency, "PLACES", 2)
    opened = asyncio.Event()

    async def wait(job):
        if job.call.tool == "send":
            await opened.wait()

    world.before_effect = wait
    return opened


async def let_loose(engine, workers):
    proposals = [await engine.proposal(worker=worker) for worker in workers]
    await engine.write(controls.pause, MAYA, "everything")
    for proposal in proposals:
        await engine.do(decide.accept, MAYA, proposal.id, again=True)
    await engine.settle()
    await engine.write(controls.resume, MAYA, "everything")
    await engine.until(lambda tx: not runs.due(tx, 1))


async def test_a_crash_amid_a_backlog_leaves_only_those_with_a_place_unknown(world, gate):
    async with world.engine(SETTINGS) as engine:
        await let_loose(engine, ["sender"] * 9)
        await engine.signal(worker="reader")
        await engine.until(lambda tx: actions.in_states(tx, [State.EXECUTED]))
    gate.set()
    async with world.engine(SETTINGS) as engine:
        assert len(await engine.actions(State.UNKNOWN)) == 2
        assert world.effects == [("search", "docs")] + [("send", "ann")] * 7


def test_a_mailbox_is_one_bottleneck_whatever_the_tool():
    def bottleneck(tool, account):
        call = Call(**dict.fromkeys(Call._fields))
        return concurrency.bottleneck_of(
            call._replace(tool=tool, risk=Risk.STAGE, connector="email", account=account), None
        )

    assert (
        bottleneck("email.reply", "support")
        == bottleneck("email.send", "support")
        != bottleneck("email.send", "sales")
    )


async def test_a_run_that_no_longer_wants_its_place_passes_it_on(world, gate):
    async with world.engine(SETTINGS) as engine:
        await let_loose(engine, ["sender"] * 2 + ["doomed"] * 3 + ["sender"] * 2)
        await engine.write(controls.pause, MAYA, "worker:doomed")
        gate.set()
        await engine.settle()
        assert world.effects == [("send", "ann")] * 4
