"""Today's bot takes over from the released one, and carries on with all that it stored."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from bot.sandbox.waiting import until
from policy.actions import State
from storage import signals
from tests.harness import CUSTOMER, open_sandbox
from tests.scenarios import released
from tests.scripted_model import call, in_turns


@pytest.fixture
async def upgraded(tmp_path, endpoint):
    """The released bot's SQLite file, with today's bot about to start on it."""
    async with open_sandbox(tmp_path) as sandbox:
        released.unpack("signoff.db", tmp_path)
        released.configure(sandbox, endpoint)
        yield sandbox


async def finished_runs(sandbox, worker, count):
    async def look():
        return sum(receipt.worker == worker for receipt in await sandbox.receipts("finished")) == count

    await until(look, f"{count} finished runs of {worker}")


async def test_what_waited_is_accepted_by_the_old_button_and_letter_and_runs_once(upgraded):
    letter = await released.put_back_the_outside(upgraded)
    card = await upgraded.card("1042")
    await upgraded.start()

    await upgraded.maya.click(card, "Accept")
    await finished_runs(upgraded, "assistant", 2)
    await upgraded.mail.reply(letter, "accept")
    await finished_runs(upgraded, "greeter", 1)
    await upgraded.delivered()

    [reply], [welcome] = upgraded.mail.sent_to(CUSTOMER), upgraded.mail.sent_to("zoe@client.test")
    assert reply.text.strip() == "Your order 1042 ships today, Ana."
    assert "Hi Zoë" in welcome.text
    assert "Accept" not in card.buttons
    [request] = upgraded.model.requests
    assert request.turn == 2 and "We ship within a day." in request.results[0]
    assert await upgraded.actions(State.PENDING) == []
    assert (await upgraded.cli("verify")).code == 0


async def test_a_follow_up_takes_over_a_run_that_the_release_parked(upgraded):
    await released.put_back_the_outside(upgraded)
    await upgraded.start()
    [old] = [each for each in await upgraded.actions(State.PENDING) if each.call.tool == "email.reply"]
    mail = (await upgraded.read(signals.get, old.signal_id)).origin
    upgraded.model.script = in_turns(call("email.reply", body="It is cancelled."))
    headers = {"References": mail["message_id"]}
    await upgraded.customer_writes(f"Re: {mail['subject']}", "Cancel it.", headers=headers)
    await upgraded.card("It is cancelled.")
    assert "ships today" in upgraded.model.requests[0].text
    assert [each.id for each in await upgraded.actions(State.WITHDRAWN)] == [old.id]


async def test_words_added_to_the_subject_of_an_old_letter_are_noticed(upgraded):
    letter = await released.put_back_the_outside(upgraded)
    await upgraded.start()
    [reader] = letter.recipients
    await upgraded.mail.write(reader, letter.message["Reply-To"], f"Re: {letter.subject} HOLD", "accept")
    await until(lambda: [one for one in upgraded.mail.sent_to(reader) if "In the subject: HOLD" in one.text])
    assert upgraded.mail.sent_to("zoe@client.test") == []


async def test_the_grant_and_the_created_trigger_still_work(upgraded, endpoint):
    await released.put_back_the_outside(upgraded)
    endpoint.answers.append(web.json_response({"late": ["order 977"]}))
    await upgraded.start()

    await released.fire(upgraded, "file", {"title": "Order more beans"})
    await finished_runs(upgraded, "filer", 6)
    await finished_runs(upgraded, "assistant", 2)

    [request] = upgraded.model.requests
    assert "Tell the team about late orders." in request.text and "order 977" in request.text
    assert "Your last words go to maya" in request.text
    today = datetime.fromtimestamp(upgraded.node.store.now(), UTC).date()
    assert endpoint.received[0].target == f"/orders?since={today - timedelta(days=1)}"
    assert len(await upgraded.receipts("accepted")) == 6
    assert (await upgraded.cli("verify")).code == 0


@pytest.mark.on_both_databases
async def test_the_old_backup_is_restored_whole(sandbox, endpoint):
    released.unpack("backup.db", sandbox.folder)
    released.configure(sandbox, endpoint)
    await released.put_back_the_outside(sandbox)

    restored = await sandbox.cli("restore", "backup.db")
    assert restored.code == 0 and "May already have run: 2 proposals." in restored.out
    waiting = await sandbox.actions(State.PENDING)
    assert [action.call.tool for action in waiting] == ["email.reply", "email.send"]
    assert len(await sandbox.receipts("accepted")) == 6
    assert (await sandbox.cli("verify")).code == 0


async def test_the_report_counts_what_the_release_recorded(upgraded):
    await released.put_back_the_outside(upgraded)
    await upgraded.start()
    found = (await upgraded.cli("report", "--since", "5000w", "--json")).json

    for kind, name in (("received", "signals"), ("proposed", "proposed"), ("finished", "done")):
        counted = Counter(receipt.worker for receipt in await upgraded.receipts(kind) if receipt.worker)
        assert {one["worker"]: one[name] for one in found if one[name]} == counted
    assert sum(one["accepted"] + one["edited"] for one in found) == 6
    cost = sum(receipt.cost for receipt in await upgraded.receipts("metered"))
    assert 0 < cost / 1e6 == pytest.approx(sum(one["cost"] for one in found))
    assert all(one["versions"][-1]["version"] is None for one in found)
