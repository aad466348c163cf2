"""Ticks and codes in sheets, and tables that were stored while those were read as other values."""

import pytest
from openpyxl import Workbook

from bot.triggers import row, tables
from connectors import sources
from connectors.sheets import cells, grids
from connectors.sheets.reading import SheetLayout, read_sheet
from storage import rows
from tests.bot.triggers.running import NOTIFY, events, look, running
from tests.bot.triggers.test_row import CHASE, on, pending
from tests.engine import configuration


@pytest.fixture(autouse=True)
def _quick_files(monkeypatch):
    monkeypatch.setattr(sources, "STILL_SECONDS", 0)


def company(file, worker):
    return configuration(
        {"chaser": worker}, tables={"invoices": {"file": file, "key": "invoice", "every": "1h"}}
    )


def workbook(path, *lines):
    """Each cell is a value and its format."""
    book = Workbook()
    book.active.append(["Invoice", "Zip"])
    for number, line in enumerate(lines, 2):
        for column, (value, shape) in enumerate(line, 1):
            book.active.cell(number, column, value).number_format = shape
    book.save(path)
    return path.read_bytes()


async def read_again(bot):
    await tables.catch_up(bot.node, "invoices")
    await look(bot, row)
    await bot.settle()


@pytest.mark.parametrize(
    ("value", "shape", "shown"),
    [
        *((1067, "00000", "01067"), (10115, "00000", 10115), (10671234, r"00000\-0000", "01067-1234")),
        *((417, '"INV-"0000', "INV-0417"), (5, "0.00", 5), (5, '00" kg"', 5), (5, "#,##0", 5)),
        (True, "00", True),
    ],
)
def test_a_workbooks_codes_are_read_as_they_are_shown(tmp_path, value, shape, shown):
    sheet = read_sheet(
        workbook(tmp_path / "a.xlsx", [(417, "000000"), (value, shape)]), SheetLayout("invoice")
    )
    assert sheet.rows == {"000417": {"invoice": "000417", "zip": shown}}


@pytest.mark.parametrize("where", ["row.approved", "row.approved == '{}'"])
@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("WAHR", "FALSCH"), ("Yes", "No")])
async def test_only_the_ticked_row_of_a_csv_fires(world, where, yes, no):
    (world.folder / "a.csv").write_text(f"Invoice,Approved\nINV-101,{yes}\nINV-102,{no}\nINV-103,\n")
    async with running(world, company("a.csv", on(NOTIFY, where=where.format(yes)))) as bot:
        await read_again(bot)
        assert [event["invoice"] for event in await events(bot)] == ["INV-101"]


async def test_a_row_that_fired_as_417_does_not_fire_again_as_000417(world, monkeypatch):
    path, first = world.folder / "a.xlsx", [(417, "000000"), (1067, "00000")]
    workbook(path, first)
    with monkeypatch.context() as earlier:
        earlier.setattr(grids, "as_shown", lambda value, _: value)
        earlier.setattr("bot.tools.tables.following._is_coded", lambda _: False)
        earlier.setattr("bot.tools.tables.following.READING", "")
        async with running(world, company("a.xlsx", on(NOTIFY, where="row.zip"))) as bot:
            await read_again(bot)
    async with running(world, company("a.xlsx", on(NOTIFY, where="row.zip"))) as bot:
        await read_again(bot)
        stored = await bot.node.store.read(rows.get, "invoices", "417")
        assert stored.cells == {"invoice": "000417", "zip": "01067"}
        await bot.node.store.write(rows.empty_copies)
        workbook(path, first, [(418, "000000"), (1069, "00000")])
        await read_again(bot)
        assert sorted(event["invoice"] for event in await events(bot)) == ["000418", "417"]


async def test_a_tick_that_was_stored_as_text_keeps_its_draft_and_a_workers_update(world, monkeypatch):
    (world.folder / "a.csv").write_text("Invoice,Approved,Sent\nA,TRUE,FALSE\nB,TRUE,FALSE\n")
    step = CHASE | {"when": "row.approved"}
    settings = company("a.csv", on(step, where="row.sent == 'FALSE'"))
    with monkeypatch.context() as earlier:
        earlier.setattr(cells, "_TICKS", {})
        earlier.setattr("bot.tools.tables.following.READING", "")
        async with running(world, settings) as bot:
            await read_again(bot)
            edit = {"sent": {"value": "TRUE", "was": "FALSE", "signal": None}}
            await bot.node.store.write(rows.put_edits, "invoices", "B", edit)
            await read_again(bot)
            [draft] = await bot.node.store.read(pending)
    async with running(world, settings) as bot:
        await read_again(bot)
        assert (await bot.node.store.read(rows.get, "invoices", "A")).cells["sent"] is False
        assert [each.id for each in await bot.node.store.read(pending)] == [draft.id]
