"""The least of the configuration that stopping needs, read quickly and even from a broken file.

Nothing here may import the models or Jinja: `signoff kill` waits for every import.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from bot.config.document import Document, parse, read_bytes
from bot.config.errors import ConfigError, Problem, unknown
from bot.config.variables import Expansion, variables_for

DEFAULT_DATABASE = "sqlite:///signoff.db"

_SQLITE = "sqlite:///"
_SECTION_START = re.compile(r"^(?=[\w\"'])", re.MULTILINE)
_SETTING = re.compile(r"""^([ \t]*)["']?(\w+)["']?[ \t:=]*["']?(.*)""", re.MULTILINE)


@dataclass(frozen=True)
class Essentials:
    """What stopping needs of the configuration.

    A section that could not be read is empty here, except the database, which is never guessed.
    """

    database: str
    zone: ZoneInfo
    people: tuple[str, ...]
    admins: tuple[str, ...]
    workers: tuple[str, ...]
    workspaces: tuple[str, ...]


def named_path(option: Path | None) -> Path:
    """The configuration file: `--config`, else `SIGNOFF_CONFIG`, else `signoff.yml` here."""
    return Path(option or os.environ.get("SIGNOFF_CONFIG") or "signoff.yml").expanduser().absolute()


def locate(option: Path | None) -> Path:
    path = named_path(option)
    if not path.is_file():
        raise ConfigError(
            f"There is no configuration file at {path}. Write one with `signoff init`, "
            "or name yours with --config or SIGNOFF_CONFIG."
        )
    return path


def absolute(path: str | Path, folder: Path) -> Path:
    return (folder / Path(path).expanduser()).resolve()


def database_url(text: str, folder: Path) -> str:
    """Check a database URL, and anchor a SQLite file in the configuration's folder."""
    if text.startswith(_SQLITE) and text.removeprefix(_SQLITE) not in ("", ":memory:"):
        return f"{_SQLITE}{absolute(text.removeprefix(_SQLITE), folder)}"
    if postgres := re.match(r"postgres(ql)?(\+psycopg)?://", text):
        return "postgresql://" + text[postgres.end() :]
    raise ValueError("Write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.")


def database_file(url: str) -> Path | None:
    return Path(url.removeprefix(_SQLITE)) if url.startswith(_SQLITE) else None


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise ValueError(unknown("time zone", name, sorted(available_timezones()))) from error


def read_essentials(path: Path, environment: Mapping[str, str] | None = None) -> Essentials:
    content = read_bytes(path)
    text = content.decode("utf-8-sig", errors="replace")
    try:
        document = parse(path, content)
    except ConfigError:
        document = _salvage(path, text)
    people = _section(document, "people")
    return Essentials(
        database=_database(document, text, environment),
        zone=_zone(document, environment),
        people=tuple(people),
        admins=tuple(name for name, one in people.items() if isinstance(one, dict) and one.get("admin")),
        workers=tuple(_section(document, "workers")),
        workspaces=tuple(_section(document, "workspaces")),
    )


def _salvage(path: Path, text: str) -> Document:
    """Read each top-level section by itself, leaving out those that do not parse or that appear twice."""
    sections: list[tuple[str, Any]] = []
    for block in _SECTION_START.split(text):
        with suppress(ConfigError):
            sections += parse(path, block).values.items()
    keys = [key for key, _ in sections]
    return Document(path, {key: value for key, value in sections if keys.count(key) == 1}, {})


def _section(document: Document, key: str) -> dict[str, Any]:
    section = document.values.get(key)
    return section if isinstance(section, dict) else {}


def _setting(document: Document, key: str, default: str, environment: Mapping[str, str] | None) -> str:
    text = str(document.values.get(key, default))
    if "${" not in text:
        return text
    expansion = Expansion(variables_for(document.path, environment))
    text = str(expansion.expand(text, (key,)))
    if expansion.unset:
        raise document.error(expansion.unset)
    return text


def _zone(document: Document, environment: Mapping[str, str] | None) -> ZoneInfo:
    try:
        return time_zone(_setting(document, "timezone", "UTC", environment))
    except (ValueError, ConfigError):
        return ZoneInfo("UTC")


def _database(document: Document, text: str, environment: Mapping[str, str] | None) -> str:
    if "database" not in document.values and (not document.values or _seems_to_name_a_database(text)):
        raise ConfigError(
            f"{document.path}: It is not clear which database the bot uses, so nothing was done. "
            "Fix the `database:` line, or pass --config a file that has only that line."
        )
    try:
        url = _setting(document, "database", DEFAULT_DATABASE, environment)
        return database_url(url, document.path.parent)
    except ValueError as error:
        raise document.error([Problem(("database",), str(error))]) from error


def _seems_to_name_a_database(text: str) -> bool:
    """Whether a line looks like `database:` misspelt, misplaced or broken: the default would be wrong."""
    for indent, key, value in _SETTING.findall(text):
        named = bool(get_close_matches(key.lower(), ["database", "db"], cutoff=0.75))
        if named + (not indent) + value.startswith(("sqlite:", "postgres")) >= 2:
            return True
        if named and value.startswith("${"):
            return True
    return "\0" in text
