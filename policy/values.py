"""Values from outside: how deep they go, and the numbers and truth values that arrive as text."""

import re
from typing import Any

import orjson

_NUMBER = re.compile(r"[+-]?\d{1,30}(\.\d{1,30})?", re.ASCII)
_TRUTHS = {
    **dict.fromkeys(("true", "wahr", "vrai", "verdadero", "vero", "waar"), True),
    **dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar"), False),
}
_LONGEST = 80
_NESTING = (dict, list)
DEEPEST_JSON = 50


def is_shallow(value: dict[str, Any] | list[Any], levels: int) -> bool:
    """Whether a value is nested no more than `levels` deep. It takes a level at a time, which saves calls."""
    level = [value]
    for _ in range(levels):
        contents = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [each for inner in contents for each in inner if isinstance(each, _NESTING)]):
            return True
    return False


def as_number(value: Any) -> Any:
    """Returns the number that a text such as "800.50" spells, and any other value as it is."""
    if isinstance(value, str) and len(value) < _LONGEST and (found := _NUMBER.fullmatch(value.strip())):
        return float(value) if found[1] else int(value)
    return value


def as_truth(value: Any) -> Any:
    """Returns the truth value of a text such as "FALSE", and any other value as it is."""
    return _TRUTHS.get(value.lower(), value) if isinstance(value, str) and len(value) < _LONGEST else value


def same(one: Any, other: Any) -> bool:
    """Whether two values are equal, or one is the other as text. Two texts must be equal as texts."""
    if isinstance(one, str) and isinstance(other, int | float):
        one, other = other, one
    if isinstance(one, int | float):
        other = as_truth(other) if isinstance(one, bool) else as_number(other)
    return bool(one == other)


def by_value(value: Any) -> Any:
    """A JSON value in which 50.0 is spelled 50."""
    # Looking is far quicker than going through it.
    return _respelled(value) if b".0" in orjson.dumps(value) else value


def _respelled(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _respelled(one) for name, one in value.items()}
    if isinstance(value, list):
        return [_respelled(one) for one in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value
