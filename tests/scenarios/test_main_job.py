"""A message arrives, a worker drafts, a person decides in Slack, and it is sent once."""

import asyncio
import signal

import pytest

from bot.sandbox.waiting import until
from connectors.slack import pacing
from policy.actions import State
from tests.harness import CUSTOMER, HOOK, OPS, REPLIER, SUPPORT
from tests.scripted_model import call, in_turns

DRAFTER = {"triggers": [{"email": "support"}], "instructions": "Answer the mail.", "tools": ["email.reply"]}
GREETER = {
    "triggers": [HOOK],
    "steps": [
        {
            "tool": "email.send",
            "args": {"mailbox": "support", "to": "{{ event.email }}", "subject": "Welcome", "body": "Hello"},
        }
    ],
}


async def test_a_card_accepted_after_a_crash_sends_one_threaded_reply_and_leaves_the_whole_story(sandbox):
    sandbox.model.script = in_turns(call("email.reply", body="It ships today."))
    await sandbox.run({"support": DRAFTER}, process=True)
    question = await sandbox.customer_writes("My order", "Where is it?")
    card = await sandbox.card("It ships today.")
    assert sandbox.mail.sent == []

    await sandbox.restart(signal.SIGKILL)
    await sandbox.omar.click(card, "Accept")
    await until(lambda: sandbox.receipts("finished"))
    await until(lambda: "omar" in card.words and CUSTOMER in card.words and card.buttons == ["Details"])
    await sandbox.omar.click(card, "Details")
    details = await until(lambda: sandbox.omar.modal)
    assert await sandbox.stop() == 0

    [reply] = sandbox.mail.sent
    assert (reply.sender, reply.recipients, reply.subject) == (SUPPORT, (CUSTOMER,), "Re: My order")
    assert reply.text.startswith("It ships today.")
    assert reply.message["In-Reply-To"] == reply.message["References"] == question.message["Message-ID"]
    assert [
        stored.flags for stored in await sandbox.mail.accounts.stored(SUPPORT) if "\\Seen" in stored.flags
    ] == []
    assert sandbox.slack.posts(OPS) == [card]
    assert sandbox.slack.refused == []

    story = [each for each in reversed((await sandbox.cli("receipts", "--json")).json) if each["worker"]]
    kinds = ["received", "metered", "proposed", "accepted", "executed", "finished"]
    assert [each["kind"] for each in story] == kinds
    _, metered, proposed, accepted, executed, *_ = story
    assert metered["cost"] > 0
    assert "sensitive" in proposed["rules"]
    assert (accepted["person"], accepted["surface"]) == ("omar", "slack")
    assert (executed["tool"], executed["risk"]) == ("email.reply", "execute_sensitive")
    assert executed["proposal"] == proposed["proposal"] == accepted["proposal"]
    assert executed["idempotency_key"] in details.words
    assert reply.message["Message-ID"] in executed["detail"]["external_ids"].values()
    assert (await sandbox.cli("verify")).code == 0


async def test_a_hundred_simultaneous_double_accepts_give_exactly_a_hundred_sends(sandbox, monkeypatch):
    monkeypatch.setattr(pacing, "POST_INTERVAL", 0)  # At Slack's pace the cards alone take a hundred seconds.
    addresses = [f"user{number}@client.test" for number in range(100)]
    await sandbox.run({"greeter": GREETER}, {"interruptions_per_day": 200})
    await asyncio.gather(*(sandbox.hook({"email": address}) for address in addresses))
    await until(lambda: len(sandbox.slack.posts(OPS)) == 100)

    clicks = (
        person.click(card, "Accept")
        for card in sandbox.slack.posts(OPS)
        for person in (sandbox.maya, sandbox.omar)
    )
    await asyncio.gather(*clicks)
    await sandbox.settle()

    assert sorted(address for mail in sandbox.mail.sent for address in mail.recipients) == sorted(addresses)
    await until(lambda: len(sandbox.maya.ephemerals + sandbox.omar.ephemerals) == 100)
    told = [message.words for message in sandbox.maya.ephemerals + sandbox.omar.ephemerals]
    assert [words for words in told if "who accepted it" not in words] == []


@pytest.mark.parametrize(("stop", "sends_after_resuming"), [("pause", 1), ("kill", 0)])
async def test_an_accepted_action_is_not_sent_once_a_stop_is_confirmed_before_its_claim(
    sandbox, stop, sends_after_resuming
):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes()
    [proposal] = await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.stop()
    assert (await sandbox.cli("accept", proposal.id)).code == 0
    assert (await sandbox.cli(stop)).code == 0

    await sandbox.start()
    await sandbox.settle()
    assert sandbox.mail.sent == []

    await sandbox.slash(sandbox.maya, "resume")
    await sandbox.settle()
    assert len(sandbox.mail.sent) == sends_after_resuming
