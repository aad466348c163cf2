"""Handing work on: a delegate is never a way round the gate, the budget or a workspace's walls."""

import pytest

from bot.governance import decide, undo_retry
from connectors.errors import Rejected
from policy.actions import State
from policy.runs import RunState
from tests.engine import FAY, MAYA, configuration, says, script

DAILY = [{"schedule": "0 9 * * *"}]


def hands_to(worker, **settings):
    return {"steps": [{"tool": "delegate", "args": {"worker": worker, "task": "Look into it."}}], **settings}


def does(tool, **settings):
    return {"triggers": [], "steps": [{"tool": tool, "args": {"to": "{{ task }}"}}], **settings}


def boss_with(tool, **settings):
    """A worker that has the tool itself, and only delegates."""
    worker = hands_to("aide", **settings)
    worker["steps"].append({"tool": tool, "when": "false", "args": {"to": "nobody"}})
    return worker


async def test_the_delegator_gets_the_delegates_answer(world):
    boss = hands_to("aide")
    boss["steps"][0]["as"] = "found"
    boss["steps"].append({"tool": "notify", "args": {"text": "{{ found }}"}})
    world.model = script(["It shipped on Monday."])
    aide = {"triggers": [], "instructions": "Investigate."}
    async with world.engine(configuration({"boss": boss, "aide": aide})) as engine:
        await engine.signal()
        [note] = await engine.receipts("noticed")
    assert "It shipped on Monday." in str(note.detail)
    assert "> Look into it." in str(world.prompts)
    assert "Another worker's trigger" in world.prompts[0][0].parts[0].content


@pytest.mark.parametrize(("kind", "effects"), [("schedule", 1), ("webhook", 0)])
async def test_a_delegate_inherits_the_taint(world, kind, effects):
    boss = boss_with("fetch", **({"triggers": DAILY} if kind == "schedule" else {}))
    async with world.engine(configuration({"boss": boss, "aide": does("fetch")})) as engine:
        await engine.signal(kind=kind)
        held = [action.rules for action in await engine.actions(State.PENDING)]
    assert (len(world.effects), held) == (effects, [["tainted_outbound"]] * (1 - effects))


async def test_a_tool_that_the_delegator_lacks_needs_a_person(world):
    async with world.engine(configuration({"boss": hands_to("aide"), "aide": does("search")})) as engine:
        assert ((await engine.proposal()).rules, world.effects) == (["beyond_delegator"], [])


@pytest.mark.parametrize("lower", ["boss", "aide"])
async def test_the_lower_rung_of_the_two_applies(world, lower):
    workers = {"boss": boss_with("send"), "aide": does("send")}
    workers[lower]["autonomy"] = "notify"
    async with world.engine(configuration(workers)) as engine:
        await engine.signal()
        assert [action.rules for action in await engine.actions(State.BLOCKED)] == [["notify_only"]]


async def test_handing_on_stops_at_the_depth_cap(world):
    async with world.engine(configuration({"boss": hands_to("boss")})) as engine:
        await engine.signal()
        assert len(await engine.runs()) == 3
        assert [action.rules for action in await engine.actions(State.BLOCKED)] == [["delegation_too_deep"]]


async def test_a_delegate_spends_from_the_delegators_run_budget(world):
    world.model = lambda messages: says(("search", {"to": str(len(messages))}))
    boss = boss_with("search", budget={"run": 0.025})
    aide = {"triggers": [], "instructions": "Search.", "tools": ["search"], "budget": {"run": 5}}
    async with world.engine(configuration({"boss": boss, "aide": aide})) as engine:
        await engine.signal()
        parent, child = await engine.runs()
    assert (child.state, "per-run budget of worker boss" in child.reason) == (RunState.FAILED, True)
    assert 0 < parent.spent == child.spent <= 25_000


async def test_crossing_workspaces_waits_for_the_workspace_that_the_data_leaves(world):
    aide = {"workspace": "books", "triggers": [], "steps": [{"tool": "notify", "args": {"text": "Got it."}}]}
    settings = configuration({"boss": hands_to("aide", workspace="ops"), "aide": aide})
    settings["workspaces"]["books"] = {"approvers": ["fay"]}
    async with world.engine(settings) as engine:
        proposal = await engine.proposal()
        assert not (await engine.do(decide.accept, FAY, proposal.id)).ok
        assert len(await engine.runs()) == 1
        await engine.do(decide.accept, MAYA, proposal.id)
        assert [note.workspace for note in await engine.receipts("noticed")] == ["books"]


async def test_ignoring_a_delegates_proposal_ends_both_runs(world):
    async with world.engine(configuration({"boss": boss_with("send"), "aide": does("send")})) as engine:
        await engine.do(decide.ignore, MAYA, (await engine.proposal()).id)
        assert [run.state for run in await engine.runs()] == [RunState.ENDED] * 2


@pytest.mark.parametrize("retried", [["1"], ["1", "2"], ["2", "1"]])
async def test_whichever_runs_are_retried_a_delegates_effects_happen_once(world, retried):
    async def refuse_the_second(job):
        if job.call.args["to"] == "bob":
            world.before_effect = None
            raise Rejected("The mailbox is full.")

    async def accept_all():
        while waiting := await engine.actions(State.PENDING):
            for proposal in waiting:
                await engine.do(decide.accept, MAYA, proposal.id, again=True)

    world.before_effect = refuse_the_second
    aide = {"triggers": [], "steps": [{"tool": "send", "args": {"to": to}} for to in ("ann", "bob")]}
    async with world.engine(configuration({"boss": boss_with("send"), "aide": aide})) as engine:
        await engine.signal()
        await accept_all()
        for run in retried:
            assert (await engine.do(undo_retry.retry, MAYA, run)).ok
        await accept_all()
    assert world.effects == [("send", "ann"), ("send", "bob")]
