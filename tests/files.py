"""PDF, Word, spreadsheet and picture files, made by libraries other than those that read them."""

from io import BytesIO

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from openpyxl import Workbook
from PIL import Image
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer


def pdf(*pages, password=None):
    """Each page is a paragraph, which may hold <a href> and <br/>."""
    file = BytesIO()
    story = [part for page in pages for part in (Spacer(1, 1), Paragraph(page), PageBreak())]
    SimpleDocTemplate(file, encrypt=password).build(story)
    return file.getvalue()


def word(text, heading=None, link=None, table=()):
    document = docx.Document()
    if heading:
        document.add_heading(heading)
    paragraph = document.add_paragraph(text)
    if link:
        anchor = OxmlElement("w:hyperlink")
        anchor.set(
            qn("r:id"), document.part.relate_to(link[1], RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        )
        anchor.append(paragraph.add_run(link[0]).element)
        paragraph._p.append(anchor)
    grid = document.add_table(0, len(table[0])) if table else None
    for row in table:
        for cell, value in zip(grid.add_row().cells, row, strict=True):
            cell.text = value
    return saved(document)


def spreadsheet(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


def picture(size=(300, 200), kind="JPEG", mode="RGB", **options):
    return saved(Image.new(mode, size), kind, **options)


def saved(document, *arguments, **options):
    file = BytesIO()
    document.save(file, *arguments, **options)
    return file.getvalue()
