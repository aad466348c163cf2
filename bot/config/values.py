"""The kinds of single value that sections are made of, each with its check."""

import re
from collections.abc import Callable
from datetime import time
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    SecretStr,
    ValidationInfo,
)

from bot.config.errors import unknown
from bot.config.essentials import absolute
from bot.config.templates import TemplateError, names_in, names_in_expression
from connectors.hosts import is_loopback
from policy.calls import CAPABILITIES
from policy.clock import Duration, Window, parse_time
from policy.schedules import check_cron

T = TypeVar("T")


def matching(pattern: str, fix: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text!r} will not do. {fix}")
        return text

    return AfterValidator(check)


def url_of(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            starts = " or ".join(f"{scheme}://" for scheme in schemes)
            raise ValueError(f"This must be a URL that starts with {starts} and names a host.")
        return url

    return AfterValidator(check)


def require_tls(url: str) -> str:
    """Refuse a URL that is not encrypted, unless it leads to this machine: credentials travel over it."""
    parts = urlsplit(url)
    if not parts.scheme.endswith("s") and not is_loopback(parts.hostname or ""):
        raise ValueError(
            f"{parts.scheme}:// is not encrypted, so it is only for localhost. Use {parts.scheme}s://."
        )
    return url


def folder_of(info: ValidationInfo) -> Path:
    """The folder that paths are relative to: that of the file being loaded, if there is one."""
    return Path(info.context.path.parent) if info.context else Path.cwd()


def _duration(value: object) -> Duration:
    return value if isinstance(value, Duration) else Duration.parse(str(value))


def _positive(duration: Duration) -> Duration:
    if duration.seconds <= 0:
        raise ValueError("This must be longer than zero.")
    return duration


def _by_the_clock(duration: Duration) -> Duration:
    if duration.working:
        raise ValueError("This cannot be counted in working hours. Use s, m, h or d.")
    return duration


def _compiles(read: Callable[[Any], object]) -> AfterValidator:
    def check(value: Any) -> Any:
        try:
            read(value)
        except TemplateError as error:
            raise ValueError(str(error)) from error
        return value

    return AfterValidator(check)


def _capability(name: str) -> str:
    if name not in CAPABILITIES:
        raise ValueError(unknown("capability", name, sorted(CAPABILITIES)))
    return name


Text = Annotated[str, Field(min_length=1)]
Name = Annotated[str, matching(r"\w[\w.-]{0,63}", "A name is up to 64 letters, digits, '_', '-' and '.'.")]
Identifier = Annotated[str, matching(r"[A-Za-z_][A-Za-z0-9_]*", "Use letters, digits and '_'.")]
Secret = Annotated[SecretStr, Field(min_length=1)]
Count = Annotated[int, Field(ge=1)]
Dollars = Annotated[float, Field(ge=0, le=1e9)]
Capability = Annotated[str, AfterValidator(_capability)]
EmailAddress = Annotated[
    str, matching(r"[^@\s<>,]+@[^@\s<>,]+", "Write a bare address, like maya@acme.test.")
]
ChannelId = Annotated[
    str, matching(r"[CDG][A-Z0-9]+", "Give the channel's ID, like C0123ABCD: see the end of its About tab.")
]
WebUrl = Annotated[str, url_of("https", "http")]
SecureUrl = Annotated[WebUrl, AfterValidator(require_tls)]
LocalPath = Annotated[Path, AfterValidator(lambda path, info: absolute(path, folder_of(info)))]
CronLine = Annotated[str, AfterValidator(check_cron)]

Delay = Annotated[Duration, PlainValidator(_duration), PlainSerializer(str)]
"""May be zero, or in working hours."""
ClockDelay = Annotated[Delay, AfterValidator(_by_the_clock)]
"""May be zero."""
Deadline = Annotated[Delay, AfterValidator(_positive)]
"""May be in working hours."""
PositiveDelay = Annotated[ClockDelay, AfterValidator(_positive)]
Hours = Annotated[Window, PlainValidator(lambda value: Window.parse(str(value))), PlainSerializer(str)]
TimeOfDay = Annotated[time, BeforeValidator(lambda value: parse_time(str(value)))]

Expression = Annotated[
    Text,
    BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value),
    _compiles(names_in_expression),
]
Template = Annotated[Text, _compiles(names_in)]
TemplatedArguments = dict[str, Annotated[Any, _compiles(names_in)]]

Many = Annotated[tuple[T, ...], BeforeValidator(lambda one: [one] if isinstance(one, str | dict) else one)]
"""A list, whose brackets may be left off when it has one item."""
OrOff = Annotated[T | None, BeforeValidator(lambda value: None if value in (False, "off") else value)]
"""A setting that `null`, `false` or `off` switches off."""
