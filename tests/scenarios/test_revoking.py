"""What arrives while its capability is revoked is refused, or taken up afterwards."""

import asyncio

from bot.governance import controls
from bot.runtime.mail import _Follower
from connectors.email.mailbox import Mailbox
from connectors.email.places import INBOX
from tests.bot.slack.scene import posted
from tests.bot.triggers.running import NOTIFY, events, running
from tests.engine import MAYA, configuration
from tests.harness import REPLIER

TELLER = {"triggers": [{"slack": "dm"}], "steps": [NOTIFY]}


async def test_a_webhook_is_refused_and_its_redelivery_is_taken(world):
    async with running(world, configuration({"teller": {"steps": [NOTIFY]}})) as bot:
        await bot.write(controls.revoke, MAYA, "automations")
        refusal = await bot.post({"id": "evt_1"})
        assert (refusal.status, "Retry-After" in refusal.headers) == (503, True)
        assert "automations is revoked" in await refusal.text()
        await bot.write(controls.reinstate, MAYA, "automations")
        assert (await bot.post({"id": "evt_1"})).status == 202
        assert await events(bot) == [{"id": "evt_1"}]


async def test_mail_waits_unread_across_a_restart_and_is_then_worked_on(sandbox):
    await sandbox.run({"replier": REPLIER})
    await sandbox.slash(sandbox.maya, "revoke inbox")
    await sandbox.customer_writes("First")
    await sandbox.restart()
    await sandbox.customer_writes("Second")
    await sandbox.settle()
    assert await sandbox.receipts("received") == []
    assert "from where it stopped" in (await sandbox.slash(sandbox.maya, "reinstate inbox")).words
    for subject in ("First", "Second"):
        await sandbox.card(subject)


async def test_slack_messages_are_found_in_history_however_the_capability_comes_back(sandbox):
    await sandbox.run({"teller": TELLER}, mailboxes=None)
    await sandbox.slash(sandbox.maya, "revoke messages")
    await sandbox.eve.dm("Anyone?")
    sandbox.ahead += 3600
    await sandbox.restart()
    await sandbox.settle()
    assert await sandbox.receipts("received") == []
    await sandbox.write(controls.reinstate, MAYA, "messages")
    await posted(sandbox, "Anyone?")


async def test_a_timed_pause_has_its_end_in_its_receipt(world):
    world.clock.set("2030-01-07T09:00:30")
    async with world.engine(configuration({"teller": {"steps": [NOTIFY]}})) as bot:
        await bot.write(controls.pause, MAYA, "everything", 7200)
        assert "waits until 2030-01-07 11:00 UTC, or until" in (await bot.receipts("paused"))[0].detail


async def test_what_arrives_after_a_disable_is_taken_up_and_what_came_before_any_consent_is_not(sandbox):
    await sandbox.run({"replier": REPLIER, "teller": TELLER}, enabled=False)
    await sandbox.eve.dm("Too early")
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.write(controls.disable, MAYA)
    await sandbox.eve.dm("Hello?")
    await sandbox.customer_writes("Meanwhile")
    await sandbox.settle()
    assert await sandbox.receipts("received") == []
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.card("Meanwhile")
    await posted(sandbox, "Hello?")
    assert len(await sandbox.receipts("received")) == 2


async def test_mail_is_read_at_once_when_reading_is_allowed_just_as_it_is_left_waiting(sandbox, monkeypatch):
    async def enabling_at_the_end(mailbox, folder, known):
        end = await end_of(mailbox, folder, known)
        if folder == INBOX and end != known:
            await sandbox.write(controls.enable, MAYA, "everything")
        return end

    async def disabling_first(follower, mailbox):
        async with looking:
            if follower.name == "support" and unread:
                unread.clear()
                await sandbox.write(controls.disable, MAYA)
            return await look(follower, mailbox)

    end_of, look, looking, unread = Mailbox.end, _Follower._look, asyncio.Lock(), []
    monkeypatch.setattr(_Follower, "_look", disabling_first)
    await sandbox.run({"replier": REPLIER})
    await sandbox.customer_writes("Before")
    await sandbox.card("Before")
    monkeypatch.setattr(Mailbox, "end", enabling_at_the_end)
    async with looking:
        unread.append(await sandbox.customer_writes("Meanwhile"))
    await sandbox.card("Meanwhile")
