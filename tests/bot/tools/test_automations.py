import pytest

from bot.governance import decide
from bot.triggers import watches
from policy.actions import State
from storage import triggers
from tests.bot.triggers.running import running, troubles
from tests.engine import HOOK, MAYA, OMAR, configuration, script

TOOLS = ["trigger.create", "notify", "search", "send"]
POLL = {"tool": "search", "args": {"to": "refunds"}, "every": "6h"}
LOOPS = "{% for a in 'x' * 40000 %}{% for b in 'x' * 50000 %}{% endfor %}{% endfor %}"


def assistant(world, budget=None, **args):
    world.model = script([("trigger_create", {"task": "List the unpaid invoices.", **args})])
    worker = {"instructions": "Help.", "tools": TOOLS, "budget": budget or {"run": 0.25}}
    return world.engine(configuration({"helper": worker}, timezone="Europe/Berlin"))


async def test_the_card_says_when_in_english_and_accept_adds_the_trigger_with_its_taint(world):
    async with assistant(world, schedule="0 9 * * fri") as engine:
        proposal = await engine.proposal()
        facts = proposal.preview.facts
        assert facts["When"] == "At 09:00 on Friday (Europe/Berlin)"
        assert [(time[:3], time[-5:]) for time in facts["Next"].split(", ")] == [("Fri", "09:00")] * 3
        assert proposal.preview.warnings == ["No admin asked for this."]
        assert await engine.do(watches.of_kind, "schedule") == []

        await engine.do(decide.accept, MAYA, proposal.id)
        await engine.settle()
        [watch] = await engine.do(watches.of_kind, "schedule")
    assert (watch.worker, watch.task, watch.tainted) == ("helper", "List the unpaid invoices.", True)


@pytest.mark.parametrize(
    ("args", "budget", "cost"),
    [
        ({"schedule": "0 9,17 1 * *"}, None, "$0.50 a day: 2 runs"),
        ({"schedule": "* * * * *"}, None, "$10.00 a day, where the daily budget"),
        ({"webhook": "deploys"}, {"daily": 2}, "$2.00 a day, where the daily budget"),
        (POLL | {"if": "result | length > 0"}, None, "$1.00 a day: 4 runs"),
        (POLL | {"ask": "Is one pending since yesterday?"}, None, "$10.00 a day"),
    ],
)
async def test_the_cost_shown_is_that_of_the_worst_day(world, args, budget, cost):
    async with assistant(world, budget, **args) as engine:
        assert cost in (await engine.proposal()).preview.facts["Model cost"]


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ({}, "exactly one"),
        ({"schedule": "fridays"}, "schedule:"),
        ({"schedule": "0 9 * * *", "every": "1h"}, "does not go with"),
        ({"schedule": "0 9 * * *", "preapproved": True}, "preapproved"),
        ({"schedule": "0 9 * * *", "worker": "other"}, "worker"),
        (POLL, "if, ask"),
        (POLL | {"if": "true", "tool": "send"}, "read tool of your own"),
        (POLL | {"if": "true", "tool": "fetch"}, "read tool of your own"),
        (POLL | {"if": "true", "args": {}}, "args: to"),
        (POLL | {"if": "true", "args": {"to": "{{ today }}"}}, "args: Write plain values"),
        (POLL | {"if": "true", "args": {"to": [LOOPS]}}, "args: Write plain values"),
        (POLL | {"ask": "{{ '%01000000000d' % 1 }}"}, "ask: Write plain values"),
        (POLL | {"if": "vars.key == 'a'"}, "vars"),
        ({"webhook": "deploys", "if": "'%01000000000d' % 1"}, "if: A test may use only"),
        ({"schedule": "* * * * * *"}, "five fields"),
        ({"schedule": "0," * 9000 + "1 * * * *"}, "at most 200"),
    ],
)
async def test_a_trigger_that_is_wrong_or_would_add_authority_is_not_proposed(world, args, told):
    async with assistant(world, **args) as engine:
        await engine.signal()
        assert await engine.actions() == []
    assert told in world.prompts[-1][-1].parts[0].content


async def test_an_edit_is_checked_beside_its_field_and_then_takes_effect(world):
    async with assistant(world, schedule="0 9 * * fri") as engine:
        proposal = await engine.proposal()
        assert "schedule" in (await engine.do(decide.edit, MAYA, proposal.id, {"schedule": "x"})).errors
        await engine.do(decide.edit, MAYA, proposal.id, {"schedule": "0 8 * * mon"})
        assert await engine.actions(State.EXECUTED)
        [watch] = await engine.do(watches.of_kind, "schedule")
    assert watch.trigger.schedule.cron == "0 8 * * mon"


@pytest.mark.parametrize(("asker", "accepted"), [("maya", True), ("omar", False), (None, False)])
async def test_an_admin_must_either_ask_or_accept(world, asker, accepted):
    async with assistant(world, schedule="0 9 * * fri") as engine:
        proposal = await engine.proposal(answer_to=asker and {"person": asker, "channel": "C0ELSEWHERE"})
        assert (await engine.do(decide.accept, OMAR, proposal.id)).ok is accepted
        assert (await engine.do(decide.accept, MAYA, proposal.id)).ok is not accepted
        assert len(await engine.actions(State.EXECUTED)) == 1


async def test_a_created_trigger_stops_when_its_worker_loses_the_tool(world):
    async with assistant(world, **POLL, ask="Any?") as engine:
        await engine.do(decide.accept, MAYA, (await engine.proposal()).id)
        await engine.settle()
        [watch] = await engine.do(watches.of_kind, "condition")
        assert await engine.do(watches.why_not_eligible, watch) is None
    async with world.engine(
        configuration({"helper": {"instructions": "Help.", "tools": ["send"]}})
    ) as engine:
        assert "no longer has the tool search" in await engine.do(watches.why_not_eligible, watch)


async def test_a_worker_that_lacks_the_tool_is_blocked_before_its_arguments_are_read(world):
    world.model = script([("trigger_create", {"tool": "search", "args": {"to": LOOPS}})])
    async with world.engine(
        configuration({"helper": {"instructions": "Help.", "tools": ["search"]}})
    ) as engine:
        await engine.signal()
        [action], [receipt] = await engine.actions(), await engine.receipts("blocked")
    assert (action.state, action.rules) == (State.BLOCKED, ["tool_not_given"])
    assert "Use the tool trigger.create. The worker does not have this tool." in receipt.detail


@pytest.mark.parametrize(
    "definition",
    [
        {"condition": POLL | {"if": "true", "args": {"to": LOOPS}}},
        {"condition": POLL | {"ask": "So {{ '%01000000000d' | format(1) }}?"}},
        {"webhook": HOOK["webhook"] | {"name": "old"}, "when": "'%01000000000d' % 1"},
    ],
)
async def test_a_stored_trigger_with_costly_jinja_opens_and_is_off_until_it_is_removed(world, definition):
    stored = triggers.CreatedTrigger(
        "ab12", "helper", next(iter(definition)), definition, "Look.", True, "maya", 0
    )
    async with running(
        world, configuration({"helper": {"steps": [{"tool": "search", "args": {"to": "a"}}]}})
    ) as bot:
        await bot.write(triggers.add, stored)
        [trouble] = await bot.until(troubles)
        assert "is off. A model wrote Jinja in it that is no longer accepted" in trouble
        await bot.post({}, "old")
        assert (await bot.runs(), world.effects) == ([], [])

        await bot.write(triggers.remove, "ab12")
        await bot.until(lambda tx: not troubles(tx))
