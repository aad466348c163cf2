"""A tool's arguments: their schema for models and forms, and their check."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Protocol

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from bot.config.errors import suggest
from connectors.json_text import read_json

MOST_PROBLEMS = 20
"""Wording each of thousands would hold up the write in which arguments are checked."""


class BadArguments(Exception):
    """Says what is wrong with each argument. The name "" stands for the call as a whole."""

    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__("; ".join(f"{name}: {why}" if name else why for name, why in errors.items()))
        self.errors = errors


class Parameters(Protocol):
    @property
    def schema(self) -> dict[str, Any]: ...

    def check(self, args: dict[str, Any]) -> dict[str, Any]:
        """The arguments as they will run, or BadArguments. Checking them again must not change them."""


class Arguments(BaseModel):
    """The base of a built-in tool's arguments. Building is put off, since most commands use none."""

    model_config = ConfigDict(
        extra="forbid", defer_build=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )


class Typed:
    """Parameters declared as a pydantic model."""

    def __init__(self, model: type[BaseModel]) -> None:
        self.model = model

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.model.model_json_schema()

    def check(self, args: dict[str, Any]) -> dict[str, Any]:
        try:
            return self.model.model_validate(args).model_dump(mode="json", by_alias=True, exclude_none=True)
        except ValidationError as error:
            raise BadArguments(dict(map(self._worded, error.errors()[:MOST_PROBLEMS]))) from None

    def _worded(self, problem: ErrorDetails) -> tuple[str, str]:
        name = str(problem["loc"][0]) if problem["loc"] else ""
        if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
            return name, no_such_argument(name, self.schema["properties"])
        return name, problem["msg"].removeprefix("Value error, ")


def no_such_argument(name: str, names: Iterable[str]) -> str:
    return f"There is no such argument. {suggest(name, names)}"


def from_text(text: str, schema: dict[str, Any]) -> object:
    """Read typed text as a value of the schema's type.

    Text stays text where the tool takes text, so that an order number keeps its zeros.
    """
    types = [option.get("type") for option in schema.get("anyOf", [schema])]
    if "string" in types:
        return text
    try:
        return read_json(text)
    except orjson.JSONDecodeError:
        return [item.strip() for item in text.split(",")] if "array" in types else text
