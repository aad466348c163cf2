"""What a webhook delivery says, and what tells it from another."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any
from urllib.parse import parse_qs

import orjson

from connectors.json_text import read_json

MOST_BYTES = 5 * 1024 * 1024
MOST_VALUES = 100_000
"""Parsing takes time and memory by the value, and nothing else in the process runs meanwhile."""
DEEPEST = 64
MOST_FIELDS = 10_000
MOST_FORM_BYTES = 1024 * 1024
"""Decoding a form can take eighty times its size."""

MOST_HEADERS = 20
LONGEST_HEADER = 200

FORM = "application/x-www-form-urlencoded"

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_KIND = re.compile(r"(?:^|-)(?:event(?:-type|-name|-key)?|topic)$")
_DETAIL = re.compile(r"-(?:event-id|delivery|action|resource|shop-domain|triggered-at|api-version|test)$")
"""Headers are passed on only by such endings, since a credential may go by any name."""


class Malformed(Exception):
    """A delivery's body cannot be read. The message may be sent back."""


def parse(body: bytes, content_type: str) -> Any:
    """The event in a JSON or form body. An empty body is an event with no fields."""
    content = body.removeprefix(b"\xef\xbb\xbf").strip()
    if not content:
        return {}
    # `curl -d` labels JSON as a form unless it is told otherwise.
    if content_type == FORM and not content.startswith((b"{", b"[")):
        return _form(content)
    return _json(content)


def delivery_id(scheme: str, headers: Mapping[str, str], event: Any) -> str | None:
    """The sender's name for this event, which its retries repeat, if it gives one."""
    match scheme:
        case "standard" | "svix":  # Whichever of the two was signed.
            named = headers.get("webhook-id" if "webhook-signature" in headers else "svix-id")
        case "github":
            named = headers.get("X-GitHub-Delivery")
        case "stripe":
            named = _field(event, "id")
        case "shopify":  # One thing done in a shop is one event, which may have several topics and objects.
            named = headers.get("X-Shopify-Event-Id") or headers.get("X-Shopify-Webhook-Id")
            named = named and f"{named} {headers.get('X-Shopify-Topic')} {_field(event, 'id')}"
        case "linear":
            named = headers.get("Linear-Delivery")
        case "pagerduty":
            named = _field(event, "event", "id")
        case _:
            named = headers.get("Idempotency-Key")
    return ascii(named) if named else None


def is_ping(headers: Mapping[str, str], event: Any) -> bool:
    """Whether GitHub, PagerDuty or Stripe is only testing the address."""
    return bool(
        headers.get("X-GitHub-Event") == "ping"
        or _field(event, "event", "event_type") == "pagey.ping"
        or _field(event, "type") == "v2.core.event_destination.ping"
    )


def event_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """The headers that describe the event, by their names in lower case."""
    telling = (
        (name.lower(), value)
        for name, value in headers.items()
        if len(name + value) <= LONGEST_HEADER and _describes_event(name) and value.isprintable()
    )
    return dict(islice(telling, MOST_HEADERS))


def event_kind(described: Mapping[str, str]) -> str | None:
    """What one of the `event_headers` calls the event, such as `orders/create`."""
    return next((value for name, value in described.items() if _KIND.search(name)), None)


@lru_cache(maxsize=256)
def _describes_event(header: str) -> bool:
    return bool(_KIND.search(header.lower()) or _DETAIL.search(header.lower()))


def _field(event: Any, *path: str) -> Any:
    for name in path:
        event = event.get(name) if isinstance(event, dict) else None
    return event


def _form(content: bytes) -> Any:
    if len(content) > MOST_FORM_BYTES:
        raise Malformed(f"A form may have at most {MOST_FORM_BYTES >> 20} MB; send JSON")
    try:
        fields = parse_qs(
            content.decode(), keep_blank_values=True, errors="strict", max_num_fields=MOST_FIELDS
        )
    except ValueError:
        raise Malformed(f"A form must be UTF-8 and have at most {MOST_FIELDS:,} fields") from None
    match fields:
        # GitHub's form deliveries hold the JSON in this one field.
        case {"payload": [payload], **others} if not others and payload.startswith("{"):
            return _json(payload.encode())
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def _json(content: bytes) -> Any:
    if _has_too_many_values(content):
        raise Malformed(f"The JSON holds more than {MOST_VALUES:,} values; send it in parts")
    try:
        event = read_json(content)
    except orjson.JSONDecodeError as error:
        fault = f"{error.msg} at line {error.lineno}, column {error.colno}"
        raise Malformed(
            f"The body is not JSON ({'its encoding is wrong' if 'UTF-8' in error.msg else fault}); "
            f"send JSON in UTF-8, or a form as {FORM}"
        ) from None
    if content.count(b"{") + content.count(b"[") > DEEPEST and _too_deep(event):
        raise Malformed(f"The JSON is nested more than {DEEPEST} levels deep; send a flatter body")
    return event


def _has_too_many_values(content: bytes) -> bool:
    """Judge without parsing: outside strings, a comma or an opening bracket stands before each value."""

    def marks(text: bytes) -> int:
        return sum(map(text.count, (b",", b"[", b"{")))

    if len(content) <= MOST_VALUES or marks(content) <= MOST_VALUES:
        return False
    # A value has at most two strings, itself and its name.
    bare, strings = _STRING.subn(b"", content, count=2 * MOST_VALUES + 1)
    return strings > 2 * MOST_VALUES or marks(bare) > MOST_VALUES


def _too_deep(event: Any) -> bool:
    level = [event] if isinstance(event, dict | list) else []
    for _ in range(DEEPEST):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)
