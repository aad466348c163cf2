"""Jinja's sandbox, fitted to JSON data and bounded in what it can build."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from jinja2 import StrictUndefined, Template, Undefined, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from bot.config import operators
from bot.config import template_limits as limits
from connectors.json_text import STORABLE_INTEGERS
from policy.values import as_truth

_PADDING = frozenset({"center", "expandtabs", "ljust", "rjust", "to_bytes", "zfill"})
_NO = frozenset({"no", "No"})
"""Not "NO", which is also Norway."""
_MAPPING_METHODS = frozenset({"get", "items", "keys", "values"})


class _Missing(StrictUndefined):
    """A name or field that is not there. Using it fails, and the error says what is there."""

    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        if isinstance(self._undefined_obj, Mapping):
            fields = ", ".join(str(key)[:40] for key in list(self._undefined_obj)[:20]) or "none"
            return f"there is no field {self._undefined_name!r} (the fields are: {fields})"
        return super()._undefined_message

    def __call__(self, *args: Any) -> Any:
        """`data.items` is a field, but `data.items()` is still the method."""
        if isinstance(self._undefined_obj, Mapping) and self._undefined_name in _MAPPING_METHODS:
            return _as_condition(getattr(self._undefined_obj, self._undefined_name)(*args))
        return self._fail_with_undefined_error()

    # Jinja's sandbox asks these of whatever is called.
    unsafe_callable = alters_data = jinja_pass_arg = False


class DataSandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = operators.ARITHMETIC
    concat = staticmethod(limits.joined)

    def __init__(self) -> None:
        super().__init__(undefined=_Missing, finalize=_printable, keep_trailing_newline=True, optimized=False)
        del self.filters["center"]
        self.filters.update(operators.FILTERS)
        self.filters = limits.metered(self.filters) | {"paced": limits.paced, "weighed": limits.weighed}
        self.tests = limits.metered(self.tests | operators.TESTS)
        self.globals = {
            "days": lambda count: timedelta(days=count),
            "hours": lambda count: timedelta(hours=count),
            "minutes": lambda count: timedelta(minutes=count),
        }

    def template_of(self, tree: nodes.Template) -> Template:
        """Compiles a tree, which it changes. The result runs only within `template_limits.limited`."""
        return self.from_string(
            limits.Metering().visit(operators.Comparing().visit(tree)).set_environment(self)
        )

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute) if isinstance(obj, Mapping) else super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Look up a key or an index.

        A JSON body's `items` or `values` is its data, never the dictionary's method.
        """
        if not isinstance(obj, Mapping):
            return super().getitem(obj, argument)
        if argument not in obj:
            return self.undefined(obj=obj, name=argument)
        return _as_condition(obj[argument])

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return attr not in _PADDING and super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        left, right = operators.operands(operator, left, right)
        return limits.run(operator, (left, right), {}, partial(self.binop_table[operator], left, right))

    def call(self, context: Context, function: Any, /, *args: Any, **named: Any) -> Any:
        text = getattr(function, "__self__", None)
        name = function.__name__ if isinstance(text, str | bytes) else ""
        if name == "join":
            args = tuple(map(list, args))
        operands = (*args, text) if name == "join" else (text, *args)  # As the filter of that name has them.
        return limits.run(name, operands, {}, partial(super().call, context, function, *args, **named))

    def wrap_str_format(self, value: Any) -> Callable[..., str] | None:
        if super().wrap_str_format(value) is None:
            return None
        formatter, text = limits.Formatter(self), value.__self__
        if value.__name__ == "format_map":
            return partial(formatter.vformat, text, ())
        return partial(formatter.format, text)


def _as_condition(value: Any) -> Any:
    is_false = isinstance(value, str) and (value in _NO or as_truth(value) is False)
    return operators.Negative(value) if is_false else value


def plain(value: Any) -> Any:
    """A result as JSON can hold it. Anything undefined within it fails here."""
    limits.spend(len(value) if isinstance(value, str) else 1)
    if isinstance(value, operators.Negative):
        return str(value)
    if type(value) is int and value not in STORABLE_INTEGERS:
        raise ValueError("its result is a whole number of over 64 bits. Keep it as text")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Undefined):
        return str(value)
    if callable(value):
        raise TypeError("it names a function. Add () to call it")
    return [plain(item) for item in value] if isinstance(value, Iterable) else str(value)


def _printable(value: Any) -> Any:
    return "" if value is None else value if type(value) is int else plain(value)
