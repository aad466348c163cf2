"""The text of a PDF, with its links and what was typed into its form."""

import ctypes
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from connectors.documents import pictures
from connectors.documents.formats import FileContent, FileLimits

LONGEST_LINK = 2_000


def read(data: bytes, limits: FileLimits) -> FileContent:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            return FileContent(problem="it needs a password")
        raise
    with closing(document):
        texts, total = list(_texts(document, limits)), len(document)
        if not any(texts):
            return _scan(document)
    text = "\n\n".join(filter(None, texts))
    if len(texts) < total:
        return FileContent(text, problem=f"only the first {len(texts):,} of its {total:,} pages were read")
    if blank := texts.count(""):
        return FileContent(text, problem=f"there is no text on {blank:,} of its {total:,} pages")
    return FileContent(text)


def _scan(document: pypdfium2.PdfDocument) -> FileContent:
    page, total = document[0], len(document)
    image = page.render(scale=pictures.LONGEST_SIDE / max(page.get_size())).to_pil()
    problem = f"it is a scan, and only the first of its {total:,} pages was read" if total > 1 else ""
    return FileContent(picture=pictures.encoded(image), problem=problem)


def _texts(document: pypdfium2.PdfDocument, limits: FileLimits) -> Iterator[str]:
    room = limits.characters
    for number in range(min(len(document), limits.pages)):
        if document.get_formtype():  # This makes the fields' values part of the page, once it is loaded anew.
            with closing(document[number]) as page:
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        with closing(document[number]) as page:
            yield (text := _text(page))
        if (room := room - len(text)) < 0:
            return


def _text(page: pypdfium2.PdfPage) -> str:
    """Each link's address follows its words, or the page if it has none."""
    letters = page.get_textpage()
    count, shown = letters.count_chars(), letters.get_text_range()
    ends = {
        (count if (last := letters.get_index(x, y, 10, 10)) is None else last + 1, address)
        for x, y, address in _links(page)
        if address.removeprefix("mailto:") not in shown
    }
    pieces, start = [], 0
    for end, address in [*sorted(ends), (count, "")]:
        pieces += [
            letters.get_text_range(start, end - start) if end > start else "",
            address and f" ({address})",
        ]
        start = end
    # PDFium puts U+FFFE where a word was hyphenated at the end of a line.
    return "".join(pieces).replace("\r\n", "\n").replace("\ufffe", "").strip()


def _links(page: pypdfium2.PdfPage) -> Iterator[tuple[float, float, str]]:
    """Where each link ends, and its address."""
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        address = ctypes.create_string_buffer(LONGEST_LINK)
        raw.FPDFAction_GetURIPath(page.pdf, raw.FPDFLink_GetAction(link), address, LONGEST_LINK)
        if address.value and raw.FPDFLink_GetAnnotRect(link, box):
            yield box.right - 1, (box.top + box.bottom) / 2, address.value.decode(errors="replace")
