import asyncio

import pytest
from aiohttp import web

from bot.governance import controls, decide
from bot.sandbox.waiting import until
from bot.workers import runner
from policy.actions import State
from storage import actions, runs
from tests.engine import MAYA, configuration


@pytest.fixture(autouse=True)
def sweeps_at_each_claim(monkeypatch):
    monkeypatch.setattr(runner, "SWEEP_SECONDS", 0)


def shop(endpoint, idempotent=True, path="/"):
    request = {"url": endpoint.url + path, "form": {"order": "{{ args.order }}"}}
    refund = {"risk": "spend", "request": request, "params": {"order": "string"}, "idempotent": idempotent}
    steps = [{"tool": "refund", "args": {"order": "{{ event.order }}"}}]
    return configuration({"clerk": {"steps": steps}}, actions={"refund": refund})


async def lost(engine, endpoint, *then):
    """Accept a refund whose first answer is lost, and that then gets these statuses."""
    endpoint.answers += [web.Response(status=status) for status in (502, *then)]
    proposal = await engine.proposal({"order": "A1"})
    await engine.do(decide.accept, MAYA, proposal.id)
    await engine.settle()
    return proposal


async def states(engine):
    return [action.state for action in await engine.actions()]


async def test_a_lost_answer_is_asked_for_again_under_its_key_and_nobody_is_troubled(world, endpoint):
    async with world.engine(shop(endpoint)) as engine:
        proposal = await lost(engine, endpoint, 409, 429, 500)
        for _ in range(4):
            await engine.later(60)
        assert (await states(engine), await engine.receipts("unknown")) == ([State.EXECUTED], [])
    requests = [(got.headers["Idempotency-Key"], got.body) for got in endpoint.received]
    assert requests == [(proposal.key, [("order", "A1")])] * 5


@pytest.mark.parametrize("idempotent", [False, True])
async def test_a_crash_amid_forty_refunds_leaves_four_unknown_or_none(world, endpoint, idempotent):
    hangs = asyncio.Event()

    async def hang(_):
        await hangs.wait()

    endpoint.before_answering = hang
    async with world.engine(shop(endpoint, idempotent)) as engine:
        await asyncio.gather(*(engine.signal({"order": order}) for order in range(40)))
        for proposal in await engine.actions(State.PENDING):
            await engine.do(decide.accept, MAYA, proposal.id)
        await engine.until(lambda tx: not runs.due(tx, 1))
        in_flight = len(await engine.node.store.read(actions.in_states, [State.RUNNING]))
        await until(lambda: len(endpoint.received) == in_flight)
    hangs.set()
    async with world.engine(shop(endpoint, idempotent)) as engine:
        await engine.later(61)
        ended = await states(engine)
    unknown = 0 if idempotent else 4
    assert (ended.count(State.UNKNOWN), ended.count(State.EXECUTED)) == (unknown, 40 - unknown)
    assert len({(got.headers["Idempotency-Key"], *got.body) for got in endpoint.received}) == 40
    assert len(endpoint.received) == (72 if idempotent else 40)


async def test_a_refused_repeat_does_not_show_that_nothing_happened(world, endpoint):
    async with world.engine(shop(endpoint)) as engine:
        await lost(engine, endpoint, 403)
        await engine.later(60)
        assert (await states(engine), len(endpoint.received)) == ([State.UNKNOWN], 2)


async def test_a_pause_holds_the_repeat_and_after_an_hour_a_person_is_asked(world, endpoint):
    async with world.engine(shop(endpoint)) as engine:
        await lost(engine, endpoint, *[502] * 20)
        await engine.write(controls.pause, MAYA, "everything")
        await engine.settle()
        before = len(endpoint.received)
        await engine.later(3000)
        assert await states(engine) == [State.RUNNING]
        await engine.later(600)
        await engine.until(lambda tx: actions.in_states(tx, [State.UNKNOWN]))
        await engine.write(controls.resume, MAYA, "everything")
        assert (await states(engine), len(endpoint.received)) == ([State.UNKNOWN], before)


async def test_a_kill_between_attempts_leaves_it_unknown_and_not_cancelled(world, endpoint):
    async with world.engine(shop(endpoint)) as engine:
        await lost(engine, endpoint, *[502] * 20)
        await engine.write(controls.kill, MAYA, "everything")
        await engine.until(lambda tx: actions.in_states(tx, [State.UNKNOWN]))


@pytest.mark.parametrize(("path", "down_for"), [("/live", 5), ("/", 3600)])
async def test_nothing_is_sent_again_to_another_address_or_too_late(world, endpoint, path, down_for):
    async with world.engine(shop(endpoint)) as engine:
        await lost(engine, endpoint, *[502] * 20)
    world.clock.ahead += down_for
    before = len(endpoint.received)
    async with world.engine(shop(endpoint, path=path)) as engine:
        await engine.later(60)
        assert (await states(engine), len(endpoint.received)) == ([State.UNKNOWN], before)
