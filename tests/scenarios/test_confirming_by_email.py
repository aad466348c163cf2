"""A reply with lines that Signoff does not know runs nothing, until one word confirms it."""

import pytest

from bot.sandbox.waiting import until
from connectors.email.tokens import first_token
from policy.actions import State
from policy.clock import DAY
from storage import tokens
from tests.harness import APPROVALS, CUSTOMER, HOOK, SUPPORT
from tests.letters import BY_EMAIL, GREETER, Reader, buttons

SIGNATURE = "\n\nMaya\nHead of Operations\nIf you are not the intended recipient, do not read this."
ASKS = "has changed nothing yet"


@pytest.fixture
async def maya(sandbox, monkeypatch):
    monkeypatch.setattr("bot.email.answers.OUTCOME_SECONDS", 0)
    await sandbox.run({"greeter": GREETER}, BY_EMAIL | {"approvers": ["maya"]})
    return Reader(sandbox, "maya")


async def proposal(sandbox, maya, name):
    await sandbox.hook({"name": name})
    while f"Hello {name}" not in (letter := await maya.next()).text:
        pass
    return letter


async def answer(maya, letter, text):
    """The letter that answers this reply, whatever else comes meanwhile."""
    reply = await maya.mail.reply(letter, text)
    while (letter := await maya.next()).message["In-Reply-To"] != reply.message["Message-ID"]:
        pass
    return letter


async def accepted(sandbox):
    return len(await sandbox.receipts("accepted"))


async def test_a_signature_is_asked_about_once_and_a_condition_beside_it_every_time(sandbox, maya):
    question = await answer(maya, await proposal(sandbox, maya, "Ana"), f"Go ahead{SIGNATURE}")
    assert "| Head of Operations" in question.text and "Hello Ana" in question.text
    assert [label for label, _ in buttons(question)] == [
        "Only my signature: accept",
        "Edit",
        "Respond to worker",
        "Ignore",
    ]
    assert await accepted(sandbox) == 0
    assert "Now known as your signature" in (await answer(maya, question, f"signature{SIGNATURE}")).text

    await sandbox.stop()
    await sandbox.start()
    letter = await proposal(sandbox, maya, "Bo")
    question = await answer(maya, letter, f"Yes{SIGNATURE}\nPS only half please")
    assert "| PS only half please" in question.text and "| Head of" not in question.text
    assert await accepted(sandbox) == 1
    await answer(maya, letter, f"Sure{SIGNATURE}")
    assert await accepted(sandbox) == 2


async def test_a_condition_that_is_repeated_or_added_confirms_nothing(sandbox, maya):
    letter = await proposal(sandbox, maya, "Ana")
    for text in (
        "Yes\nExcluding VAT",
        "Yes\nExcluding VAT",
        "confirm\nExcluding VAT",
        "confirm\nExcluding VAT",
        "signature\nWithout VAT",
        "confirm\nNo VAT, I said",
    ):
        letter = await answer(maya, letter, text + SIGNATURE)
        assert ASKS in letter.text
    assert await accepted(sandbox) == 0


async def test_a_condition_that_was_declared_a_signature_lapses(sandbox, maya):
    question = await answer(maya, await proposal(sandbox, maya, "Ana"), f"Yes\nExcluding VAT{SIGNATURE}")
    await answer(maya, question, f"signature\nExcluding VAT{SIGNATURE}")
    await answer(maya, await proposal(sandbox, maya, "Bo"), f"Yes{SIGNATURE}")
    question = await answer(maya, await proposal(sandbox, maya, "Cy"), f"Yes\nExcluding VAT{SIGNATURE}")
    assert ASKS in question.text
    assert await accepted(sandbox) == 2


async def test_a_changing_banner_locks_nobody_out(sandbox, maya):
    letter = await proposal(sandbox, maya, "Ana")
    for word, banner in (("yes", "Try our espresso"), ("signature", "Visit us in May")):
        letter = await answer(maya, letter, f"{word}{SIGNATURE}\n{banner}")
    assert 'reply "regardless"' in letter.text
    await answer(maya, letter, f"regardless{SIGNATURE}\nBeans at half price")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))

    question = await answer(maya, await proposal(sandbox, maya, "Bo"), f"yes{SIGNATURE}\nBeans at half price")
    assert "| Beans at half price" in question.text
    await answer(maya, question, f"regardless{SIGNATURE}\nNew grinders")
    assert await accepted(sandbox) == 2


async def test_words_added_to_the_subject_are_asked_about_and_not_repeated(sandbox, maya):
    letter = await proposal(sandbox, maya, "Ana")
    await sandbox.mail.write(maya.address, APPROVALS, f"Re: {letter.subject} HOLD UNTIL MONDAY", "accept")
    question = await maya.next()
    assert "In the subject: HOLD UNTIL MONDAY" in question.text and "HOLD" not in question.subject
    assert await accepted(sandbox) == 0
    await maya.press(question, "Only my signature: accept")
    assert await accepted(sandbox) == 1


async def test_a_yes_to_the_question_about_a_no_accepts_nothing(sandbox, maya):
    question = await answer(maya, await proposal(sandbox, maya, "Ana"), f"Decline{SIGNATURE}")
    assert "could mean either" in (await answer(maya, question, "yes")).text
    await answer(maya, question, f"signature{SIGNATURE}")
    assert [action.state for action in await sandbox.actions()] == [State.IGNORED]


@pytest.mark.parametrize("way", ["reply", "clear"])
async def test_a_signature_can_be_forgotten(sandbox, maya, way):
    question = await answer(maya, await proposal(sandbox, maya, "Ana"), f"snooze{SIGNATURE}")
    done = await answer(maya, question, f"signature{SIGNATURE}")
    assert ASKS not in (await answer(maya, done, f"snooze{SIGNATURE}")).text
    if way == "reply":
        await answer(maya, done, f"Forget my signature{SIGNATURE}")
    else:
        assert (await sandbox.cli("clear", "memory", "--yes")).code == 0
    assert ASKS in (await answer(maya, done, f"snooze{SIGNATURE}")).text


async def test_a_sign_off_is_no_part_of_an_edited_value(sandbox):
    request = {"method": "POST", "url": f"http://127.0.0.1:{sandbox.port}/unused"}
    refund = {"risk": "spend", "capability": "automations", "request": request, "params": {"order": "string"}}
    worker = {"triggers": [HOOK], "steps": [{"tool": "refund", "args": {"order": "2002"}}]}
    await sandbox.run({"refunds": worker}, BY_EMAIL | {"approvers": ["fay"]}, actions={"refund": refund})
    await sandbox.hook({})
    fay = Reader(sandbox, "fay")
    await fay.reply(await fay.next(), "edit\norder: 2003\n\nThanks,\nFay\nAccounts payable")
    assert [action.call.args for action in await sandbox.actions(State.PENDING)] == [{"order": "2003"}]


async def test_the_name_that_letters_come_under_is_known_above_the_quote(sandbox):
    mailboxes = {
        "support": sandbox.mailbox(SUPPORT),
        "approvals": sandbox.mailbox(APPROVALS, name="Acme Desk"),
    }
    await sandbox.run({"greeter": GREETER}, BY_EMAIL, mailboxes=mailboxes)
    await sandbox.hook({"name": "Ana"})
    maya = Reader(sandbox, "maya")
    assert "Sent to" in (await maya.reply(await maya.next(), "Y")).text


@pytest.fixture
async def unvouched(sandbox, monkeypatch):
    """The mailbox names no server, so the pass that each reply carries may be its sender's own work."""
    monkeypatch.setattr("bot.email.answers.OUTCOME_SECONDS", 0)
    mailboxes = {
        "support": sandbox.mailbox(SUPPORT),
        "approvals": sandbox.mailbox(APPROVALS, authserv_id=None),
    }
    await sandbox.run({"greeter": GREETER}, BY_EMAIL | {"approvers": ["maya"]}, mailboxes=mailboxes)
    return Reader(sandbox, "maya")


async def test_a_forwarded_letter_and_a_forged_sender_decide_nothing(sandbox, unvouched):
    forwarded = await proposal(sandbox, unvouched, "Ana")
    for words in (
        "accept",
        "confirm",
        "signature",
        "regardless",
        "ignore",
        "away",
        "edit body=Hi",
        "Shorter",
    ):
        assert (await answer(unvouched, forwarded, words)).recipients == (unvouched.address,)
    assert [action.state for action in await sandbox.actions()] == [State.PENDING]
    assert len(await sandbox.receipts("refused")) == 8


async def test_one_more_tap_proves_a_reply_and_nothing_else(sandbox, unvouched):
    question = await answer(unvouched, await proposal(sandbox, unvouched, "Ana"), "snooze")
    assert 'A reply in your name says "snooze"' in question.text
    question = await answer(unvouched, question, "edit body=Hello again")
    assert "| body=Hello again" in question.text and not await sandbox.receipts("edited")
    revised = await answer(unvouched, question, "confirm")
    question = await answer(unvouched, revised, "accept")
    assert await accepted(sandbox) == 0
    await unvouched.press(question, 'Confirm "accept"')
    [sent] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert sent.text.strip() == "Hello again"


async def test_one_letter_asks_about_both_the_sender_and_a_new_signature(sandbox, unvouched):
    question = await answer(unvouched, await proposal(sandbox, unvouched, "Ana"), f"Yes{SIGNATURE}")
    await answer(unvouched, question, f"signature{SIGNATURE}")
    assert await accepted(sandbox) == 1


async def test_a_letter_that_proves_a_reply_lasts_a_day(sandbox, unvouched):
    question = await answer(unvouched, await proposal(sandbox, unvouched, "Ana"), "accept")

    def find(tx, later):
        tx.now += later
        return tokens.find(tx, first_token([question.subject]))

    assert await sandbox.read(find, DAY - 600) and not await sandbox.read(find, DAY)


async def test_confirming_each_reply_does_not_use_up_the_answers(sandbox, unvouched, monkeypatch):
    monkeypatch.setattr("bot.email.answers.ANSWERS_AN_HOUR", 1)
    for name in ("Ana", "Bo"):
        question = await answer(unvouched, await proposal(sandbox, unvouched, name), "accept")
        await answer(unvouched, question, "confirm")
    assert await accepted(sandbox) == 2
