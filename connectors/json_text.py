"""Reading JSON from outside without rounding an id or an amount, as orjson does past 64 bits."""

import json
from collections.abc import Callable
from typing import Any

import orjson

STORABLE_INTEGERS = range(-(2**63), 2**64)
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_LONG_NUMBER = b"0" * 19


def read_json(text: str | bytes, *, oversized: Callable[[str], object] = str) -> Any:
    """Parse JSON. A whole number over 64 bits is kept as its digits. Raises orjson.JSONDecodeError.

    With `oversized=int` it stays a number, which cannot be stored.
    """
    value, data = orjson.loads(text), text.encode() if isinstance(text, str) else text
    if _LONG_NUMBER not in data.translate(_AS_ZEROS):
        return value

    def whole(digits: str) -> object:
        return number if (number := int(digits)) in STORABLE_INTEGERS else oversized(digits)

    try:
        return json.loads(data, parse_int=whole)
    except RecursionError:
        raise orjson.JSONDecodeError("it is nested too deeply", "", 0) from None
