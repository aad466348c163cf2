import asyncio

import pytest
from aiosmtplib import SMTP

from bot.governance import controls, undo_retry
from bot.governance import decide as resolve
from bot.sandbox.waiting import until
from bot.tools.inbox.accounts import shared_mailbox
from bot.triggers import email as mail_signals
from connectors.email.mailbox import Mailbox
from policy.actions import State
from tests.bot.mailboxes.driving import (
    MAYA,
    accept,
    decide,
    in_state,
    playbook,
    run,
    settled,
    subjects_received,
    told,
)
from tests.connectors.email.raw import bounce_of, raw_mail, through_group
from tests.harness import CUSTOMER, HOOK, REPLIER, SUPPORT

QUESTION = raw_mail("Order", Message_ID="<q@client.test>")
IN_THREAD = {"In_Reply_To": "<q@client.test>", "References": "<q@client.test>"}
ANSWERED, WROTE_AGAIN = f"A colleague has answered {CUSTOMER}.", f"{CUSTOMER} has written again."
OVERTAKINGS = [
    ("Sent", raw_mail("Re: Order", From=SUPPORT, To=CUSTOMER, **IN_THREAD), ANSWERED),
    ("INBOX", raw_mail("Re: Order", From="omar@acme.test", To=CUSTOMER, Cc=SUPPORT, **IN_THREAD), ANSWERED),
    ("INBOX", raw_mail("Re: Order", "Never mind.", **IN_THREAD), WROTE_AGAIN),
]
overtakings = pytest.mark.parametrize(
    ("folder", "raw", "why"), OVERTAKINGS, ids=["sent", "copied", "customer"]
)


def deliver(sandbox, raw, folder="INBOX"):
    return sandbox.mail.accounts.store(SUPPORT, raw, folder)


async def drafted(sandbox, raw=QUESTION):
    await run(sandbox)
    await deliver(sandbox, raw)
    return await in_state(sandbox, State.PENDING)


async def test_an_accepted_reply_is_threaded_sent_once_and_filed(sandbox):
    await drafted(sandbox)
    assert sandbox.mail.sent == []
    action = await accept(sandbox)
    [reply] = sandbox.mail.sent
    assert (reply.recipients, reply.subject, action.outcome) == (
        (CUSTOMER,),
        "Re: Order",
        f"Sent to {CUSTOMER}.",
    )
    assert (reply.message["In-Reply-To"], reply.message["Auto-Submitted"]) == ("<q@client.test>", None)
    assert [each.raw for each in await sandbox.mail.accounts.stored(SUPPORT, "Sent")] == [reply.raw]


async def test_a_diverted_reply_goes_to_one_address_and_is_flagged(sandbox):
    action = await drafted(sandbox, raw_mail(Reply_To="eve@evil.test, mallory@evil.test"))
    assert action.call.destination == ["eve@evil.test"]
    assert action.preview.warnings == [
        f"The mail came from {CUSTOMER}, but its Reply-To is eve@evil.test.",
    ]


async def test_someone_written_to_before_the_bot_came_is_no_stranger(sandbox):
    await deliver(sandbox, raw_mail(From=SUPPORT, To="Ben <BEN@client.test>"), "Sent")
    assert (await drafted(sandbox, raw_mail(Cc="ben@client.test"))).preview.warnings == []


@pytest.mark.parametrize(
    ("headers", "why"),
    [
        ({"Auto_Submitted": "auto-replied"}, "Automated mail is never answered"),
        (through_group("news@vendor.test"), "list or bulk mail"),
        (through_group("help@acme.test") | {"Auto_Submitted": "auto-replied"}, "marked as automatic"),
        ({"From": SUPPORT}, "never answers its own address"),
        ({"From": None}, "gives no address"),
    ],
)
async def test_mail_that_must_not_be_answered_ends_the_run_quietly(sandbox, headers, why):
    await run(sandbox)
    await deliver(sandbox, raw_mail(**headers))
    assert why in (await told(sandbox, "ended"))[0]
    assert (await sandbox.actions(), await sandbox.receipts("failed")) == ([], [])


@pytest.mark.parametrize(
    "rewriting",
    [
        {},
        {"From": "\"'Ana' via Help\" <help@acme.test>", "X_Original_From": f"Ana <{CUSTOMER}>"},
        {"Reply_To": "help@acme.test"},
    ],
)
async def test_mail_through_the_companys_own_group_is_answered_to_its_writer(sandbox, rewriting):
    action = await drafted(sandbox, raw_mail(**through_group("help@acme.test"), **rewriting))
    assert (action.call.destination, action.preview.warnings) == ([CUSTOMER], [])


async def test_replies_past_the_cap_wait_for_the_next_day_even_if_accepted_at_once(sandbox):
    await run(sandbox, REPLIER, {"replies_per_day": 2})
    sandbox.mail.faults.fail_before_data = 1
    for number in range(4):
        await sandbox.customer_writes(f"Order {number}")
    await in_state(sandbox, State.PENDING, 4)
    drafts = await sandbox.actions(State.PENDING)
    await sandbox.write(lambda tx: [resolve.accept(tx, sandbox.setup, MAYA, each.id) for each in drafts])

    async def held_back():
        return [
            each for each in await sandbox.actions(State.APPROVED) if "until tomorrow" in (each.outcome or "")
        ][1:]

    await until(held_back)
    await in_state(sandbox, State.EXECUTED, 2)
    assert len(sandbox.mail.sent) == 2
    await sandbox.customer_writes(sender="bo@client.test")
    assert (await accept(sandbox)).outcome == "Sent to bo@client.test."
    await sandbox.customer_writes("One more")
    assert "today's limit of replies" in (await in_state(sandbox, State.PENDING)).preview.warnings[0]

    sandbox.ahead += 86_400
    await until(lambda: len(sandbox.mail.sent_to(CUSTOMER)) == 4)


@overtakings
async def test_a_draft_is_withdrawn_when_its_thread_moves_on(sandbox, folder, raw, why):
    action = await drafted(sandbox)
    await deliver(sandbox, raw, folder)
    action = await settled(sandbox, action)
    await sandbox.settle()
    assert (action.state, action.outcome) == (State.WITHDRAWN, why)
    assert len(await sandbox.actions(State.PENDING)) == (why == WROTE_AGAIN)


@overtakings
async def test_the_server_is_asked_once_more_before_an_accepted_reply_goes(
    sandbox, monkeypatch, folder, raw, why
):
    action = await drafted(sandbox)
    await sandbox.stop()
    await deliver(sandbox, raw, folder)
    await decide(sandbox, resolve.accept, action)
    monkeypatch.setattr("bot.triggers.email.services", lambda node: {})
    await sandbox.start()
    action = await settled(sandbox, action)
    assert (action.state, action.outcome, sandbox.mail.sent) == (State.WITHDRAWN, why, [])


@pytest.mark.parametrize("refused", [set(), {CUSTOMER}], ids=["ready", "refusing"])
async def test_a_reply_waits_for_a_slow_search_whatever_the_sending_server_says(
    sandbox, monkeypatch, refused
):
    action = await drafted(sandbox)
    await sandbox.stop()
    folder, answer, why = OVERTAKINGS[0]
    await deliver(sandbox, answer, folder)
    await decide(sandbox, resolve.accept, action)
    sandbox.mail.faults.refused_recipients = refused
    addressed, address, search = asyncio.Event(), SMTP.rcpt, Mailbox.replies_to

    async def addressing(*args):
        try:
            return await address(*args)
        finally:
            addressed.set()

    async def slow_search(*args):
        await addressed.wait()
        return await search(*args)

    monkeypatch.setattr(SMTP, "rcpt", addressing)
    monkeypatch.setattr(Mailbox, "replies_to", slow_search)
    monkeypatch.setattr("bot.triggers.email.services", lambda node: {})
    await sandbox.start()
    action = await settled(sandbox, action)
    assert (action.state, action.outcome, sandbox.mail.sent) == (State.WITHDRAWN, why, [])


async def test_automatic_replies_forwards_and_other_people_do_not_withdraw_a_draft(sandbox):
    action = await drafted(sandbox)
    automatic = {"Auto_Submitted": "auto-replied", **IN_THREAD}
    await deliver(sandbox, raw_mail("We got it", From=SUPPORT, To=CUSTOMER, **automatic), "Sent")
    await deliver(sandbox, raw_mail("Fwd: Order", From=SUPPORT, To="stock@acme.test", **IN_THREAD), "Sent")
    await deliver(sandbox, raw_mail("Away", **automatic))
    await deliver(sandbox, raw_mail("Me too", From="bo@client.test", To=CUSTOMER, **IN_THREAD))
    await subjects_received(sandbox, "Me too")
    await decide(sandbox, resolve.accept, action)
    assert (await settled(sandbox, action)).state is State.EXECUTED


async def test_mail_that_was_answered_during_downtime_gets_no_draft(sandbox):
    await run(sandbox)
    await sandbox.stop()
    await deliver(sandbox, QUESTION)
    await deliver(sandbox, OVERTAKINGS[0][1], "Sent")
    await sandbox.start()
    assert await told(sandbox, "ended") == [ANSWERED]
    assert await sandbox.actions() == []


async def test_a_run_may_follow_its_own_reply_with_another(sandbox):
    await run(sandbox, playbook(("email.reply", {"body": "Looking."}), ("email.reply", {"body": "Found."})))
    await deliver(sandbox, QUESTION)
    await accept(sandbox)
    await accept(sandbox)
    assert [mail.text.split()[0] for mail in sandbox.mail.sent] == ["Looking.", "Found."]


async def test_of_two_workers_drafts_for_one_mail_only_the_first_accepted_goes(sandbox):
    await run(sandbox, workers={"one": REPLIER, "two": REPLIER})
    await deliver(sandbox, QUESTION)
    await in_state(sandbox, State.PENDING, 2)
    ends = [(await accept(sandbox, again=True)).state for _ in range(2)]
    assert ends == [State.EXECUTED, State.WITHDRAWN]


async def test_a_failure_before_the_hand_over_is_retried_visibly(sandbox):
    await drafted(sandbox)
    sandbox.mail.faults.fail_before_data = 1
    assert (await accept(sandbox)).state is State.EXECUTED
    assert "451" in (await told(sandbox, "retrying"))[0]
    assert len(sandbox.mail.sent) == 1


async def test_a_failure_after_the_hand_over_is_sent_again_only_on_request_and_under_the_same_id(sandbox):
    await drafted(sandbox)
    sandbox.mail.faults.drop_after_data = 1
    action = await accept(sandbox)
    assert (action.state, len(sandbox.mail.sent)) == (State.UNKNOWN, 1)
    await decide(sandbox, undo_retry.send_again, action)
    await in_state(sandbox, State.EXECUTED)
    first, second = sandbox.mail.sent
    assert first.message["Message-ID"] == second.message["Message-ID"]


async def test_a_bounce_is_noted_on_the_proposal_even_if_the_provider_replaced_the_id(sandbox):
    await drafted(sandbox)
    await accept(sandbox)
    original = sandbox.mail.sent[0].message["X-Original-Message-ID"]
    await deliver(
        sandbox, bounce_of(f"<theirs@provider.test>\r\nX-Original-Message-ID: {original}", CUSTOMER)
    )
    await told(sandbox, "bounced")
    [action] = await sandbox.actions()
    assert action.remarks == [f"It bounced, so it did not reach {CUSTOMER}: 550 No such user"]


async def test_partly_refused_recipients_are_reported_on_the_proposal(sandbox):
    send = {
        "to": ["Ana@Client.test", "gone@client.test"],
        "subject": "Hi\r\nBcc: eve@evil.test",
        "body": "Hi",
    }
    await run(sandbox, playbook(("email.send", send), triggers=[HOOK]))
    sandbox.mail.faults.refused_recipients.add("gone@client.test")
    await sandbox.hook({})
    assert (await accept(sandbox)).outcome.startswith(f"Sent to {CUSTOMER}. Not sent to gone@client.test")
    assert [(each.recipients, each.subject) for each in sandbox.mail.sent] == [
        ((CUSTOMER,), "Hi Bcc: eve@evil.test")
    ]


async def test_a_send_with_an_attachment_is_an_export_of_exactly_the_file_that_was_shown(sandbox):
    (sandbox.folder / "out").mkdir()
    file = sandbox.folder / "out/report.pdf"
    file.write_bytes(b"%PDF\xff")
    send = {"to": CUSTOMER, "subject": "Report", "body": "Attached.", "attachments": ["{{ event.file }}"]}
    await run(sandbox, playbook(("email.send", send), triggers=[HOOK]), files="out")
    await sandbox.hook({"file": "report.pdf"})
    action = await accept(sandbox)
    assert (action.call.risk, action.preview.facts["Attached"]) == ("data_export", "report.pdf (5 bytes)")
    assert [each.get_content() for each in sandbox.mail.sent[0].message.iter_attachments()] == [b"%PDF\xff"]

    await sandbox.hook({"file": "report.pdf", "again": True})
    await in_state(sandbox, State.PENDING)
    file.write_bytes(b"other")
    assert (await accept(sandbox, again=True)).state is State.VOID

    await sandbox.hook({"file": "../signoff.yml"})
    assert "not a plain path" in (await told(sandbox, "blocked"))[-1]
    await sandbox.write(controls.revoke, MAYA, "files")
    await sandbox.hook({"file": "report.pdf", "revoked": True})
    assert "needs the capability files" in (await told(sandbox, "blocked", 2))[-1]


@pytest.mark.parametrize(("stop", "sent"), [(controls.pause, 1), (controls.kill, 0)])
async def test_stopping_files_stops_a_mail_that_carries_one(sandbox, stop, sent):
    (sandbox.folder / "out").mkdir()
    (sandbox.folder / "out/report.pdf").write_bytes(b"%PDF")
    send = {"to": CUSTOMER, "subject": "Report", "body": "Attached.", "attachments": ["report.pdf"]}
    await run(sandbox, playbook(("email.send", send), triggers=[HOOK]), files="out")
    await sandbox.hook({})
    action = await in_state(sandbox, State.PENDING)
    await sandbox.write(stop, MAYA, "capability:files")
    await sandbox.write(resolve.accept, sandbox.setup, MAYA, action.id)
    await sandbox.settle()
    assert sandbox.mail.sent == []

    await sandbox.write(controls.resume, MAYA, "capability:files")
    await settled(sandbox, action)
    assert len(sandbox.mail.sent) == sent


async def test_nothing_is_attached_once_the_admin_policy_blocks_files(sandbox):
    (sandbox.folder / "out").mkdir()
    (sandbox.folder / "out/report.pdf").write_bytes(b"%PDF")
    policy = sandbox.folder / "policy.yml"
    policy.write_text("blocked: false")
    send = {"to": CUSTOMER, "subject": "Report", "body": "Attached.", "attachments": ["report.pdf"]}
    await run(sandbox, playbook(("email.send", send), triggers=[HOOK]), files="out", admin_policy=policy.name)
    await sandbox.hook({})
    await in_state(sandbox, State.PENDING)
    policy.write_text("blocked_capabilities: [files]")
    assert (await accept(sandbox)).state is State.VOID
    assert sandbox.mail.sent == []


async def test_a_thread_is_unanswered_whenever_the_correspondent_has_the_last_word(sandbox):
    async def waiting():
        return [each.title for each in await mail_signals.unanswered(sandbox.node, "support", bool, 10)]

    await drafted(sandbox)
    await deliver(sandbox, raw_mail("News", List_Id="<news.test>"))
    await subjects_received(sandbox, "News")
    assert await waiting() == ["Order"]
    await accept(sandbox)
    assert await waiting() == []
    await sandbox.mail.reply(sandbox.mail.sent[0], "One more thing.")
    await in_state(sandbox, State.PENDING)
    assert await waiting() == ["Re: Order"]
    await sandbox.stop()
    await sandbox.mail.accounts.renumber(SUPPORT)
    await sandbox.start()
    assert await waiting() == ["Re: Order"]
    mailbox = await shared_mailbox(sandbox.node, "support")
    await mailbox.move((await anext(mailbox.search("INBOX"))).entry.place, "", "Archive")
    assert await waiting() == []
