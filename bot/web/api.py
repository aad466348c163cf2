"""The HTTP API of outside agents, under /v1. It only translates: the work is the gateway's."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import orjson
from aiohttp import web
from pydantic import ValidationError

from bot.web.messages import LONGEST_WAIT, ApiMessage, CallBody, ClaimBody, ResultBody, WaitQuery
from bot.workers.outside.calls import RETRY_SECONDS, OutsideCall, Standing, too_late
from bot.workers.outside.gateway import Gateway, OutsideAgent
from bot.workers.outside.refusals import NotTaken, Objection, malformed
from connectors.json_text import read_json
from connectors.uploads import Refusal, Uploads
from policy.text import excerpt

M = TypeVar("M", bound=ApiMessage)

MOST_BYTES = 2 << 20
STATUSES = {
    Objection.MALFORMED: 400,
    Objection.UNAUTHORIZED: 401,
    Objection.NO_SUCH_ACTION: 404,
    Objection.CONFLICT: 409,
    Objection.TOO_LARGE: 413,
    Objection.TOO_MANY: 429,
    Objection.UNAVAILABLE: 503,
}


class Operation(NamedTuple):
    method: str
    path: str
    name: str
    handle: Callable[[OutsideAgent, web.Request, Any], Awaitable[Standing]]
    """Its docstring is the operation's description."""
    body: type[ApiMessage] | None = None


async def _submit(agent: OutsideAgent, request: web.Request, body: CallBody) -> Standing:
    """Submit a call. The same `key` is the same action; with other arguments it is a conflict."""
    call = OutsideCall(body.tool, body.args, body.reason or "", body.key)
    wait = min(body.wait, LONGEST_WAIT)
    deadline = time.monotonic() + wait
    standing = await agent.submit(call, wait, body.report_within if body.claim else None)
    # A caller that left while it waited finds the go-ahead untouched when it comes back.
    while body.claim and standing.awaits_claim and standing.is_settled and request.transport:
        left = max(deadline - time.monotonic(), 0)
        standing = await agent.claim(standing.action.id, body.report_within, left)
    return standing


async def _get(agent: OutsideAgent, request: web.Request, _: None) -> Standing:
    """Get an action, as soon as it is settled or after `wait` seconds."""
    wait = checked(WaitQuery, dict(request.query)).wait
    return await agent.look(request.match_info["id"], min(wait, LONGEST_WAIT))


async def _claim(agent: OutsideAgent, request: web.Request, body: ClaimBody) -> Standing:
    """Take the go-ahead of an approved own tool. It is given once, and only if nothing has stopped it."""
    standing = await agent.claim(request.match_info["id"], body.report_within)
    if standing.go_ahead:
        return standing
    action = standing.action
    if not action.call.is_own:
        raise NotTaken(Objection.CONFLICT, "Signoff runs this tool, so it has no go-ahead.", action=action)
    if standing.waits_because:
        why = f"There is no go-ahead yet: {standing.waits_because}."
        raise NotTaken(Objection.CONFLICT, why, action=action, retry_after=RETRY_SECONDS)
    raise too_late("There is no go-ahead to give", action)


async def _report(agent: OutsideAgent, request: web.Request, body: ResultBody) -> Standing:
    """Say how an own tool ended."""
    action_id = request.match_info["id"]
    return await agent.report(action_id, ok=body.ok, result=body.result, message=body.message or "")


async def _withdraw(agent: OutsideAgent, request: web.Request, _: None) -> Standing:
    """Withdraw an action that has not started."""
    return await agent.withdraw(request.match_info["id"])


OPERATIONS = (
    Operation("POST", "/v1/actions", "submit", _submit, CallBody),
    Operation("GET", "/v1/actions/{id}", "get", _get),
    Operation("POST", "/v1/actions/{id}/claim", "claim", _claim, ClaimBody),
    Operation("POST", "/v1/actions/{id}/result", "report", _report, ResultBody),
    Operation("DELETE", "/v1/actions/{id}", "withdraw", _withdraw),
)


class Api:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._uploads: defaultdict[str, Uploads] = defaultdict(partial(Uploads, MOST_BYTES))

    def routes(self) -> list[web.RouteDef]:
        return [web.route(each.method, each.path, partial(self._handle, each)) for each in OPERATIONS]

    async def _handle(self, operation: Operation, request: web.Request) -> web.Response:
        try:
            agent = self._gateway.agent(request.headers.get("Authorization", ""))
            body = checked(operation.body, (await self.read(agent, request))[1]) if operation.body else None
            return answer(200, as_json(await operation.handle(agent, request, body)))
        except NotTaken as refusal:
            return refused(refusal)
        except Refusal as refusal:
            response = refusal.response
            return answer(response.status, {"error": f"{refusal}."}, response.headers.get("Retry-After"))

    async def read(self, agent: OutsideAgent, request: web.Request) -> tuple[bytes, Any]:
        """A request's body and the JSON in it, within the agent's limits. Raises NotTaken or Refusal."""
        async with self._uploads[agent.name].body_of(request) as body:
            agent.pay_for(len(body))
            try:
                return body, read_json(body or b"{}", oversized=int)
            except orjson.JSONDecodeError as error:
                raise malformed("body", f"It is not JSON: {error}.") from None


def as_json(standing: Standing) -> dict[str, Any]:
    """An action as `ActionBody` describes it."""
    action = standing.action
    return {
        "id": action.id,
        "state": action.state,
        "tool": action.call.tool,
        "args": action.call.args,
        "result": action.result,
        "message": standing.message,
        "decided_by": action.decided_by,
        "go_ahead": standing.go_ahead,
    }


def refused(refusal: NotTaken) -> web.Response:
    action = refusal.action and as_json(Standing(refusal.action))
    body = {"error": str(refusal), "field": refusal.field, "action": action}
    given = {name: value for name, value in body.items() if value}
    return answer(STATUSES[refusal.objection], given, refusal.retry_after)


def checked(shape: type[M], given: object) -> M:
    if not isinstance(given, dict):
        raise malformed("body", "It must be a JSON object.")
    if strays := [name for name in given if name not in shape.model_fields]:
        why = f"There is no such field. Use: {', '.join(shape.model_fields)}."
        raise malformed(excerpt(strays[0], 100) or "body", why)
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise malformed(str(problem["loc"][0]), f"{problem['msg']}.") from None


def answer(status: int, body: dict[str, Any], retry_after: object = None) -> web.Response:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if status == STATUSES[Objection.UNAUTHORIZED]:
        headers["WWW-Authenticate"] = "Bearer"
    return web.Response(
        status=status, body=orjson.dumps(body), content_type="application/json", headers=headers
    )
