"""Items of unknown shape: finding them in a result, and putting one into words for a card and a receipt."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from connectors.errors import Rejected
from policy.origins import Origin
from policy.signals import Signal
from policy.text import excerpt

_TITLE_FIELDS = ("title", "summary", "subject", "alertname", "message", "text", "type", "action", "name")
_MOST_FIELDS = 200
_SHOWN_FIELDS = 8


def by_key(result: Any, key: str) -> dict[str, Any]:
    """The items of a list, or of the lists that a result wraps, by a field such as `id` or `user.login`."""
    found = {}
    for item in _members(result, key):
        if (name := _field(item, key)) is None:
            raise Rejected(f"An item of the result has no `{key}`. Set `key` to a field that every item has.")
        found[str(name)] = item
    return found


def signal_of(source: str, key: str, item: Any, otherwise: str, origin: Origin) -> Signal:
    """The signal for one item. `otherwise` is the title for an item that has none."""
    fields = list(islice(_fields(item), _MOST_FIELDS))
    texts = {name: value for name, value in reversed(fields) if isinstance(value, str)}
    title = excerpt(next((texts[name] for name in _TITLE_FIELDS if name in texts), otherwise), 150)
    return Signal(key, source, title, item, excerpt=_lines(fields), origin=origin)


def excerpt_of(item: Any) -> str:
    return _lines(_fields(item))


def _lines(fields: Iterable[tuple[str, Any]]) -> str:
    shown = islice(fields, _SHOWN_FIELDS)
    return " · ".join(excerpt(f"{name}: {value}" if name else str(value), 120) for name, value in shown)


def _fields(item: Any) -> Iterator[tuple[str, Any]]:
    """Its filled fields, outermost first."""
    waiting: deque[tuple[str, Any]] = deque([("", item)])
    while waiting:
        name, value = waiting.popleft()
        if isinstance(value, dict):
            waiting.extend(islice(value.items(), _MOST_FIELDS))
        elif isinstance(value, list):
            waiting.extend((name, member) for member in value[:3])
        elif value not in (None, ""):
            yield name, value


def _members(result: Any, key: str) -> list[Any]:
    lists = list(_lists(result))
    if _field(result, key) is not None or not lists:
        return [result]
    keyed = (members for members in lists if members and _field(members[0], key) is not None)
    return next(keyed, min(lists, key=len))


def _lists(value: Any) -> Iterator[list[Any]]:
    if isinstance(value, list):
        yield value
    elif isinstance(value, dict):
        for inner in value.values():
            yield from _lists(inner)


def _field(item: Any, path: str) -> Any:
    for name in path.split("."):
        item = item.get(name) if isinstance(item, dict) else None
    return item
