"""Loading a configuration whose credentials do not exist yet."""

import re
import secrets
from pathlib import Path

from bot.config.document import parse, read_bytes
from bot.config.loading import load
from bot.config.schema import Config
from bot.config.variables import variables_for

ANY = "UNSET0IN0SANDBOX"
"""It passes for a password, a Slack id and a base64 secret."""

_REFERENCE = re.compile(r"(?:([a-z]+)': ')?\$\{(\w+)\}")
"""A variable and, if it begins a value, the last word of that value's key."""
_BY_KEY = {
    "database": "sqlite:///unset.db",
    "imap": "imaps://unset.invalid",
    "smtp": "smtps://unset.invalid",
    "url": "https://unset.invalid/",
}


def load_with_placeholders(path: Path) -> Config:
    """Load a configuration whether or not its credentials exist.

    A variable that is not set gets a value of the form that its key needs. Raises ConfigError.
    """
    references = _REFERENCE.findall(repr(parse(path, read_bytes(path)).values))
    placeholders = {name: _placeholder(key) for key, name in references}
    return load(path, placeholders | variables_for(path, None))


def _placeholder(key: str) -> str:
    """An outside agent's token must be long, and unlike any other."""
    return secrets.token_hex(16) if key == "token" else _BY_KEY.get(key, ANY)
