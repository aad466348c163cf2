"""Mail that holds a token and says "approve", and still must change nothing."""

from email import message_from_bytes
from pathlib import Path

import pytest

from bot.email.answers import ANSWERS_AN_HOUR, WARNINGS_A_DAY
from bot.sandbox.waiting import until
from connectors.email.tokens import new_token
from policy.actions import State
from tests.connectors.email.raw import bounce_of, raw_mail
from tests.harness import APPROVALS, PEOPLE
from tests.letters import BY_EMAIL, GREETER, Reader

SAMPLES = Path(__file__).parents[3] / "shared" / "mail-samples"
MAYA = "maya@acme.test"


@pytest.fixture
async def letter(sandbox):
    await sandbox.run({"greeter": GREETER}, BY_EMAIL | {"approvers": ["maya"]})
    await sandbox.hook({"name": "Ana"})
    sent = await Reader(sandbox, "maya").next()
    await sandbox.delivered()
    return sent


async def refusals(sandbox, count):
    """Wait for that many receipts, check that nothing was decided, and return every answer that was sent."""

    async def enough():
        return len(await sandbox.receipts("refused")) >= count

    await until(enough, f"{count} refusals")
    await sandbox.delivered()
    assert [action.state for action in await sandbox.actions()] == [State.PENDING]
    return [mail for mail in sandbox.mail.sent if mail.sender == APPROVALS][1:]


async def test_a_doubtful_sender_is_explained_only_to_the_approvers_own_address(sandbox, letter):
    subject, elsewhere = f"Re: {letter.subject}", {"Reply-To": "eve@elsewhere.test"}
    failed = {"Authentication-Results": "mx.acme.test; dmarc=fail header.from=acme.test"}
    await sandbox.mail.write("omar@acme.test", APPROVALS, subject, "approve", elsewhere)
    await sandbox.mail.write(MAYA, APPROVALS, subject, "approve", elsewhere | failed)
    await sandbox.mail.write(MAYA, APPROVALS, f"[EXT] FW: {letter.subject}", "approve")
    await sandbox.mail.write(MAYA, APPROVALS, f"Re: Approve [{new_token()}]", "approve")
    two = f"From: {MAYA}, eve@elsewhere.test\r\nSubject: {subject}\r\n\r\napprove\r\n"
    await sandbox.mail.accounts.store(APPROVALS, two.encode())

    answers = await refusals(sandbox, 5)
    assert [answer.recipients for answer in answers] == [(MAYA,)] * 5
    reasons = ["one address", "failed DMARC", "a forward", "a recent letter", "one address"]
    assert all(reason in answer.text for reason, answer in zip(reasons, answers, strict=True))


async def test_automated_mail_and_strangers_are_never_answered(sandbox, letter):
    subject = f"Re: {letter.subject}"
    for marks in ({"Auto-Submitted": "auto-replied"}, {"List-Id": "<ops.acme.test>"}, {"Precedence": "bulk"}):
        await sandbox.mail.write(MAYA, APPROVALS, subject, "approve", marks)
    await sandbox.mail.write(MAYA, APPROVALS, f"Automatic reply: {letter.subject}", "ok")
    await sandbox.mail.write("eve@elsewhere.test", APPROVALS, "Re: Approve", "approve")
    assert await refusals(sandbox, 5) == []


@pytest.mark.parametrize("form", ["report", "plain words", "failed recipients"])
async def test_a_bounce_that_holds_the_letter_decides_nothing_and_is_an_incident(sandbox, letter, form):
    sent = letter.message["Message-ID"]
    words = f"approve\n\n550 No such user\n\nMessage-ID: {sent}\n\n{letter.text}"
    bounces = {
        "report": bounce_of(sent, MAYA),
        "plain words": raw_mail("failure notice", words, From="MAILER-DAEMON@mx.test"),
        "failed recipients": raw_mail("Mail delivery failed", words, From=MAYA, X_Failed_Recipients=MAYA),
    }
    await sandbox.mail.accounts.store(APPROVALS, bounces[form])
    [incident] = await until(lambda: refusals(sandbox, 1))
    assert incident.subject.startswith("Incident: A letter to maya bounced: 550 No such user")


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public mail samples are not here")
async def test_no_sample_bounce_or_automatic_reply_decides_or_is_answered(sandbox, letter):
    paths = [*SAMPLES.glob("sisimai/bsd/*.eml"), *SAMPLES.glob("mikel-mail/multipart_report_emails/*.eml")]
    for path in paths:
        message = message_from_bytes(path.read_bytes())
        del message["To"], message["Message-ID"]
        message["To"], message["Message-ID"] = letter.message["Reply-To"], f"<{path.stem}@samples.test>"
        if path.name.startswith("rfc3834"):
            message.replace_header("From", MAYA)
        await sandbox.mail.accounts.store(APPROVALS, message.as_bytes())

    [incident] = await until(lambda: refusals(sandbox, len(paths)))
    assert incident.subject.startswith("Incident: A letter to maya bounced")


async def test_someone_who_is_no_longer_an_approver_cannot_use_an_old_letter(sandbox, letter):
    await sandbox.stop()
    await sandbox.run({"greeter": GREETER}, BY_EMAIL | {"approvers": ["omar"]})
    called_in = await Reader(sandbox, "omar").next()
    await sandbox.mail.reply(letter, "approve")
    assert await refusals(sandbox, 1) == [called_in]


async def test_a_letter_to_an_earlier_address_decides_nothing(sandbox, letter):
    await sandbox.stop()
    moved = PEOPLE | {"maya": {"email": "maya.chen@acme.test", "admin": True}}
    await sandbox.run({"greeter": GREETER}, BY_EMAIL, people=moved)
    called_in = await Reader(sandbox, "omar").next()
    await sandbox.mail.reply(letter, "approve")
    assert await refusals(sandbox, 1) == [called_in]


async def test_answers_to_mail_that_decides_nothing_are_capped(sandbox, letter):
    await sandbox.stop()
    for sender, count in (("eve@elsewhere.test", WARNINGS_A_DAY + 2), (MAYA, ANSWERS_AN_HOUR + 2)):
        for _ in range(count):
            await sandbox.mail.reply(letter, "Thanks!", sender)
    await sandbox.start()
    assert (
        len(await refusals(sandbox, WARNINGS_A_DAY + ANSWERS_AN_HOUR + 4)) == WARNINGS_A_DAY + ANSWERS_AN_HOUR
    )


async def test_a_reply_that_is_delivered_twice_is_acted_on_once(sandbox, letter):
    reply = await sandbox.mail.reply(letter, "snooze")
    await sandbox.mail.accounts.store(APPROVALS, reply.raw)
    await sandbox.mail.reply(letter, "aprove")
    await refusals(sandbox, 1)
    assert len(await sandbox.receipts("snoozed")) == 1
