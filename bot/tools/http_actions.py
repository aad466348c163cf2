"""HTTP calls declared in the configuration, as typed tools."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.config.actions import ClientCredentials, HttpAction
from bot.config.credentials import may_be_shown
from bot.config.schema import Config
from bot.config.templates import TemplateError, render
from bot.tools.http_parameters import HttpParameters
from bot.tools.http_requests import FilledRequest, filled, request_of
from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors import aside, hurry
from connectors.errors import Rejected, Unauthorized, Unavailable
from connectors.oauth import AccessTokens, OAuth
from policy.calls import Risk
from policy.hashing import fingerprint
from policy.secrets import MARK, redact, spellings
from policy.text import excerpt

if TYPE_CHECKING:
    from connectors.web import Response

LONGEST_TITLE = 200

_REFERENCE = re.compile(r"[\w-]{1,64}")
"""An id that is plain enough to stand in a sentence of ours."""


def tools(config: Config) -> list[Tool]:
    return [_tool(config, name, action) for name, action in config.actions.items()]


def _tool(config: Config, name: str, action: HttpAction) -> Tool:
    if name in ("notify", "delegate", "retry"):
        raise config.error(("actions", name), f"{name} is a built-in tool. Choose another name.")
    return Tool(
        name,
        _description(name, action),
        _parameters(config, name, action),
        action.risk,
        partial(_resolve, name, action),
        partial(_run, name, action),
        capability=action.capability,
        connector="web",
        outbound=action.outbound,
        definition=_definition(action),
        idempotent=action.idempotent,
    )


def _parameters(config: Config, name: str, action: HttpAction) -> HttpParameters:
    parameters = HttpParameters(name, action)
    try:
        if parameters.defaults:
            parameters.check({})
    except BadArguments as bad:
        for param in bad.errors.keys() & parameters.defaults:
            raise config.error(("actions", name, "params", param, "default"), bad.errors[param]) from None
    return parameters


def _definition(action: HttpAction) -> str:
    """What decides the request. A part that is not used does not count, so a new one voids no proposal."""
    request = action.request.model_dump(mode="json", exclude_none=True)
    if not action.request.query:
        del request["query"]
    others = action.model_dump(mode="json", exclude={"title", "keep", "idempotent", "timeout"})
    return fingerprint(others | {"request": request})


def _resolve(name: str, action: HttpAction, args: dict[str, Any], context: ResolveContext) -> Resolution:
    resolution = partial(_resolution, name, action, args, context.config, context.tx.secrets)
    return aside.worked_out(["request", name, args], resolution)


def _resolution(
    name: str, action: HttpAction, args: dict[str, Any], config: Config, secrets: Sequence[str]
) -> Resolution:
    request = request_of(action, args, config.vars)
    # The definition already binds what the variables hold, so here it need not matter which are secret.
    hidden = spellings({*map(str, config.secrets), *config.sent_values})
    address = filled(redact(action.request.url, hidden), args)
    bound = {"request": f"{action.request.method} {address}"}
    if action.request.names_its_body or action.request.query:  # These may read `vars`, which can change.
        bound["fields"] = fingerprint([request.query, request.content])
    facts = {
        "Request": redact(_shown(name, action, args, config, secrets), secrets),
        "Not sent": ", ".join(param for param in action.unsent if param in args),
        "Uses": ", ".join(config.ordinary_variables("actions", name)),
    }
    return Resolution(
        _title(name, action, args, config),
        facts={label: fact for label, fact in facts.items() if fact},
        preformatted=["Request"],
        destination=[request.url.raw_host or ""],
        bound=bound,
    )


def _title(name: str, action: HttpAction, args: dict[str, Any], config: Config) -> str:
    with suppress(TemplateError):  # It may need an optional argument.
        if title := render(action.title, {"args": args, "vars": config.vars}):
            return excerpt(str(title), LONGEST_TITLE)
    return _description(name, action).rstrip(".")


def _shown(
    name: str, action: HttpAction, args: dict[str, Any], config: Config, secrets: Sequence[str]
) -> str:
    """The request as it will be sent, but for its credentials and its key."""
    # The templates are masked, not the result, since encoding may spell a secret in another way.
    mask = partial(_masked, name=name, config=config, secrets=secrets)
    request = request_of(action, args, config.vars, mask)
    address = request.shown_address
    if address.startswith(MARK):
        address = f"{request_of(action, args, config.vars).url.origin()}/{address}"
    ordinary = [variable.partition("=")[2] for variable in config.ordinary_variables("actions", name)]
    lines = [f"{action.request.method} {address}"]
    for header, value in _headers(action, request, MARK).items():
        is_shown = header == "Content-Type" or value in ordinary or may_be_shown(header, value)
        lines.append(f"{header}: {mask(value) if is_shown else MARK}")
    return "\n".join([*lines, "", request.shown_body]).rstrip("\n")


def _headers(action: HttpAction, request: FilledRequest, token: str) -> dict[str, str]:
    headers = {"Content-Type": request.content_type} if request.content_type else {}
    if oauth := action.request.oauth:
        header = oauth.header.title()
        headers[header] = f"Bearer {token}" if header == "Authorization" else token
    return headers | {header.title(): value for header, value in action.request.headers.items()}


async def _run(name: str, action: HttpAction, job: Job) -> Result:
    from connectors import web

    request = await _filled(action, job)
    url, oauth = request.url, action.request.oauth
    tokens = await job.connections.get(open_tokens, oauth) if oauth else None
    token = await tokens.current() if tokens else ""
    # A read has no key, or a server would answer each poll with its first answer.
    key = {} if action.risk is Risk.READ else {"Idempotency-Key": job.key}
    response = await web.request(
        action.request.method,
        url,
        headers=_headers(action, request, token) | key,
        body=request.body,
        timeout=action.timeout.seconds,
    )
    if tokens and response.status == 401:
        tokens.forget()
        raise Unauthorized(f"{url.host} refused the access token. Check the action's `oauth` settings.")
    if job.is_asking_again and response.status == 409:
        raise Unavailable(f"{url.host} answered 409, so it may still be at work on the first request.")
    # Even an endpoint that is not outbound is sent keys, and may repeat them.
    secrets = (*spellings([token]), *job.store.database.secrets)
    replace(response, text=_masked(response.text, name, job.config, secrets)).check()
    if response.truncated and action.risk is Risk.READ:
        raise Rejected(f"The answer of {url.host} is over {web.MOST_BYTES:,} bytes. Ask for less.")
    return _result(action, response, url.host or "", secrets)


async def _filled(action: HttpAction, job: Job) -> FilledRequest:
    """Slow templates are worked out on a thread, or they would hold up the event loop."""
    fill = partial(request_of, action, job.call.args, job.config.vars)
    with suppress(hurry.Overdue), hurry.within(aside.EACH_SECONDS):
        return fill()
    return await asyncio.to_thread(fill)


def _result(action: HttpAction, response: "Response", host: str, secrets: Sequence[str]) -> Result:
    value = response.data()
    has_id = isinstance(value, dict) and value.get("id") is not None
    ids = {"id": excerpt(str(redact(value["id"], secrets)), 200)} if has_id else None
    outcome = f"{host} answered." if action.risk is Risk.READ else f"{host} took the request."
    if ids and action.risk is not Risk.READ and _REFERENCE.fullmatch(ids["id"]):
        outcome += f" Its reference is {ids['id']}."
    try:
        value = _kept(action.keep, value) if action.keep and value != "" else value
    except (ValueError, TypeError):
        value = outcome = f"{outcome} The action's `keep` does not fit the answer."
        if action.risk is Risk.READ:  # An effect has happened, whatever becomes of its answer.
            raise Rejected(outcome) from None
    return Result(redact(value, secrets), outcome, ids)


def _kept(expression: str, answer: Any) -> Any:
    import jmespath

    if not isinstance(answer, dict | list):
        raise TypeError("The answer is not JSON.")
    return jmespath.search(expression, answer)


@asynccontextmanager
async def open_tokens(_: Config, oauth: ClientCredentials) -> AsyncIterator[AccessTokens]:
    yield AccessTokens(
        OAuth(
            token_url=oauth.token_url,
            client_id=oauth.client_id,
            client_secret=oauth.client_secret.get_secret_value(),
            scope=oauth.scope,
            basic=oauth.basic,
        )
    )


def _masked(text: str, name: str, config: Config, secrets: Sequence[str]) -> str:
    """Masks an action's settings or error. Neither is data, so here even a PIN or a plain word can go."""
    text = redact(text, secrets)
    for value in config.withheld_values("actions", name):
        text = re.sub(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", MARK, text)
    return text


def _description(name: str, action: HttpAction) -> str:
    return action.description or re.sub("[_-]", " ", name).capitalize()
