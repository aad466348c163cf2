"""Fill in `${NAME}` from the environment and the `.env` beside the configuration."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from dotenv import dotenv_values

from bot.config.document import read_bytes
from bot.config.errors import ConfigError, Location, Problem

_REFERENCE = re.compile(r"\$(\$?)\{([A-Za-z_]\w*)\}")


def variables_for(path: Path, environment: Mapping[str, str] | None) -> dict[str, str]:
    """The variables that the configuration at `path` sees. The environment beats `.env`."""
    return _dotenv(path.with_name(".env")) | dict(os.environ if environment is None else environment)


def _dotenv(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path}: Byte {error.start + 1} is not text. Save the file as UTF-8.") from error
    # A password may well contain "${", so values are taken as they stand.
    values = dotenv_values(stream=StringIO(text, newline=None), interpolate=False)
    return {name: value for name, value in values.items() if value is not None}


class Filled(NamedTuple):
    """One use of a variable, with the text as written on each side of it."""

    location: Location
    name: str
    value: str
    before: str
    """In a list, this starts with the previous item if that is a program's option."""
    after: str


@dataclass
class Expansion:
    """One pass over a document's values, which notes what it filled in and what it could not."""

    variables: Mapping[str, str]
    filled: list[Filled] = field(default_factory=list)
    unset: list[Problem] = field(default_factory=list)

    def expand(self, value: Any, location: Location = (), previous: object = "") -> Any:
        if isinstance(value, dict):
            return {key: self.expand(item, (*location, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [
                self.expand(item, (*location, index), value[index - 1] if index else "")
                for index, item in enumerate(value)
            ]
        if isinstance(value, str):
            return _REFERENCE.sub(lambda reference: self._fill(reference, location, previous), value)
        return value

    def if_empty(self) -> dict[Location, Problem]:
        """What to say of each value that an empty variable has left empty, should it be refused."""
        fix = "Give it a value in the .env file beside the configuration."
        return {
            use.location: Problem(use.location, f"The variable {use.name} is empty. {fix}")
            for use in self.filled
            if not (use.before or use.value or use.after)
        }

    def _fill(self, reference: re.Match[str], location: Location, previous: object) -> str:
        escaped, name = reference.groups()
        if escaped:
            return reference[0][1:]
        if name not in self.variables:
            fix = f"Export it, or add {name}=... to the .env file beside the configuration."
            self.unset.append(Problem(location, f"The variable {name} is not set. {fix}"))
            return reference[0]
        option = f"{previous} " if isinstance(previous, str) and previous.startswith("-") else ""
        before, after = reference.string[: reference.start()], reference.string[reference.end() :]
        self.filled.append(Filled(location, name, self.variables[name], option + before, after))
        return self.variables[name]
