"""The base of every section of the configuration, which words its mistakes for people."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, ValidationError, model_validator
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from bot.config.errors import Location, Problem, suggest

_WORDING = {
    "missing": "This key is required. Add it.",
    "string_type": "This must be text. Put it in quotes.",
    "string_too_short": "This is empty. Give it a value.",
    "too_short": "This is empty. Give it a value.",
    "model_type": "This must hold keys with values, like {key: value}.",
    "dict_type": "This must hold keys with values, like {key: value}.",
    "tuple_type": "This must be a list, like [one, two].",
    "bool_parsing": "This must be true or false.",
    "bool_type": "This must be true or false.",
    "float_parsing": "This must be a plain number, like 2.5.",
    "int_parsing": "This must be a whole number, like 20.",
}


class Section(BaseModel):
    """A frozen value whose attributes are its YAML keys. A Python keyword gains an underscore: `as_`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=lambda name: name.removesuffix("_"),
        serialize_by_alias=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,  # It may be a secret.
    )

    shorthand: ClassVar[str | None] = None
    """The key that a bare value stands for, as in `schedule: "0 9 * * *"`."""

    @classmethod
    def yaml_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if cls.shorthand and isinstance(data, str):
            data = {cls.shorthand: data}
        try:
            return validate(cls._without_empty_sections({} if data is None else data))
        except ValidationError as error:
            raise ValidationError.from_exception_data(
                cls.__name__, [cls._reword(details) for details in _causes(error)], hide_input=True
            ) from None

    @classmethod
    def _without_empty_sections(cls, data: Any) -> Any:
        """YAML reads a heading whose lines are all commented out as null."""
        if not isinstance(data, dict):
            return data
        headings = {
            field.alias
            for field in cls.model_fields.values()
            if field.default_factory or isinstance(field.default, tuple)
        }
        return {key: value for key, value in data.items() if value is not None or key not in headings}

    @classmethod
    def _reword(cls, details: ErrorDetails) -> InitErrorDetails:
        if details["type"] == "extra_forbidden":
            message = f"Unknown key. {suggest(str(details['loc'][-1]), cls.yaml_keys())}"
        else:
            message = _message(details)
        reworded = PydanticCustomError("configuration", "{message}", {"message": message})
        return {"type": reworded, "loc": details["loc"], "input": details["input"]}

    def exactly_one(self, *names: str) -> str:
        """Which of several alternative keys is given."""
        given = [name for name in names if getattr(self, name) not in (None, False)]
        if len(given) != 1:
            listed = ", ".join(name.removesuffix("_") for name in names)
            raise ValueError(f"Give exactly one of these keys: {listed}.")
        return given[0]


def _causes(error: ValidationError) -> list[ErrorDetails]:
    """Leave out defaults that could not be worked out only because of another mistake."""
    return [details for details in error.errors() if details["type"] != "default_factory_not_called"]


def _message(details: ErrorDetails) -> str:
    if details["input"] is None and details["type"].endswith("_type"):
        return _WORDING["too_short"]
    said = details["msg"].removeprefix("Value error, ").replace("Input should", "This must")
    return _WORDING.get(details["type"], said if said.endswith((".", "?")) else f"{said}.")


def problems_in(error: ValidationError) -> list[Problem]:
    return [
        Problem(tuple(part for part in details["loc"] if part != "[key]"), _message(details))
        for details in error.errors()
    ]


def walk(value: object, location: Location = ()) -> Iterator[tuple[Location, object]]:
    """A section and everything in it, each with its location."""
    yield location, value
    if isinstance(value, Section):
        value = {key: item for key, (_, item) in zip(value.yaml_keys(), value, strict=False)}
    if isinstance(value, dict | tuple):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(item, (*location, part))
