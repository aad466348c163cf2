import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.governance import decide, undo_retry
from bot.tools.tables import following
from bot.triggers import row, tables, watches
from connectors import sources
from connectors.errors import Rejected, Unavailable
from policy.actions import State
from storage import actions, rows
from storage.errors import StorageDown
from tests.bot.triggers.running import NOTIFY, events, look, running, told, troubles
from tests.engine import MAYA, configuration, script

HEADER = "Invoice;Status;Amount;Due;Blocked By\n"
CHASE = {"tool": "send", "args": {"to": "{{ row.invoice }}"}}
BILL = {"tool": "send", "args": {"to": "{{ row.invoice }} owes {{ row.amount }}"}}


@pytest.fixture(autouse=True)
def _quick_files(monkeypatch):
    monkeypatch.setattr(sources, "STILL_SECONDS", 0)
    monkeypatch.setattr(following, "SHRUNK_STILL_SECONDS", 0)


def mark(status):
    return {"tool": "table.update", "args": {"values": {"Status": status}}}


def on(*steps, **trigger):
    return {
        "triggers": [{"row": {"table": "invoices", **(trigger or {"status": "overdue"})}}],
        "steps": steps,
    }


def company(every="1s", **workers):
    return configuration(
        workers, tables={"invoices": {"file": "invoices.csv", "key": "invoice", "every": every}}
    )


def save(world, *lines):
    draft = world.folder / "draft.csv"
    draft.write_text(HEADER + "".join(f"{line}\n" for line in lines))
    draft.replace(world.folder / "invoices.csv")


async def sheet(bot, *lines):
    save(bot.world, *lines)
    await tables.catch_up(bot.node, "invoices")
    await look(bot, row)


def pending(tx):
    return actions.in_states(tx, [State.PENDING])


async def accept(bot):
    [proposal] = await bot.until(pending)
    assert (await bot.do(decide.accept, MAYA, proposal.id)).ok
    await bot.settle()
    return proposal


async def status(bot, key="A"):
    return (await bot.node.store.read(rows.get, "invoices", key)).cells["status"]


async def test_a_row_that_reaches_its_status_is_chased_once_a_person_accepts(world):
    save(world, "A;Overdue ", "B;paid", "C;overdue;;;A")
    async with running(world, company(chaser=on(CHASE))) as bot:
        await accept(bot)
        assert [receipt.trigger for receipt in await bot.receipts("executed")] == ["row: invoices"]
    assert world.effects == [("send", "A")]


async def test_sorting_the_sheet_or_restarting_fires_nothing(world):
    async with world.engine(company(chaser=on(NOTIFY))) as bot:
        await sheet(bot)
        await sheet(bot, "A;overdue", "B;overdue")
    async with world.engine(company(chaser=on(NOTIFY))) as bot:
        await sheet(bot, "B;overdue", "A;overdue")
        assert len(await events(bot)) == 2


@pytest.mark.parametrize("lines", [["A;paid"], ["A;overdue;;;legal"], []])
async def test_a_row_that_stops_matching_withdraws_its_proposal(world, lines):
    async with world.engine(company(chaser=on(CHASE))) as bot:
        await sheet(bot, "A;overdue")
        await sheet(bot, *lines)
        await sheet(bot, "A;overdue")
        assert [action.state for action in await bot.actions()] == [State.WITHDRAWN, State.PENDING]


async def test_the_source_is_read_again_before_an_accepted_chaser_is_sent(world):
    save(world, "A;overdue")
    async with running(world, company("1h", chaser=on(CHASE))) as bot:
        await bot.until(pending)
        save(world, "A;paid")
        await accept(bot)
        assert [action.state for action in await bot.actions()] == [State.WITHDRAWN]
    assert world.effects == []


@pytest.mark.parametrize("broken", [None, "Invoice;Status\nA;paid\nA;paid\n"])
@pytest.mark.parametrize(("line", "sent"), [("A;paid", []), ("A;overdue", [("send", "A")])])
async def test_an_accepted_chaser_waits_until_its_source_can_be_read(world, broken, line, sent):
    save(world, "A;overdue")
    async with running(world, company("1h", chaser=on(CHASE))) as bot:
        await bot.until(pending)
        source = world.folder / "invoices.csv"
        source.write_text(broken) if broken else source.unlink()
        await accept(bot)
        assert "has to be checked first" in (await bot.receipts("retrying"))[0].detail
        assert world.effects == []
        save(world, line)
        await bot.later(10)
        assert await bot.actions(State.APPROVED) == []
    assert world.effects == sent


async def test_a_chaser_is_tried_again_if_the_database_fails_while_its_row_is_checked(world, monkeypatch):
    async def fail(node, table):
        raise StorageDown("The database is not answering.")

    save(world, "A;overdue")
    async with running(world, company("1h", chaser=on(CHASE))) as bot:
        await bot.until(pending)
        with monkeypatch.context() as outage:
            outage.setattr(tables, "catch_up", fail)
            await accept(bot)
        assert [action.state for action in await bot.actions()] == [State.APPROVED]
        await bot.later(10)
    assert world.effects == [("send", "A")]


async def test_only_a_row_with_repeat_is_meant_to_do_the_same_again(world):
    async with world.engine(company(chaser=on(BILL, status="overdue", repeat="1d"))) as bot:
        await sheet(bot, "A;overdue;10")
        await accept(bot)
        await look(bot, row, later=86401)
        await accept(bot)
    async with world.engine(company(biller=on(BILL, status="overdue"))) as bot:
        await sheet(bot, "A;overdue;10")
        [proposal] = await bot.until(pending)
        assert "already been done" in (await bot.do(decide.accept, MAYA, proposal.id)).text
    assert world.effects == [("send", "A owes 10")] * 2


async def test_a_proposal_is_redrafted_when_a_cell_that_its_worker_reads_changes(world):
    async with world.engine(company(chaser=on(BILL, status="overdue", repeat="1d", max=2))) as bot:
        await sheet(bot, "A;overdue;10")
        await sheet(bot, "A;overdue;10;2027-01-15")
        assert len(await bot.actions()) == 1
        await sheet(bot, "A;overdue;20")
        await accept(bot)
        await sheet(bot, "A;overdue;30")
        assert await bot.actions(State.PENDING) == []
        await look(bot, row, later=86401)
        await accept(bot)
    assert world.effects == [("send", "A owes 20"), ("send", "A owes 30")]


@pytest.mark.parametrize(
    "worker",
    [
        {"instructions": "Chase.", "tools": ["send"], "steps": []},
        {"steps": [{"tool": "send", "args": {"to": "{{ row | tojson }}"}}]},
        {"steps": [{"tool": "send", "args": {"to": "{{ row.get('due') }}"}}]},
        {"steps": [{"tool": "send", "args": {"to": "{{ row.invoice }} {{\nrow.due }}"}}]},
        {"steps": [CHASE | {"when": "event.due != 'never'"}]},
    ],
)
async def test_any_way_of_reading_a_cell_counts(world, worker):
    world.model = script([("send", {"to": "A"})])
    async with world.engine(company(chaser=on() | worker)) as bot:
        await sheet(bot, "A;overdue;10;soon")
        await sheet(bot, "A;overdue;10;later")
        assert [action.state for action in await bot.actions()] == [State.WITHDRAWN, State.PENDING]


async def test_a_change_that_is_first_seen_after_accepting_is_proposed_again(world):
    save(world, "A;overdue;10")
    async with running(world, company("1h", chaser=on(BILL))) as bot:
        await bot.until(pending)
        save(world, "A;overdue;20")
        await accept(bot)
        await accept(bot)
    assert world.effects == [("send", "A owes 20")]


async def test_a_change_after_the_chaser_went_out_does_not_send_it_again(world):
    save(world, "A;overdue;10")
    async with running(world, company("1h", chaser=on(BILL, mark("chased")))) as bot:
        await accept(bot)
        await sheet(bot, "A;overdue;20")
        await accept(bot)
        assert (await status(bot), world.effects) == ("chased", [("send", "A owes 10")])


async def test_a_row_whose_run_failed_fires_again_once_it_is_corrected(world):
    pay = {"tool": "send", "args": {"to": "A", "amount": "{{ row.amount }}"}}
    async with world.engine(company(chaser=on(pay))) as bot:
        await sheet(bot, "A;overdue;lots")
        await sheet(bot, "A;overdue;10")
        assert [run.state for run in await bot.runs()] == ["failed", "waiting"]


@pytest.mark.parametrize(("lines", "left"), [(["A;paid", "B;overdue"], "B"), (["A;overdue", "B;paid"], "A")])
async def test_the_rest_of_a_group_is_proposed_again_when_one_row_leaves_it(world, lines, left):
    chaser = on({"tool": "send", "args": {"to": "{{ events | map(attribute='invoice') | join }}"}})
    chaser["triggers"][0] |= {"group_by": "'all'", "group_wait": "0s"}
    async with world.engine(company(chaser=chaser)) as bot:
        await sheet(bot, "A;overdue", "B;overdue")
        await sheet(bot, *lines)
        await accept(bot)
    assert world.effects == [("send", left)]


@pytest.mark.parametrize("steps", [[CHASE], [CHASE, mark("chased")]])
@pytest.mark.parametrize(("away", "proposals"), [(60, 0), (2 * 86400, 1)])
async def test_a_row_that_a_cut_file_left_out_comes_back_as_it_was(world, steps, away, proposals):
    async with world.engine(company(chaser=on(*steps))) as bot:
        await sheet(bot, "A;paid", "B;overdue")
        for _ in steps:
            await accept(bot)
        await sheet(bot, "A;paid")
        world.clock.ahead += away
        await sheet(bot, "A;paid", "B;overdue")
        assert len(await bot.actions(State.PENDING)) == proposals


async def test_a_file_that_goes_on_growing_is_not_taken_for_a_shorter_one(world, monkeypatch):
    async def write_the_rest(seconds, sleep=asyncio.sleep):
        if seconds == 7:
            save(world, "A;paid", "B;overdue")
        await sleep(0)

    async with world.engine(company(chaser=on(CHASE)), serving=False) as bot:
        save(world, "A;paid", "B;overdue")
        await tables.catch_up(bot.node, "invoices")
        monkeypatch.setattr(following, "SHRUNK_STILL_SECONDS", 7)
        monkeypatch.setattr(asyncio, "sleep", write_the_rest)
        save(world, "A;paid")
        with pytest.raises(Unavailable, match="still being written"):
            await tables.catch_up(bot.node, "invoices")
        assert await status(bot, "B") == "overdue"


@pytest.mark.parametrize("whole", ["overdue", "1250", "2027-01-15"])
async def test_a_file_that_is_cut_inside_a_rows_last_cell_is_refused(world, whole):
    source = world.folder / "invoices.csv"
    async with world.engine(company(chaser=on(CHASE))) as bot:
        source.write_text(f"invoice,status\nA,{whole}\n")
        await tables.catch_up(bot.node, "invoices")
        for length in range(len(whole)):
            source.write_text(f"invoice,status\nA,{whole[:length]}")
            with pytest.raises(Rejected, match=r"row 2 stops .* half-written"):
                await tables.catch_up(bot.node, "invoices")
        source.write_text(f"invoice,status\nA,{whole}")
        await tables.catch_up(bot.node, "invoices")


async def test_more_rows_than_can_be_listed_are_refused_and_not_cut_short(world, monkeypatch):
    monkeypatch.setattr("bot.tools.tables.MOST_ROWS", 2)
    reader = {"steps": [{"tool": "table.rows", "args": {"table": "invoices"}}]}
    async with world.engine(company(reader=reader)) as bot:
        save(world, "A;paid", "B;paid", "C;paid")
        await bot.signal()
        assert "Narrow `match`" in (await bot.runs())[0].reason


async def test_one_workers_update_wakes_the_next_and_does_not_end_its_own_run(world):
    save(world, "A;overdue")
    saved = (world.folder / "invoices.csv").read_bytes()
    async with running(
        world, company(chaser=on(mark("chased"), CHASE), clerk=on(NOTIFY, status="chased"))
    ) as bot:
        await accept(bot)
        assert [event["status"] for event in await bot.until(told)] == ["chased"]
        await accept(bot)
    assert world.effects == [("send", "A")]
    assert (world.folder / "invoices.csv").read_bytes() == saved


async def test_an_update_stands_until_the_source_changes_that_cell(world):
    async with world.engine(company(chaser=on(mark("chased")))) as bot:
        await sheet(bot, "A;overdue;10")
        await accept(bot)
        await sheet(bot, "A;overdue;200")
        assert await status(bot) == "chased"
        await sheet(bot, "A;paid;200")
        assert await status(bot) == "paid"


@pytest.mark.parametrize(("meanwhile", "after"), [("A;overdue", "overdue"), ("A;paid", "paid")])
async def test_undo_restores_a_cell_unless_it_has_changed_again(world, meanwhile, after):
    async with world.engine(company(chaser=on(mark("chased")))) as bot:
        await sheet(bot, "A;overdue")
        update = await accept(bot)
        await sheet(bot, meanwhile)
        assert (await bot.do(undo_retry.undo, MAYA, update.id)).ok
        await bot.settle()
        assert await status(bot) == after


@pytest.mark.parametrize(
    ("where", "scans"), [("row.amount > 1", [0, 0]), ("row.due < today", [0, 1]), ("row.due < now", [1, 1])]
)
async def test_a_still_table_is_gone_through_again_only_when_time_can_tell(world, where, scans):
    world.clock.set("2030-01-01T10:00")
    async with world.engine(company(chaser=on(CHASE, where=where))) as bot:
        await sheet(bot, "A;;0;2999-01-01")
        [watch] = watches.configured(bot.node.setup, "row")
        last = await row.look(bot.node, watch)
        for seconds, again in zip((3600, 86_400), scans, strict=True):
            world.clock.ahead += seconds
            before, last = last, await row.look(bot.node, watch, last)
            assert (last.at > before.at) == again


async def test_a_due_date_is_chased_up_to_max_with_a_full_gap_after_each_decision(world):
    chaser = on(CHASE, where="row.due < today and row.amount > 100", repeat="3d", max=2)
    async with world.engine(company(chaser=chaser)) as bot:
        await sheet(bot, "A;;150;2020-01-01", "B;;;2020-01-01", "C;;150;2999-01-01", "D;;150;")
        await look(bot, row, later=4 * 86400)
        await accept(bot)
        await look(bot, row, later=2 * 86400)
        assert len(await bot.runs()) == 1
        await look(bot, row, later=2 * 86400)
        await accept(bot)
        await look(bot, row, later=9 * 86400)
        assert len(await bot.runs()) == 2
    assert world.effects == [("send", "A")] * 2


@pytest.mark.parametrize(
    ("trigger", "problem"),
    [
        ({"where": "row.amount > 100"}, "In the row B"),
        ({"where": "row.amount < today"}, "In the row A"),
        ({"column": "state", "status": "late"}, "state"),
    ],
)
async def test_a_trigger_that_cannot_judge_a_row_says_so(world, trigger, problem):
    async with world.engine(company(chaser=on(NOTIFY, **trigger))) as bot:
        await sheet(bot, "A;;150", "B;;about 90")
        [watch] = watches.configured(bot.node.setup, "row")
        assert problem in (await row.look(bot.node, watch)).problem


async def test_a_faulty_sheet_is_reported_and_the_last_good_table_stays(world):
    save(world, "A;overdue")
    async with running(world, company(chaser=on(CHASE))) as bot:
        await bot.until(pending)
        save(world, "A;paid", "A;open")
        [trouble] = await bot.until(troubles)
        assert "invoices cannot be read: rows 2 and 3" in trouble
        assert await status(bot) == "overdue"


async def test_a_table_follows_an_address_through_a_redirect(world):
    bodies = [HEADER + "A;overdue\n", HEADER + "A;paid\nB;ov"]

    async def serve(request):
        if request.match_info["name"] == "share":
            raise web.HTTPFound("/export")
        return web.Response(text=bodies.pop(0), content_type="text/csv")

    application = web.Application()
    application.router.add_get("/{name}", serve)
    async with TestServer(application) as server:
        table = {"url": str(server.make_url("/share")), "key": "invoice"}
        async with world.engine(configuration({"chaser": on(NOTIFY)}, tables={"invoices": table})) as bot:
            await tables.catch_up(bot.node, "invoices")
            with pytest.raises(Rejected, match=r"row 3 stops .* half-written"):
                await tables.catch_up(bot.node, "invoices")
            assert await status(bot) == "overdue"
