"""Templates and expressions: sandboxed Jinja, in which data is only ever data."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache, partial
from typing import Any, NamedTuple, Protocol
from zoneinfo import ZoneInfo

from jinja2 import Template, TemplateSyntaxError, meta, nodes
from jinja2.environment import TemplateExpression
from jinja2.parser import Parser

from bot.config.dates import Moment
from bot.config.jinja import DataSandbox, plain
from bot.config.template_limits import limited
from connectors.hurry import Overdue

Names = Mapping[str, Any]

MOST_CHARACTERS = 1_000_000

_JINJA = DataSandbox()


class TemplateError(Exception):
    """A template or an expression is malformed, or cannot be worked out from the values at hand."""


class TemplateSettings(Protocol):
    """The part of the configuration that templates see."""

    @property
    def zone(self) -> ZoneInfo: ...

    @property
    def vars(self) -> Names: ...


class _Compiled(NamedTuple):
    run: Callable[[Names], Any]
    names: frozenset[str]


def surroundings(config: TemplateSettings, now: float) -> dict[str, Any]:
    """The names that every template and expression can see."""
    zone = config.zone
    moment = datetime.fromtimestamp(int(now), zone)
    return {"vars": config.vars, "now": Moment(moment, zone), "today": Moment(moment.date(), zone)}


def render(value: Any, names: Names) -> Any:
    """Fill in every template within `value`. A string that is one whole `{{ ... }}` keeps its type."""
    with limited():
        return _rendered(value, names)


def evaluate(expression: str, names: Names) -> Any:
    with _explained(expression), limited():
        return plain(_expression(expression).run(names))


def is_true(expression: str, names: Names) -> bool:
    """Whether an expression holds.

    Unlike `evaluate`, it does not copy a large list only to see that it is not empty.
    """
    with _explained(expression), limited():
        value = _expression(expression).run(names)
        return bool(value if isinstance(value, list | dict | str) else plain(value))


def has_template(value: Any) -> bool:
    return any(_templates_in(value))


def names_in(value: Any) -> set[str]:
    """The names that the templates within `value` look up."""
    names: set[str] = set()
    for source in _templates_in(value):
        with _explained(source):
            names |= _template(source).names
    return names


def names_in_expression(expression: str) -> set[str]:
    _refuse_template(expression)
    with _explained(expression):
        return set(_expression(expression).names)


def syntax_of(expression: str) -> nodes.Expr:
    """Parses an expression, and no more."""
    _refuse_template(expression)
    with _explained(expression):
        return _parsed(expression)


def trees_in(value: Any) -> Iterator[nodes.Template]:
    """The syntax of each template within `value`, which must be well formed."""
    return map(_JINJA.parse, _templates_in(value))


def fields_read(names: Collection[str], value: Any = None, expressions: Iterable[str] = ()) -> set[str]:
    """The fields of these names that expressions, and the templates within `value`, read.

    The empty field stands for any other use of a name, which may read all of it.
    """
    trees = [*trees_in(value), *map(_parsed, expressions)]
    return {field for tree in trees for field in _fields(tree, names)}


def vars_needed(value: Any = None, expression: str | None = None) -> set[str]:
    """The `vars` without which an expression, or a template within `value`, cannot be worked out."""
    needed: set[str] = set()
    for tree in [*trees_in(value), *([_parsed(expression)] if expression else ())]:
        whole = nodes.Output([tree])
        optional = {
            field
            for each in filter(_is_guard, whole.find_all(nodes.Expr))
            for field in _fields(each, ["vars"])
        }
        read = set(_fields(whole, ["vars"]))
        needed |= set() if "" in read else read - optional
    return needed


def _is_guard(node: nodes.Expr) -> bool:
    match node:
        case nodes.Filter(name="default" | "d") | nodes.Test(name="defined" | "undefined"):
            return True
        case nodes.Call(node=nodes.Getattr(node=nodes.Name(name="vars"))):
            return True
    return False


def _fields(node: nodes.Node, names: Collection[str]) -> Iterator[str]:
    match node:
        case nodes.Call(node=nodes.Getattr(node=owner, attr=method)) if _is_one_of(owner, names):
            key = node.args[0] if method == "get" and node.args else None
            yield str(key.value) if isinstance(key, nodes.Const) else ""
            inner = node.iter_child_nodes(exclude=("node",))
        case nodes.Getattr(attr=field) | nodes.Getitem(arg=nodes.Const(value=field)) if _is_one_of(
            node.node, names
        ):
            yield str(field)
            return
        case _ if _is_one_of(node, names):
            yield ""
            return
        case _:
            inner = node.iter_child_nodes()
    for child in inner:
        yield from _fields(child, names)


def _is_one_of(node: nodes.Node, names: Collection[str]) -> bool:
    return isinstance(node, nodes.Name) and node.name in names


def _refuse_template(expression: str) -> None:
    if expression.lstrip().startswith("{{"):
        raise TemplateError("This is an expression, not a template. Leave out the {{ and }}.")


def _rendered(value: Any, names: Names) -> Any:
    if isinstance(value, Mapping):
        return {key: _rendered(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rendered(item, names) for item in value]
    if not has_template(value):
        return value
    with _explained(value):
        return _template(value).run(names)


def _templates_in(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _templates_in(item)
    elif isinstance(value, str) and ("{{" in value or "{%" in value):
        yield value


@contextmanager
def _explained(source: str) -> Iterator[None]:
    try:
        yield
    except Overdue:
        raise
    except Exception as error:  # An expression can raise whatever its operators and filters do.
        shown = source if len(source) <= 80 else source[:77] + "..."
        verb = "is malformed" if isinstance(error, TemplateSyntaxError) else "cannot be worked out"
        raise TemplateError(f"`{' '.join(shown.split())}` {verb}: {str(error).rstrip('.')}.") from error


@lru_cache(maxsize=4096)
def _template(source: str) -> _Compiled:
    tree = _JINJA.parse(source)
    match tree.body:
        case [nodes.Output(nodes=[whole])] if not isinstance(whole, nodes.TemplateData):
            value = _value_of(whole)
            return value._replace(run=lambda names: plain(value.run(names)))
    return _Compiled(partial(_text, _JINJA.template_of(tree)), _names(tree))


@lru_cache(maxsize=4096)
def _expression(source: str) -> _Compiled:
    return _value_of(_parsed(source))


def _parsed(source: str) -> nodes.Expr:
    parser = Parser(_JINJA, source, state="variable")
    expression = parser.parse_expression()
    if not parser.stream.eos:
        hint = " (compare with ==)" if parser.stream.current.type == "assign" else ""
        parser.fail(f"unexpected {parser.stream.current.value!r}{hint}")
    return expression


def _value_of(expression: nodes.Expr) -> _Compiled:
    """As `Environment.compile_expression` does, but from a tree, which also gives the names."""
    tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), expression, lineno=1)], lineno=1)
    compiled = TemplateExpression(_JINJA.template_of(tree), undefined_to_none=False)
    return _Compiled(compiled, _names(tree))


def _names(tree: nodes.Template) -> frozenset[str]:
    return frozenset(meta.find_undeclared_variables(tree))


def _text(template: Template, names: Names) -> str:
    pieces, length = [], 0
    for piece in template.generate(names):
        pieces.append(piece)
        length += len(piece)
        if length > MOST_CHARACTERS:
            raise OverflowError(f"the result is longer than {MOST_CHARACTERS:,} characters")
    return "".join(pieces)
