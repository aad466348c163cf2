"""Messages, runs and clicks in any order leave an agent one live run and one open copy of a call."""

import asyncio
import random
from collections import Counter

import pytest

from bot.governance import controls, decide, undo_retry
from policy.actions import OPEN, State
from storage import actions, reports, runs
from tests.engine import MAYA, OMAR, SLACK, configuration, says, script

AGENT = {"triggers": [{"slack": "dm"}], "instructions": "Help.", "tools": ["send", "search"]}
SETTINGS = configuration({"one": AGENT, "two": AGENT}, slack=SLACK)
SEND = ("send", {"to": "ana"})


def write(engine, channel="D1", worker=None, ts=None):
    ts = str(ts or engine.world.clock())
    place = {"channel": channel, "thread_ts": ts, "ts": ts, "user": "U1", "dm": True, "external": False}
    event = {"text": f"Written at {ts}.", "channel": channel}
    return engine.signal(event, "slack", worker, origin=place, thread=f"slack:{channel}", sender="Ana")


async def proposed(engine):
    await write(engine, worker="one")
    [action] = await engine.actions(State.PENDING)
    return action


def check(tx):
    def conversation(run):
        return run.worker, tx.connection.exec_driver_sql(
            f"SELECT thread FROM signals WHERE id = {run.signal_id}"
        ).scalar()

    live = Counter(conversation(run) for run in runs.unfinished(tx) if not run.superseded)
    copies = Counter(
        (conversation(each), each.likeness) for each in actions.in_states(tx, OPEN) if each.likeness
    )
    assert max([*live.values(), *copies.values()], default=1) == 1
    for action in actions.in_states(tx, [State.PENDING]):
        assert runs.get(tx, action.run_id).action_id == action.id
    for run in runs.unfinished(tx):
        assert not (run.superseded and run.state == "waiting") or actions.get(tx, run.action_id).state in OPEN


@pytest.mark.parametrize("seed", range(6))
async def test_no_order_of_messages_runs_and_clicks_doubles_a_run_or_a_call(world, seed):
    chance, slow = random.Random(seed), asyncio.Event()

    async def model(messages):
        await slow.wait()
        calls = [("send", {"to": to}) for to in chance.sample(["ana", "bo"], chance.randint(0, 2))]
        outcome = chance.choice(["done", "nothing_to_do", "needs_person"])
        return says(*calls, ("finish", {"outcome": outcome, "note": "So."}))

    world.model, world.before_effect = model, lambda job: slow.wait()
    clicks = [
        lambda action: engine.do(decide.accept, MAYA, action.id, again=True),
        lambda action: engine.do(decide.ignore, OMAR, action.id),
        lambda action: engine.do(decide.respond, MAYA, action.id, "Shorter."),
        lambda action: engine.do(decide.edit, OMAR, action.id, {"amount": chance.random()}, vote=False),
    ]
    async with world.engine(SETTINGS) as engine:
        for _ in range(40):
            waiting = await engine.write(actions.in_states, [State.PENDING])
            match chance.choice(["write", "click", "click", "stall", "go"]):
                case "click" if waiting:
                    await chance.choice(clicks)(chance.choice(waiting))
                case "stall":
                    slow.clear()
                case "go":
                    slow.set()
                    await engine.later(2)
                case _:
                    await write(engine, chance.choice(["D1", "D2"]))
            await engine.write(check)
        slow.set()
        for _ in range(2):
            await engine.later(2)
        await engine.write(check)
        assert await engine.receipts("failed") == []


async def test_an_accept_while_the_worker_reads_runs_once_and_the_worker_starts_afresh(world):
    world.model, thinking, go = script([SEND]), asyncio.Event(), asyncio.Event()

    async def model(messages):
        thinking.set()
        await go.wait()
        return says(
            ("finish", {"outcome": "nothing_to_do", "note": "So."}) if "ran send" in str(messages) else SEND
        )

    async with world.engine(SETTINGS) as engine:
        action = await proposed(engine)
        world.model = model
        await write(engine, worker="one")
        await thinking.wait()
        await engine.do(decide.accept, MAYA, action.id)
        await engine.until(lambda tx: actions.in_states(tx, [State.EXECUTED]))
        go.set()
        assert [each.state for each in await engine.actions()] == [State.EXECUTED]
    assert world.effects == [("send", "ana")]


async def test_a_message_during_an_effect_is_read_once_its_outcome_is_known(world):
    world.model, running, go = script([SEND]), asyncio.Event(), asyncio.Event()
    world.before_effect = lambda job: running.set() or go.wait()
    async with world.engine(SETTINGS) as engine:
        await engine.do(decide.accept, MAYA, (await proposed(engine)).id)
        await running.wait()
        await write(engine, worker="one")
        go.set()
        await engine.settle()
        await engine.later(2)
    assert len(world.prompts) == 2 and "one ran send" in str(world.prompts[1])


async def test_a_message_that_is_delivered_late_is_read_and_the_newest_is_answered(world):
    world.model = script([SEND])
    async with world.engine(SETTINGS) as engine:
        first = await proposed(engine)
        await write(engine, worker="one", ts=world.clock() - 60)
        [kept] = await engine.actions()
    assert (kept.id, kept.signal_id) == (first.id, first.signal_id)
    assert str(world.prompts[-1]).count("Written at") == 2


async def test_a_cancelled_run_does_not_start_again_beside_a_later_messages(world):
    world.model = script([SEND])
    async with world.engine(SETTINGS) as engine:
        first = await proposed(engine)
        await engine.write(controls.kill, MAYA, "everything")
        await engine.write(controls.resume, MAYA, "everything")
        await proposed(engine)
        assert await engine.node.store.read(lambda tx: list(reports.cancelled_runs(tx, None))) == []
        assert "conversation over" in (await engine.do(undo_retry.retry, MAYA, first.id)).text
        await engine.node.store.read(check)


async def test_a_delegates_proposal_is_kept_when_the_task_is_handed_on_again(world):
    def model(messages):
        is_delegate = "hands you this task" in str(messages)
        return says(SEND if is_delegate else ("delegate", {"worker": "two", "task": "Send it."}))

    world.model = model
    workers = {"one": AGENT | {"tools": ["send", "delegate"]}, "two": AGENT}
    async with world.engine(configuration(workers, slack=SLACK)) as engine:
        first = await proposed(engine)
        kept = await proposed(engine)
        assert kept.id == first.id and kept.run_id != first.run_id
        assert [run.state for run in await engine.runs()] == ["ended", "ended", "waiting", "waiting"]


async def test_a_message_that_had_no_turn_is_pointed_out_and_costs_no_call(world):
    async with world.engine(SETTINGS) as engine:
        await engine.write(controls.pause, MAYA, "worker:one")
        for _ in range(3):
            await write(engine, worker="one")
        await engine.write(controls.resume, MAYA, "worker:one")
        await engine.settle()
    firsts = [str(prompt) for prompt in world.prompts if len(prompt) == 1]
    assert [(each.count("Written at"), "Deal with that too" in each) for each in firsts] == [(3, True)]
