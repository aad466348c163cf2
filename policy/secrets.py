"""Keeping configured secrets out of what is stored, shown or sent to a model."""

from collections.abc import Collection
from typing import Any
from urllib.parse import quote

MARK = "[secret]"
SHORTEST = 6
"""A shorter value, such as a port or a region, would match ordinary words."""
SHORTEST_PIN = 4
UNMISTAKABLE = 16


def spellings(secrets: Collection[str]) -> tuple[str, ...]:
    """Each secret as written and as a URL spells it, longest first so that none leaves part of another."""
    forms = {
        form for secret in secrets for form in (secret, quote(secret, safe="")) if len(secret) >= SHORTEST
    }
    return tuple(sorted(forms, key=len, reverse=True))


def kept_from_results(secrets: Collection[str], *, outbound: bool) -> list[str]:
    """A third party may repeat any secret. In the company's own text, a short password is only a word."""
    return [secret for secret in secrets if outbound or len(secret) >= UNMISTAKABLE]


def redact(value: Any, secrets: Collection[str]) -> Any:
    """A JSON value with every secret replaced."""
    if not secrets or not value:
        return value
    if isinstance(value, str):
        for secret in secrets:
            value = value.replace(secret, MARK)
        return value
    if isinstance(value, dict):
        return {redact(key, secrets): redact(item, secrets) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [redact(item, secrets) for item in value]
    return MARK if isinstance(value, int) and str(value) in secrets else value
