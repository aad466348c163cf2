"""What a write has no time to work out is worked out beside it, and comes to the same."""

import asyncio
import threading

import pytest

from bot.governance import controls, decide
from connectors import aside
from policy.actions import State
from policy.runs import RunState
from tests.engine import HOOK, MAYA, configuration

SEND = {"tool": "send", "args": {"to": "ann", "amount": "{{ event.amount }}"}}
SEARCH = {"tool": "search", "args": {"to": "ann"}}


@pytest.fixture(autouse=True)
def beside(monkeypatch):
    """Nothing is quick enough for a write. What is set aside waits, once begun, while `go_on` is clear."""
    catch_up = aside.Tries.catch_up

    def watched(tries):
        watched.begun.set()
        watched.go_on.wait(20)
        catch_up(tries)

    watched.begun, watched.go_on = threading.Event(), threading.Event()
    watched.go_on.set()
    monkeypatch.setattr(aside, "EACH_SECONDS", 0)
    monkeypatch.setattr(aside.Tries, "catch_up", watched)
    return watched


def ruled(when):
    rule = {"tool": "send", "when": when, "approvers": ["fay"]}
    return configuration({"w": {"steps": [SEND]}, "other": {"steps": [SEARCH]}}, {"approvals": [rule]})


def sifting(**tests):
    return configuration({"w": {"triggers": [HOOK | tests], "steps": [SEARCH]}})


async def test_a_trigger_takes_and_skips_and_fails_as_it_would_have(world, beside):
    async with world.engine(sifting(when="event.sizes | max > 10")) as engine:
        await asyncio.gather(*map(engine.signal, [{"sizes": [11]}, {"sizes": [1]}, {"weights": []}]))
        states = sorted(run.state for run in await engine.runs())
        assert len(await engine.receipts("skipped")) == 1
    assert beside.begun.is_set() and states == [RunState.DONE, RunState.FAILED]


async def test_a_stop_gets_through_meanwhile_and_the_signal_is_kept_though_nobody_waits(world, beside):
    beside.go_on.clear()
    async with world.engine(sifting(when="event.sizes | max > 10")) as engine:
        stored = engine.signal({"sizes": [11]})
        assert await asyncio.to_thread(beside.begun.wait, 20)
        stored.cancel()
        await engine.write(controls.pause, MAYA, "everything")
        beside.go_on.set()
    async with world.engine(sifting(when="event.sizes | max > 10")) as engine:
        assert len(await engine.runs()) == 1 and world.effects == []


@pytest.mark.parametrize(
    ("when", "approvers"),
    [
        ("args.amount | int > 100", ("fay",)),
        ("args.amount | int > 1000", ("maya", "omar")),
        ("args.amount | int > args.price", ("fay",)),
    ],
)
async def test_a_rule_applies_if_it_holds_or_cannot_be_worked_out(world, beside, when, approvers):
    async with world.engine(ruled(when)) as engine:
        proposal = await engine.proposal({"amount": 500}, worker="w")
    assert beside.begun.is_set() and [quorum.approvers for quorum in proposal.quorums] == [approvers]


async def test_other_runs_go_on_while_one_waits_for_a_rule_and_it_then_acts_once(world, beside):
    beside.go_on.clear()
    acted = asyncio.Event()

    async def note(_):
        acted.set()

    world.before_effect = note
    async with world.engine(ruled("args.amount | int > 1000")) as engine:
        await engine.signal({"amount": 500}, worker="w")
        assert await asyncio.to_thread(beside.begun.wait, 20)
        await engine.signal(worker="other")
        await asyncio.wait_for(acted.wait(), 15)
        beside.go_on.set()
        [proposal] = await engine.actions(State.PENDING)
        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.settle()
    assert world.effects == [("search", "ann"), ("send", "ann")]


async def test_an_actions_arguments_are_checked_and_its_request_filled_in_as_ever(world, beside):
    action = {
        "risk": "spend",
        "params": {"sizes": {"type": "array", "items": {"type": "integer"}}},
        "request": {"url": "http://127.0.0.1:9/", "json": {"total": "{{ args.sizes | sum }}"}},
    }
    steps = [{"tool": "order", "args": {"sizes": "{{ event.sizes }}"}}]
    async with world.engine(configuration({"w": {"steps": steps}}, actions={"order": action})) as engine:
        proposal = await engine.proposal({"sizes": [1, 2]})
        await engine.signal({"sizes": ["one"]})
        _, failed = await engine.runs()
    assert beside.begun.is_set() and '"total": 3' in proposal.preview.facts["Request"]
    assert "not of type 'integer'" in failed.reason
