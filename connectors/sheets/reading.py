"""A saved sheet as rows by key, or a refusal that names the row at fault."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from connectors.errors import Rejected
from connectors.sheets.cells import Cell, typed
from connectors.sheets.formats import Code
from connectors.sheets.grids import Grid, read_grid, says_nothing
from connectors.sheets.names import column_name

LONGEST_KEY = 200

_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


@dataclass(frozen=True)
class SheetLayout:
    """How to read a sheet. All but the key can usually be told from the file."""

    key: str
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    dates: str | None = None
    text: Sequence[str] = ()


class OpenEnd(NamedTuple):
    """The last cell of a file that stops with no line break."""

    row: int
    key: str
    column: str
    text: str


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    rows: dict[str, dict[str, Cell]]
    open_end: OpenEnd | None = field(default=None, compare=False)
    key_numbers: dict[str, int] = field(default_factory=dict, compare=False)
    """The number behind each key that a workbook shows as a code."""

    def by_numbers(self) -> "Sheet":
        """Returns the same cells, with the row 000417 under the name 417."""
        rows = {str(self.key_numbers.get(key, key)): cells for key, cells in self.rows.items()}
        return replace(self, rows=rows) if len(rows) == len(self.rows) else self


def read_sheet(data: bytes, layout: SheetLayout) -> Sheet:
    """Read a CSV or XLSX file, whichever it is. Raises `Rejected`."""
    key = column_name(layout.key)
    grid = read_grid(data, key, layout.sheet, layout.encoding)
    columns = _columns(grid)
    rows = _named(grid, key)
    open_end = None
    if rows and not grid.ended:
        last = max(rows)
        open_end = OpenEnd(last, str(rows[last][key]), columns[-1], str(rows[last][columns[-1]] or ""))
    for column in columns:
        if column != key and column not in map(column_name, layout.text):
            _type_column(rows, column, layout)
    numbers = {str(code): code.number for cells in rows.values() if isinstance(code := cells[key], Code)}
    return Sheet(columns, _by_key(rows, key), open_end, numbers)


def _columns(grid: Grid) -> list[str]:
    columns = [name for name in grid.header if name]
    if len(set(columns)) < len(columns):
        twice = next(name for name in columns if columns.count(name) > 1)
        raise Rejected(f"the header has two columns named {twice!r}; rename one")
    return columns


def _named(grid: Grid, key: str) -> dict[int, dict[str, Cell]]:
    blank: dict[str, Cell] = dict.fromkeys(grid.header)
    rows = {number: blank | dict(zip(grid.header, row, strict=False)) for number, row in grid.rows.items()}
    for cells in rows.values():
        cells.pop("", None)
    return {number: cells for number, cells in rows.items() if not _is_summary(cells, key)}


def _is_summary(cells: dict[str, Cell], key: str) -> bool:
    """Whether the row is a total under the records, or holds only a remark beside them."""
    label = cells[key] or next((cell for cell in cells.values() if cell is not None), None)
    return label is None or bool(_TOTAL.fullmatch(str(label)))


def _type_column(rows: dict[int, dict[str, Cell]], column: str, layout: SheetLayout) -> None:
    texts: dict[str, int] = {}
    for number, cells in rows.items():
        if isinstance(cell := cells[column], str):
            texts.setdefault(cell, number)
    if values := typed(column, texts, layout.decimal, layout.dates):
        for cells in rows.values():
            if isinstance(cell := cells[column], str):
                cells[column] = values.get(cell, cell)


def _by_key(rows: dict[int, dict[str, Cell]], key: str) -> dict[str, dict[str, Cell]]:
    numbers: dict[str, int] = {}
    for number, cells in rows.items():
        if says_nothing(cells[key]):
            raise Rejected(f"row {number} has no {key}; fill it in, or delete the row")
        name = cells[key] = str(cells[key])
        if len(name) > LONGEST_KEY:
            raise Rejected(
                f"the {key} of row {number} is over {LONGEST_KEY} characters; choose another `key`"
            )
        if (first := numbers.setdefault(name, number)) != number:
            raise Rejected(f"rows {first} and {number} both have the {key} {name!r}; give each row its own")
    return {name: rows[number] for name, number in numbers.items()}
