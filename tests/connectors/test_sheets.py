import csv
from datetime import datetime
from io import BytesIO, StringIO

import pytest
from openpyxl import Workbook, load_workbook

from connectors.errors import Rejected
from connectors.sheets.export import write_csv, write_xlsx
from connectors.sheets.reading import SheetLayout, read_sheet

CLEAN = "invoice,customer,amount,due,blocked-by\n007,Müller,1250.5,2027-01-15,\n8,Café €,80,2027-02-03,007\n"
ROWS = {
    "007": {
        "invoice": "007",
        "customer": "Müller",
        "amount": 1250.5,
        "due": "2027-01-15",
        "blocked_by": None,
    },
    "8": {"invoice": "8", "customer": "Café €", "amount": 80, "due": "2027-02-03", "blocked_by": "007"},
}
MESSY = (
    'Invoice\r\n"Acme, January";;\r\n\r\nInvoice ;Customer;Amount;Due;Blocked By;\r\n'
    "007;Müller ;1.250,50 €;15.01.2027\r\n;;;;\r\n"
    "8; Café €;80,00 €;03.02.2027;007;\r\n\r\nTotal;;1.330,50 €;;\r\n"
)


def read(content, **options):
    return read_sheet(
        content if isinstance(content, bytes) else content.encode(), SheetLayout("Invoice", **options)
    )


def column(*cells, **options):
    text = "invoice\tvalue\n" + "".join(f"k{number}\t{cell}\n" for number, cell in enumerate(cells))
    return [row["value"] for row in read(text, **options).rows.values()]


def workbook():
    book = Workbook()
    book.active.append(["Read me first"])
    page = book.create_sheet("Open")
    page.append(["Invoices"])
    page.append([])
    page.append(["Invoice", "Customer", "Amount", "Due", "Blocked By"])
    page.append(["007", "Müller", 1250.5, datetime.fromisoformat("2027-01-15")])
    page.append([8, "Café € ", 80.0, "3 Feb 2027", "007"])
    book.save(saved := BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("text", [CLEAN, MESSY], ids=["clean", "messy"])
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text, encoding):
    assert read(text.encode(encoding)).rows == ROWS


def test_a_workbook_reads_like_a_csv_file():
    assert read(workbook()).rows == ROWS


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,234.50", "(20)", "5-", "n/a"], [1234.5, -20, -5, "n/a"]),
        (["1.234", "7,5", "1 000"], [1234, 7.5, 1000]),
        (["01234", "+4930123", "4111111111111111"], ["01234", "+4930123", "4111111111111111"]),
        (["$5", "€5"], ["$5", "€5"]),
        (["01/02/2027", "13/02/27"], ["2027-02-01", "2027-02-13"]),
        (["01/02/2027", "2/13/2027 2:30 PM"], ["2027-01-02", "2027-02-13T14:30:00"]),
        (["Jan 2, 2027", "02-Mar-27", "2027/1/3"], ["2027-01-02", "2027-03-02", "2027-01-03"]),
    ],
)
def test_numbers_and_dates_follow_the_convention_of_their_column(cells, values):
    assert column(*cells) == values


@pytest.mark.parametrize(
    ("cell", "option", "value"),
    [
        ("01/02/2027", {"dates": "month-first"}, "2027-01-02"),
        ("1.234", {"decimal": ","}, 1234),
        ("1,234", {"text": ["Value"]}, "1,234"),
    ],
)
def test_an_ambiguous_cell_is_refused_until_an_option_settles_it(cell, option, value):
    with pytest.raises(Rejected, match=f"row 2, column value: '{cell}' could be .*{next(iter(option))}"):
        column(cell)
    assert column(cell, **option) == [value]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "\n8,Again,1,,\n", "rows 3 and 5 both have the invoice '8'"),
        (CLEAN + "9,Acme,1", "row 4 stops after 3 of 5 cells"),
        (CLEAN + '9,"Acme, In', "row 4 cannot be read"),
        (CLEAN + "9,Acme, Inc,1,2027-01-01,8\n", "row 4 has 6 cells"),
        (CLEAN + ",Acme,1,,\n", "row 4 has no invoice"),
        ("invoice,due\na,13/01/2027\nb,01/13/2027\n", "row 3, column due"),
        ("invoice,Due,due\n", "two columns named 'due'"),
        ("", "column 'invoice'"),
        (workbook()[:900], "half-written"),
    ],
    ids=range(9),
)
def test_a_faulty_sheet_is_refused_with_the_place_named(content, cause):
    with pytest.raises(Rejected, match=cause):
        read(content)


FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd"]


def test_text_exported_as_csv_is_no_formula_and_imports_unchanged():
    write_csv(saved := StringIO(), ["invoice", "amount"], [[text, -5] for text in FORMULAS])
    assert list(csv.reader(saved.getvalue().splitlines()))[1:] == [[f"'{text}", "-5"] for text in FORMULAS]
    assert list(read(saved.getvalue()).rows) == FORMULAS


def test_text_exported_as_xlsx_is_typed_as_text(tmp_path):
    write_xlsx(tmp_path / "out.xlsx", ["invoice"], [[text] for text in [*FORMULAS, "007"]])
    cells = load_workbook(tmp_path / "out.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in [*FORMULAS, "007"]]


@pytest.mark.parametrize("rows", ["1\n" * 1001, "1" + "," * 5_000_001], ids=["blank cells", "one long row"])
def test_a_sheet_with_too_many_cells_is_refused(rows):
    header = ",".join(["id", *(f"c{number}" for number in range(999))])
    with pytest.raises(Rejected, match="over 1,000,000 cells"):
        read_sheet(f"{header}\n{rows}".encode(), SheetLayout("id"))


@pytest.mark.parametrize(
    "text", [f"```csv\n{CLEAN}```\n", f"```\n{CLEAN}```", CLEAN.replace("\n", "\n---,---,-,-,-\n", 1)]
)
def test_a_markdown_fence_or_a_ruled_line_is_no_row(text):
    assert read(text).rows == ROWS


@pytest.mark.parametrize("units", [",,EUR,,", "-,-,EUR,-,-"])
def test_a_row_of_units_is_named_and_not_taken_for_a_record(units):
    with pytest.raises(Rejected, match="row 2 has no invoice"):
        read(CLEAN.replace("\n", f"\n{units}\n", 1))
