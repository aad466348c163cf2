import asyncio
from datetime import datetime

import pytest
from sqlalchemy import select, text

from bot.runtime import jobs, retention
from bot.triggers import row, tables
from connectors.errors import Rejected
from policy.actions import State
from policy.clock import HOUR
from policy.receipts import Receipt
from policy.signals import Signal
from storage import erase, receipt_search, receipts, signals, traces
from storage.schema import metadata
from tests.bot.commands.conftest import WORKERS
from tests.bot.triggers.running import look

pytestmark = pytest.mark.on_both_databases
DAY = 86_400


async def sent(office, to="ann@client.test", title="Broken kettle", **fields):
    proposal = await office.propose(to=to, title=title, sender=to, **fields)
    await office.done("omar", f"accept {proposal} --again")
    return proposal


async def sql(office, *statements):
    await office.engine.write(lambda tx: [tx.connection.execute(text(one)).close() for one in statements])


async def everything_stored(office):
    """Every row, and every byte of SQLite's files. Opening those in this process would drop its locks."""

    def dump(tx):
        return str([list(tx.stream(select(table))) for table in metadata.tables.values()])

    files = office.world.folder.glob("signoff.db*")
    cat = await asyncio.create_subprocess_exec("cat", "/dev/null", *files, stdout=asyncio.subprocess.PIPE)
    return (str((await cat.communicate())[0]) + await office.engine.node.store.read(dump)).lower()


async def office_with_a_kettle_everywhere(open_office, **sections):
    """In a signal, a run, a memory, a mute and the word index."""
    office = await open_office(**sections)
    await sent(office, key="mail:1")
    for _ in range(3):
        await office.done("omar", f"ignore {await office.propose(subject='ann@client.test')}")
    await office.done("omar", f"ignore {await office.propose(subject='kettle')}")
    await office.done("omar", f"edit {await office.propose()} to=kettle")
    await office.engine.write(signals.add, Signal("change:kettle:1", "change", "A kettle", {}))
    await office.done("omar", "why kettle")
    return office


async def noted_head(office):
    return (await office.done("maya", "verify")).rpartition("Head: ")[2]


async def test_why_tells_one_story_by_id_address_words_or_receipt(office):
    proposal = await sent(office)
    await sent(office, "ann@other.test", "Client test of a kettle")
    for what in (proposal, "ANN@client.test", "kettle broken", "3"):
        story = await office.done("lee", f"why {what} --full")
        for part in ("webhook: hook", "Broken kettle", "always needs a person", "omar in Slack", "executed"):
            assert part in story
        assert "other.test" not in story
    assert "Others that match\n" in await office.done("lee", "why kettle")
    assert "Nothing in the record" in await office.refused("lee", "why % _")


async def test_why_tells_of_what_was_proposed_before_what_was_only_noticed(open_office):
    noter = {"workspace": "ops", "steps": [{"tool": "notify", "args": {"text": "Seen."}}]}
    office = await open_office(WORKERS | {"noter": noter})
    await sent(office, title="First kettle")
    await sent(office, title="Second kettle")
    await office.engine.signal({}, worker="noter", title="Second kettle", sender="ann@client.test")
    story, others = (await office.done("lee", "why ann@client.test")).split("Others that match")
    assert "Second kettle" in story and "omar accepted it in Slack" in story
    assert "noter" in others and "First kettle (done)" in others


async def test_receipts_are_filtered_and_newest_first(office):
    await sent(office)
    await office.engine.later(3 * DAY)
    second = await sent(office)
    accepted = await office.data("maya", "receipts --kind accepted,blocked --person omar --worker sender")
    assert (len(accepted), accepted[0]["proposal"]) == (2, second)
    assert await office.data("maya", "receipts --kind accepted --since 1d") == accepted[:1]
    assert await office.data("maya", "receipts --kind accepted --until 1d") == accepted[1:]


async def test_verify_names_any_field_of_any_receipt_that_was_changed(office):
    await sent(office)
    rows = await office.engine.receipts()
    for index, field in enumerate([*Receipt._fields, "detail"]):
        target = rows[index % len(rows)]
        numeric = field in ("at", "run", "signal", "cost", "upto")

        def put(tx, value, field=field, target=target):
            tx.connection.execute(
                receipts.receipts.update().where(receipts.receipts.c.id == target.id), {field: value}
            )

        await office.engine.write(put, 77 if numeric else "forged")
        assert f"eceipt {target.id} was changed" in await office.refused("maya", "verify"), field
        await office.engine.write(put, getattr(target, field))
    await office.done("maya", "verify")


@pytest.mark.parametrize(
    ("tampering", "place"),
    [
        (["DELETE FROM receipts WHERE id = 1"], "Receipt 1 was deleted"),
        (["DELETE FROM receipts WHERE id = 3", "DELETE FROM links WHERE id = 3"], "Receipt 3 was deleted"),
        (["DELETE FROM receipts WHERE id > 4", "DELETE FROM links WHERE id > 4"], "Receipt 5 was deleted"),
        (["UPDATE receipts SET detail = NULL WHERE id = 2"], "content of receipt 2 was deleted"),
        (["UPDATE links SET facts_hash = hash WHERE id = 4"], "link of receipt 4 was changed"),
        (
            [
                "DELETE FROM receipts WHERE id = 1",
                "INSERT INTO receipts (id, at, kind, cost, upto) VALUES (99, 0, 'cleared', 0, 1)",
            ],
            "has no link",
        ),
    ],
)
async def test_verify_names_the_place_of_a_deletion(office, tampering, place):
    await sent(office)
    head = await noted_head(office)
    await sql(office, *tampering)
    assert place in await office.refused("maya", f"verify --head {head}")


async def test_a_chain_that_was_rewritten_is_caught_by_an_earlier_head(office):
    await sent(office)
    head = await noted_head(office)
    await sql(office, "DELETE FROM receipts WHERE id > 2", "DELETE FROM links WHERE id > 2")
    await sent(office)
    await office.done("maya", "verify")
    assert "rewritten" in await office.refused("maya", f"verify --head {head}")
    assert "rewritten" in await office.refused("maya", f"verify --head {head.partition(':')[2][:16]}")


async def test_clearing_leaves_no_content_and_a_chain_that_verifies(open_office, monkeypatch):
    async def fail(job):
        raise Rejected("No kettle for ann@client.test.")

    monkeypatch.setattr(erase, "ROWS_A_STEP", 5)
    noter = {"workspace": "ops", "steps": [{"tool": "task.add", "args": {"title": "{{ event.to }}"}}]}
    office = await office_with_a_kettle_everywhere(open_office, workers=WORKERS | {"noter": noter})
    await office.done("omar", f"accept {await office.propose('noter')}")
    office.world.before_effect = fail
    await sent(office)
    await office.propose(title="Broken kettle")
    await office.done("omar", "pause worker:filer")
    head = await noted_head(office)

    asked = await office.reply("maya", "clear all")
    assert "kettle" in await everything_stored(office)
    await office.done("maya", asked.confirmation.command)

    stored = await everything_stored(office)
    assert "kettle" not in stored
    assert "ann@" not in stored
    assert [(one["kind"], one["person"]) for one in await office.data("maya", "receipts")] == [
        ("cleared", "maya")
    ]
    assert await office.data("maya", "proposals --all") == []
    assert "were cleared" in await office.done("maya", f"verify --head {head}")
    assert await office.engine.signal({"to": "ann@client.test"}, key="mail:1") is None
    assert "worker:filer is paused" in await office.done("maya", "status")


async def test_a_signal_whose_title_reads_as_erased_is_cleared_like_any_other(office):
    await office.done("omar", f"accept {await office.propose(to='ann@client.test', title=erase.ERASED)}")
    await office.engine.settle()
    await office.done("maya", "clear all --yes")
    assert "ann@" not in await everything_stored(office)


async def test_a_cleared_table_is_read_again_and_fires_nothing_twice(open_office, tmp_path):
    (tmp_path / "bills.csv").write_text("bill,status,item\nA,overdue,kettle\n")
    chaser = {
        "workspace": "ops",
        "triggers": [{"row": {"table": "bills", "status": "overdue"}}],
        "steps": [{"tool": "send", "args": {"to": "{{ row.bill }}"}}],
    }
    office = await open_office({"chaser": chaser}, tables={"bills": {"file": "bills.csv", "key": "bill"}})
    await tables.catch_up(office.engine.node, "bills")
    await look(office.engine, row)
    await office.done("maya", "clear cache --yes")
    assert await office.data("maya", "table bills"), "a proposal still rests on it"

    await office.done("maya", "clear all --yes")
    await office.engine.later(2 * DAY)
    await look(office.engine, row)
    assert "kettle" not in await everything_stored(office)
    await office.engine.later(2 * DAY)
    await tables.catch_up(office.engine.node, "bills")
    await look(office.engine, row)
    assert (len(await office.data("maya", "table bills")), await office.engine.runs()) == (1, [])


async def test_words_that_were_read_for_the_index_before_a_clear_are_not_stored_after_it(office):
    await sent(office)
    batch = await office.engine.node.store.read(receipt_search.next_batch)
    await office.done("maya", "clear all --yes")
    await office.engine.write(receipt_search.add, batch)
    assert "kettle" not in await everything_stored(office)


@pytest.mark.on_both_databases
async def test_a_clear_says_so_when_a_reader_keeps_traces_in_the_file(office):
    database = office.engine.node.store.database
    with database.reading() as tx:
        receipts.head(tx)
        assert "traces are still" in await office.refused("maya", "clear all --yes")


async def test_clearing_is_refused_while_an_approved_action_waits(office):
    proposal = await office.propose()
    await office.done("omar", "pause")
    await office.done("omar", f"accept {proposal}")
    assert f"{proposal} (approved)" in await office.refused("maya", "clear receipts --yes")
    assert await office.data("maya", "receipts --kind accepted")


async def test_clearing_loses_no_signal_that_has_yet_to_be_worked_on(office):
    await office.done("omar", "pause")
    await office.engine.signal({"to": "ann@client.test"}, worker="sender")
    await office.done("maya", "clear all --yes")
    await office.done("omar", "resume")
    assert [one["args"]["to"] for one in await office.data("omar", "proposals")] == ["ann@client.test"]


async def test_retention_erases_old_content_and_keeps_who_decided(open_office):
    office = await office_with_a_kettle_everywhere(open_office, retention="2d")
    waiting = await office.propose(to="slow@client.test", title="Still open")
    await jobs.tidy(office.engine.node)
    head = await noted_head(office)
    await office.engine.later(3 * DAY)
    await jobs.tidy(office.engine.node)
    await office.engine.later(2 * DAY)
    await sent(office, "bob@client.test", "Recent toaster")
    await jobs.tidy(office.engine.node)

    stored = await everything_stored(office)
    assert ("kettle" in stored, "ann@" in stored, "toaster" in stored) == (False, False, True)
    oldest = (await office.data("maya", "receipts --kind accepted"))[-1]
    assert (oldest["person"], oldest["text"]) == ("omar", "(content erased)")
    assert "omar accepted it in Slack" in await office.done("maya", f"why {oldest['proposal']}")
    assert "erased by retention" in await office.done("maya", f"verify --head {head}")
    assert "Still open" in await office.done("omar", f"show {waiting}")
    await office.done("omar", f"accept {waiting}")
    assert (await office.engine.actions(State.EXECUTED))[0].id == waiting

    await sql(office, "DELETE FROM receipts WHERE id = 2")
    assert "Receipt 2 was deleted" in await office.refused("maya", "verify")


async def tidy_after(office, *spans):
    for seconds in spans:
        office.world.clock.ahead += seconds
        await jobs.tidy(office.engine.node)


async def test_a_clock_that_is_set_ahead_erases_nothing_until_it_has_held_for_a_week(office):
    await sent(office, title="A kettle")
    await tidy_after(office, 0, 365 * DAY, DAY, 3 * DAY, -368 * DAY, DAY)
    assert "kettle" in await everything_stored(office)
    await tidy_after(office, 365 * DAY, *[DAY] * 7)
    assert "kettle" not in await everything_stored(office)


async def test_what_was_written_while_the_clock_was_behind_takes_nothing_recent_with_it(office):
    await sent(office, title="A kettle")
    await tidy_after(office, 0, -365 * DAY)
    await sent(office, "bob@client.test", "A toaster")
    await tidy_after(office, 365 * DAY, *[DAY] * 8)
    assert "kettle" in await everything_stored(office)


async def test_a_large_database_is_rewritten_at_night_once_a_week(office, monkeypatch):
    hours = []

    def scrub(database, *, rewrite):
        now = datetime.fromtimestamp(office.engine.node.store.now(), office.engine.node.config.zone)
        hours.extend([now.hour] * rewrite)
        return traces.scrub(database, rewrite=rewrite)

    monkeypatch.setattr(traces, "LARGE", 0)
    monkeypatch.setattr(retention, "scrub", scrub)
    await tidy_after(office, 0, *[DAY] * 6, *[HOUR / 2] * 52)
    assert hours == [3]


@pytest.mark.parametrize(("large", "soonest", "latest"), [(traces.LARGE, 0.25, 1), (0, 23, 24.5)])
async def test_a_rewrite_that_failed_is_soon_tried_again(office, monkeypatch, large, soonest, latest):
    tries = []

    def scrub(database, *, rewrite):
        tries.extend([database.clock()] * rewrite)
        return "disk is full" if len(tries) == 1 else None

    monkeypatch.setattr(traces, "LARGE", large)
    monkeypatch.setattr(retention, "scrub", scrub)
    await tidy_after(office, 0, *[DAY] * (0 if large else 6))
    while not tries:
        await tidy_after(office, DAY if large else HOUR / 2)
    await tidy_after(office, 60, *[HOUR / 2] * (4 if large else 52))
    first, second = tries
    assert soonest <= (second - first) / HOUR <= latest
