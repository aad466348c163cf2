"""An action's parameter: a type's name, or a JSON Schema that names every field that a value may have."""

from typing import Annotated, Any

from pydantic import AfterValidator, JsonValue, TypeAdapter, ValidationError

from bot.config.errors import unknown
from connectors.schemas import Schema

_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_TRUTH = TypeAdapter(bool)
_CHOICES = ("anyOf", "oneOf")
_KEYWORDS = (
    *("type", "enum", "const", *_CHOICES, "title", "description", "default", "examples", "required"),
    *("minLength", "maxLength", "pattern", "format"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("items", "minItems", "maxItems", "uniqueItems"),
    *("properties", "additionalProperties", "minProperties", "maxProperties"),
)
"""JSON Schema ignores a keyword that it does not know, and a mistyped limit would be no limit."""


def schema_of(param: JsonValue) -> Schema:
    """A parameter's JSON Schema, in which no object can have a field that it does not list."""
    schema = _spelled_out(param)
    if stray := next((key for key in schema if key not in _KEYWORDS), None):
        raise ValueError(unknown("keyword", stray, _KEYWORDS))
    if not schema.keys() & {"type", "enum", "const", *_CHOICES}:
        raise ValueError("Add a `type`, such as string or number.")
    types = _listed(schema.get("type", []))
    for name in types:
        if name not in _TYPES:
            raise ValueError(unknown("type", str(name), _TYPES))
    if isinstance(schema.get("required"), bool):
        del schema["required"]
    schema |= {key: list(map(schema_of, _listed(schema[key]))) for key in _CHOICES if key in schema}
    if "array" in types:
        if "items" not in schema:
            raise ValueError("Say what the array holds, like `items: {type: string}`.")
        schema["items"] = schema_of(schema["items"])
    return _closed(schema) if "object" in types else schema


def is_required(param: Schema) -> bool:
    """Whether a call must give it."""
    return param["required"] is not False and "default" not in param


def is_plain(schema: Schema) -> bool:
    """Whether it asks for nothing but one type of single value."""
    return schema.keys() <= {"type", "description"} and schema.get("type") in _TYPES[:4]


def _spelled_out(param: JsonValue) -> Schema:
    if not isinstance(param, str | dict):
        raise ValueError("Give a type's name or a JSON Schema, like {type: number, maximum: 500}.")
    given = {"type": param} if isinstance(param, str) else param
    return {key: value for key, value in given.items() if value is not None or key != "description"}


def _closed(schema: Schema) -> Schema:
    fields = schema.get("properties")
    if not isinstance(fields, dict) or schema.get("additionalProperties", False) is not False:
        raise ValueError("An argument may not add fields. List all of the object's under `properties`.")
    marked = [name for name, field in fields.items() if _spelled_out(field).get("required") is True]
    required = [*_listed(schema.get("required", [])), *marked]
    for name in required:
        if str(name) not in fields:
            raise ValueError(unknown("property", str(name), fields))
    properties = {name: schema_of(field) for name, field in fields.items()}
    return schema | {"properties": properties, "required": required, "additionalProperties": False}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _checked(param: JsonValue) -> Schema:
    given = {"description": None, "required": True} | _spelled_out(param)
    if not (isinstance(given["required"], list) and "properties" in given):
        try:
            given["required"] = _TRUTH.validate_python(given["required"])
        except ValidationError:
            raise ValueError("`required` must be true or false.") from None
    if not is_plain(schema := schema_of(given)):
        _check_keywords(schema)
    return given


def _check_keywords(schema: Schema) -> None:
    from jsonschema import Draft202012Validator, SchemaError  # Slow to import, and few actions need it.

    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise ValueError(f"Fix `{'.'.join(map(str, error.path))}`: {error.message}.") from None


Param = Annotated[Any, AfterValidator(_checked)]
"""As it was written, with `description` and `required` filled in."""
