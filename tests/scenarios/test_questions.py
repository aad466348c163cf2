"""A mail that needs a person reaches one, in Slack and by mail, and is answered from there."""

import pytest

from bot.reports import digest
from bot.sandbox.waiting import until
from bot.triggers import intake, watches
from policy.actions import State
from policy.signals import Signal
from tests.harness import CUSTOMER, OPS, REPLIER, SUPPORT
from tests.letters import BY_EMAIL, Reader
from tests.scripted_model import call, in_turns

AGENT = {"triggers": [{"email": "support"}], "instructions": "Answer customers.", "tools": ["email.reply"]}
THREAT = f"{'I have written three times. ' * 20}\n\nMy lawyer will be in touch."
LEGAL = "The customer threatens legal action."
REPLY = "Our manager will call you today."


async def threatened(sandbox, workspace=None, **sections):
    sandbox.model.script = in_turns(
        call("finish", outcome="needs_person", note=LEGAL), call("email.reply", body=REPLY)
    )
    await sandbox.run({"support": AGENT}, workspace, **sections)
    return await sandbox.customer_writes("Last warning", THREAT)


async def question_in_slack(sandbox):
    return await until(lambda: next((p for p in sandbox.slack.posts(OPS) if "Dealt with" in p.buttons), None))


async def test_an_answer_in_slack_leads_to_a_draft(sandbox):
    await threatened(sandbox)
    card = await question_in_slack(sandbox)
    assert all(words in card.words for words in (CUSTOMER, "My lawyer will be in touch.", LEGAL))
    assert "Accept" not in card.buttons

    await sandbox.omar.click(card, "Answer")
    await until(lambda: sandbox.omar.modal)
    await sandbox.omar.submit({"What should the worker do?": "Say that I will call."})
    await sandbox.card(REPLY)
    assert "Say that I will call." in sandbox.model.requests[-1].text
    assert sandbox.mail.sent_to(CUSTOMER) == []


async def test_a_question_is_closed_once_a_colleague_has_answered_the_customer(sandbox):
    mail = await threatened(sandbox)
    card = await question_in_slack(sandbox)
    await sandbox.mail.accounts.store(SUPPORT, (await sandbox.mail.reply(mail, REPLY)).raw, "Sent")
    await sandbox.restart()  # The sent mail is read at the start, and else only now and then.
    await until(lambda: f"A colleague has answered {CUSTOMER}." in card.words)
    assert "Dealt with" not in card.buttons and await sandbox.actions(State.PENDING) == []


async def test_a_queued_question_is_on_the_home_tab_and_is_dealt_with_from_there(sandbox):
    await threatened(sandbox, {"interruptions_per_day": 0})
    await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.maya.open_home()
    home = await until(lambda: sandbox.maya.home)
    assert "Last warning" in home.words
    await sandbox.maya.click(home, "Review")
    modal = await until(lambda: sandbox.maya.modal)
    assert LEGAL in modal.words
    sandbox.ahead += 5
    await sandbox.maya.click(modal, "Dealt with")
    await until(lambda: sandbox.actions(State.DISMISSED))


@pytest.mark.parametrize("answer", ["Say that I will call.", "Yes", "No.", "Yes\nBut only half.", "👍"])
async def test_a_reply_by_mail_goes_to_the_worker_even_if_it_is_a_yes_or_a_no(sandbox, answer):
    await threatened(sandbox, BY_EMAIL, slack=None)
    maya = Reader(sandbox, "maya")
    letter = await maya.next()
    assert letter.subject.startswith("Needs you: Look into “Last warning”")
    assert all(words in letter.text for words in ("My lawyer will be in touch.", LEGAL))

    await sandbox.mail.reply(letter, answer)
    await until(lambda: any(REPLY in each.text for each in maya.letters))
    assert sandbox.model.requests[-1].text.endswith(answer)
    assert sandbox.mail.sent_to(CUSTOMER) == []


async def test_a_question_is_dealt_with_from_its_own_letter(sandbox):
    await threatened(sandbox, BY_EMAIL, slack=None)
    maya = Reader(sandbox, "maya")
    await maya.press(await maya.next(), "Dealt with")
    assert (len(await sandbox.actions(State.DISMISSED)), len(sandbox.model.requests)) == (1, 1)


async def test_a_question_is_dealt_with_from_the_digests_letter(sandbox):
    await threatened(sandbox, BY_EMAIL | {"interruptions_per_day": 0}, slack=None)
    await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.node.store.write(digest.send, sandbox.setup, "ops")
    maya = Reader(sandbox, "maya")
    letter = await maya.next()
    assert LEGAL in letter.text
    assert "dealt with" in (await maya.press(letter, "Dealt with")).text
    assert len(await sandbox.actions(State.DISMISSED)) == 1


async def test_a_signal_that_no_worker_can_take_is_one_card_and_no_model_call(sandbox):
    await sandbox.run({"support": AGENT, "replier": REPLIER})
    signal = Signal("unread", "email", "Photos", {}, sender=CUSTOMER)

    def bring(tx):
        matching = watches.of_kind(tx, sandbox.setup, "email")
        return intake.bring_to_person(tx, sandbox.setup, signal, matching, "It is too large to read.")

    assert [bool(await sandbox.node.store.write(bring)) for _ in range(2)] == [True, False]
    card = await question_in_slack(sandbox)
    assert ("It is too large to read." in card.words, "Answer" in card.buttons) == (True, False)
    await sandbox.omar.click(card, "Dealt with")
    await until(lambda: any("Dealt with by omar" in post.words for post in sandbox.slack.posts(OPS)))
    assert (len(await sandbox.actions()), sandbox.model.requests) == (1, [])
