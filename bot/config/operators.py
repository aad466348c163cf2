"""Comparisons and sums that take "800.50" for the number that it spells. The text itself stays as it came."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from policy.values import as_number, same

ARITHMETIC = frozenset({"+", "-", "*", "/", "//", "%", "**"})


class Negative(str):
    """A text such as "false", which prints as it is and does not hold as a condition."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False


def operands(sign: str, left: Any, right: Any) -> tuple[Any, Any]:
    """Returns what an arithmetic operator works on. `+` still joins two texts, and `%` still fills one in."""
    if sign == "+" and isinstance(left, str) and isinstance(right, str):
        return left, right
    numbers = as_number(left), as_number(right)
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
