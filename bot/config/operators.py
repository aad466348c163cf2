"""Comparisons and sums that take "800.50" for the number that it spells. The text itself stays as it came."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, nodes, pass_environment
from jinja2.filters import FILTERS as JINJA_FILTERS
from jinja2.filters import make_attrgetter
from jinja2.visitor import NodeTransformer

from policy.values import as_number, same

ARITHMETIC = frozenset({"+", "-", "*", "/", "//", "%", "**"})
_CODE = re.compile(r"\+|0\d")
"""How a postcode or a phone number may start, and an amount does not."""


class Negative(str):
    """A text such as "false", which prints as it is and does not hold as a condition."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False


def operands(sign: str, left: Any, right: Any) -> tuple[Any, Any]:
    """Returns what an arithmetic operator works on. `+` still joins other texts, and `%` fills one in."""
    numbers = as_number(left), as_number(right)
    if sign == "+" and isinstance(left, str) and isinstance(right, str):
        is_text = any(isinstance(each, str) for each in numbers) or _CODE.match(left) or _CODE.match(right)
        return (left, right) if is_text else numbers
    if all(isinstance(each, int | float) for each in numbers):
        return numbers
    if sign not in ("*", "%"):
        _refuse_mixed(*numbers)
    return left, right


def _refuse_mixed(left: Any, right: Any) -> None:
    for number, other in ((left, right), (right, left)):
        if isinstance(number, int | float) and isinstance(other, str | list | dict | None):
            shown = "an empty value" if other is None else repr(other)[:40]
            raise ValueError(f"{shown} is not a number")


def _ordered(holds: Callable[[Any, Any], bool], left: Any, right: Any) -> bool:
    numbers = as_number(left), as_number(right)
    if all(isinstance(each, int | float) for each in numbers):
        return holds(*numbers)
    _refuse_mixed(left, right)
    return holds(left, right)


def _within(value: Any, whole: Any) -> bool:
    return value in whole or (isinstance(whole, list | tuple) and any(same(value, each) for each in whole))


_COMPARISONS: dict[tuple[str, ...], Callable[[Any, Any], bool]] = {
    ("eq", "==", "equalto"): same,
    ("ne", "!="): lambda left, right: not same(left, right),
    ("gt", ">", "greaterthan"): partial(_ordered, operator.gt),
    ("gteq", ">=", "ge"): partial(_ordered, operator.ge),
    ("lt", "<", "lessthan"): partial(_ordered, operator.lt),
    ("lteq", "<=", "le"): partial(_ordered, operator.le),
    ("in",): _within,
    ("notin",): lambda value, whole: not _within(value, whole),
}
TESTS = {name: test for names, test in _COMPARISONS.items() for name in names}
"""By the names that Jinja's syntax tree and its tests give them."""


def compared(left: Any, signs: str, *others: Any) -> bool:
    """Works out a chain such as `100 < amount <= 500`."""
    for sign, right in zip(signs.split(), others, strict=True):
        if not TESTS[sign](left, right):
            return False
        left = right
    return True


def _of_number(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda value, *args, **named: function(as_number(value), *args, **named)


def _converting(function: Callable[..., Any]) -> Callable[..., Any]:
    """Jinja would take "1,200.00" for 0, which passes for a small amount."""

    def convert(value: Any, *args: Any, **named: Any) -> Any:
        is_filled = isinstance(value, str) and value.strip()
        if is_filled and not args and "default" not in named and function(value, None, **named) is None:
            raise ValueError(f"{value[:40]!r} is not a number")
        return function(value, *args, **named)

    return convert


def _ranking(function: Callable[..., Any], rank: Callable[..., Any]) -> Callable[..., Any]:
    """A filter that orders its items, made to go by number where all of them spell one."""

    @wraps(function)
    def ranked(environment: Environment, items: Iterable[Any], *args: Any, **named: Any) -> Any:
        items, attribute = list(items), named.get("attribute")
        if items and not args and "," not in str(attribute):
            key = make_attrgetter(environment, attribute, postprocess=as_number)
            if all(isinstance(key(item), int | float) for item in items):
                return rank(items, key=key, **{name: named[name] for name in named.keys() & {"reverse"}})
        return function(environment, items, *args, **named)

    return ranked


@pass_environment
def _sum(environment: Environment, items: Iterable[Any], attribute: Any = None, start: Any = 0) -> Any:
    return sum(map(make_attrgetter(environment, attribute, postprocess=as_number), items), start)


FILTERS: Mapping[str, Callable[..., Any]] = {
    "compared": compared,
    "sum": _sum,
    **{name: _of_number(JINJA_FILTERS[name]) for name in ("abs", "round")},
    **{name: _converting(JINJA_FILTERS[name]) for name in ("int", "float")},
    **{
        name: _ranking(JINJA_FILTERS[name], rank)
        for name, rank in (("min", min), ("max", max), ("sort", sorted))
    },
}


class Comparing(NodeTransformer):
    """Puts comparisons, which Jinja's sandbox has no hook for, through the filter `compared`."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        match node := super().generic_visit(node):
            case nodes.Compare(expr=first, ops=rest):
                given = [nodes.Const(" ".join(each.op for each in rest)), *(each.expr for each in rest)]
                return nodes.Filter(first, "compared", given, [], None, None, lineno=node.lineno)
            # `"0" * 3` pads, and is not zero.
            case nodes.Mul(left=nodes.Const(value=str(text))) if as_number(text) != text:
                node.left = nodes.List([node.left])
                return nodes.Filter(node, "join", [], [], None, None, lineno=node.lineno)
        return node
