"""An action's `params`, as the parameters of its tool."""

from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from bot.config.actions import HttpAction
from bot.config.parameters import is_plain, is_required, schema_of
from bot.tools.json_schema import Declared
from bot.tools.parameters import Arguments, Typed


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("This must be a number, not true or false.")
    return value


_Integer = Annotated[int, Field(gt=-(2**63), lt=2**63)]
_SINGLE_VALUES: dict[str, Any] = {
    "string": str,
    "integer": Annotated[_Integer, BeforeValidator(_no_boolean)],
    "number": Annotated[_Integer | float, BeforeValidator(_no_boolean)],
    "boolean": bool,
}


class HttpParameters:
    """A single value is first read as its type, so that a sheet's "12" will do for a number."""

    def __init__(self, name: str, action: HttpAction) -> None:
        schemas = {alias: schema_of(param) for alias, param in action.params.items()}
        required = [alias for alias, param in action.params.items() if is_required(param)]
        self.schema: dict[str, Any] = {
            "type": "object",
            "properties": schemas,
            "additionalProperties": False,
            **({"required": required} if required else {}),
        }
        self.defaults = {alias: each["default"] for alias, each in schemas.items() if "default" in each}
        # Fields go by alias, since a parameter may be named like one of pydantic's own attributes.
        fields: dict[str, Any] = {}
        for index, (alias, schema) in enumerate(schemas.items()):
            field = partial(Field, alias=alias)
            kind = _SINGLE_VALUES.get(str(schema.get("type")), Any)
            fields[f"field{index}"] = (kind, field() if alias in required else field(default=None))
        self._typed = Typed(create_model(name, __base__=Arguments, **fields))
        self._declared = None if all(map(is_plain, schemas.values())) else Declared(self.schema)

    def check(self, args: dict[str, Any]) -> dict[str, Any]:
        args = self.defaults | args
        checked = self._typed.check(args) | {name: None for name, value in args.items() if value is None}
        return self._declared.check(checked) if self._declared else checked
