"""Numbers that a workbook shows as codes, such as 000417 or 01067-1234."""

import re
from functools import lru_cache

_CODE = re.compile(r'(?:\[\$-\w+])?(?:"([A-Za-z]+-?)"(?:\\?(-))?)?(0(?:(?:\\?[- ]|"[- ]")?0)+)(?:;@)?')


class Code(str):
    """A whole number as its cell's format shows it."""

    __slots__ = ()

    @property
    def number(self) -> int:
        return int(re.sub(r"\D", "", self))


def as_shown(value: object, number_format: str | None) -> object:
    """Returns a Code if the format pads or divides this whole number's digits, and else the value."""
    if type(value) is not int or value < 0 or not (pattern := _pattern(number_format)):
        return value
    prefix, places = pattern
    digits = str(value).zfill(count := places.count("0"))
    shown = prefix + digits[:-count] + places.replace("0", "{}").format(*digits[-count:])
    return value if shown == str(value) else Code(shown)


@lru_cache(maxsize=256)
def _pattern(number_format: str | None) -> tuple[str, str] | None:
    found = _CODE.fullmatch(number_format or "")
    return found and ((found[1] or "") + (found[2] or ""), re.sub(r'[\\"]', "", found[3]))
