from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import func, select

from bot.governance import controls
from bot.sandbox.mail.accounts import PASSWORD
from bot.sandbox.waiting import until
from bot.triggers import email as mail_signals
from connectors.email.mailbox import Mailbox
from connectors.email.tokens import new_token
from policy.actions import State
from storage import incidents, signals
from storage.marks import Mark
from tests.bot.mailboxes.driving import LISTENER, MAYA, accept, in_state, run, subjects_received, told
from tests.connectors.email.raw import nested_mail, raw_mail
from tests.dovecot import PASSWORD as DOVECOT_PASSWORD
from tests.dovecot import Dovecot, needs_dovecot
from tests.harness import CUSTOMER, SUPPORT

SAMPLES = Path(__file__).parents[4] / "shared/mail-samples"
# Nothing in these tests may be found by polling.
PUSH_ONLY = {"poll": "1h"}


def deliver(sandbox, raw):
    return sandbox.mail.accounts.store(SUPPORT, raw)


def count_signals(tx):
    return tx.value(select(func.count()).select_from(signals.signals))


async def test_a_first_start_skips_the_backlog_and_new_mail_is_pushed_and_left_unread(sandbox):
    await deliver(sandbox, raw_mail("backlog"))
    await run(sandbox, LISTENER, PUSH_ONLY)
    await deliver(sandbox, raw_mail("new"))
    event = (await in_state(sandbox, State.EXECUTED)).result
    assert await subjects_received(sandbox, "new") == ["new"]
    assert (event["sender"], event["address"], event["domain"]) == ("Ana Lima", CUSTOMER, "client.test")
    assert [mail.flags for mail in await sandbox.mail.accounts.stored(SUPPORT)] == [frozenset()] * 2


async def test_mail_since_the_first_start_is_taken_though_the_server_was_down_then(sandbox):
    await deliver(sandbox, raw_mail("backlog"))
    sandbox.configure({"helper": LISTENER}, {"review": {}}, slack=None)
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.mail.stop()
    await sandbox.start(healthy=False)
    started = await until(lambda: sandbox.read(Mark("followed since").get, "support"))
    await sandbox.mail.accounts.store(
        SUPPORT, raw_mail("meanwhile"), arrived=datetime.fromtimestamp(started + 1, UTC)
    )
    await sandbox.mail.start()
    assert await subjects_received(sandbox, "meanwhile") == ["meanwhile"]


async def test_mail_that_arrived_during_downtime_is_taken_once(sandbox):
    await run(sandbox, LISTENER)
    await deliver(sandbox, raw_mail("before"))
    await subjects_received(sandbox, "before")
    await sandbox.stop()
    for subject in ("during", "before", "last"):
        await deliver(sandbox, raw_mail(subject))
    sandbox.ahead = 3 * 86_400
    await sandbox.start()
    assert await subjects_received(sandbox, "last") == ["before", "during", "last"]


async def test_a_changed_uidvalidity_loses_nothing_and_repeats_nothing(sandbox):
    await deliver(sandbox, raw_mail("backlog"))
    await run(sandbox, LISTENER, PUSH_ONLY)
    await deliver(sandbox, raw_mail("before"))
    await subjects_received(sandbox, "before")
    await sandbox.mail.stop()
    await deliver(sandbox, raw_mail("during"))
    await sandbox.mail.accounts.renumber(SUPPORT)
    await sandbox.mail.start()
    await subjects_received(sandbox, "during")
    await deliver(sandbox, raw_mail("after"))
    assert await subjects_received(sandbox, "after") == ["before", "during", "after"]


async def test_the_poll_finds_mail_that_the_server_never_announces(sandbox, monkeypatch):
    async def deaf(*_):
        pass

    monkeypatch.setattr(Mailbox, "listen", deaf)
    await run(sandbox, LISTENER, {"poll": "1s"})
    await deliver(sandbox, raw_mail("quiet"))
    assert await subjects_received(sandbox, "quiet") == ["quiet"]


async def test_until_it_is_enabled_the_bot_reads_nothing_and_moves_its_cursor_on(sandbox):
    await run(sandbox, LISTENER, enabled=False)
    uid = await deliver(sandbox, raw_mail("private"))
    await until(lambda: sandbox.read(lambda tx: Mark("cursors:support").get(tx, "INBOX")["uid"] == uid))
    await sandbox.write(controls.enable, MAYA, "everything")
    await deliver(sandbox, raw_mail("wanted"))
    assert await subjects_received(sandbox, "wanted") == ["wanted"]
    assert await sandbox.read(count_signals) == 1


async def test_mail_waits_unread_while_the_admin_policy_blocks_everything(sandbox):
    policy = sandbox.folder / "policy.yml"
    policy.write_text("blocked: true")
    await deliver(sandbox, raw_mail("backlog"))
    await run(sandbox, LISTENER, PUSH_ONLY, admin_policy=policy.name)
    await deliver(sandbox, raw_mail("held"))
    await sandbox.restart()
    assert await sandbox.read(count_signals) == 0
    policy.write_text("{}")
    assert await subjects_received(sandbox, "held") == ["held"]


async def test_an_unreadable_message_is_brought_to_a_person_and_does_not_hold_up_the_next(sandbox):
    await run(sandbox, LISTENER)
    await deliver(sandbox, nested_mail(30))
    await deliver(sandbox, raw_mail("next"))
    assert await subjects_received(sandbox, "next") == ["Nested", "next"]
    [receipt] = await told(sandbox, "asked")
    assert receipt.startswith("This mail was not read, since its parts are nested")


async def test_long_text_is_cut_and_the_signal_says_so(sandbox):
    await run(sandbox)
    await deliver(sandbox, raw_mail(body="word\n" * 6000))
    signal = await sandbox.read(signals.get, (await in_state(sandbox, State.PENDING)).signal_id)
    assert len(signal.event["text"]) == 20_000
    assert signal.caveats == ["The worker saw only the first 20,000 of 29,999 characters."]


async def test_an_approval_token_in_any_part_of_a_mail_is_stored_nowhere(sandbox):
    token = new_token()
    await run(sandbox)
    everywhere = {"To": f"support+{token}@acme.test", "References": f"<{token}@acme.test>"}
    await deliver(sandbox, raw_mail(f"Re: [{token}]", token, Message_ID=f"<r.{token}@x>", **everywhere))
    action = await accept(sandbox)
    kept = [
        action,
        await sandbox.read(signals.get, action.signal_id),
        await sandbox.receipts(),
        sandbox.mail.sent,
    ]
    assert action.state is State.EXECUTED
    assert token not in repr(kept)


async def test_a_wrong_password_is_one_incident_that_ends_when_it_is_right_again(sandbox):
    await run(sandbox, LISTENER)
    sandbox.mail.accounts.set_password(SUPPORT, "changed")
    await sandbox.mail.drop_links()
    [incident] = await until(lambda: sandbox.read(incidents.all_open))
    assert "Check the username support@acme.test and the password" in incident.text
    assert list(await until(sandbox.node.health.problems)) == ["mailbox support"]
    await deliver(sandbox, raw_mail("meanwhile"))
    sandbox.mail.accounts.set_password(SUPPORT, PASSWORD)
    await told(sandbox, "recovered")
    assert await subjects_received(sandbox, "meanwhile") == ["meanwhile"]
    assert len(await sandbox.receipts("incident")) == 1


async def test_the_newest_messages_can_be_had_as_signals_without_storing_them(sandbox):
    for subject in ("one", "two", "three"):
        await deliver(sandbox, raw_mail(subject))
    await run(sandbox, LISTENER, enabled=False)
    assert [signal.title for signal in await mail_signals.newest(sandbox.node, "support", 2)] == [
        "two",
        "three",
    ]
    assert await sandbox.read(count_signals) == 0


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public mail samples are absent")
async def test_every_public_sample_passes_through_intake_and_no_bounce_or_automatic_reply_is_answered(
    sandbox,
):
    await run(sandbox)
    for path in SAMPLES.glob("sisimai/bsd/*.eml"):
        await deliver(sandbox, path.read_bytes())
    await deliver(sandbox, raw_mail("a person"))
    await subjects_received(sandbox, "a person")
    await sandbox.settle()
    assert [action.call.destination for action in await sandbox.actions()] == [[CUSTOMER]]

    for path in SAMPLES.glob("mikel-mail/*/*.eml"):
        await deliver(sandbox, path.read_bytes())
    for path in (*SAMPLES.glob("discourse/emails/*"), *SAMPLES.glob("github/*.txt")):
        await deliver(sandbox, raw_mail(path.name, path.read_bytes()))
    await deliver(sandbox, raw_mail("last"))
    assert len(await subjects_received(sandbox, "last")) > 150
    await sandbox.settle()
    assert await sandbox.receipts("skipped", "failed", "incident") == []


@needs_dovecot
async def test_dovecot_over_tls_with_a_restart_during_idle_and_a_backlog(sandbox, full_scale):
    backlog = 5000 if full_scale else 550
    picky = LISTENER | {"triggers": [{"email": "support", "when": "event.subject != 'bulk'"}]}
    async with Dovecot() as dovecot:
        servers = {"imap": dovecot.url, "ca_file": str(dovecot.ca_file), "password": DOVECOT_PASSWORD}
        await run(sandbox, picky, servers | PUSH_ONLY)
        dovecot.deliver(raw_mail("pushed"))
        await subjects_received(sandbox, "pushed")

        await dovecot.stop()
        await until(sandbox.node.health.problems)
        for number in range(backlog):
            dovecot.deliver(raw_mail("bulk", Message_ID=f"<{number}@client.test>"))
        await dovecot.start()
        await until(lambda: sandbox.read(lambda tx: count_signals(tx) == backlog + 1), timeout=100)

        dovecot.deliver(raw_mail("pushed again"))
        assert await subjects_received(sandbox, "pushed again") == ["pushed", "pushed again"]
        assert (await sandbox.read(count_signals), dovecot.read_count()) == (backlog + 2, 0)
        await sandbox.stop()
