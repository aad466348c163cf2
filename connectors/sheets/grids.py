"""A saved file as a grid of cells, from its header row down."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from typing import Any, NamedTuple
from unicodedata import normalize
from zipfile import ZipFile

from bs4.dammit import UnicodeDammit

from connectors.errors import Rejected
from connectors.sheets.cells import Cell, iso, plain
from connectors.sheets.export import GUARDED
from connectors.sheets.formats import Code, as_shown
from connectors.sheets.names import column_name

MOST_UNPACKED_BYTES = 100 * 1024 * 1024
MOST_ROWS = 200_000
MOST_CELLS = 1_000_000
"""A sheet is held in memory whole, at up to 200 bytes a cell."""
HEADER_WITHIN = 50
"""How many rows of titles and notes may stand above the header."""

_FILLER = re.compile(r"[-\u2013\u2014=_:~`]+")


class Grid(NamedTuple):
    header: list[str]
    """Column names; empty for a column that has none."""
    rows: dict[int, tuple[Cell, ...]]
    """By the number that a spreadsheet shows. Rows that say nothing are left out."""
    ended: bool = True
    """False for text whose last line has no line break, and so may be cut off."""


def read_grid(data: bytes, key: str, sheet: str | None, encoding: str | None) -> Grid:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Rejected("this is an old .xls or a password-protected workbook; save it as plain .xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, key, sheet)
    known = [encoding] if encoding else []
    text = UnicodeDammit(data, known, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return _delimited(text or "", key)


def says_nothing(cell: Cell) -> bool:
    """Whether a cell is blank, or only a dash, a ruled line or a Markdown fence."""
    return cell is None or (isinstance(cell, str) and _FILLER.fullmatch(cell) is not None)


def _delimited(text: str, key: str) -> Grid:
    def header_width(delimiter: str) -> int:
        # Line by line, since a quotation mark means something else under the wrong delimiter.
        return max(
            (_width(next(csv.reader([line], delimiter=delimiter), []), key) for line in top), default=0
        )

    top = [line[:10_000] for line in islice(_lines(text), HEADER_WITHIN)]
    delimiter = max(",;\t|", key=header_width)
    if text.count(delimiter) > 5 * MOST_CELLS:  # A row is read whole before its cells are counted.
        raise _too_many_cells()
    grid = _below_header(_records(text, delimiter), key)
    if grid is None:
        raise _no_header(key)
    grid = grid._replace(ended=text.endswith(("\n", "\r")))
    _check_widths(grid)
    return grid


def _lines(text: str) -> Iterator[str]:
    """StringIO would take four bytes for each character."""
    return TextIOWrapper(BytesIO(text.encode()), encoding="utf-8")


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    number = 0
    try:
        for record in csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            number += 1
            yield record
    except csv.Error as error:
        raise Rejected(
            f"row {number + 1} cannot be read ({error}); the file may be half-written, "
            "or a quotation mark is misplaced"
        ) from None


def _check_widths(grid: Grid) -> None:
    width = len(grid.header)
    for number, row in grid.rows.items():
        if any(row[width:]):
            raise Rejected(
                f"row {number} has {len(row)} cells and the header {width}; "
                "name the extra column, or put quotes around a cell that holds the separator"
            )
    # Some programs leave out blank cells at the end of a row, but they all finish the line.
    if grid.rows and not grid.ended and len(grid.rows[last := max(grid.rows)]) < width:
        raise Rejected(
            f"row {last} stops after {len(grid.rows[last])} of {width} cells; "
            "the file seems half-written, so save it again"
        )


def _workbook(data: bytes, key: str, sheet: str | None) -> Grid:
    from openpyxl import load_workbook  # Slow to import, and most tables are CSV.

    try:
        if sum(member.file_size for member in ZipFile(BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
            raise Rejected(f"the workbook unpacks to over {MOST_UNPACKED_BYTES >> 20} MB; split it")
        # Its warnings are about styles and extensions, which hold no cells.
        warnings.filterwarnings("ignore", module="openpyxl")
        book = load_workbook(BytesIO(data), read_only=True, data_only=True)
        if sheet and sheet not in book.sheetnames:
            raise Rejected(f"there is no sheet {sheet!r}; set `sheet` to one of {', '.join(book.sheetnames)}")
        for page in book.worksheets:
            if page.title == sheet or (not sheet and page.sheet_state == "visible"):
                # Some programs record a wrong size, which would cut the rows short.
                page.reset_dimensions()
                if grid := _below_header((map(_shown, row) for row in page.iter_rows()), key):
                    return grid
    except Rejected:
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or openpyxl, each in its own way.
        raise Rejected("the workbook is damaged or half-written; save it again") from error
    raise _no_header(key)


def _shown(cell: Any) -> object:
    value = plain(cell.value) if isinstance(cell.value, float) else cell.value
    return as_shown(value, cell.number_format) if isinstance(value, int) else value


def _below_header(records: Iterable[Iterable[object]], key: str) -> Grid | None:
    rows = enumerate((tuple(map(_cell, record)) for record in records), 1)
    top = dict(islice(rows, HEADER_WITHIN))
    # The widest, since a title may be the key's name too.
    start = max(top, key=lambda number: _width(top[number], key), default=None)
    if start is None or not _width(top[start], key):
        return None
    header, filled, cells = top[start], {}, 0
    for number, row in chain(islice(top.items(), start, None), rows):
        if number - start > MOST_ROWS:
            raise Rejected(f"there are over {MOST_ROWS:,} rows; split the file, or drop rows that are done")
        if not all(map(says_nothing, row)) and row != header:
            filled[number] = row
            if (cells := cells + max(len(row), len(header))) > MOST_CELLS:
                raise _too_many_cells()
    return Grid([column_name(heading) for heading in header], filled)


def _width(row: Iterable[object], key: str) -> int:
    """How many columns a row would name as the header; none unless the key is one."""
    names = {column_name(heading) for heading in row} - {""}
    return len(names) if key in names else 0


def _cell(value: object) -> Cell:
    match value:
        case Code():
            return value
        case str():
            text = normalize("NFC", value).replace("\0", "").strip()
            return (text[1:] if text.startswith(GUARDED) else text) or None
        case int() if value.bit_length() < 64:
            return value
        case float() | None:
            return value
        case datetime():
            return iso(value)
    return str(value)


def _too_many_cells() -> Rejected:
    return Rejected(
        f"there are over {MOST_CELLS:,} cells, counting blank ones; drop finished rows or unused columns"
    )


def _no_header(key: str) -> Rejected:
    return Rejected(
        f"none of the first {HEADER_WITHIN} rows has a column {key!r}; "
        "check that the file is complete, and that the table's `key` names one of its columns"
    )
