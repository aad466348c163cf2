"""An outside agent's tools as an MCP server. It only translates: the work is the gateway's."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple

import orjson
from aiohttp import web
from mcp import types
from mcp.server import Server, ServerRequestContext

from bot.web import mcp_exchange
from bot.workers.outside.calls import OutsideCall, Standing
from bot.workers.outside.gateway import OutsideAgent
from bot.workers.outside.refusals import NotTaken, malformed
from policy.actions import State, describe_state
from policy.calls import Risk

WAIT, REPEAT = "signoff_wait", "signoff_repeat"
META = "signoff/action"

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


class McpCaller(NamedTuple):
    agent: OutsideAgent
    hold: float
    """Seconds for which a call is held before it answers `pending`."""


McpContext = ServerRequestContext[McpCaller, Any]


class McpTools:
    """The SDK's server, for every agent. It keeps no sessions, so any node can answer any request."""

    def __init__(self) -> None:
        self._server = Server(
            "signoff",
            version=version("signoff-bot"),
            instructions=INSTRUCTIONS,
            on_list_tools=_list_tools,
            on_call_tool=_call_tool,
        )
        self._server.middleware.clear()  # Tracing, which would export what the log leaves out.

    async def answer(
        self, request: web.Request, body: bytes, agent: OutsideAgent, hold: float, *, may_stream: bool
    ) -> web.StreamResponse:
        caller = McpCaller(agent, hold)
        return await mcp_exchange.answer(self._server, caller, request, body, may_stream=may_stream)


async def _list_tools(context: McpContext, _: object) -> types.ListToolsResult:
    agent = context.lifespan_context.agent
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


async def _call_tool(context: McpContext, params: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        return _result(await _ask(*context.lifespan_context, params.name, params.arguments or {}))
    except NotTaken as refusal:
        return types.CallToolResult(content=[types.TextContent(text=str(refusal))], is_error=True)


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
