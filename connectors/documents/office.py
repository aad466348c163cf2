"""The text of Word documents and spreadsheets."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import chain, repeat
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import mammoth
from openpyxl import load_workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from connectors.documents.formats import FileContent, FileLimits
from connectors.documents.text import outlined
from connectors.sheets.formats import with_signs

UNFORMATTED = "the formats of its numbers were not read, so 15% may appear as 0.15, and 01067 as 1067"

_GENERAL = "General"
_MARGIN = re.compile(r"word/(?:header|footer)\d*\.xml")


def read_word(data: bytes) -> FileContent:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return FileContent(problem="it needs a password, or is an old .doc")
    html = mammoth.convert_to_html(
        BytesIO(data), convert_image=lambda image: [], include_embedded_style_map=False
    )
    return FileContent("\n\n".join([outlined(html.value), *dict.fromkeys(_in_margins(data))]).strip())


def _in_margins(data: bytes) -> Iterator[str]:
    """The paragraphs of the pages' headers and footers, where an invoice has its bank details."""
    package = ZipFile(BytesIO(data))
    for name in filter(_MARGIN.fullmatch, package.namelist()):
        for paragraph in fromstring(package.read(name)).iterfind(".//{*}p"):
            pieces = (
                each.text or " " for each in paragraph.iter() if each.tag.endswith(("}t", "}tab", "}br"))
            )
            if text := "".join(pieces).strip():
                yield text


def read_spreadsheet(data: bytes, limits: FileLimits) -> FileContent:
    """Each sheet that is not hidden, as CSV under its name. A formula gives its last saved value."""
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError:
        return FileContent(problem="it needs a password")
    text, formats, problem = StringIO(), _NumberFormats(data), ""
    table = csv.writer(text, lineterminator="\n")
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            continue
        try:
            page = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows: Sequence[Sequence[object]] = page.to_python(preserve_errors=True)
        except CalamineError:
            so_far = FileContent(text.getvalue(), problem=problem)
            return so_far.lacking("one of its sheets is damaged or too large")
        if not page.start:
            continue
        table.writerow([f"# {sheet.name}"])
        for row, its_formats in zip(rows, formats.by_row(sheet.name, *page.start), strict=False):
            cells = list(map(_shown, row, chain(its_formats, repeat(formats.usual))))
            if None in cells:
                problem = UNFORMATTED
                cells = [shown or _shown(cell, _GENERAL) for cell, shown in zip(row, cells, strict=True)]
            if any(cells):
                table.writerow(cells)
            if text.tell() > limits.characters:
                return FileContent(text.getvalue(), problem=problem)
    return FileContent(text.getvalue().strip(), problem=problem)


class _NumberFormats:
    """The formats of a workbook's cells. Only a slower library reads them, and only from .xlsx and .xlsm."""

    def __init__(self, data: bytes) -> None:
        self._book: Any = None
        self.usual: str | None = None
        """That of a cell which `by_row` leaves out. None if it is not known."""
        with suppress(Exception):  # The library does not list the ways in which it fails.
            if _changes_numbers(ZipFile(BytesIO(data))):
                self._book = load_workbook(BytesIO(data), read_only=True, data_only=True)
            self.usual = _GENERAL

    def by_row(self, sheet: str, top: int, left: int) -> Iterator[list[str]]:
        if self._book:
            page = self._book[sheet]
            page.reset_dimensions()  # Some programs record a wrong size.
            for row in page.iter_rows(min_row=top + 1, min_col=left + 1):
                yield [cell.number_format or _GENERAL for cell in row]
        yield from repeat([])


def _changes_numbers(package: ZipFile) -> bool:
    """Whether any format shows more than a number's digits. Raises KeyError for another kind of workbook."""
    package.getinfo("xl/workbook.xml")
    if "xl/styles.xml" not in package.namelist():
        return False
    styles = fromstring(package.read("xl/styles.xml"))
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    codes |= {each.attrib["numFmtId"]: each.attrib["formatCode"] for each in styles.iterfind("{*}numFmts/*")}
    used = {codes.get(each.get("numFmtId", ""), _GENERAL) for each in styles.iterfind("{*}cellXfs/*")}
    return any(with_signs(1, code) != "1" and not is_date_format(code) for code in used)


def _shown(cell: object, number_format: str | None) -> str | None:
    """None for a number that may be shown as something else."""
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return str(cell)
    is_whole = abs(cell) < 2**53 and cell == int(cell)
    return with_signs(int(cell) if is_whole else cell, number_format) if number_format else None
