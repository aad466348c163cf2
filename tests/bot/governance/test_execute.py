import asyncio

import pytest

from bot.governance import controls, decide, undo_retry
from bot.tools.tool import Result
from bot.workers import recovery, transactions
from connectors.errors import Rejected, Unavailable, Uncertain
from policy.actions import State
from storage.incidents import incidents
from tests.engine import FAY, MAYA, configuration, script

SEND = {"tool": "send", "args": {"to": "ann"}}
SETTINGS = configuration({"w": {"steps": [SEND, {"tool": "search", "args": {"to": "next"}}]}})
BOTH = [("send", "ann"), ("search", "next")]


def failing(*errors):
    left = list(errors)

    async def before_effect(job):
        if left:
            raise left.pop(0)

    return before_effect


async def accepted(engine):
    proposal = await engine.proposal()
    await engine.do(decide.accept, MAYA, proposal.id)
    return proposal


async def test_a_crash_during_an_effect_leaves_it_unknown_and_never_repeats_it(world):
    started = asyncio.Event()

    async def hang(job):
        started.set()
        await asyncio.Future()

    world.before_effect = hang
    async with world.engine(SETTINGS) as engine:
        proposal = await accepted(engine)
        await started.wait()
    world.before_effect = None
    async with world.engine(SETTINGS) as engine:
        assert [action.state for action in await engine.actions()] == ["unknown"]
        assert ([row.proposal for row in await engine.rows(incidents)], world.effects) == ([proposal.id], [])


@pytest.mark.parametrize(
    ("verb", "effects", "ending"),
    [
        (undo_retry.arrived, BOTH[1:], "done"),
        (undo_retry.send_again, BOTH, "done"),
        (undo_retry.drop, [], "ended"),
    ],
)
async def test_an_unknown_outcome_parks_the_run_until_an_approver_settles_it(world, verb, effects, ending):
    world.before_effect = failing(Uncertain("The link broke."))
    async with world.engine(SETTINGS) as engine:
        proposal = await accepted(engine)
        assert [run.state for run in await engine.runs()] == ["waiting"]
        assert not (await engine.do(verb, FAY, proposal.id)).ok
        answers = await asyncio.gather(*(engine.do(verb, MAYA, proposal.id) for _ in range(2)))
        assert [answer.ok for answer in answers] == [True, False]
        assert ([run.state for run in await engine.runs()], world.effects) == ([ending], effects)
        assert await engine.rows(incidents) == []


async def test_an_approved_action_outwaits_an_outage_visibly(world):
    world.before_effect = failing(*[Unavailable("The server is down.")] * 6)
    async with world.engine(SETTINGS) as engine:
        await accepted(engine)
        for _ in range(6):
            await engine.settle()
            await engine.later(60)
        assert (world.effects, len(await engine.receipts("retrying"))) == (BOTH, 6)
        assert len(await engine.receipts("incident")) == len(await engine.receipts("recovered")) == 1


async def test_retry_resumes_a_failed_playbook_without_repeating_its_effects(world):
    async def reject_the_search_once(job):
        if job.call.tool == "search":
            world.before_effect = None
            raise Rejected("No such index.")

    world.before_effect = reject_the_search_once
    async with world.engine(SETTINGS) as engine:
        await accepted(engine)
        [run] = await engine.runs()
        assert run.state == "failed" and "No such index." in run.reason
        assert (await engine.do(undo_retry.retry, MAYA, str(run.id))).ok
        assert ([run.state for run in await engine.runs()], world.effects) == (["done"], BOTH)


async def test_a_model_that_repeats_an_executed_call_gets_its_result_again(world):
    world.model = script(*[[("send", {"to": "ann"})]] * 2)
    async with world.engine(configuration({"w": {"instructions": "Help.", "tools": ["send"]}})) as engine:
        await accepted(engine)
        assert ([action.state for action in await engine.actions()], world.effects) == (
            ["executed"],
            BOTH[:1],
        )


async def test_an_action_is_undone_once_and_only_if_it_can_be(world):
    async with world.engine(
        configuration({"w": {"steps": [{"tool": "file", "args": {"to": "here"}}, SEND]}})
    ) as engine:
        filed = await accepted(engine)
        [sent] = await engine.actions(State.PENDING)
        await engine.do(decide.accept, MAYA, sent.id)
        await engine.settle()
        answers = await asyncio.gather(
            *(engine.do(undo_retry.undo, MAYA, a.id) for a in (filed, filed, sent))
        )
        assert [answer.ok for answer in answers] == [True, False, False]
        assert [action.id for action in await engine.actions(State.UNDONE)] == [filed.id]
        assert world.effects == [("file", "here"), ("send", "ann"), ("undo", "here")]


async def test_a_retry_proposes_the_edit_that_failed_and_not_the_original(world):
    world.before_effect = failing(*[Rejected("The mailbox is full.")] * 2)
    async with world.engine(SETTINGS) as engine:
        proposal = await engine.proposal()
        for to in ("bob", "cyd"):
            await engine.do(decide.edit, MAYA, proposal.id, {"to": to})
            await engine.settle()
            await engine.do(undo_retry.retry, MAYA, proposal.id)
            [proposal] = await engine.actions(State.PENDING)
            assert (proposal.call.args["to"], proposal.edited_by) == (to, "maya")
        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.settle()
        assert world.effects == [("send", "cyd"), BOTH[1]]


@pytest.mark.parametrize(("days", "effects"), [(2, BOTH), (8, [])])
async def test_an_approval_lasts_as_long_as_a_proposal_and_is_then_asked_for_again(world, days, effects):
    async with world.engine(SETTINGS) as engine:
        proposal = await engine.proposal()
        await engine.later(6 * 86_400)
        await engine.write(controls.pause, MAYA, "everything")
        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.later(days * 86_400)
        await engine.write(controls.resume, MAYA, "everything")
        await engine.later(0)
        assert world.effects == effects
        assert (await engine.do(decide.accept, MAYA, proposal.id)).ok == (not effects)
        await engine.settle()
        assert world.effects == BOTH


async def test_a_kill_ends_a_run_that_waits_on_an_unknown_outcome(world):
    world.before_effect = failing(Uncertain("The link broke."))
    async with world.engine(SETTINGS) as engine:
        proposal = await accepted(engine)
        await engine.settle()
        for switch in (controls.kill, controls.resume):
            await engine.write(switch, MAYA, "everything")
        assert (await engine.do(undo_retry.arrived, MAYA, proposal.id)).ok
        assert ([run.state for run in await engine.runs()], world.effects) == (["ended"], [])


async def test_a_stalled_nodes_success_spares_the_repeat_that_a_person_asked_for(world):
    async with world.engine(SETTINGS, serving=False) as engine:
        await engine.signal()
        await engine.claim()
        [proposal] = await engine.actions()
        await engine.do(decide.accept, MAYA, proposal.id)
        effect = await engine.claim()
        await engine.do(recovery.crashed, proposal.run_id, TimeoutError())
        assert (await engine.do(undo_retry.send_again, MAYA, proposal.id)).ok
        await engine.write(transactions.executed, engine.workers, effect, Result("ok"))
    async with world.engine(SETTINGS) as engine:
        await engine.settle()
        assert world.effects == BOTH[1:]


FILER = configuration({"w": {"steps": [{"tool": "file", "args": {"to": "here"}}]}})


@pytest.mark.parametrize(
    ("stop", "lift", "name"),
    [(controls.kill, controls.resume, "everything"), (controls.revoke, controls.reinstate, "inbox")],
)
async def test_an_undo_that_was_stopped_can_be_asked_for_again(world, stop, lift, name):
    async with world.engine(FILER) as engine:
        filed = await accepted(engine)
        await engine.settle()
        await engine.do(lambda tx, setup: (undo_retry.undo(tx, setup, MAYA, filed.id), stop(tx, MAYA, name)))
        await engine.settle()
        await engine.write(lift, MAYA, name)
        assert (await engine.do(undo_retry.undo, MAYA, filed.id)).ok
        await engine.settle()
        assert world.effects == [("file", "here"), ("undo", "here")]


async def test_an_undo_that_a_person_confirms_marks_the_action_undone(world):
    async with world.engine(FILER) as engine:
        filed = await accepted(engine)
        await engine.settle()
        world.before_effect = failing(Uncertain("The link broke."))
        await engine.do(undo_retry.undo, MAYA, filed.id)
        [undo] = await engine.actions(State.UNKNOWN)
        await engine.do(undo_retry.arrived, MAYA, undo.id)
        assert [action.id for action in await engine.actions(State.UNDONE)] == [filed.id]


async def test_an_approvals_rule_goes_by_the_clock_of_the_transaction(world):
    world.clock.set("2031-05-01T12:00")
    rule = {"tool": "search", "when": "now.year == 2031", "approvers": ["fay"]}
    steps = [{"tool": "search", "args": {"to": "ann"}}]
    async with world.engine(configuration({"w": {"steps": steps}}, {"approvals": [rule]})) as engine:
        proposal = await engine.proposal()
    assert (proposal.rules, [list(quorum.approvers) for quorum in proposal.quorums]) == (
        ["approval_rule"],
        [["fay"]],
    )
