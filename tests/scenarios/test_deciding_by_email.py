"""Everything that the Slack buttons do, from a mail app."""

from datetime import UTC, datetime

import pytest

from bot.sandbox.waiting import until
from connectors.email.tokens import first_token
from policy.actions import State
from storage import tokens
from storage.marks import Mark
from tests.bot.slack.scene import read_first
from tests.connectors.email.raw import raw_mail, through_group
from tests.harness import APPROVALS, CUSTOMER, HOOK
from tests.letters import BOTH, BY_EMAIL, GREETER, Reader, buttons
from tests.outside import CODER, Agent
from tests.scripted_model import call, in_turns


@pytest.fixture(autouse=True)
def quick_acknowledgements(monkeypatch):
    monkeypatch.setattr("bot.email.answers.OUTCOME_SECONDS", 0)


async def proposed(sandbox, workspace=BY_EMAIL, worker=GREETER, **sections):
    await sandbox.run({"greeter": worker}, workspace, **sections)
    await sandbox.hook({"name": "Ana"})
    maya = Reader(sandbox, "maya")
    letter = await maya.next()
    await sandbox.delivered()
    return maya, letter


async def says(reader, words):
    return await until(
        lambda: [one for one in reader.letters if words in one.text], f"a letter with {words!r}"
    )


async def test_a_reply_after_a_restart_accepts_once_and_is_acknowledged_in_the_thread(sandbox):
    maya, letter = await proposed(sandbox, BOTH)
    card = await sandbox.card()
    await sandbox.stop()
    reply = await sandbox.mail.reply(letter, "Approve\n\nThanks,\nMaya")
    await sandbox.start()

    assert (await maya.next()).message["In-Reply-To"] == reply.message["Message-ID"]
    await says(maya, "Done.")
    await until(lambda: "by email" in card.words, "the card to follow")
    omar = Reader(sandbox, "omar")
    assert "Already decided by maya" in (await omar.reply(await omar.next(), "yes")).text
    assert [sent.text.strip() for sent in sandbox.mail.sent_to(CUSTOMER)] == ["Hello Ana"]
    [accepted] = await sandbox.receipts("accepted")
    assert (accepted.person, accepted.surface) == ("maya", "email")


async def test_a_reply_after_a_click_in_slack_is_told_who_decided(sandbox):
    maya, letter = await proposed(sandbox, BOTH)
    await sandbox.omar.click(await sandbox.card(), "Ignore")
    await until(lambda: sandbox.actions(State.IGNORED))
    assert "Already decided by omar" in (await maya.reply(letter, "accept")).text
    assert sandbox.mail.sent_to(CUSTOMER) == []


@pytest.mark.parametrize("place", ["plus address", "Message-ID", "References", "subject", "quote"])
async def test_the_token_need_survive_in_only_one_place(sandbox, place):
    maya, letter = await proposed(sandbox)
    headers = {"In-Reply-To": "<rewritten@provider.test>"}
    headers |= {"Message-ID": {"In-Reply-To": letter.message["Message-ID"]}}.get(place, {})
    headers |= {"References": letter.message["References"]} if place == "References" else {}
    await sandbox.mail.write(
        maya.address,
        letter.message["Reply-To"] if place == "plus address" else APPROVALS,
        f"Re: {letter.subject}" if place == "subject" else "Re: it",
        f"no\n\n{letter.text}" if place == "quote" else "no",
        headers,
    )
    assert "Ignored. Nothing will run." in (await maya.next()).text


async def test_an_edit_comes_back_to_be_confirmed_and_only_then_runs(sandbox):
    maya, letter = await proposed(sandbox)
    revision = await maya.press(
        letter, "Edit", change=lambda body: body.replace("Hello Ana", "Hi,\n\n- Maya")
    )
    assert "| Hi,\n| \n| - Maya\n" in revision.text.replace("\r", "")

    stale = await maya.reply(letter, "accept")
    assert "changed nothing" in stale.text
    omar = Reader(sandbox, "omar")
    await says(omar, "Edited by maya")
    assert sandbox.mail.sent_to(CUSTOMER) == []

    await maya.press(revision, "Accept")
    [sent] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert sent.text.split() == ["Hi,", "-", "Maya"]


async def test_an_edit_of_code_keeps_its_first_indent_and_its_last_line_break(sandbox):
    await sandbox.run({"coder": CODER}, BY_EMAIL)
    agent, maya = Agent(sandbox), Reader(sandbox, "maya")
    action = await agent.call("Edit", {"file_path": "a.py", "new_string": "    a\n    b\n"})
    await maya.reply(await maya.next(), "edit\nnew_string:\n    a\n    c\n")
    assert (await agent.get(action))["args"]["new_string"] == "    a\n    c\n"


async def test_a_refused_edit_says_why_and_leaves_the_proposal_as_it_was(sandbox):
    maya, letter = await proposed(sandbox)
    assert "Nothing was changed. to:" in (await maya.reply(letter, "edit to=nobody")).text
    assert "its name and a colon" in (await maya.reply(letter, "edit\ncolour: red")).text
    assert [action.state for action in await sandbox.actions()] == [State.PENDING]


async def test_free_text_reaches_the_worker_and_the_token_reaches_nothing(sandbox):
    send = {"mailbox": "support", "to": CUSTOMER, "subject": "Refund"}
    sandbox.model.script = in_turns(
        call("email.send", body="All", **send), call("email.send", body="Half", **send)
    )
    agent = {"triggers": [HOOK], "instructions": "Refund.", "tools": ["email.send"]}
    maya, letter = await proposed(sandbox, worker=agent)
    token = first_token([letter.subject])
    await maya.reply(letter, f"Yes, but half. See {token}")

    await says(maya, "Body: Half")
    assert "Yes, but half" in sandbox.model.requests[-1].text
    assert sandbox.mail.sent_to(CUSTOMER) == []
    await sandbox.stop()
    kept = b"".join(file.read_bytes() for file in sandbox.folder.iterdir() if file.is_file())
    assert token not in str([request.body for request in sandbox.model.requests])
    assert token.encode() not in kept + str(await sandbox.receipts()).encode()


@pytest.mark.parametrize("form", ["text", "html"])
async def test_a_condition_typed_into_an_unmarked_quote_is_asked_again(sandbox, form):
    async def reply_as_outlook(letter, change):
        heading = [
            "Approve",
            "",
            "From: Signoff",
            f"Sent: {datetime.now(UTC):%A, %d %B %Y %H:%M}",
            "To: Maya",
            f"Subject: {letter.subject}",
            "",
            "",
        ]
        body = {"text": "\n".join(heading) + letter.text, "html": "<br>".join(heading) + letter.html}[form]
        kind = f"text/{'html' if form == 'html' else 'plain'}; charset=utf-8"
        raw = raw_mail(
            f"RE: {letter.subject}",
            change(body),
            From=maya.address,
            To=APPROVALS,
            Content_Type=kind,
            Authentication_Results="sandbox.test; dmarc=pass header.from=acme.test",
        )
        await sandbox.mail.accounts.store(APPROVALS, raw)
        return await maya.next()

    maya, letter = await proposed(sandbox)
    again = await reply_as_outlook(letter, lambda body: body.replace("Hello Ana", "Hello Ana, say sorry"))
    assert "Hello Ana, say sorry" in again.text
    assert sandbox.mail.sent_to(CUSTOMER) == []
    await reply_as_outlook(again, str)
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))


async def test_a_reply_is_remembered_only_while_its_token_could_still_decide(sandbox):
    maya, letter = await proposed(sandbox)
    await maya.reply(letter, "no")
    sandbox.ahead += tokens.TOKEN_SECONDS + 86_400
    assert "does not answer a recent letter" in (await maya.reply(letter, "yes")).text
    assert len(await sandbox.read(Mark("replies").all)) == 1


async def test_a_reply_through_the_companys_own_group_decides_nothing(sandbox):
    maya, letter = await proposed(sandbox)
    raw = raw_mail(f"Re: {letter.subject}", "approve", From=maya.address, **through_group("ops@acme.test"))
    await sandbox.mail.accounts.store(APPROVALS, raw)
    assert "came through a group" in (await maya.next()).text
    assert await sandbox.actions(State.PENDING)


async def test_an_ok_to_the_acknowledgement_of_a_snooze_accepts_nothing_and_the_reminder_comes(sandbox):
    maya, letter = await proposed(sandbox)
    snoozed = await maya.reply(letter, "snooze 2h")
    assert "Snoozed for 2 hours" in snoozed.text
    assert "Nothing was changed" in (await maya.reply(snoozed, "ok thanks")).text

    sandbox.ahead += 2 * 3600
    reminder = await maya.next()
    assert reminder.subject.startswith("Reminder:")
    assert sandbox.mail.sent_to(CUSTOMER) == []
    await maya.press(reminder, "Accept")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))


@pytest.mark.parametrize(
    ("words", "state", "sends"),
    [("It arrived", State.EXECUTED, 1), ("send again", State.EXECUTED, 2), ("leave it", State.IGNORED, 1)],
)
async def test_an_unknown_outcome_is_settled_by_reply(sandbox, words, state, sends):
    maya, _ = await proposed(sandbox, BOTH | {"approvers": ["maya"]})
    sandbox.mail.faults.drop_after_data = 1
    await sandbox.maya.click(await sandbox.card(), "Accept")
    question = await maya.next()
    assert [label for label, _ in buttons(question)] == ["It arrived", "Send again", "Leave it"]
    assert "one of the three" in (await maya.reply(question, "yes")).text

    await maya.reply(question, words)
    await until(lambda: sandbox.actions(state))
    assert len(sandbox.mail.sent_to(CUSTOMER)) == sends


async def test_whoever_accepted_hears_when_it_then_fails(sandbox):
    maya, letter = await proposed(sandbox)
    await sandbox.cli("pause")
    assert "it will wait" in (await maya.reply(letter, "accept")).text
    sandbox.mail.faults.refused_recipients.add(CUSTOMER)
    await sandbox.cli("resume")
    await says(maya, "Failed. The mail server refused")


async def test_a_refund_needs_one_person_in_slack_and_another_by_email(sandbox):
    hook = {
        "url": f"http://127.0.0.1:{sandbox.port}/hooks/paid",
        "headers": {"Authorization": "Bearer pay-secret"},
    }
    refund = {"risk": "spend", "request": {"method": "POST", **hook}, "params": {"amount": "number"}}
    workers = {
        "refunds": {"triggers": [HOOK], "steps": [{"tool": "refund", "args": {"amount": 400}}]},
        "ledger": {
            "triggers": [{"webhook": {"name": "paid", "secret": "pay-secret", "scheme": "bearer"}}],
            "steps": [{"tool": "notify", "args": {"text": "Paid {{ event.amount }}"}}],
        },
    }
    rules = [
        {"tool": "refund", "approvers": ["fay"]},
        {"tool": "refund", "when": "args.amount > 100", "approvers": ["maya", "omar"]},
    ]
    actions = {"refund": refund | {"capability": "automations"}}
    await sandbox.run(workers, BOTH | {"approvals": rules}, actions=actions)
    await sandbox.hook({})
    fay = Reader(sandbox, "fay")
    revision = await fay.reply(await fay.next(), "edit amount=90\n\nThanks,\nFay")
    assert "still needs maya or omar" in (await fay.reply(revision, "approve")).text
    assert await sandbox.receipts("executed") == []

    card = await sandbox.card("Approved by fay")
    read_first(sandbox)
    await sandbox.omar.click(card, "Accept")
    await says(Reader(sandbox, "maya"), "| Paid 90")
    await says(fay, "Accepted by fay and omar")
    assert len(await sandbox.receipts("noticed")) == 1
