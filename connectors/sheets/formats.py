"""Numbers that a workbook shows as codes, such as 000417 or 01067-1234, or with a sign, such as 15%."""

import re
from functools import lru_cache

_CODE = re.compile(r'(?:\[\$-\w+])?(?:"([A-Za-z]+-?)"(?:\\?(-))?)?(0(?:(?:\\?[- ]|"[- ]")?0)+)(?:;@)?')
_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*]|[_*].|\[[A-Za-z]+\d*]'
    r"|(?P<digits>General|@|[#0?][#0?,.]*(?:E[+-]0+)?(?:(?: [#?]+)?/[?\d]+)?)|(?P<bare>.)",
    re.IGNORECASE,
)
_PADDED_OR_SCALED = re.compile(r"^00|,$|,\.")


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


def with_signs(value: float, number_format: str) -> str | None:
    """Returns a number, unrounded, with its format's percent sign, currency or unit. None if it does more."""
    if isinstance(code := as_shown(value, number_format), Code):
        return code
    if (signs := _signs(number_format)) is None:
        return str(value) if _pattern(number_format) and type(value) is int else None
    before, after, factor = signs
    size = abs(value) * factor
    return f"{'-' * (value < 0)}{before}{size:{'d' if isinstance(size, int) else '.15g'}}{after}"


@lru_cache(maxsize=256)
def _signs(number_format: str) -> tuple[str, str, int] | None:
    """What stands before and after a positive number, and what it is multiplied by."""
    sides, factor = [""], 1
    for piece in _PIECE.finditer(number_format):
        if piece["bare"] == ";":
            break
        if piece["bare"] == "[" or _PADDED_OR_SCALED.search(piece["digits"] or ""):
            return None
        if piece["digits"]:
            sides.append("")
        elif piece.lastgroup:
            sides[-1] += piece[piece.lastgroup]
            factor *= 100 if piece["bare"] == "%" else 1
    return (sides[0].lstrip(), sides[1].rstrip(), factor) if len(sides) == 2 else None
