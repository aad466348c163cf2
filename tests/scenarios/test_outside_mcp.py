"""An outside agent's calls over /mcp, made with the MCP SDK's client."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest
from mcp import MCPError
from mcp.types import HEADER_MISMATCH, UNSUPPORTED_PROTOCOL_VERSION

from bot.governance import controls, decide
from bot.governance.shown import Shown
from bot.sandbox.waiting import until
from bot.web import mcp, mcp_exchange, mcp_tools
from bot.web.mcp_tools import META, REPEAT, WAIT
from bot.workers.outside import allowance
from policy.actions import Actor, State
from policy.clock import HOUR
from tests.endpoint import open_endpoint
from tests.outside import CODER, TOKEN, Agent, mcp_client

MAYA, SEEN = Actor("maya", "cli"), Shown(whole=True)
OTHER = "other-" + TOKEN
FIVE = {"amount": 5}
AT_ONCE, PATIENTLY = "?wait=0", "?wait=60"
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
HEADERS = {"Authorization": f"Bearer {TOKEN}", "Accept": "application/json, text/event-stream"}
NEWEST = "2026-07-28"
either_protocol = pytest.mark.parametrize("mode", ["legacy", NEWEST])


@pytest.fixture
async def shop():
    async with open_endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def start(sandbox, shop):
    async def start(servers=None, **coder):
        actions = {
            "refund": {"risk": "spend", "request": {"url": shop.url}, "params": {"amount": "number"}},
            "stock": {"risk": "read", "outbound": False, "request": {"url": shop.url}},
        }
        workers = {"coder": CODER | {"tools": ["refund", "stock"]} | coder, "other": CODER | {"token": OTHER}}
        await sandbox.run(workers, actions=actions, mcp=servers)

    return start


def words(result):
    return "\n".join(block.text for block in result.content)


def named(result):
    return {"id": result.meta[META]["id"]}


def say(sandbox, verb, result, *args, **options):
    return sandbox.node.store.write(verb, sandbox.setup, MAYA, named(result)["id"], *args, **options)


def newest(method, version=NEWEST, **params):
    envelope = {"protocolVersion": version, "clientCapabilities": {}}
    meta = {f"io.modelcontextprotocol/{name}": value for name, value in envelope.items()}
    return PING | {"method": method, "params": params | {"_meta": meta}}


async def post(sandbox, message=PING, **headers):
    status, text = await sandbox.http("POST", "/mcp", json=message, headers=HEADERS | headers)
    return status, json.loads(text)


@either_protocol
async def test_a_call_is_held_with_progress_until_a_person_accepts(sandbox, start, shop, mode, monkeypatch):
    monkeypatch.setattr(mcp_exchange, "FIRST_PROGRESS_SECONDS", 0)
    await start()
    heard = asyncio.Event()

    async def on_progress(*_):
        heard.set()

    async with mcp_client(sandbox.port, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == ["refund", "stock", WAIT, REPEAT]
        assert tools["refund"].input_schema["required"] == ["amount"]
        calling = asyncio.create_task(client.call_tool("refund", FIVE, progress_callback=on_progress))
        card = await sandbox.card()
        await heard.wait()
        assert not shop.received
        await sandbox.maya.click(card, "Accept")
        done = await calling

    assert not done.is_error and "re_1" in words(done) and len(shop.received) == 1


@either_protocol
async def test_a_pending_call_is_joined_by_its_retries_and_runs_once(sandbox, start, shop, mode, monkeypatch):
    monkeypatch.setattr(mcp, "HOLD_SECONDS", 0.05)
    await start()
    async with mcp_client(sandbox.port, mode=mode) as client:
        first = await client.call_tool("refund", FIVE)
        assert words(first).startswith("pending") and json.dumps(named(first)) in words(first)
        assert not first.is_error
        assert words(await client.call_tool("refund", FIVE)) == words(first)
        assert words(await client.call_tool("refund", {"amount": 5.0})) == words(first)
        assert words(await client.call_tool(WAIT, named(first))) == words(first)

    await sandbox.restart()
    async with mcp_client(sandbox.port, PATIENTLY, mode=mode) as client:
        await say(sandbox, decide.accept, first, shown=SEEN)
        done, retried = await client.call_tool(WAIT, named(first)), await client.call_tool("refund", FIVE)

    assert "re_1" in words(done) and retried.content[0] == done.content[0]
    assert "nothing was done again" in words(retried) and "again" not in words(done)
    assert len(shop.received) == len(await sandbox.actions()) == 1


async def test_a_retry_is_answered_for_an_hour_from_when_the_call_ran(sandbox, start, shop):
    await start()
    async with mcp_client(sandbox.port, AT_ONCE) as hasty, mcp_client(sandbox.port, PATIENTLY) as client:
        first = await hasty.call_tool("refund", FIVE)
        await sandbox.write(controls.pause, MAYA, "everything")
        await say(sandbox, decide.accept, first, shown=SEEN)
        sandbox.ahead = 2 * HOUR
        await sandbox.write(controls.resume, MAYA, "everything")
        await client.call_tool(WAIT, named(first))
        assert named(await hasty.call_tool("refund", FIVE)) == named(first) and len(shop.received) == 1
        await sandbox.settle()
        sandbox.ahead = 4 * HOUR
        assert named(await hasty.call_tool("refund", FIVE)) != named(first)


async def test_a_repeat_asks_again_and_its_own_retry_is_safe(sandbox, start, shop):
    await start()
    async with mcp_client(sandbox.port, AT_ONCE) as hasty, mcp_client(sandbox.port, PATIENTLY) as client:
        first = await hasty.call_tool("refund", FIVE)
        assert (await client.call_tool(REPEAT, named(first))).is_error
        await say(sandbox, decide.accept, first, shown=SEEN)
        await client.call_tool(WAIT, named(first))

        repeating = asyncio.create_task(client.call_tool(REPEAT, named(first)))
        card = await sandbox.card("already been done", button="Run it again")
        await sandbox.maya.click(card, "Run it again")
        second = await repeating
        assert named(await client.call_tool(REPEAT, named(first))) == named(second) != named(first)
        assert len(shop.received) == 2

        assert named(await client.call_tool("stock")) != named(await client.call_tool("stock"))


async def test_the_model_is_told_of_an_edit_a_respond_an_ignore_and_a_kill(sandbox, start, shop):
    await start()
    async with mcp_client(sandbox.port, AT_ONCE) as hasty, mcp_client(sandbox.port, PATIENTLY) as client:
        asked = [await hasty.call_tool("refund", {"amount": amount}) for amount in (1, 2, 3, 4)]
        await say(sandbox, decide.edit, asked[0], {"amount": 9}, shown=SEEN)
        await say(sandbox, decide.respond, asked[1], "Offer a voucher.")
        await say(sandbox, decide.ignore, asked[2])
        edited, answered, ignored = [await client.call_tool(WAIT, named(each)) for each in asked[:3]]
        await sandbox.slash(sandbox.maya, "kill")
        killed = await client.call_tool(WAIT, named(asked[3]))

    assert 'maya changed the arguments to: {"amount":9' in words(edited) and not edited.is_error
    assert words(answered) == "This was not done. maya answered: Offer a voucher."
    assert "ignored by maya" in words(ignored) and "kill" in words(killed)
    assert answered.is_error and ignored.is_error and killed.is_error and len(shop.received) == 1


@either_protocol
async def test_a_proposal_outlasts_a_client_that_gives_up_and_a_stop_answers(sandbox, start, mode):
    await start()
    async with mcp_client(sandbox.port, PATIENTLY, mode=mode) as client:
        calling = asyncio.create_task(client.call_tool("refund", FIVE))
        await sandbox.card()
        calling.cancel()
    async with mcp_client(sandbox.port, PATIENTLY, mode=mode) as client:
        await client.list_tools()
        calling = asyncio.create_task(client.call_tool("refund", {"amount": 6}))
        await until(lambda: len(sandbox.slack.posts()) == 2, "a second card")
        await sandbox.stop()
        assert words(await calling).startswith("pending")
    assert len(await sandbox.actions(State.PENDING)) == 2


async def test_another_servers_tools_are_offered_under_names_that_models_accept(sandbox, start):
    command = str(Path(sys.executable).with_name("mcp-server-time"))
    clock = {"command": command, "risks": {"get_current_time": "read"}, "outbound": False}
    await start({"clock": clock}, tools=["clock.*"])
    async with mcp_client(sandbox.port, PATIENTLY) as client:
        now = await client.call_tool("clock_get_current_time", {"timezone": "UTC"})
    assert json.loads(words(now))["timezone"] == "UTC"
    assert [action.call.tool for action in await sandbox.actions()] == ["clock.get_current_time"]


async def test_a_wrong_call_is_an_error_that_the_model_can_read(sandbox, start):
    await start(limits={"open_proposals": 2})
    own = await Agent(sandbox).call("Read", claim=True, report_within=0)
    async with mcp_client(sandbox.port, AT_ONCE) as client, mcp_client(sandbox.port, token=OTHER) as other:
        first = await client.call_tool("refund", FIVE)
        refusals = {
            "There is no tool 'Bash'": await client.call_tool("Bash", {"command": "ls"}),
            "There is no tool 'refund'": await other.call_tool("refund", FIVE),
            "no such action": await other.call_tool(WAIT, named(first)),
            "can be repeated": await client.call_tool(REPEAT, {"id": own["id"]}),
            "id: Give": await client.call_tool(WAIT, {"id": 7}),
            "amount": await client.call_tool("refund", {"amount": "all"}),
            "1,000,000 bytes": await client.call_tool("refund", {"amount": "9" * 1_000_001}),
        }
        await client.call_tool("refund", {"amount": 6})
        refusals["open_proposals"] = await client.call_tool("refund", {"amount": 7})
    for why, result in refusals.items():
        assert result.is_error and why in words(result)


@pytest.mark.parametrize("protocol", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
async def test_each_older_version_is_spoken(sandbox, start, protocol):
    await start()
    hello = {"protocolVersion": protocol, "capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
    _, greeting = await post(sandbox, PING | {"method": "initialize", "params": hello})
    assert greeting["result"]["protocolVersion"] == protocol
    call = PING | {"method": "tools/call", "params": {"name": "stock"}}
    _, answer = await post(sandbox, call, **{"MCP-Protocol-Version": protocol})
    assert "re_1" in answer["result"]["content"][0]["text"]


@pytest.mark.parametrize(
    ("message", "version", "status", "code"),
    [
        ([PING], "2025-06-18", 400, -32600),
        (PING | {"id": None}, "2025-06-18", 400, -32600),
        (PING | {"method": "tools/call"}, "2025-06-18", 200, -32602),
        (PING | {"method": "prompts/list"}, "2025-06-18", 200, -32601),
        (PING | {"method": "tools/list"}, NEWEST, 400, -32602),
        (newest("prompts/list"), NEWEST, 404, -32601),
        (newest("tools/call", name="refund"), NEWEST, 400, HEADER_MISMATCH),
        (newest("tools/list", "2099-01-01"), "2099-01-01", 400, UNSUPPORTED_PROTOCOL_VERSION),
    ],
)
async def test_a_wrong_message_gets_the_protocols_error(sandbox, start, message, version, status, code):
    await start()
    method = message["method"] if isinstance(message, dict) else "ping"
    given, answer = await post(sandbox, message, **{"MCP-Protocol-Version": version, "Mcp-Method": method})
    assert (given, answer["error"]["code"]) == (status, code) and not await sandbox.actions()


async def test_a_number_too_large_to_store_is_refused_and_not_rounded(sandbox, start):
    await start()
    call = {"method": "tools/call", "params": {"name": "refund", "arguments": {"amount": 2**70 + 1}}}
    _, answer = await post(sandbox, PING | call | {"id": 2**70 + 1})
    assert answer["id"] == 2**70 + 1 and "cannot be stored" in answer["result"]["content"][0]["text"]


async def test_only_a_late_answer_is_a_stream_and_a_client_that_leaves_frees_its_place(
    sandbox, start, monkeypatch
):
    monkeypatch.setattr(allowance, "MOST_WAITING", 1)
    monkeypatch.setattr(mcp_exchange, "FIRST_PROGRESS_SECONDS", 60)
    monkeypatch.setattr(mcp_exchange, "PROGRESS_SECONDS", 0.01)
    await start()

    def call(name, **args):
        message = PING | {"method": "tools/call", "params": {"name": name, "arguments": args}}
        url = f"http://127.0.0.1:{sandbox.port}/mcp{PATIENTLY}"
        return aiohttp.request("POST", url, json=message, headers=HEADERS)

    async def has_room():
        async with call("stock") as answer:
            return not (await answer.json())["result"]["isError"]

    assert await has_room()
    monkeypatch.setattr(mcp_exchange, "FIRST_PROGRESS_SECONDS", 0)
    async with call("refund", **FIVE) as answer:
        assert answer.content_type == "text/event-stream"
        assert (await answer.content.readline()).startswith(b":")
        monkeypatch.setattr(mcp_exchange, "FIRST_PROGRESS_SECONDS", 60)
        await sandbox.card()
        assert not await has_room()
    await until(has_room, "the place to be free")
    assert len(await sandbox.actions(State.PENDING)) == 1


async def test_the_token_origin_size_and_rate_are_checked_first(sandbox, start):
    await start(limits={"calls_per_minute": 1})
    assert (await post(sandbox, Origin="http://localhost:6274"))[0] == 200
    for origin in ("https://pages.test", "null", "http://localhost.pages.test", "http://["):
        assert (await post(sandbox, Origin=origin))[0] == 403
    assert (await post(sandbox, Authorization=""))[0] == 401
    assert (await post(sandbox, PING | {"params": {"text": "x" * (2 << 20)}}))[0] == 413
    assert (await sandbox.http("POST", "/mcp", data="{", headers=HEADERS))[0] == 400
    assert (await sandbox.http("POST", "/mcp?wait=soon", json=PING, headers=HEADERS))[0] == 400
    assert (await sandbox.http("GET", "/mcp", headers=HEADERS))[0] == 405
    assert 429 in [(await post(sandbox))[0] for _ in range(20)]

    with pytest.RaisesGroup(pytest.RaisesExc(MCPError, match="Bearer TOKEN"), flatten_subgroups=True):
        async with mcp_client(sandbox.port, token="wrong"):
            pass


async def test_without_the_sdk_it_says_what_to_install(sandbox, start, monkeypatch):
    monkeypatch.delitem(sys.modules, "bot.web.mcp_tools")
    monkeypatch.setitem(sys.modules, "mcp", None)
    await start()
    status, answer = await post(sandbox)
    assert status == 501 and ".[mcp]" in answer["error"]["message"]
    assert (await Agent(sandbox).call("stock", wait=30))["state"] == "executed"


@pytest.mark.parametrize("tools", [["stock"], []])
async def test_the_sdk_is_loaded_ahead_only_for_an_agent_with_tools(sandbox, start, monkeypatch, tools):
    loaded = []
    monkeypatch.setattr(mcp, "import_module", lambda name: loaded.append(name) or mcp_tools)
    await start(tools=tools)
    await Agent(sandbox).call("Read")
    if tools:
        await until(lambda: loaded, "the SDK to be loaded")
    assert bool(loaded) == bool(tools)
    assert (await post(sandbox))[0] == 200


def test_the_web_server_does_not_import_the_sdk():
    check = "import sys, bot.web.server; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
