"""An outside agent's tools as an MCP server. It only translates: the work is the gateway's."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version
from itertools import count
from typing import Any, Self

import orjson
from aiohttp import web
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from bot.web import asgi
from bot.workers.outside.calls import OutsideCall, Standing
from bot.workers.outside.gateway import OutsideAgent
from bot.workers.outside.refusals import NotTaken, malformed
from policy.actions import State, describe_state
from policy.calls import Risk

WAIT, REPEAT = "signoff_wait", "signoff_repeat"
META = "signoff/action"
FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 1, 10

INSTRUCTIONS = (
    "Signoff runs these tools, and asks a person first where one is risky. A call that answers `pending` has"
    f" not been done: call {WAIT} with its id until it is over. Sending the same call again is safe."
)
_BY_ID = {
    "type": "object",
    "properties": {"id": {"type": "string", "description": "The id that the call answered with."}},
    "required": ["id"],
    "additionalProperties": False,
}
_ABOUT_CALLS = [
    types.Tool(
        name=WAIT,
        description="Wait for a call that answered `pending`, and get its result. It may be pending again.",
        input_schema=_BY_ID,
        annotations=types.ToolAnnotations(read_only_hint=True),
    ),
    types.Tool(
        name=REPEAT,
        description="Do a finished call a second time, on purpose. Only for when its effect is wanted twice.",
        input_schema=_BY_ID,
    ),
]

Context = ServerRequestContext[Any, Any]


class McpTools:
    """The SDK's server, for every agent. It keeps no sessions, so any node can answer any request."""

    def __init__(self) -> None:
        server = Server(
            "signoff",
            version=version("signoff-bot"),
            instructions=INSTRUCTIONS,
            on_list_tools=_list_tools,
            on_call_tool=_call_tool,
            # Otherwise the SDK lists the tools before each call, to check headers that nothing here reads.
            get_tool_input_schema=lambda _: None,
        )
        server.middleware.clear()  # Tracing, which would export what the log leaves out.
        self._plain = StreamableHTTPSessionManager(server, stateless=True, json_response=True)
        self._streaming = StreamableHTTPSessionManager(server, stateless=True)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async with self._plain.run(), self._streaming.run():
            yield self

    async def answer(
        self, request: web.Request, body: bytes, agent: OutsideAgent, hold: float, *, streams: bool
    ) -> web.StreamResponse:
        """Answer one message. A stream carries progress and keep-alives, and plain JSON is quicker."""
        manager = self._streaming if streams else self._plain
        return await asgi.answer(manager.handle_request, request, body, {"agent": agent, "hold": hold})


def _caller(context: Context) -> tuple[OutsideAgent, float]:
    assert context.request
    return context.request.state.agent, context.request.state.hold


async def _list_tools(context: Context, _: object) -> types.ListToolsResult:
    agent, _ = _caller(context)
    offered = [
        types.Tool(
            name=tool.alias,
            description=tool.describe_for(agent.name) if tool.describe_for else tool.description,
            input_schema=tool.parameters.schema,
            annotations=types.ToolAnnotations(read_only_hint=tool.risk is Risk.READ),
        )
        for tool in await agent.tools()
        if tool.alias not in (WAIT, REPEAT)
    ]
    return types.ListToolsResult(tools=[*offered, *_ABOUT_CALLS])


async def _call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
    progress = asyncio.create_task(_show_progress(context))
    try:
        return _result(await _ask(*_caller(context), params.name, params.arguments or {}))
    except NotTaken as refusal:
        return types.CallToolResult(content=[types.TextContent(text=str(refusal))], is_error=True)
    finally:
        progress.cancel()


async def _ask(agent: OutsideAgent, hold: float, name: str, args: dict[str, Any]) -> Standing:
    if name == WAIT:
        return await agent.look(_id_in(args), hold)
    if name == REPEAT:
        return await agent.repeat(_id_in(args), hold)
    return await agent.submit(OutsideCall(await agent.tool_known_as(name), args, joins=True), hold)


def _id_in(args: Mapping[str, Any]) -> str:
    if isinstance(action_id := args.get("id"), str):
        return action_id
    raise malformed("id", "Give the id that the call answered with, as text.")


async def _show_progress(context: Context) -> None:
    await asyncio.sleep(FIRST_PROGRESS_SECONDS)
    for step in count(1):
        await context.session.report_progress(step, message="Waiting for a person, or for the tool to end.")
        await asyncio.sleep(PROGRESS_SECONDS)


def _result(standing: Standing) -> types.CallToolResult:
    """Words for a model, and `_meta` for a program.

    There is no structured content, since several clients would show it in place of the words.
    """
    action = standing.action
    texts = [_outcome(standing)]
    if action.edited_by:
        texts.append(f"{action.edited_by} changed the arguments to: {_as_text(action.call.args)}")
    if standing.was_over:
        texts.append(
            "This is the answer to an identical, earlier call, and nothing was done again."
            f' If you mean to do it a second time, call {REPEAT} with {{"id": "{action.id}"}}.'
        )
    facts = {"id": action.id, "state": action.state.value, "earlier": standing.was_over}
    return types.CallToolResult(
        content=[types.TextContent(text=text) for text in texts],
        is_error=standing.is_settled and action.state is not State.EXECUTED,
        _meta={META: facts},
    )


def _outcome(standing: Standing) -> str:
    action = standing.action
    if not standing.is_settled:
        why = "It waits for a person." if action.state is State.PENDING else standing.message
        advice = f'Call {WAIT} with {{"id": "{action.id}"}} for its result.'
        return f"pending: This is not done yet. {why or 'It is running.'} {advice}"
    match action.state:
        case State.EXECUTED:
            return (action.outcome or "Done.") if action.result is None else _as_text(action.result)
        case State.RESPONDED:
            return f"This was not done. {action.decided_by} answered: {standing.message}"
        case State.UNKNOWN:
            return f"This may or may not have happened ({action.id}). A person will check. Do not try again."
    return f"This was {describe_state(action)}. {standing.message or ''}".strip()


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()
