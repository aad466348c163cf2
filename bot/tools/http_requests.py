"""An action's request with its arguments in place: what is sent, and how a person is shown it."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import orjson
from jinja2 import UndefinedError
from yarl import URL

from bot.config.actions import FORM, JSON, PLACEHOLDER, HttpAction
from bot.config.templates import Names, TemplateError, fields_read, render
from bot.tools.parameters import BadArguments

Mask = Callable[[str], str]
Fields = list[tuple[str, str]]

_LEFT_OUT = object()
_TAG = re.compile(r"(\{\{.*?\}\}|\{%.*?%\})", re.DOTALL)
_STRUCTURAL = re.compile(r"[%&=\x00-\x1f]")


class FilledRequest(NamedTuple):
    address: str
    query: Fields
    """Besides what the address has."""
    content_type: str | None
    content: Any
    """A JSON value, or a form's fields."""

    @property
    def url(self) -> URL:
        return URL(self.address).extend_query(self.query)

    @property
    def body(self) -> bytes | None:
        if self.content_type == FORM:
            return urlencode(self.content).encode()
        return orjson.dumps(self.content) if self.content_type else None

    @property
    def shown_address(self) -> str:
        query = urlencode(self.query, safe="[]@/:,", quote_via=quote)
        return f"{self.address}{'&' if '?' in self.address else '?'}{query}" if query else self.address

    @property
    def shown_body(self) -> str:
        """A field to a line. What could pass for another field stays encoded."""
        if self.content_type == FORM:
            escaped = ((name, _STRUCTURAL.sub(lambda c: quote(c[0]), text)) for name, text in self.content)
            return "\n".join(map("=".join, escaped))
        return orjson.dumps(self.content, option=orjson.OPT_INDENT_2).decode() if self.content_type else ""


def request_of(action: HttpAction, args: dict[str, Any], variables: Names, mask: Mask = str) -> FilledRequest:
    """Put each argument in its place. One that has none goes in the JSON body, or else in the query.

    `mask` is applied to what the configuration says, and never to an argument. Raises BadArguments.
    """
    request = action.request
    for name in PLACEHOLDER.findall(urlsplit(request.url).path):
        # Some servers decode a path before they resolve it, so encoding the slashes is not enough.
        if {"", ".", ".."} & set(re.split(r"[/\\;]", _text(args[name]))):
            raise BadArguments({name: "This is part of an address, so no part of it may be empty or dots."})
    names, absent = {"args": args, "vars": variables}, action.params.keys() - args.keys()
    query, json, form = (
        _rendered(part, names, absent, mask) for part in (request.query, request.json_, request.form)
    )
    rest = {name: args[name] for name in action.unplaced if name in args}
    if request.content_type == FORM:
        content: Any = list(_fields(form, numbered=True))
    elif request.content_type == JSON:
        content = json if request.names_its_body else rest
    else:
        content, query = None, query | rest
    address = filled(mask(request.url), args)
    return FilledRequest(address, list(_fields(query, numbered=False)), request.content_type, content)


def filled(address: str, args: dict[str, Any]) -> str:
    return PLACEHOLDER.sub(lambda place: quote(_text(args[place[1]]), safe=""), address)


def _rendered(value: Any, names: Names, absent: set[str], mask: Mask) -> Any:
    """A field that needs an optional argument is left out with it."""
    if isinstance(value, dict):
        fields = {name: _rendered(item, names, absent, mask) for name, item in value.items()}
        return {name: item for name, item in fields.items() if item is not _LEFT_OUT}
    if isinstance(value, list):
        items = (_rendered(item, names, absent, mask) for item in value)
        return [item for item in items if item is not _LEFT_OUT]
    if not isinstance(value, str):
        return value
    template = "".join(part if index % 2 else mask(part) for index, part in enumerate(_TAG.split(value)))
    try:
        return _sendable(render(template, names))
    except TemplateError as error:
        if isinstance(error.__cause__, UndefinedError) and absent & fields_read(["args"], template):
            return _LEFT_OUT
        raise BadArguments({"": str(error)}) from None


def _sendable(value: Any) -> Any:
    """JSON would spell an infinite amount as null, which many an API reads as "all of it"."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _sendable(item)
    elif isinstance(value, int | float) and not abs(value) < 2**63:
        raise BadArguments({"": "A number in the request is too large to send."})
    return value


def _fields(value: Any, name: str = "", *, numbered: bool) -> Iterator[tuple[str, str]]:
    """Nested values as `metadata[source]`. A list's name is repeated, or else numbered as `tags[0]`."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(item, f"{name}[{key}]" if name else key, numbered=numbered)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            has_number = (numbered or isinstance(item, dict | list)) and not name.endswith("[]")
            yield from _fields(item, f"{name}[{index}]" if has_number else name, numbered=numbered)
    else:
        yield name, "" if value is None else _text(value)


def _text(value: object) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()
