"""The time and memory that working out a template may take.

Python cannot interrupt a thread. So the clock is read at each turn of a loop and each call, and an operation
that can make much out of little is measured before it runs.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

from jinja2 import nodes
from jinja2.sandbox import SandboxedFormatter
from jinja2.visitor import NodeTransformer

from connectors import hurry

MOST_SECONDS = 1
MOST_BUILT = 32_000_000
"""Characters in all the values along the way, where an item of a list counts as several."""

_ITEM = 16
_MOST_BITS = 4096
_COPIES_PER_CHARACTER = 64
"""Some filters copy their text over and over. That takes time and no room, so it counts for less."""
_PRINTF = re.compile(r"%(?:\([^%)]*\))?([-+ #\d.*]*)")


class _Allowance:
    def __init__(self) -> None:
        self.room = MOST_BUILT
        self._time = hurry.TimeLimit(MOST_SECONDS)

    def spend(self, size: int, expected: int = 0) -> None:
        self.room -= size
        if self.room < max(expected, 0):
            raise OverflowError(f"what it builds is too large (over {MOST_BUILT:,} characters)")
        if self._time.has_passed():
            raise TimeoutError(f"it takes longer than {MOST_SECONDS} second")
        hurry.check()


_allowance: ContextVar[_Allowance] = ContextVar("allowance")
"""Unset while Jinja compiles, which keeps it from working out constants ahead, with no limit."""


@contextmanager
def limited() -> Iterator[None]:
    """Make all that is worked out within the block share one allowance."""
    token = _allowance.set(_Allowance())
    try:
        yield
    finally:
        _allowance.reset(token)


def spend(size: int) -> None:
    _allowance.get().spend(size)


def run(name: str, operands: Iterable[Any], named: Mapping[str, Any], operation: Callable[[], Any]) -> Any:
    """Run an operator, filter, test or method, if the allowance covers it."""
    allowance = _allowance.get()
    if forecast := _FORECASTS.get(name):
        allowance.spend(0, forecast(*operands, **named))
    result = operation()
    allowance.spend(_size(result))
    return result


def metered(functions: Mapping[str, Any]) -> dict[str, Any]:
    """Jinja's filters or tests, made to draw on the allowance."""
    return {name: _metered(name, function) for name, function in functions.items()}


def _metered(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    subject = int(hasattr(function, "jinja_pass_arg"))  # Jinja passes some of them its context first.

    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        given = list(args)
        if name == "sum":
            given[subject] = paced(given[subject])
        elif name == "join":
            given[subject] = list(given[subject])
        return run(name, given[subject:], named, lambda: function(*given, **named))

    return call


def paced(items: Iterable[Any]) -> Iterator[Any]:
    allowance = _allowance.get()
    for item in items:
        allowance.spend(0)
        yield item


def weighed(value: Any) -> Any:
    spend(_weight(value))
    return value


def joined(pieces: Iterable[str]) -> str:
    return "".join(map(weighed, pieces))


class Metering(NodeTransformer):
    """Puts what Jinja's sandbox has no hook for, which is loops, `~` and literals, through filters."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        match node := super().generic_visit(node):
            case nodes.For():
                node.iter = _through("paced", node.iter)
            case nodes.Concat():
                return _through("join", nodes.List(node.nodes, lineno=node.lineno))
            case nodes.List() | nodes.Dict() | nodes.Tuple(ctx="load"):
                return _through("weighed", node)
        return node


class Formatter(SandboxedFormatter):
    """`str.format`, whose widths are known only once the fields within them are filled in."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        spend(_widths(format_spec))
        return weighed(super().format_field(value, format_spec))


def _through(name: str, value: nodes.Node) -> nodes.Filter:
    return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno)


def _size(value: Any) -> int:
    if isinstance(value, str | bytes):
        return len(value)
    return _ITEM * len(value) if isinstance(value, list | tuple) else 0


def _weight(value: Any) -> int:
    """About its length in print, where what it holds twice counts twice. Counting stops past the limit."""
    total, waiting = 0, [value]
    while waiting and total <= MOST_BUILT:
        part = waiting.pop()
        if isinstance(part, dict):
            part = [*part, *part.values()]
        if isinstance(part, list | tuple):
            waiting += part
        total += _size(part)
    return total


def _widths(text: str) -> int:
    return sum(int(digits.lstrip("0")[:12] or 0) for digits in re.findall(r"\d+", text))


def _number(bits: int) -> int:
    return MOST_BUILT + 1 if bits > _MOST_BITS else 0


def _product(left: Any, right: Any) -> int:
    match left, right:
        case int(), int():
            return _number(left.bit_length() + right.bit_length())
        case (int(times), repeated) | (repeated, int(times)):
            return _weight(repeated) * times
    return 0


def _power(base: Any, exponent: Any) -> int:
    return _number(base.bit_length() * exponent) if isinstance(base, int) and isinstance(exponent, int) else 0


def _printf(text: Any, *values: Any, **named: Any) -> int:
    if not isinstance(text, str):
        return 0
    widths = " ".join(_PRINTF.findall(text))
    starred = sum(abs(value) for value in values if isinstance(value, int)) if "*" in widths else 0
    repeats = text.count("%(") or 1
    return _widths(widths) + starred + repeats * _weight([values, named])


def _modulo(left: Any, right: Any = 2) -> int:
    return _printf(left, *(right if isinstance(right, tuple) else [right]))


def _join(items: Any, d: Any = "", attribute: Any = None) -> int:
    return len(str(d)) * len(items) + (_weight(items) if attribute is None else 0)


def _replace(text: Any, old: Any, new: Any, count: int | None = None) -> int:
    found = str(text).count(str(old))
    return len(str(new)) * (found if count is None or count < 0 else min(found, count))


def _indent(text: Any, width: int | str = 4, *_: Any, **__: Any) -> int:
    return (len(str(text).splitlines()) + 1) * (len(width) if isinstance(width, str) else width)


def _to_json(value: Any, indent: int | str | None = None) -> int:
    return _weight(value) * (len(indent) if isinstance(indent, str) else indent) // 4 if indent else 0


def _by_word(text: Any, *settings: Any, **named: Any) -> int:
    words = str(text).split()
    inserted = sum(len(each) for each in (*settings, *named.values()) if isinstance(each, str))
    return _in_pieces(str(text)) + sum(len(word) * (len(word) + inserted) for word in words)


def _in_pieces(text: Any, *_: Any, **__: Any) -> int:
    return _ITEM * len(text) if isinstance(text, Sized) else 0


_FORECASTS: dict[str, Callable[..., int]] = {
    "*": _product,
    "**": _power,
    "+": lambda left, right: _weight(left) + _weight(right),
    # These tests apply `%` to whatever they are given.
    **dict.fromkeys(("%", "odd", "even", "divisibleby"), _modulo),
    **dict.fromkeys(("split", "rsplit", "splitlines", "list", "sort", "title", "wordcount"), _in_pieces),
    **dict.fromkeys(("wordwrap", "urlize"), _by_word),
    "format": lambda text, *values, **named: _printf(str(text), *values, **named),
    "join": _join,
    "replace": _replace,
    "translate": lambda text, table: len(text) * _weight(table),
    "indent": _indent,
    "tojson": _to_json,
    "batch": lambda items, linecount, fill_with=None: linecount * _weight([fill_with]),
    "slice": lambda items, slices, fill_with=None: slices * _weight([[], fill_with]),
    "round": lambda value, precision=0, method="": _number(abs(precision)),
    "striptags": lambda text: str(text).count("<") * len(str(text)) // _COPIES_PER_CHARACTER,
}
"""How much each operation will build, by its name. The others build about as much as they are given."""
