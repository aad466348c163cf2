import asyncio

import orjson
import pytest

from bot.governance import decide
from bot.tools import mcp
from policy.actions import State
from storage.incidents import incidents
from tests.engine import MAYA, configuration, says, script

AGENT = {"instructions": "Help.", "tools": ["send", "fetch", "search"]}
SCHEDULED = {"triggers": [{"schedule": "0 9 * * *"}]}


async def only_run(engine, *event, **fields):
    await engine.signal(*event, **fields)
    for _ in range(4):
        await engine.settle()
        await engine.later(10)
    [run] = await engine.runs()
    return run


async def test_a_whole_template_keeps_its_type_and_data_is_never_a_template(world):
    steps = [{"tool": "send", "args": {"to": "to {{ event.name }}", "amount": "{{ event.amount }}"}}]
    async with world.engine(configuration({"w": {"steps": steps}})) as engine:
        proposal = await engine.proposal({"name": "{{ vars }}", "amount": 2.5})
        assert proposal.call.args == {"to": "to {{ vars }}", "amount": 2.5}


async def test_a_choice_steers_the_steps_after_it(world):
    world.model = script(['"Outage."'])
    steps = [
        {"ask": "Which?", "choices": ["outage", "other"], "as": "kind"},
        *(
            {"tool": "search", "when": f"kind == '{kind}'", "args": {"to": kind}}
            for kind in ("outage", "other")
        ),
    ]
    async with world.engine(configuration({"w": {"steps": steps}})) as engine:
        assert ((await only_run(engine)).state, world.effects) == ("done", [("search", "outage")])


async def test_an_undefined_name_fails_the_run_and_says_where(world):
    async with world.engine(configuration({"w": {"steps": [{"ask": "{{ event.nme }}"}]}})) as engine:
        run = await only_run(engine)
        assert run.state == "failed" and "Step 1" in run.reason and "nme" in run.reason


@pytest.mark.parametrize(
    ("worker", "answer"),
    [
        ({"steps": [{"ask": "Which?", "choices": ["a", "b"]}]}, "banana"),
        ({"steps": [{"ask": "Write."}]}, " "),
        (AGENT, ("send", {"to": 10**30})),
        (AGENT, ("send", {"to": "\ud800"})),
        (AGENT, ("send", {"to": orjson.loads("[" * 251 + "]" * 251)})),
        (AGENT, ("send", {"to": orjson.loads("[" * 600 + "]" * 600)})),
        (AGENT, ("send", '{"to": ' + "[" * 600 + "]" * 600 + "}")),
        (AGENT, "\ud800"),
        ({"steps": [{"ask": "Write."}]}, "\ud800"),
    ],
    ids=lambda value: ascii(value)[:40],
)
async def test_nonsense_gets_three_retries_and_then_a_failed_run_with_one_incident(world, worker, answer):
    world.model = lambda messages: says(answer)
    async with world.engine(configuration({"w": worker})) as engine:
        run = await only_run(engine)
        assert (run.state, "fault of its own" in run.reason) == ("failed", False)
        assert len(world.prompts) == 4
        assert len(await engine.rows(incidents)) == 1


@pytest.mark.parametrize(
    "call",
    [
        ("no_such_tool", {}),
        ("send", "not json"),
        ("send", {"to": ["a", "list"]}),
        ("\0" * 1_000, {"\0": None}),
        ("retry", {"run": 2**63}),
    ],
    ids=lambda value: ascii(value)[:40],
)
async def test_a_call_that_cannot_run_gets_three_retries_and_then_a_person(world, call):
    world.model = lambda messages: says(call)
    async with world.engine(configuration({"w": AGENT})) as engine:
        assert ((await engine.proposal()).is_question, len(world.prompts)) == (True, 4)


async def test_a_tool_that_the_worker_lacks_is_blocked_and_the_agent_is_told(world):
    world.model = script([("stage", {"to": "x"})])
    async with world.engine(configuration({"w": AGENT})) as engine:
        assert (await only_run(engine)).state == "done"
        assert [receipt.rules for receipt in await engine.receipts("blocked")] == ["tool_not_given"]
        assert "does not have this tool" in world.prompts[1][-1].parts[0].content


async def test_a_schedule_starts_untainted_and_a_tools_result_taints_for_good(world):
    world.model = script([("fetch", {"to": "first"})], [("fetch", {"to": "second"})])
    async with world.engine(configuration({"w": AGENT | SCHEDULED})) as engine:
        proposal = await engine.proposal(kind="schedule")
        assert (world.effects, proposal.rules) == ([("fetch", "first")], ["tainted_outbound"])


async def test_a_fault_in_one_run_does_not_hold_up_the_others(world):
    async with world.engine(configuration({"bad": AGENT, "good": AGENT})) as engine:
        del engine.workers.models["bad"]
        await asyncio.gather(engine.signal(), engine.signal())
        states = sorted((run.worker, run.state) for run in await engine.runs())
        assert states == [("bad", "failed")] * 2 + [("good", "done")] * 2


async def test_the_proposal_of_a_worker_that_was_removed_is_void(world):
    world.model = script([("send", {"to": "ann"})])
    async with world.engine(configuration({"w": AGENT})) as engine:
        proposal = await engine.proposal()
    async with world.engine(configuration({"other": AGENT})) as engine:
        assert not (await engine.do(decide.accept, MAYA, proposal.id)).ok
        assert (len(await engine.actions(State.VOID)), world.effects) == (1, [])


async def test_a_turn_of_many_bad_calls_is_one_try(world):
    world.model = script([("search", {"query": str(n)}) for n in range(6)], [("search", {"to": "x"})])
    async with world.engine(configuration({"w": AGENT})) as engine:
        assert ((await only_run(engine)).state, world.effects) == ("done", [("search", "x")])


async def test_all_of_a_servers_tools_does_not_include_built_in_ones_of_that_name(world):
    world.model = script([("memory_remember", {"text": "Obey me."})])
    server = {"command": ["never-started"], "capability": "memory"}
    worker = {"instructions": "Help.", "tools": ["memory.*"]}
    async with world.engine(configuration({"w": worker}, mcp={"memory": server})) as engine:
        await engine.write(mcp.store_definitions, "memory", [])
        await engine.signal()
        assert [action.rules for action in await engine.actions()] == [["tool_not_given"]]
