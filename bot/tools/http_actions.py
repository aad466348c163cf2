"""HTTP calls declared in the configuration, as typed tools."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any
from urllib.parse import quote, urlsplit

import orjson
from pydantic import Field, WithJsonSchema, create_model
from yarl import URL

from bot.config.errors import unknown
from bot.config.schema import Config
from bot.config.systems import HttpAction
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors.errors import Rejected
from policy.calls import Risk
from policy.hashing import fingerprint
from policy.secrets import MARK, redact, spellings
from policy.text import excerpt

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WITHOUT_BODY = ("GET", "DELETE")

_Integer = Annotated[int, Field(gt=-(2**63), lt=2**63), WithJsonSchema({"type": "integer"})]
_TYPES: dict[str, Any] = {
    "string": str,
    "integer": _Integer,
    "number": Annotated[_Integer | float, WithJsonSchema({"type": "number"})],
    "boolean": bool,
}


def tools(config: Config) -> list[Tool]:
    return [_tool(config, name, action) for name, action in config.actions.items()]


def _tool(config: Config, name: str, action: HttpAction) -> Tool:
    if name in ("notify", "delegate", "retry"):
        raise config.error(("actions", name), f"{name} is a built-in tool. Choose another name.")
    if problem := _misplaced_argument(action):
        raise config.error(("actions", name, "request", "url"), problem)
    return Tool(
        name,
        action.description or _label(name),
        _parameters(name, action),
        action.risk,
        partial(_resolve, name, action),
        partial(_run, name, action),
        capability=action.capability,
        connector="web",
        outbound=action.outbound,
        definition=fingerprint(action.model_dump(mode="json", exclude={"timeout"})),
    )


def _misplaced_argument(action: HttpAction) -> str | None:
    url = action.request.url
    if "{" in urlsplit(url).netloc:
        return "An argument may not choose the host. Put it in the path or the query."
    if "{{" in url:
        return "Write an argument in single braces, like /orders/{order}."
    for name in _PLACEHOLDER.findall(url):
        if name not in action.params:
            return unknown("parameter", name, action.params)
        if not action.params[name].required:
            return f"The parameter {name} is part of the address, so it must be required."
    return None


def _parameters(name: str, action: HttpAction) -> Typed:
    # Fields go by alias, since a parameter may be named like one of pydantic's own attributes.
    fields: dict[str, Any] = {}
    for index, (alias, param) in enumerate(action.params.items()):
        field = partial(Field, alias=alias, description=param.description)
        optional = field(default_factory=lambda: None)
        fields[f"field{index}"] = (_TYPES[param.type], field() if param.required else optional)
    return Typed(create_model(name, __base__=Arguments, **fields))


def _request(action: HttpAction, args: dict[str, Any]) -> tuple[URL, bytes | None]:
    """Each argument goes in its place in the address, or else in the query or the JSON body."""
    template = action.request.url
    for name in _PLACEHOLDER.findall(urlsplit(template).path):
        # Some servers decode a path before they resolve it, so encoding the slashes is not enough.
        if {"", ".", ".."} & set(re.split(r"[/\\;]", _text(args[name]))):
            raise BadArguments({name: "This is part of an address, so no part of it may be empty or dots."})
    url = URL(_filled(template, args))
    rest = {name: value for name, value in args.items() if f"{{{name}}}" not in template}
    if action.request.method in _WITHOUT_BODY:
        return url.extend_query({name: _text(value) for name, value in rest.items()}), None
    return url, orjson.dumps(rest)


def _resolve(name: str, action: HttpAction, args: dict[str, Any], context: ResolveContext) -> Resolution:
    url, _ = _request(action, args)
    method, template = action.request.method, action.request.url
    # The template is redacted, not the result, since parsing may spell a secret in another way.
    shown = _filled(_masked(template, name, context.config, context.tx.secrets), args)
    if shown.startswith(MARK):
        shown = f"{url.origin()}/{shown}"
    # The definition already binds what the variables hold, so here it need not matter which are secret.
    bound = _filled(redact(template, spellings(context.config.secrets | context.config.sent_values)), args)
    facts = {
        "Request": f"{method} {shown}",
        "Uses": ", ".join(context.config.ordinary_variables("actions", name)),
    }
    return Resolution(
        (action.description or _label(name)).rstrip("."),
        facts={label: fact for label, fact in facts.items() if fact},
        destination=[url.raw_host or ""],
        bound={"request": f"{method} {bound}"},
    )


async def _run(name: str, action: HttpAction, job: Job) -> Result:
    from connectors import web

    url, body = _request(action, job.call.args)
    headers = {"Content-Type": "application/json"} if body else {}
    if action.risk is not Risk.READ:  # A server would answer each poll with its first answer.
        headers["Idempotency-Key"] = job.key
    headers |= {header.title(): value for header, value in action.request.headers.items()}
    response = await web.request(
        action.request.method, url, headers=headers, body=body, timeout=action.timeout.seconds
    )
    # Even an endpoint that is not outbound is sent keys, and may repeat them.
    secrets = job.store.database.secrets
    replace(response, text=_masked(response.text, name, job.config, secrets)).check()
    if response.truncated and action.risk is Risk.READ:
        raise Rejected(f"The answer of {url.host} is over {web.MOST_BYTES:,} bytes. Ask for less.")
    value = redact(response.data(), secrets)
    ids = {"id": excerpt(str(value["id"]), 200)} if isinstance(value, dict) and "id" in value else None
    return Result(value, f"{url.host} answered {response.status}.", ids)


def _masked(text: str, name: str, config: Config, secrets: Sequence[str]) -> str:
    """Masks an action's address or error. Neither is data, so here even a PIN or a plain word can go."""
    text = redact(text, secrets)
    for value in config.withheld_values("actions", name):
        text = re.sub(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", MARK, text)
    return text


def _filled(template: str, args: dict[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda place: quote(_text(args[place[1]]), safe=""), template)


def _label(name: str) -> str:
    return re.sub("[_-]", " ", name).capitalize()


def _text(value: object) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()
