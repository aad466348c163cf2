"""Telling a configuration's credentials from its ordinary values, such as a store's number or a region.

Masking an ordinary value would change mails and files that happen to hold it. Names decide where they can;
a value that they leave open is a credential unless it reads as plain words and numbers. Those are not
masked in data, but no card shows them either.
"""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, unquote

from pydantic import SecretStr

from bot.config.errors import Location
from bot.config.variables import Filled
from policy.secrets import SHORTEST, UNMISTAKABLE

_CREDENTIAL = re.compile(
    r"secret|token|pass(?!e|i|port)|credential|cookie|session|bearer|signature|hook|login|auth(?!or\b|or_)"
    r"|key(?!word)|(?<![a-z])(pwd?|pin|otp|sig|pat|jwt|dsn|creds?)(?![a-z])|^-p$",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(r"[-_](mode|type|method|scopes?|event|email|user|username|dir|host)$", re.IGNORECASE)
"""As in AUTH_MODE, which is about a credential and is none."""
_SHORT_NAME = re.compile(r"(?i:.*(project|space)_?key)=[A-Z]{2,10}")
"""Jira and Confluence call a project's short name its key."""
_ACCOUNT = re.compile(
    r"(account|store|shop|merchant|customer|company|tenant|org|organi[sz]ation|workspace|team|project|site"
    r"|subscription|location|zone|base|database|channel|user)_?(s?id|uuid|name|number|slug|domain)$",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(^|_)(id|no|nr|number|name|sku|account|store|shop|tenant|org|project|region|version|mode|type)$",
    re.IGNORECASE,
)
_PLACE = re.compile(r"(^|_)(host|hostname|domain|subdomain|dir|folder|root)$", re.IGNORECASE)
_PLAIN_PIECE = re.compile(r"[A-Z]?[a-z]{1,15}|[A-Z]{1,15}|\d{1,15}|.{,3}")
_KEYED = re.compile(r"([\w.-]+)[\"']?\s*[=: ]\s*[\"']?$")
_IN_SIGN_IN = re.compile(r"://[^/@]*\0[^/@]*@")


def written_at(location: Location, value: object) -> Iterator[str]:
    """The credentials in one of the configuration's values, by the key that it has."""
    match location, value:
        case _, SecretStr() as secret:
            yield secret.get_secret_value()
        case (*_, "headers" | "env", str(name)), str(text) if _is_credential(name, text):
            yield re.sub(r"^(Bearer|Basic|Token) ", "", text, flags=re.IGNORECASE)
        case ("actions", _, "request", "query" | "json" | "form", *_, str(name)), str(text):
            # A body's `key` is as often a project's or a record's.
            if _is_credential(name, text) and "{" not in text and not _is_plain(text):
                yield text
        case ("calendars", _, "url"), str(url):
            yield url  # A calendar's private address is its password.
        case ("database",) | ("actions" | "mcp" | "tables", *_, "url") | (
            "mcp",
            _,
            "command" | "env",
            _,
        ), str(text):
            yield from _in_address(text)


def may_be_shown(header: str, value: str) -> bool:
    """Whether a header's name and value both look harmless. Any other may be a credential."""
    return not _is_credential(header, value) and _is_plain(value) and len(value) < 2 * UNMISTAKABLE


def is_sent(filled: Filled) -> bool:
    """Whether the variable goes into a request or to a server, and so may be a credential under any key."""
    match filled.location:
        case (
            ("actions", _, "request", *_)
            | ("mcp", _, "command" | "env" | "headers" | "url", *_)
            | ("tables" | "calendars", _, "url")
        ):
            return True
    return False


def in_variable(filled: Filled) -> Iterator[str]:
    """The credential that a sent variable holds, if any, and each long part that could be echoed alone."""
    if not _is_ordinary(filled):
        yield filled.value
        parts = re.split(r"[/?&=:@;,\s\"]", re.sub(r"^\w+://[^/@]+(?=/|$)", "", filled.value))
        yield from (part for part in parts if len(part) >= UNMISTAKABLE and not _is_plain(part))


def is_doubtful(filled: Filled) -> bool:
    """Whether a variable holds a word or a number that nothing names. It may be a weak password."""
    names = [filled.name, *_keys_of(filled)]
    is_named = any(kind.search(name) for kind in (_ACCOUNT, _LABEL, _PLACE) for name in names)
    is_word = len(filled.value) >= SHORTEST and not re.search("[/@]", filled.value)
    return is_word and not is_named and not filled.before.endswith("://") and _is_ordinary(filled)


def _is_ordinary(filled: Filled) -> bool:
    name, value = filled.name, filled.value
    if _is_credential(name, value) or any(_in_address(value)):
        return False
    if _ACCOUNT.search(name):
        return True
    if any(_is_credential(key, value) for key in _keys_of(filled)) or _IN_SIGN_IN.search(
        f"{filled.before}\0{filled.after}"
    ):
        return False
    if address := re.fullmatch(r"\w+://[^/?@]+([/?].*)?", value):
        return not address[1] or (_is_plain(address[1]) and not _CREDENTIAL.search(value))
    if _PLACE.search(name) or (filled.before.endswith("://") and not re.search("[/@]", value)):
        return True
    if _LABEL.search(name) and len(value) < UNMISTAKABLE:
        return True
    # Many plain words in a row may be a passphrase, unless they are a path or a mail address.
    return _is_plain(value) and (len(value) < UNMISTAKABLE or bool(re.match(r"[/~.]|[\w.-]+@", value)))


def _is_credential(name: str, value: str) -> bool:
    """Whether the name says so."""
    is_about_one = _DESCRIBES.search(name) and _is_plain(value.rstrip("0123456789"))
    return bool(_CREDENTIAL.search(name)) and not (is_about_one or _SHORT_NAME.fullmatch(f"{name}={value}"))


def _keys_of(filled: Filled) -> list[str]:
    """What the variable is the value of: a header, a query's parameter, a program's option and the like."""
    return [str(filled.location[-1]), *_KEYED.findall(filled.before)]


def _is_plain(text: str) -> bool:
    return all(_PLAIN_PIECE.fullmatch(piece) for piece in re.split(r"[-_./@ ?=&{}]", text))


def _in_address(url: str) -> Iterator[str]:
    """Its password, and the values in its query that are named as credentials."""
    if signed := re.search(r"://[^/@:]*:([^/]+)@", url):
        yield unquote(signed[1])
    query = parse_qsl(url.partition("?")[2])
    yield from (value for name, value in query if _is_credential(name, value) and "{" not in value)
