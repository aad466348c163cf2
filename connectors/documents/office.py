"""The text of Word documents and spreadsheets."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

import mammoth
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from connectors.documents.formats import FileContent, FileLimits
from connectors.documents.text import outlined
from connectors.sheets.formats import Code, as_shown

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
    text, formatted = StringIO(), _with_formats(data)
    table = csv.writer(text, lineterminator="\n")
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            continue
        try:
            page = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows: Iterable[Sequence[object]] = page.to_python()
        except CalamineError:
            return FileContent(text.getvalue(), problem="one of its sheets is damaged or too large")
        if page.start:
            table.writerow([f"# {sheet.name}"])
            rows = _coded(rows, formatted[sheet.name], *page.start) if formatted else rows
        for row in rows:
            if any(cells := [_shown(cell) for cell in row]):
                table.writerow(cells)
            if text.tell() > limits.characters:
                return FileContent(text.getvalue())
    return FileContent(text.getvalue().strip())


def _with_formats(data: bytes) -> Any:
    """The workbook as a slower library reads it, if it shows any number as a code such as 01067."""
    if not is_zipfile(BytesIO(data)) or "xl/styles.xml" not in (package := ZipFile(BytesIO(data))).namelist():
        return None
    formats = fromstring(package.read("xl/styles.xml")).iterfind(".//{*}numFmt")
    if not any(isinstance(as_shown(1, each.get("formatCode")), Code) for each in formats):
        return None
    from openpyxl import load_workbook

    return load_workbook(BytesIO(data), read_only=True, data_only=True)


def _coded(rows: Iterable[Sequence[object]], page: Any, top: int, left: int) -> Iterator[Sequence[object]]:
    page.reset_dimensions()  # Some programs record a wrong size.
    formatted = page.iter_rows(min_row=top + 1, min_col=left + 1)
    for row in rows:
        codes = {n: as_shown(cell.value, cell.number_format) for n, cell in enumerate(next(formatted, ()))}
        yield [codes[n] if isinstance(codes.get(n), Code) else cell for n, cell in enumerate(row)]


def _shown(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
