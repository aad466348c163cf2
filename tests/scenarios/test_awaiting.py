"""Our mail that has had no answer, and following it up."""

from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

import pytest

from bot.sandbox.waiting import until
from bot.triggers import observe, watches
from policy.actions import State
from policy.clock import DAY
from storage import mails
from tests.harness import CUSTOMER, REPLIER, SUPPORT
from tests.scripted_model import call, in_turns

CHASER = {
    "triggers": [{"observe": {"awaiting": "support", "after": "3d"}}],
    "steps": [{"tool": "email.reply", "args": {"body": "Any news, {{ event.recipient }}?"}}],
}


async def put(sandbox, folder, name, days_ago, answers=None, **headers):
    """A mail of ours in Sent, or the customer's in any other folder."""
    mail, (sender, to) = EmailMessage(), (SUPPORT, CUSTOMER) if folder == "Sent" else (CUSTOMER, SUPPORT)
    thread = {"In-Reply-To": f"<{answers}@mail.test>"} if answers else {}
    named = {"From": sender, "To": to, "Subject": name, "Message-ID": f"<{name}@mail.test>"}
    for header, value in (named | thread | headers).items():
        mail[header] = value
    mail.set_content("Could you confirm?")
    arrived = datetime.now(UTC) + timedelta(seconds=sandbox.ahead, days=-days_ago)
    await sandbox.mail.accounts.store(SUPPORT, bytes(mail), folder, arrived=arrived)


async def raised(sandbox, days_later=0):
    """The subjects that wait to be followed up, after one more scan."""
    sandbox.ahead += days_later * DAY
    [watch] = watches.configured(sandbox.setup, "observe")
    await observe.look(sandbox.node, watch)
    await sandbox.settle()
    return [action.call.bound["subject"] for action in await sandbox.actions(State.PENDING)]


async def test_only_mail_that_nobody_has_answered_is_raised_even_from_before_the_first_start(sandbox):
    for name in ("silent", "answered", "archived", "away", "colleague", "chased"):
        await put(sandbox, "Sent", name, 6)
    await put(sandbox, "Sent", "recent", 1)
    await put(sandbox, "Sent", "ancient", 40)
    await put(sandbox, "INBOX", "a", 5, "answered")
    await put(sandbox, "Archive", "b", 5, "archived")
    await put(sandbox, "INBOX", "c", 5, "away", **{"Auto-Submitted": "auto-replied"})
    await put(sandbox, "INBOX", "d", 5, "colleague", From="ben@client.test")
    await put(sandbox, "Sent", "again", 1, "chased")
    await sandbox.run({"chaser": CHASER})
    assert sorted(await raised(sandbox)) == ["Re: away", "Re: silent"]
    assert sorted(await raised(sandbox, 2.5)) == ["Re: again", "Re: away", "Re: recent", "Re: silent"]


async def test_a_follow_up_goes_to_its_recipients_in_its_thread_and_is_not_chased_in_turn(sandbox):
    await put(sandbox, "Sent", "offer", 4, Cc="ben@client.test")
    agent = {"triggers": CHASER["triggers"], "instructions": "Chase.", "tools": ["email.reply"]}
    sandbox.model.script = in_turns(call("email.reply", body="Any news?"))
    await sandbox.run({"chaser": agent})
    card = await sandbox.card("Any news?")
    assert f"Follow up with {CUSTOMER}" in card.words and "Reply-To" not in card.words
    assert "We sent this mail, and have had no answer" in sandbox.model.requests[0].text
    await sandbox.maya.click(card, "Accept")
    await until(lambda: sandbox.receipts("finished"))
    [sent] = sandbox.mail.sent
    assert (sent.recipients, sent.message["In-Reply-To"]) == (
        (CUSTOMER, "ben@client.test"),
        "<offer@mail.test>",
    )
    assert await raised(sandbox, 4) == []


@pytest.mark.parametrize("headers", [{"Subject": "Re: offer"}, {}, {"From": "ben@client.test"}])
async def test_an_answer_withdraws_the_follow_up_under_any_subject_and_from_anyone(sandbox, headers):
    await put(sandbox, "Sent", "offer", 4)
    await sandbox.run({"chaser": CHASER})
    card = await sandbox.card(f"Any news, {CUSTOMER}?")
    await put(sandbox, "INBOX", "yes", 0, "offer", **headers)
    await until(lambda: "Accept" not in card.buttons)
    assert (await raised(sandbox, 4), sandbox.mail.sent) == ([], [])


async def test_an_answer_from_someone_else_stops_an_accepted_follow_up(sandbox):
    await put(sandbox, "Sent", "offer", 4)
    await sandbox.run({"chaser": CHASER})
    card = await sandbox.card("Any news")
    await put(sandbox, "Archive", "yes", 0, "offer", From="ben@client.test")
    await sandbox.maya.click(card, "Accept")
    await until(lambda: sandbox.receipts("withdrawn"))
    assert sandbox.mail.sent == []


async def test_a_workers_own_reply_awaits_an_answer_too(sandbox):
    await sandbox.run({"support": REPLIER, "chaser": CHASER})
    await sandbox.customer_writes("Sizes")
    await sandbox.maya.click(await sandbox.card("Sizes"), "Accept")
    await until(lambda: sandbox.receipts("finished"))
    assert [turn.outgoing for turn in await sandbox.read(mails.since, "support", 0)] == [False, True]
    assert await raised(sandbox, 2) == []
    assert await raised(sandbox, 2) == ["Re: Sizes"]
