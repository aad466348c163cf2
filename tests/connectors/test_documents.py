import sys
from base64 import b64decode
from contextlib import closing
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from connectors.documents.formats import FileContent, FileFormat, FileLimits, format_of
from connectors.documents.reader import FileReader
from tests import files

LIMITS = FileLimits(size=1_000_000, pages=3, characters=500, seconds=60)


@pytest.fixture(scope="module")
def reader():
    with closing(FileReader(LIMITS)) as reader:
        yield reader


def word_of(paragraphs):
    """A small file that unpacks to this many paragraphs."""
    file, sample = BytesIO(), ZipFile(BytesIO(files.word("x")))
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for name in sample.namelist():
            packed.writestr(
                name, sample.read(name).replace(b"<w:body>", b"<w:body>" + b"<w:p/>" * paragraphs)
            )
    return file.getvalue()


def test_a_word_document_keeps_its_headings_and_table_rows(reader):
    data = files.word("Grüße", heading="Order", table=[["Item", "Price"], ["Kettle", "39 €"]])
    lines = reader.read(data, FileFormat.WORD).text.splitlines()
    assert list(filter(None, lines)) == ["# Order", "Grüße", "Item | Price", "Kettle | 39 €"]


def test_a_spreadsheet_reads_as_its_cells_show(reader):
    data = files.spreadsheet(
        ["Order", "Due", "Sum"], [], [20417, date(2026, 5, 1), 0.1 + 0.2], ["a, b", None, 0]
    )
    text = '# Sheet\nOrder,Due,Sum\n20417,2026-05-01,0.3\n"a, b",,0'
    assert reader.read(data, FileFormat.SPREADSHEET) == FileContent(text)


def test_a_workbooks_codes_keep_their_zeros(reader):
    book = files.Workbook()
    book.active["B2"], book.active["C2"], book.active["C4"] = "Dresden", 1067, 1067
    book.active["C2"].number_format = "00000"
    assert reader.read(files.saved(book), FileFormat.SPREADSHEET).text == "# Sheet\nDresden,01067\n,1067"


def test_a_word_documents_footer_is_read(reader):
    document = files.docx.Document()
    document.add_paragraph("Please pay.")
    document.sections[0].footer.paragraphs[0].text = "IBAN\tDE02 1203"
    assert reader.read(files.saved(document), FileFormat.WORD).text == "Please pay.\n\nIBAN DE02 1203"


def test_what_was_typed_into_a_pdf_form_is_read(reader):
    form = Canvas(None)
    form.drawString(50, 700, "Order number:")
    form.acroForm.textfield(name="order", value="20417", x=150, y=690)
    form.showPage()
    assert reader.read(form.getpdfdata(), FileFormat.PDF).text.split() == ["Order", "number:", "20417"]


def test_a_photo_is_made_small_and_upright_and_loses_its_metadata(reader):
    exif = Image.Exif()
    exif[0x0112] = 6  # Taken on its side.
    content = reader.read(files.picture((4000, 3000), exif=exif), FileFormat.PICTURE)
    image = Image.open(BytesIO(b64decode(content.picture)))
    assert (image.size, dict(image.getexif())) == ((768, 1024), {})


def test_a_scan_gives_its_first_page_as_a_picture(reader):
    content = reader.read(files.picture(kind="PDF"), FileFormat.PDF)
    assert (content.text, content.problem) == ("", "")
    assert Image.open(BytesIO(b64decode(content.picture))).width == 1024


@pytest.mark.parametrize(
    ("name", "make", "text", "problem"),
    [
        ("a.pdf", lambda: files.pdf(*"abcde"), "a\n\nb\n\nc", "only the first 3 of its 5 pages were read"),
        ("a.pdf", lambda: files.pdf("a", ""), "a", "there is no text on 1 of its 2 pages"),
        ("a.pdf", lambda: files.pdf("a", password="secret"), "", "it needs a password"),
        ("a.txt", lambda: b"a" * 501, "a" * 500, "only its first 500 characters were read"),
        ("a.txt", lambda: b"a" * 1_000_001, "", "it is over 1 MB"),
        ("a.txt", lambda: b"", "", "it has no text"),
        ("a.docx", lambda: files.word("a")[:-99], "", "it is damaged, or is no Word document"),
        ("a.xlsx", lambda: b"PK", "", "it is damaged, or is no spreadsheet"),
        ("a.png", lambda: files.picture(kind="TIFF"), "", "it is damaged, or is no picture"),
    ],
)
def test_what_is_not_read_has_its_reason(reader, name, make, text, problem):
    assert reader.read(make(), format_of(name)) == FileContent(text, problem=problem)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_a_file_that_balloons_costs_only_itself(reader):
    book = files.Workbook()
    book.active["A1"] = book.active["CA1000000"] = 1
    assert "too much memory" in reader.read(files.saved(book), FileFormat.SPREADSHEET).problem
    assert (
        "too much memory"
        in reader.read(files.picture((15_000, 15_000), "PNG", "1"), FileFormat.PICTURE).problem
    )
    assert reader.read(b"Next", FileFormat.TEXT).text == "Next"


def test_a_file_that_takes_too_long_is_given_up():
    with closing(FileReader(LIMITS._replace(seconds=0.2))) as reader:
        assert reader.read(word_of(500_000), FileFormat.WORD).problem == "it takes over 0.2 seconds to read"


def test_the_name_counts_for_more_than_the_media_type():
    assert format_of("Orders.CSV", "application/vnd.ms-excel") is FileFormat.TEXT
    assert format_of("", "application/pdf") is FileFormat.PDF
    assert format_of("setup.exe", "application/octet-stream") is None


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.15, "0%", "15%"),
        (0.07125, "0.00%", "7.125%"),
        (-49.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$49.5"),
        (1250, r"#,##0.00\ [$€-407]", "1250 €"),
        (39, '_-[$£-809]* #,##0.00_-;-[$£-809]* #,##0.00_-;_-[$£-809]* "-"??_-;_-@_-', "£39"),
        (15, '0"%"', "15%"),
        (2.5, 'General" kg"', "2.5 kg"),
        (12345, "00000", "12345"),
        (1234567890123456, "0", "1234567890123456"),
        (date(2026, 5, 1), "dd.mm.yyyy", "2026-05-01"),
        (12000, '#,##0,"k"', None),
        (301234567, "(000) 000-0000", None),
    ],
)
def test_a_workbooks_number_has_its_sign_or_is_said_to_lack_its_format(reader, value, number_format, shown):
    book = files.Workbook()
    book.active.append([value])
    book.active["A1"].number_format = number_format
    content = reader.read(files.saved(book), FileFormat.SPREADSHEET)
    assert (content.text, "0.15" in content.problem) == (f"# Sheet\n{shown or value}", not shown)


@pytest.mark.parametrize("rows", [1, 200])
def test_a_kind_of_workbook_whose_formats_are_not_read_says_so_even_if_it_is_cut(reader, rows):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table")
    )
    cell = '<table:table-cell office:value-type="percentage" office:value="0.15"/>'
    row = f"<table:table-row>{cell}</table:table-row>"
    sheet = f'<table:table table:name="VAT">{row * rows}</table:table>'
    file = BytesIO()
    with ZipFile(file, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr("content.xml", f"<office:document-content {spaces}>{sheet}</office:document-content>")
    content = reader.read(file.getvalue(), FileFormat.SPREADSHEET)
    assert content.text.startswith("# VAT\n0.15") and "15% may appear as 0.15" in content.problem


def test_a_cell_whose_formula_failed_shows_its_error(reader):
    book = files.Workbook()
    book.active.append(["Total", "#N/A", "#DIV/0!"])
    assert reader.read(files.saved(book), FileFormat.SPREADSHEET).text == "# Sheet\nTotal,#N/A,#DIV/0!"
