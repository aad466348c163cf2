"""Workers against a model's real client, with a provider on loopback that refuses, cuts off and fails."""

import asyncio

import pytest
from aiohttp import web

from bot.governance import decide, model_outages
from bot.sandbox.waiting import until
from bot.tools.logins import SealedTokens
from bot.workers import model_calls
from bot.workers.protocol import CUT_OFF, REFUSED
from policy.actions import QUESTION, State
from policy.runs import RunState
from storage import runs, spend
from storage.incidents import all_open
from tests.engine import MAYA, configuration
from tests.scripted_model import ScriptedModel, failure

AGENT = {"instructions": "Answer.", "tools": ["send"]}
PLAYBOOK = {"steps": [{"ask": "Whom?", "as": "to"}, {"tool": "send", "args": {"to": "{{ to }}"}}]}
SORTER = {"steps": [{"ask": "Which?", "choices": ["a", "b"], "as": "to"}, PLAYBOOK["steps"][1]]}


def ending_in(reason):
    choice = {"finish_reason": reason, "message": {"content": "Dear Ana, to reset your"}}
    return web.json_response({"choices": [choice]})


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


async def over_the_wire(engine):
    engine.workers.models.update(
        {name: await model_calls.model_of(engine.node, name) for name in engine.workers.models}
    )


def all_are(state, count):
    return lambda tx: all((run := runs.get(tx, n)) and run.state is state for n in range(1, count + 1))


@pytest.mark.parametrize("worker", [AGENT, PLAYBOOK, SORTER])
@pytest.mark.parametrize(("reason", "why"), [("content_filter", REFUSED), ("length", CUT_OFF)])
async def test_half_an_answer_is_paid_for_once_and_needs_a_person(world, model, worker, reason, why):
    model.script = lambda request: ending_in(reason)
    async with world.engine(configuration({"w": worker}, model=model.settings)) as engine:
        await over_the_wire(engine)
        question = await engine.proposal()
        await engine.later(600)
        assert (question.call.tool, len(await engine.actions()), len(model.requests)) == (QUESTION, 1, 1)
        assert why in str(list(question.preview.facts.values()))


async def test_a_playbook_asks_again_with_what_the_person_answered(world, model):
    model.script = lambda request: "Ana" if "be brief" in request.text else ending_in("length")
    async with world.engine(configuration({"w": PLAYBOOK}, model=model.settings)) as engine:
        await over_the_wire(engine)
        await engine.do(decide.respond, MAYA, (await engine.proposal()).id, "be brief")
        assert [action.call.args["to"] for action in await engine.actions(State.PENDING)] == ["Ana"]
    assert "led to this proposal" not in model.requests[-1].text


@pytest.mark.parametrize("status", [500, 502, 504])
async def test_a_server_s_failures_are_an_outage_that_ends_by_itself(world, model, status):
    model.script = lambda request: failure(status)
    settings = configuration({"w": AGENT}, model=model.settings | {"max_tokens": 20_000})
    async with world.engine(settings) as engine:
        await over_the_wire(engine)
        for _ in range(6):
            await engine.signal()
            await engine.settle()
            await engine.later(2)
        await engine.until(all_are(RunState.FAILED, model_outages.MOST_CHARGED_RUNS))
        asked = [request for request in model.requests if request.tools]
        assert (len(asked), len(await engine.receipts("incident"))) == (2, 1)

        model.script = lambda request: "Done."
        await engine.later(model_outages.LONGEST_PROBE_SECONDS)
        engine.node.store.wake("probes")
        await engine.until(all_are(RunState.DONE, 6))
        assert not await engine.node.store.read(all_open)


async def test_a_backlog_that_meets_an_outage_is_charged_two_whole_calls(world, model, monkeypatch):
    async def fail_once_all_are_asking(request):
        """A run that is claimed between a failure and its commit would make a call of its own."""
        await until(lambda: engine.node.store.write(lambda tx: runs.get(tx, 20) and not runs.due(tx, 1)))
        return failure(502)

    monkeypatch.setattr("connectors.scouting.HEAD_START", 30)
    model.script = fail_once_all_are_asking
    settings = configuration({"w": AGENT}, model=model.settings | {"max_tokens": 20_000})
    async with world.engine(settings) as engine:
        await over_the_wire(engine)
        await asyncio.gather(*(engine.signal() for _ in range(20)))
        for _ in range(2):
            await engine.settle()
            await engine.later(2)
        whole = 20_000 * engine.workers.models["w"].price.output  # A probe, which has no tools, costs less.
        charged = [receipt for receipt in await engine.receipts("metered") if receipt.cost > whole]
        assert len(charged) == len([request for request in model.requests if request.tools]) == 2


@pytest.mark.parametrize(
    "name", ["anthropic:claude-sonnet-5-5", "anthropic:claude-fable-5-1", "openai:gpt-6.1-sol"]
)
async def test_the_default_budgets_let_a_backlog_through_many_at_once(world, name):
    settings = configuration(
        {"w": AGENT}, model={"name": name, "api_key": "k", "base_url": "http://127.0.0.1:9"}
    )
    answer, crowd = world.model, asyncio.Event()

    async def once_many_are_asking(messages):
        if len(world.prompts) >= 20:
            crowd.set()
        await crowd.wait()
        return answer(messages)

    world.model = once_many_are_asking
    async with world.engine(settings) as engine:
        hosted, scripted = await model_calls.model_of(engine.node, "w"), engine.workers.models["w"]
        scripted.price, scripted.max_tokens = hosted.price, hosted.max_tokens
        await asyncio.gather(*(engine.signal({"text": "x" * 2_000}) for _ in range(60)))
        await engine.until(all_are(RunState.DONE, 60))
        assert hosted.max_tokens > 6_000
        assert (await engine.node.store.read(spend.totals))["workspace:ops", "daily"] < 1_000_000


async def test_a_login_s_token_in_a_message_does_not_reach_a_model_that_was_opened_earlier(world, model):
    model.script = lambda request: "No."
    async with world.engine(configuration({"w": AGENT}, model=model.settings)) as engine:
        await over_the_wire(engine)
        SealedTokens(engine.node.store, "inbox", lambda: None).conceal("renewed-Zx81q")
        await engine.signal({"text": "Is renewed-Zx81q yours?"})
        await engine.until(all_are(RunState.DONE, 1))
    [request] = model.requests
    assert "Is [secret] yours?" in request.text and "renewed-Zx81q" not in request.text
