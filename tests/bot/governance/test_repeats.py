"""Nobody approves the same call twice without being told so."""

import pytest

from bot.governance import budgets, controls, decide, restore, trial_budgets, trust, undo_retry
from bot.governance.judge import Wait
from bot.governance.repeats import RESENT_SECONDS
from bot.reports import cards
from bot.triggers import schedule, watches
from connectors.errors import Rejected, Uncertain
from policy.actions import State
from policy.budgets import Budget, microdollars
from policy.calls import Call, Risk
from policy.clock import DAY
from tests.bot.triggers.running import NOTIFY, troubles
from tests.engine import HOOK, MAYA, OMAR, configuration

pytestmark = pytest.mark.on_both_databases

STEPS = [{"tool": "send", "args": {"to": "{{ event.to }}", "amount": 50}}]
SETTINGS = configuration({"payer": {"steps": STEPS}}, {"expire_after": "100d"})
ANN, BOB = {"to": "ann"}, {"to": "bob"}


@pytest.fixture
async def engine(world):
    async with world.engine(SETTINGS) as engine:
        yield engine


async def repeat_of(engine, action):
    return (await engine.node.store.read(cards.card, action.id)).repeat


async def accepted(engine, event=ANN):
    action = await engine.proposal(event)
    assert (await engine.do(decide.accept, OMAR, action.id)).ok
    await engine.settle()
    return action


def failing(error):
    async def fail(job):
        raise error

    return fail


async def test_a_call_that_ran_says_who_and_when_and_runs_again_only_when_asked_to(world, engine):
    world.clock.set("2026-03-02T09:00")
    first, second = await accepted(engine), await engine.proposal(ANN)
    said = f"This has already been done: accepted by omar, Mon 2 Mar 09:00 ({first.id})."
    assert await repeat_of(engine, second) == said
    refused = await engine.do(decide.accept, MAYA, second.id)
    assert not refused.ok
    assert refused.text.endswith(f"{said} To run it again: accept {second.id} --again")
    assert (await engine.do(decide.accept, MAYA, second.id, again=True)).ok
    await engine.settle()
    assert world.effects == [("send", "ann")] * 2


async def test_of_two_that_wait_the_second_is_the_repeat_until_the_first_is_ignored(engine):
    first, second = await engine.proposal(ANN), await engine.proposal(ANN)
    assert await repeat_of(engine, first) == ""
    assert "already waiting for maya or omar" in await repeat_of(engine, second)
    await engine.do(decide.ignore, MAYA, first.id)
    assert (await engine.do(decide.accept, MAYA, second.id)).ok


async def test_the_first_becomes_the_repeat_once_the_second_has_run(engine):
    first, second = await engine.proposal(ANN), await engine.proposal(ANN)
    await engine.do(decide.accept, MAYA, second.id, again=True)
    assert not (await engine.do(decide.accept, OMAR, first.id)).ok


async def test_the_same_for_someone_else_or_after_30_days_is_no_repeat(engine):
    await accepted(engine)
    await accepted(engine, BOB)
    second = await engine.proposal(ANN)
    await engine.later(29 * DAY)
    assert await repeat_of(engine, second)
    await engine.later(DAY)
    assert await repeat_of(engine, second) == ""


async def test_a_call_that_surely_failed_is_not_repeated_by_the_next(world, engine):
    world.before_effect = failing(Rejected("No."))
    await accepted(engine)
    assert await repeat_of(engine, await engine.proposal(ANN)) == ""


async def test_a_call_whose_outcome_is_unknown_counts_even_once_it_is_left(world, engine):
    world.before_effect = failing(Uncertain("The line dropped."))
    first, second = await accepted(engine), await engine.proposal(ANN)
    assert "may already have been done" in await repeat_of(engine, second)
    assert (await engine.do(undo_retry.drop, MAYA, first.id)).ok
    assert "may already have been done" in await repeat_of(engine, second)


async def test_an_edit_that_makes_a_repeat_is_kept_but_is_no_vote(world, engine):
    await accepted(engine)
    answer = await engine.do(
        decide.edit, MAYA, (await engine.proposal(BOB)).id, {"to": "ann", "amount": 50.0}
    )
    assert answer.text.startswith("Edited, but not accepted. This has already been done")
    [revision] = await engine.actions(State.PENDING)
    assert (revision.call.args["to"], revision.votes, len(world.effects)) == ("ann", [], 1)


async def test_the_claim_asks_again_if_the_same_call_has_run_since_the_approval(world, engine):
    world.before_effect = failing(Uncertain("The line dropped."))
    first = await accepted(engine)
    world.before_effect = None
    await engine.do(decide.accept, MAYA, (await engine.proposal(ANN)).id, again=True)
    await engine.later(60)
    await engine.do(undo_retry.send_again, OMAR, first.id)
    [pending] = await engine.actions(State.PENDING)
    assert (pending.id, pending.votes, len(world.effects)) == (first.id, [], 1)
    assert "accepted by maya" in await repeat_of(engine, pending)


async def test_two_that_were_knowingly_accepted_during_a_pause_both_run(world, engine):
    first, second = await engine.proposal(ANN), await engine.proposal(ANN)
    await engine.write(controls.pause, MAYA, "worker:payer")
    await engine.do(decide.accept, MAYA, first.id)
    await engine.do(decide.accept, MAYA, second.id, again=True)
    await engine.write(controls.resume, MAYA, "worker:payer")
    await engine.settle()
    assert len(world.effects) == 2


async def test_what_a_backup_held_may_have_run_and_what_comes_later_has_not(engine):
    waiting = await engine.proposal(ANN)
    await engine.write(restore.treat_as_restored, MAYA, "Restored.")
    await engine.write(restore.note_start, [])
    await engine.write(controls.resume, MAYA, "everything")
    assert "may already have run" in (await engine.do(decide.accept, MAYA, waiting.id)).text
    assert (await engine.do(decide.accept, MAYA, waiting.id, again=True)).ok
    await engine.later(RESENT_SECONDS + 60)
    await accepted(engine, BOB)


@pytest.mark.parametrize("trigger", [HOOK, {"schedule": "0 9 * * *"}], ids=["webhook", "schedule"])
async def test_what_a_lost_database_may_have_done_unasked_goes_to_a_person(world, trigger):
    async def wake():
        await (engine.do(schedule.fire, *slots) if slots else engine.signal())
        await engine.settle()

    world.clock.set("2030-01-07T08:00")
    async with world.engine(configuration({"teller": {"triggers": [trigger], "steps": [NOTIFY]}})) as engine:
        if slots := watches.configured(engine.node.setup, "schedule"):
            await wake()
        await engine.write(restore.treat_as_restored, MAYA, "Restored.")
        world.clock.set("2030-01-07T09:30")
        await engine.write(restore.note_start, [])
        await engine.write(controls.resume, MAYA, "everything")
        await wake()
        [held] = await engine.actions(State.PENDING)
        assert "may already have" in await repeat_of(engine, held)
        assert await engine.receipts("noticed") == []
        world.clock.set("2030-01-11T09:01")
        await wake()
        assert len(await engine.receipts("noticed")) == 1


@pytest.mark.parametrize(("monthly", "waits_next_day"), [(31, False), (30, True)])
async def test_the_days_that_a_lost_database_knew_of_count_as_spent(world, monthly, waits_next_day):
    budget = {"budget": {"daily": 10, "monthly": monthly}}
    world.clock.set("2030-01-07T08:00")
    async with world.engine(configuration({"asker": {"steps": [{"ask": "Well?"}]}}, budget)) as engine:
        await engine.node.beat()
        await engine.write(restore.treat_as_restored, MAYA, "Restored.")
        world.clock.set("2030-01-09T08:00")
        await engine.write(restore.note_start, ["ops"])
        await engine.write(controls.resume, MAYA, "everything")
        await engine.signal()
        await engine.later(0)
        assert world.prompts == []
        assert "may have been spent before the restore" in str(await engine.node.store.read(troubles))
        assert isinstance(await engine.write(trial_budgets.reserve, engine.node.setup, "asker", 1), Wait)
        await engine.later(DAY)
        assert (world.prompts == []) == waits_next_day
        await engine.write(controls.lift_caps, MAYA, "workspace:ops")
        await engine.later(0)
        assert (len(world.prompts), await engine.node.store.read(troubles)) == (1, [])


async def test_the_lost_days_count_toward_a_monthly_cap_that_was_set_by_command(world):
    world.clock.set("2030-01-07T08:00")
    settings = configuration({"asker": {"steps": [{"ask": "Well?"}]}}, {"budget": {"daily": 10}})
    async with world.engine(settings) as engine:
        await engine.node.beat()
        await engine.write(controls.cap, MAYA, Budget("workspace:ops", "monthly", microdollars(30)))
        await engine.write(restore.treat_as_restored, MAYA, "Restored.")
        world.clock.set("2030-01-09T08:00")
        await engine.write(restore.note_start, ["ops"])
        world.clock.set("2030-01-10T08:00")
        assert isinstance(await engine.write(budgets.reserve, engine.node.setup, "asker", 1), Wait)


async def test_a_schedule_is_meant_to_repeat(world):
    worker = {"steps": [{"tool": "send", "args": ANN}], "triggers": [{"schedule": "0 9 * * *"}]}
    async with world.engine(configuration({"payer": worker})) as engine:
        for _ in range(2):
            assert (await engine.do(decide.accept, MAYA, (await engine.proposal(kind="schedule")).id)).ok


async def test_letting_a_worker_start_is_no_repeat_and_earns_it_no_trust(world):
    worker = {"steps": STEPS, "triggers": [HOOK | {"start": "propose"}]}
    async with world.engine(configuration({"payer": worker})) as engine:
        for event in (ANN, BOB):
            await accepted(engine, event)
        await engine.do(decide.accept, MAYA, (await engine.actions(State.PENDING))[0].id)
        await engine.do(decide.ignore, MAYA, (await engine.proposal(ANN)).id)
        assert str(await engine.node.store.read(trust.track_record, "payer")) == "1 accepted as proposed"


def payments(risk):
    action = {
        "risk": risk,
        "request": {"url": "http://127.0.0.1:9/refunds"},
        "params": {"order": "string", "amount": "number", "reason": "string"},
    }
    args = {name: f"{{{{ event.{name} }}}}" for name in action["params"]}
    return configuration({"payer": {"steps": [{"tool": "refund", "args": args}]}}, actions={"refund": action})


@pytest.mark.parametrize("risk", ["spend", "execute_sensitive"])
async def test_a_refund_whose_reason_is_reworded_is_a_repeat_and_says_what_differs(world, risk):
    refund = {"order": "A-1042", "amount": 50, "reason": "damaged"}
    async with world.engine(payments(risk)) as engine:
        await engine.proposal(refund)
        reworded = await engine.proposal(refund | {"reason": "The kettle of order 1042 arrived broken."})
        assert (await repeat_of(engine, reworded)).endswith("It differs only in reason.")
        for other in ({"order": "A-1043"}, {"amount": 20}):
            assert await repeat_of(engine, await engine.proposal(refund | other)) == ""


@pytest.mark.parametrize(
    ("one", "other", "risk", "is_repeat"),
    [
        ({"order": 7, "why": "Broken"}, {"order": 7, "why": "水壶坏了"}, Risk.SPEND, True),
        ({"id": "ch_kPq", "meta": {"note": "It broke"}}, {"id": "ch_kPq"}, Risk.SPEND, True),
        ({"why": "It broke", "bill": "INV 17"}, {"why": "Late", "bill": "INV 17"}, Risk.SPEND, True),
        ({"reason": "Broken", "order": 7}, {"reason": "Order 7", "order": 7}, Risk.SPEND, True),
        ({"id": 7, "amount": 5, "text": "Late"}, {"id": 7, "amount": 5}, Risk.EXECUTE_SENSITIVE, True),
        ({"amount": 5, "bill": "INV 17"}, {"amount": 5, "bill": "INV 18"}, Risk.SPEND, False),
        ({"payee": "Ann Lee", "amount": 5}, {"payee": "Bob Roy", "amount": 5}, Risk.SPEND, False),
        ({"amount": 5, "shop": "north"}, {"amount": 5, "shop": "south"}, Risk.SPEND, False),
        (
            {"to": "a@b.test", "body": "Hello"},
            {"to": "a@b.test", "body": "Bye"},
            Risk.EXECUTE_SENSITIVE,
            False,
        ),
    ],
)
def test_only_the_free_text_of_a_payment_is_left_out_of_its_likeness(one, other, risk, is_repeat):
    def likeness(args):
        bound = {"request": f"POST https://pay.test/{args.get('shop', '')}"}
        blank = Call(**dict.fromkeys(Call._fields))
        return blank._replace(tool="post", args=args, risk=risk, definition="d", bound=bound).likeness()

    assert (likeness(one) == likeness(other)) == is_repeat
