"""How one argument is shown as text in a form, and how what was typed becomes a value again."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import orjson

from bot.slack.views.limits import OPTION_TEXT, OPTIONS, units
from connectors.json_text import read_json
from policy.text import visible

FieldSchema = Mapping[str, Any]


class Kind(NamedTuple):
    show: Callable[[Any], str]
    read: Callable[[str], Any]
    """Raises ValueError with what to tell the person."""
    hint: str = ""
    multiline: bool = False
    choices: tuple[str, ...] = ()


def as_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()


def _read_json(text: str) -> Any:
    try:
        return read_json(text)
    except orjson.JSONDecodeError as error:
        raise ValueError(f"This is not valid JSON: {error.msg} at line {error.lineno}.") from error


def _read_number(text: str) -> int | float:
    # A comma is refused rather than guessed at: 1,250 is a thousand times larger in some countries.
    try:
        number = _read_json(text.strip().removeprefix("+"))
    except ValueError:
        number = None
    if isinstance(number, str) and number.lstrip("-").isdigit() and len(number) > 18:
        raise ValueError("This number has too many digits to be kept exactly.")
    if not _is_number(number):
        raise ValueError("Write a number with digits and a point only, such as 1250.50.")
    return number  # type: ignore[no-any-return]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _read_lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _is_lines(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(x, str) and _read_lines(x) == [x] for x in value)


TEXT = Kind(str, str)
NUMBER = Kind(str, _read_number)
LINES = Kind("\n".join, _read_lines, "One on each line.", multiline=True)
JSON = Kind(as_json, _read_json, "Written as JSON.", multiline=True)


def kind_of(schema: FieldSchema, root: FieldSchema, value: Any) -> Kind:
    """The simplest input that can show this value exactly. JSON can show any."""
    variants = [_resolved(one, root) for one in schema.get("anyOf") or [schema]]
    kinds = (kind for variant in variants if (kind := _simple(variant, value)))
    return next(kinds, JSON)


def _simple(schema: FieldSchema, value: Any) -> Kind | None:
    declared = schema.get("type")
    types = declared if isinstance(declared, list) else [declared]
    absent = value is None
    if "enum" in schema and (choice := _choice({_named(one): one for one in schema["enum"]}, value)):
        return choice
    if "boolean" in types and (absent or isinstance(value, bool)):
        return _choice({"Yes": True, "No": False}, value)
    if isinstance(value, str) or (absent and "string" in types):
        return TEXT
    if _is_number(value) or (absent and ("number" in types or "integer" in types)):
        return NUMBER
    items = schema.get("items")
    of_strings = isinstance(items, Mapping) and items.get("type") == "string"
    return LINES if of_strings and (absent or _is_lines(value)) else None


def _choice(values: dict[str, Any], value: Any) -> Kind | None:
    fits = 0 < len(values) <= OPTIONS and all(0 < units(label) <= OPTION_TEXT for label in values)
    if not fits or (value is not None and value not in values.values()):
        return None

    def show(chosen: Any) -> str:
        return next(label for label, one in values.items() if one == chosen)

    return Kind(show, values.__getitem__, choices=tuple(values))


def _named(value: Any) -> str:
    return visible(value if isinstance(value, str) else as_json(value))


def _resolved(schema: FieldSchema | bool, root: FieldSchema) -> FieldSchema:
    if isinstance(schema, bool):
        return {}
    name = schema.get("$ref", "").removeprefix("#/$defs/")
    return root.get("$defs", {}).get(name) or schema
