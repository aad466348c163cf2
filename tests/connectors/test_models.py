import asyncio
import socket

import orjson
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.tools.inbox import filing
from connectors.errors import Rejected, ServerFailed, Unauthorized, Unavailable, Uncertain
from connectors.models import Model
from connectors.prompts import Prompt, ToolResult, ToolSpec, results_turn, user_turn

HELLO = Prompt("Be brief.", [user_turn("Hello")])
SEARCH = ToolSpec("docs_search", "Search.", {"type": "object", "properties": {"query": {"type": "string"}}})
CLAUDE, GPT = "anthropic:claude-sonnet-5-5", "openai:gpt-6.1-sol"
HALF = "Dear Ana, to reset your"
USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


class Provider:
    """A provider's side of the wire: records each request and gives the one scripted answer."""

    def __init__(self):
        self.requests, self.headers, self.answer = [], [], chat("Hi")

    async def handle(self, request):
        self.requests.append(await request.json())
        self.headers.append(request.headers)
        if fault := fault_in(self.requests[-1]):
            return web.json_response(
                {"error": {"type": "invalid_request_error", "message": fault}}, status=400
            )
        if isinstance(self.answer, dict):
            return web.json_response(self.answer)
        return self.answer or await asyncio.Future()

    async def ask(self, prompt=HELLO, name="openai-chat:small", **options):
        model = Model(name, base_url=self.url, **{"price": (3, 15), "max_tokens": 100} | options)
        try:
            self.worst_case = model.worst_case(prompt)
            return await model.ask(prompt)
        finally:
            await model.close()


def fault_in(request):
    """What Anthropic or OpenAI refuses."""
    for tool in request.get("tools", ()):
        schema = tool.get("input_schema") or tool.get("function", tool)["parameters"]
        if schema.get("type") != "object" or schema.keys() & {"anyOf", "oneOf", "allOf"}:
            return "The schema's root must be a plain object."
        if "\\p{" in str(schema):
            return "The pattern is not a regex."
    if request.get("thinking", {}).get("budget_tokens", -1) >= request.get("max_tokens", 0):
        return "max_tokens must be greater than the thinking budget."
    blocks = [b for m in request.get("messages", ()) if isinstance(m["content"], list) for b in m["content"]]
    return "A text block is empty." if any(not b.get("text", "x").strip() for b in blocks) else None


@pytest.fixture
async def provider():
    provider, app = Provider(), web.Application()
    app.router.add_post("/{path:.*}", provider.handle)
    async with TestServer(app) as server:
        provider.url = str(server.make_url("/v1"))
        yield provider


def chat(content, usage=USAGE, finish="stop", **message):
    message |= {"role": "assistant", "content": content}
    choice = {"index": 0, "finish_reason": finish, "message": message}
    return {
        "id": "c",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [choice],
        "usage": usage,
    }


def claude(*content):
    head = {"id": "m", "type": "message", "role": "assistant", "model": "claude-sonnet-5-5"}
    usage = {"input_tokens": 1000, "output_tokens": 100}
    return head | {"content": content, "stop_reason": "end_turn", "usage": usage}


def responses(*content, **head):
    message = {"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": content}
    usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
    fixed = {"id": "r", "object": "response", "created_at": 1, "model": "gpt-6.1-sol", "status": "completed"}
    return fixed | {"output": [message], "usage": usage} | head


async def test_a_reply_is_priced_from_its_usage(provider):
    reply = await provider.ask()
    assert (reply.text, reply.cost, reply.truncated) == ("Hi", 10 * 3 + 5 * 15, False)
    assert provider.requests[0]["messages"][0] == {"role": "system", "content": "Be brief."}


async def test_a_reply_without_usage_costs_the_worst_case(provider):
    provider.answer = chat("Hi", usage=None, finish="length")
    reply = await provider.ask()
    assert (reply.cost, reply.truncated) == (provider.worst_case, True)


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"prompt_tokens": 10, "completion_tokens": 5}, 10 * 3 + 5 * 15),
        (USAGE | {"total_tokens": 65}, 10 * 3 + 55 * 15),
        (USAGE | {"completion_tokens_details": {"reasoning_tokens": 4}}, 10 * 3 + 5 * 15),
        ({"total_tokens": 15}, None),
        ({}, None),
    ],
)
async def test_reasoning_is_charged_once_wherever_it_is_counted_and_half_a_count_is_none(
    provider, usage, cost
):
    provider.answer = chat("Hi", usage)
    assert (await provider.ask()).cost == (cost or provider.worst_case)


@pytest.mark.parametrize("name", ["openai-chat:small", "ollama:small"])
async def test_a_server_that_sends_only_what_matters_can_hold_a_conversation(provider, name):
    calls = [{"function": {"name": "docs_search", "arguments": sent}} for sent in ({"a": 1}, '{"a": 2}')]
    provider.answer = {"choices": [{"message": {"tool_calls": calls}}]}
    reply = await provider.ask(Prompt("", HELLO.turns, [SEARCH]), name)
    assert [call.args for call in reply.calls] == [{"a": 1}, {"a": 2}]

    provider.answer = {"choices": [{"message": {"content": "Hi"}}]}
    results = results_turn([(call.id, call.name, "Nothing.") for call in reply.calls])
    assert (await provider.ask(Prompt("", [*HELLO.turns, reply.turn, results], [SEARCH]), name)).text == "Hi"
    _, said, *answered = provider.requests[1]["messages"]
    ids = [call["id"] for call in said["tool_calls"]]
    assert (ids, len(set(ids))) == ([result["tool_call_id"] for result in answered], 2)


@pytest.mark.parametrize("answer", [{}, {"choices": []}, {"choices": [{}]}, {"error": {"message": "No."}}])
async def test_an_answer_with_no_message_is_no_reply(provider, answer):
    provider.answer = answer
    with pytest.raises(Uncertain):
        await provider.ask()


async def test_the_worst_case_covers_every_byte_sent_and_the_longest_answer(provider):
    await provider.ask(Prompt("Sei höflich.", [user_turn("日本語" * 500)], [SEARCH]))
    assert provider.worst_case >= len(orjson.dumps(provider.requests[0])) * 3 + 100 * 15


@pytest.mark.parametrize("name", ["openai-chat:small", "ollama:small"])
async def test_local_servers_get_the_token_limit_in_the_field_that_they_read(provider, name):
    await provider.ask(name=name)
    assert provider.requests[0]["max_tokens"] == 100


async def test_openai_gets_the_token_limit(provider):
    provider.answer = web.Response(status=503)
    with pytest.raises(Unavailable):
        await provider.ask(name="openai:gpt-6.1-sol", api_key="k", price=None)
    assert [request["max_output_tokens"] for request in provider.requests] == [100]


async def test_an_openai_key_in_the_environment_never_reaches_another_server(provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    await provider.ask()
    assert "sk-private" not in str(provider.headers)


@pytest.mark.parametrize("answer", ['{"choice": "outage"}', "outage\n"])
async def test_choices_constrain_the_answer_and_come_back_bare(provider, answer):
    provider.answer = chat(answer)
    reply = await provider.ask(Prompt("", [user_turn("It is down")], choices=["outage", "other"]))
    schema = provider.requests[0]["response_format"]["json_schema"]["schema"]
    assert (reply.text, schema["properties"]["choice"]["enum"]) == ("outage", ["outage", "other"])


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("openai-chat:small", "required"),
        ("anthropic:claude-haiku-4-5", {"type": "any"}),
        ("anthropic:claude-sonnet-5-5", {"type": "auto"}),
        ("anthropic:claude-opus-5-5", {"type": "auto"}),
    ],
)
async def test_a_call_is_forced_only_where_the_model_takes_that_and_still_reasons(provider, name, sent):
    provider.answer = claude() if name.startswith("anthropic") else chat("Hi")
    await provider.ask(Prompt("", HELLO.turns, [SEARCH], must_call=True), name, api_key="k")
    assert provider.requests[0]["tool_choice"] == sent


@pytest.mark.parametrize(
    ("answer", "data"),
    [('{"query": "a"}', {"query": "a"}), ('```json\n{"query": "a"}\n```', {"query": "a"}), ("No.", None)],
)
async def test_a_local_server_is_given_the_schema_of_the_answer(provider, answer, data):
    provider.answer = chat(answer)
    reply = await provider.ask(Prompt("", HELLO.turns, answer_schema=SEARCH.schema))
    schema = provider.requests[0]["response_format"]["json_schema"]["schema"]
    assert (reply.data, schema["properties"]) == (data, SEARCH.schema["properties"])


async def test_a_model_that_cannot_be_held_to_a_schema_is_told_it(provider):
    provider.answer = claude({"type": "text", "text": '{"query": "a"}'})
    prompt = Prompt("Be brief.", HELLO.turns, answer_schema=SEARCH.schema)
    reply = await provider.ask(prompt, "anthropic:small", api_key="k")
    assert reply.data == {"query": "a"}
    assert '"query"' in str(provider.requests[0]["system"])


async def test_a_failed_call_is_marked_and_no_block_is_empty(provider):
    options = {"name": "anthropic:claude-sonnet-5-5", "api_key": "k"}
    calls = [{"type": "tool_use", "id": id_, "name": "docs_search", "input": {}} for id_ in "ab"]
    provider.answer = claude({"type": "text", "text": "\n"}, *calls)
    reply = await provider.ask(Prompt("", HELLO.turns, [SEARCH]), **options)
    results = results_turn([ToolResult("a", "docs_search", "Blocked.", True), ["b", "docs_search", ""]])
    await provider.ask(Prompt("", [user_turn(" "), reply.turn, results], [SEARCH]), **options)

    opening, said, answered = (message["content"] for message in provider.requests[1]["messages"])
    assert (opening[0]["text"], [block["type"] for block in said]) == ("(empty)", ["tool_use"] * 2)
    assert [(b["is_error"], b["content"][0]["text"]) for b in answered] == [
        (True, "Blocked."),
        (False, "(empty)"),
    ]


@pytest.mark.parametrize(("sent", "args"), [('{"a": 1}', {"a": 1}), ("", {}), ("[1]", None), ("{oops", None)])
async def test_arguments_are_an_object_or_none(provider, sent, args):
    call = {"id": "c1", "type": "function", "function": {"name": "docs_search", "arguments": sent}}
    provider.answer = chat(None, tool_calls=[call])
    reply = await provider.ask(Prompt("", HELLO.turns, [SEARCH]))
    assert [(call.id, call.name, call.args) for call in reply.calls] == [("c1", "docs_search", args)]


async def test_a_stored_turn_gives_anthropic_its_signature_back_at_the_listed_price(provider):
    options = {"name": "anthropic:claude-sonnet-5-5", "api_key": "k", "price": None}
    thinking = {"type": "thinking", "thinking": "Hm.", "signature": "signed"}
    provider.answer = claude(thinking, {"type": "tool_use", "id": "t1", "name": "docs_search", "input": {}})
    reply = await provider.ask(Prompt("", HELLO.turns, [SEARCH]), **options)
    turns = [*HELLO.turns, reply.turn, results_turn([("t1", "docs_search", "Nothing.")])]
    await provider.ask(Prompt("", orjson.loads(orjson.dumps(turns)), [SEARCH]), **options)

    _, said, result = provider.requests[1]["messages"]
    assert (said["content"][0], result["content"][0]["tool_use_id"]) == (thinking, "t1")
    assert (provider.requests[1]["max_tokens"], reply.cost) == (100, 1000 * 2 + 100 * 10)


@pytest.mark.parametrize("name", ["openai-chat:small", "anthropic:small"])
@pytest.mark.parametrize(
    ("status", "kind"),
    [
        (401, Unauthorized),
        (404, Rejected),
        (400, Rejected),
        (429, Unavailable),
        (500, ServerFailed),
        (502, ServerFailed),
        (504, ServerFailed),
        (200, Uncertain),
    ],
)
async def test_a_failure_says_whether_it_can_have_been_billed_and_is_not_retried(
    provider, name, status, kind
):
    provider.answer = web.Response(status=status, text="<html>nonsense")
    with pytest.raises(kind):
        await provider.ask(name=name, api_key="k")
    assert len(provider.requests) == 1


async def test_a_refused_connection_cost_nothing(provider):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        provider.url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(Unavailable, match="base_url"):
            await provider.ask()


async def test_silence_may_have_been_billed(provider):
    provider.answer = None
    with pytest.raises(Uncertain, match="in time"):
        await provider.ask(timeout=0.05)


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("gpt-5", "provider:model"),
        ("opnai:x", "no model provider"),
        ("anthropic:x", "api_key"),
        ("ollama:x", "price"),
    ],
)
def test_an_unusable_model_is_refused_with_the_fix(name, fix, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(Rejected, match=fix):
        Model(name, max_tokens=10)


@pytest.mark.parametrize(
    ("name", "options", "limit"),
    [
        (CLAUDE, {}, 25_000),
        (GPT, {}, 25_000),
        (CLAUDE, {"allowance": 150_000}, 10_000),
        (CLAUDE, {"allowance": 0}, 1_024),
        (CLAUDE, {"allowance": 0, "max_tokens": 30_000}, 30_000),
        (CLAUDE, {"effort": "none"}, 4_096),
        ("anthropic:claude-opus-5-5", {"effort": "none"}, 25_000),
        ("anthropic:claude-haiku-4-5", {}, 4_096),
        ("anthropic:claude-haiku-4-5", {"effort": "high"}, 25_000),
        ("anthropic:claude-haiku-4-5", {"effort": "high", "allowance": 150_000}, 10_000),
        ("openai:gpt-4.1", {"effort": "low"}, 4_096),
        ("openai-chat:small", {}, 1_024),
        ("ollama:qwen3", {}, 1_024),
        ("ollama:qwen3", {"effort": "low"}, 25_000),
    ],
)
async def test_the_default_limit_suits_the_model_and_is_what_is_reserved(provider, name, options, limit):
    provider.answer = {"anthropic": claude(), "openai": responses()}.get(name.split(":")[0], chat("Hi"))
    await provider.ask(name=name, api_key="k", **{"max_tokens": None} | options)
    [request] = provider.requests
    assert request.get("max_tokens", request.get("max_output_tokens")) == limit
    assert 0 < provider.worst_case - limit * 15 < 2_000


@pytest.mark.parametrize(
    ("name", "answer", "field", "sent"),
    [
        (CLAUDE, claude(), "output_config", {"effort": "low"}),
        (GPT, responses(), "reasoning", {"effort": "low"}),
        ("openai-chat:small", chat("Hi"), "reasoning_effort", "low"),
        ("ollama:small", chat("Hi"), "reasoning_effort", "low"),
    ],
)
async def test_effort_is_sent_only_when_it_is_set(provider, name, answer, field, sent):
    provider.answer = answer
    await provider.ask(name=name, api_key="k", effort="low")
    await provider.ask(name=name, api_key="k")
    asked, plain = (request.get(field) for request in provider.requests)
    assert asked == sent or asked.items() >= sent.items()
    assert "low" not in str(plain)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        (CLAUDE, claude({"type": "text", "text": HALF}) | {"stop_reason": "refusal"}),
        (
            CLAUDE,
            claude({"type": "tool_use", "id": "t", "name": "x", "input": {}}) | {"stop_reason": "refusal"},
        ),
        (GPT, responses({"type": "refusal", "refusal": "I cannot."})),
        (
            GPT,
            responses(
                {"type": "output_text", "text": HALF, "annotations": []},
                status="incomplete",
                incomplete_details={"reason": "content_filter"},
            ),
        ),
        ("openai-chat:small", chat(HALF, finish="content_filter")),
        ("openai-chat:small", chat(HALF, finish="refusal")),
        ("openai-chat:small", chat(None, refusal="I cannot.")),
    ],
)
async def test_a_refusal_is_paid_for_and_holds_nothing_to_act_on(provider, name, answer):
    provider.answer = answer
    reply = await provider.ask(name=name, api_key="k")
    assert (reply.refused, reply.text, reply.calls, reply.cost > 0) == (True, "", (), True)


@pytest.mark.parametrize(("name", "answer"), [(CLAUDE, claude()), (GPT, responses())])
async def test_providers_take_a_unicode_pattern_and_a_union_at_the_root(provider, name, answer):
    provider.answer = answer
    union = {"anyOf": [SEARCH.schema, {"properties": {"id": {"type": "integer"}}}]}
    tools = [
        ToolSpec("email_move", "Move.", filing.MoveArguments.model_json_schema()),
        ToolSpec("find", "Find.", union),
    ]
    await provider.ask(Prompt("", HELLO.turns, tools), name, api_key="k")
    sent = [tool.get("input_schema") or tool["parameters"] for tool in provider.requests[0]["tools"]]
    assert "folder" in sent[0]["properties"]
    assert list(sent[1]["properties"]) == ["query", "id"]


async def test_what_runs_share_is_cached_and_a_conversation_once_it_goes_on(provider):
    provider.answer = claude({"type": "text", "text": "Hi"})
    reply = await provider.ask(
        Prompt("Be brief.", HELLO.turns, [SEARCH], context="It is noon."), CLAUDE, api_key="k"
    )
    await provider.ask(
        Prompt("Be brief.", [*HELLO.turns, reply.turn, user_turn("More")]), CLAUDE, api_key="k"
    )
    first, second = provider.requests
    assert ["cache_control" in block for block in (*first["tools"], *first["system"])] == [True, True, False]
    assert ("cache_control" in first, second["cache_control"]["ttl"]) == (False, "5m")


@pytest.mark.parametrize(("price", "read"), [(None, 100), ((2, 10), 200)])
async def test_cached_tokens_are_priced_as_cached_and_a_write_is_reserved(provider, price, read):
    usage = {"input_tokens": 10, "output_tokens": 100}
    provider.answer = claude() | {"usage": usage | {"cache_read_input_tokens": 1000}}
    prompt = Prompt("x" * 10_000, HELLO.turns)
    assert (await provider.ask(prompt, CLAUDE, api_key="k", price=price)).cost == 20 + read + 1000

    provider.answer = claude() | {"usage": usage | {"cache_creation_input_tokens": 10_000}}
    written = await provider.ask(prompt, CLAUDE, api_key="k", price=price)
    assert written.cost == 20 + 25_000 + 1000 <= provider.worst_case


async def test_a_retired_model_names_its_replacement(provider):
    provider.answer = web.Response(status=404)
    with pytest.raises(Rejected, match=r"was retired on 2026-11-30.* with claude-sonnet-5-5"):
        await provider.ask(name="anthropic:claude-sonnet-4-5", api_key="k")
