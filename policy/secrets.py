"""Keeping configured secrets out of what is stored, shown or sent to a model."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import orjson

MARK = "[secret]"
SHORTEST = 6
"""A shorter value, such as a port or a region, would match ordinary words."""
SHORTEST_PIN = 4
UNMISTAKABLE = 16

_NAME = (
    r"(?:pass(?:word|wort|phrase|code)|kennwort|mot de passe|contraseña|secret|token|credential|api.?key"
    r"|(?<![a-z])(?:pwd?|pass|pin|bearer))s?(?![a-z])"
)
_NAMED = re.compile(_NAME, re.IGNORECASE)
_IS = r"""(?:[\w ]{0,30}(?:["'*]{0,2} ?[:=]| (?:is|ist|lautet|est|es):?\s)[\s>]{0,4}| )["'`*]{0,2}"""
_INTRODUCTION = re.compile(rf"(?:{_NAME}{_IS}|://[^/@:\s]*:)\Z", re.IGNORECASE)
_LONGEST_INTRODUCTION = 80
_LONGEST_ROW = 2_000
_DELIMITER = re.compile(r"[,;\t|]")


class Commonplace(str):
    """A secret that is also an everyday word or number, and so is masked only where it is called a secret.

    To mask "sesame" in "sesame oil" would spoil the data, and give the password away.
    """

    __slots__ = ()


def spellings(secrets: Collection[str]) -> tuple[str, ...]:
    """Each secret as written and as a URL spells it, longest first so that none leaves part of another."""
    forms = {
        type(secret)(form)
        for secret in secrets
        for form in (secret, quote(secret, safe=""))
        if len(secret) >= (SHORTEST_PIN if isinstance(secret, Commonplace) else SHORTEST)
    }
    return tuple(sorted(forms, key=len, reverse=True))


def kept_from_results(secrets: Collection[str], *, outbound: bool) -> list[str]:
    """A third party may repeat any secret. In the company's own text, a word is most likely only a word."""
    return [
        secret if outbound or not _is_word_or_number(secret) else Commonplace(secret) for secret in secrets
    ]


def redact(value: Any, secrets: Collection[str]) -> Any:
    """A JSON value with every secret replaced."""
    return _replaced(value, secrets) if secrets and _may_hold(value, secrets) else value


def holds_secret(value: Any, secrets: Collection[str]) -> bool:
    """Whether a JSON value has a secret in it for certain. An everyday word or number proves nothing."""
    certain = [
        each for each in kept_from_results(secrets, outbound=False) if not isinstance(each, Commonplace)
    ]
    return _may_hold(value, certain)


def _may_hold(value: Any, secrets: Collection[str]) -> bool:
    """Searching a value's JSON is far quicker than walking it, and nearly always finds nothing."""
    try:
        return any(map(orjson.dumps(value).__contains__, map(_in_json, secrets)))
    except orjson.JSONEncodeError:
        return True


@lru_cache(maxsize=1024)
def _in_json(secret: str) -> bytes:
    return orjson.dumps(secret)[1:-1]


def _replaced(value: Any, secrets: Collection[str]) -> Any:
    if isinstance(value, str):
        for secret in secrets:
            if secret in value:
                is_commonplace = isinstance(secret, Commonplace)
                value = _masked_where_named(value, secret) if is_commonplace else value.replace(secret, MARK)
        return value
    if isinstance(value, dict):
        return {
            _replaced(key, secrets): MARK if _is_named_field(key, item, secrets) else _replaced(item, secrets)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_replaced(item, secrets) for item in value]
    is_secret = isinstance(value, int) and str(value) in secrets and _replaced(str(value), secrets) == MARK
    return MARK if is_secret else value


def _is_word_or_number(secret: str) -> bool:
    is_word = secret.isalpha() and (secret[1:].islower() or secret.isupper())
    return len(secret) < UNMISTAKABLE and (is_word or secret.isdecimal())


def _is_named_field(key: object, item: object, secrets: Collection[str]) -> bool:
    return isinstance(item, str | int) and str(item) in secrets and bool(_NAMED.search(str(key)))


def _masked_where_named(text: str, secret: str) -> str:
    """Mask it after words such as "password:", and in a table's column with such a heading."""
    headings = _DELIMITER.split(text[:_LONGEST_ROW].partition("\n")[0])
    columns = {n for n, heading in enumerate(headings) if len(headings) > 1 and _NAMED.search(heading)}

    def masked(found: re.Match[str]) -> str:
        start = found.start()
        if _INTRODUCTION.search(text, max(start - _LONGEST_INTRODUCTION, 0), start):
            return MARK
        row = text.rfind("\n", max(start - _LONGEST_ROW, 0), start) if columns else -1
        if row < 0:
            return secret
        *cells, own = _DELIMITER.split(text[row + 1 : start])
        return MARK if len(cells) in columns and not own.strip('" ') else secret

    return re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", masked, text)
