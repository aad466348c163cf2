"""The systems that workers reach: tables, calendars and MCP servers."""

import codecs
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from bot.config.section import Section
from bot.config.values import (
    Capability,
    EmailAddress,
    LocalPath,
    Many,
    Name,
    PositiveDelay,
    Text,
    WebUrl,
    matching,
    require_tls,
)
from policy.calls import Risk
from policy.clock import Duration


def _without_undo(risk: Risk) -> Risk:
    if risk in ("stage", "execute_low_risk"):
        raise ValueError(f"{risk} is only for built-in tools, which can be undone. Use execute_sensitive.")
    return risk


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ValueError(f"There is no encoding {name!r}. Name one like utf-8 or cp1252.") from None


def _all_or_none(tools: object) -> object:
    try:
        return ["*"] if TypeAdapter(bool).validate_python(tools) else []
    except ValidationError:
        return tools


ToolPatterns = Annotated[Many[Text], BeforeValidator(_all_or_none)]
"""Some of a server's tools. `true` is all of them, and `false` none."""
OneHost = Annotated[
    str,
    matching(r"[A-Za-z0-9._-]+", "Name one host in full, with no wildcard or port, like wiki.acme.test."),
    AfterValidator(str.lower),
]
ExternalRisk = Annotated[Risk, AfterValidator(_without_undo)]
Setting = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


class Table(Section):
    """A table's source, and how to read it.

    With neither `file` nor `url`, it is filled by `signoff table import`.
    """

    file: LocalPath | None = None
    url: WebUrl | None = None
    key: Text
    sheet: Text | None = None
    every: PositiveDelay = Field(default_factory=lambda data: Duration(300 if data.get("url") else 10))
    dates: Literal["day-first", "month-first"] | None = None
    decimal: Literal[".", ","] | None = None
    text: Many[Text] = ()
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None

    @model_validator(mode="after")
    def _has_at_most_one_source(self) -> Self:
        if self.file or self.url:
            self.exactly_one("file", "url")
        return self


class Calendar(Section):
    file: LocalPath | None = None
    url: WebUrl | None = None
    owner: EmailAddress | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        self.exactly_one("file", "url")
        return self


class Web(Section):
    outbound: bool = True
    own_hosts: Many[OneHost] = ()


class McpServer(Section):
    description: Text | None = None
    command: Annotated[Many[Setting], Field(min_length=1)] | None = None
    env: dict[str, Setting] = Field(default_factory=dict)
    url: WebUrl | None = None
    headers: dict[str, Setting] = Field(default_factory=dict)
    oauth: bool = False
    capability: Capability = "automations"
    risks: dict[str, ExternalRisk] = Field(default_factory=dict)
    outbound: ToolPatterns = ("*",)
    device: Name | None = None
    profile: LocalPath | None = None
    timeout: PositiveDelay = Duration(60)

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        self.exactly_one("command", "url")
        if self.oauth:
            if not self.url or "authorization" in map(str.lower, self.headers):
                raise ValueError("`oauth` is for a server at a `url`, in place of an Authorization header.")
            require_tls(self.url)
        return self


def with_named_devices(servers: Any) -> Any:
    """`device: true` makes a server a device of its own name."""
    if not isinstance(servers, dict):
        return servers
    return {
        name: server | {"device": name if server["device"] else None}
        if isinstance(server, dict) and isinstance(server.get("device"), bool)
        else server
        for name, server in servers.items()
    }
