"""The small language in which a model may propose a test: a part of Jinja's expressions.

It has no loop and nothing that multiplies, so its cost grows only with the data that it reads.
"""

from functools import lru_cache
from typing import Any

from jinja2 import nodes

from bot.config.errors import unknown
from bot.config.templates import TemplateError, syntax_of, trees_in

LONGEST = 500
FILTERS = (
    *("length", "count", "lower", "upper", "trim", "default", "int", "float", "abs", "first", "last"),
    *("min", "max", "sum", "list", "select", "reject", "selectattr", "rejectattr", "map"),
)
DESCRIPTION = (
    "fields, literals, comparisons, in, and, or, not, +, -, `is defined`, now, today, days(n), hours(n),"
    f" minutes(n), .startswith(), .endswith() and the filters {', '.join(FILTERS)}"
)

_DATA = frozenset({"result", "event", "item"})
_LENGTHS = frozenset({"days", "hours", "minutes"})
# A person sees the test and not what it yields, so it may not reach into `vars`.
_NAMES = _DATA | _LENGTHS | {"now", "today"}
_METHODS = frozenset({"startswith", "endswith", "lower", "upper", "strip", "get", "weekday"})
_PLAIN = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.Name),
    *(nodes.Const, nodes.List, nodes.Tuple, nodes.Getattr, nodes.Getitem, nodes.Keyword, nodes.Test),
    *(nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Add, nodes.Sub, nodes.Neg),
)


@lru_cache(maxsize=1024)
def objection(expression: str) -> str | None:
    """Why an expression is not in the small language, if it is not. Nothing of it is worked out."""
    if len(expression) > LONGEST:
        return f"A test may be at most {LONGEST} characters long."
    try:
        return _objection(syntax_of(expression))
    except TemplateError as error:
        return str(error)


def objection_to_templates(value: Any) -> str | None:
    """Why the templates within a value are more than text with such expressions in it, if they are."""
    return next(filter(None, map(_objection, trees_in(value))), None)


def _objection(tree: nodes.Node) -> str | None:
    for node in (tree, *tree.find_all(nodes.Node)):
        if isinstance(node, nodes.Name) and node.name not in _NAMES:
            return unknown("value named", node.name, _NAMES)
        if not _is_simple(node):
            return f"A test may use only {DESCRIPTION}. A filter's arguments may not come from the data."
    return None


def _is_simple(node: nodes.Node) -> bool:
    match node:
        case nodes.Filter(name="map", args=[_, *_]):  # It would apply a filter of any name.
            return False
        case nodes.Filter(name=name, dyn_args=None, dyn_kwargs=None):
            return name in FILTERS and not any(map(_reads_data, [*node.args, *node.kwargs]))
        case nodes.Call(node=nodes.Name(name=name)):
            return name in _LENGTHS
        case nodes.Call(node=nodes.Getattr(attr=name)):
            return name in _METHODS
    return isinstance(node, _PLAIN)


def _reads_data(node: nodes.Node) -> bool:
    """Comparing each item of the data with all of the data would cost its square."""
    parts = (node, *node.find_all(nodes.Name))
    return any(isinstance(part, nodes.Name) and part.name in _DATA for part in parts)
