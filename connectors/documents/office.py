"""The text of Word documents and spreadsheets."""

import csv
from io import BytesIO, StringIO

import mammoth
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from connectors.documents.formats import FileContent, FileLimits
from connectors.documents.text import outlined


def read_word(data: bytes) -> FileContent:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return FileContent(problem="it needs a password, or is an old .doc")
    html = mammoth.convert_to_html(
        BytesIO(data), convert_image=lambda image: [], include_embedded_style_map=False
    )
    return FileContent(outlined(html.value))


def read_spreadsheet(data: bytes, limits: FileLimits) -> FileContent:
    """Each sheet that is not hidden, as CSV under its name. A formula gives its last saved value."""
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError:
        return FileContent(problem="it needs a password")
    text = StringIO()
    table = csv.writer(text, lineterminator="\n")
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            continue
        try:
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python()
        except CalamineError:
            return FileContent(text.getvalue(), problem="one of its sheets is damaged or too large")
        if rows:
            table.writerow([f"# {sheet.name}"])
        for row in rows:
            if any(cells := [_shown(cell) for cell in row]):
                table.writerow(cells)
            if text.tell() > limits.characters:
                return FileContent(text.getvalue())
    return FileContent(text.getvalue().strip())


def _shown(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
