"""What arrives while its capability is revoked is refused, or counted for people."""

from bot.governance import controls
from bot.sandbox.waiting import until
from storage.marks import Mark
from tests.bot.slack.scene import posted
from tests.bot.triggers.running import NOTIFY, events, running
from tests.engine import MAYA, configuration
from tests.harness import REPLIER


async def test_a_webhook_is_refused_and_its_redelivery_is_taken(world):
    async with running(world, configuration({"teller": {"steps": [NOTIFY]}})) as bot:
        await bot.write(controls.revoke, MAYA, "automations")
        refusal = await bot.post({"id": "evt_1"})
        assert (refusal.status, "Retry-After" in refusal.headers) == (503, True)
        assert "automations is revoked" in await refusal.text()
        await bot.write(controls.reinstate, MAYA, "automations")
        assert (await bot.post({"id": "evt_1"})).status == 202
        assert await events(bot) == [{"id": "evt_1"}]


async def test_mail_that_was_passed_over_is_counted_across_a_restart(sandbox):
    def tallied(tx):
        return sum(tally["total"] for tally in Mark("passed over").all(tx).values())

    await sandbox.run({"replier": REPLIER})
    await sandbox.slash(sandbox.maya, "revoke inbox")
    await sandbox.customer_writes("First")
    await until(lambda: sandbox.read(tallied))
    await sandbox.stop()
    for subject in ("Second", "Third"):
        await sandbox.customer_writes(subject)
    await sandbox.start()
    await until(lambda: sandbox.read(lambda tx: tallied(tx) == 3))
    assert "3 mails in the mailbox support" in (await sandbox.slash(sandbox.maya, "reinstate inbox")).words
    await posted(sandbox, "passed over 3 mails in the mailbox support")
    assert await sandbox.actions() == []


async def test_slack_messages_are_counted_however_the_capability_comes_back(sandbox):
    workers = {name: {"triggers": [{"slack": "dm"}], "steps": [NOTIFY]} for name in ("one", "other")}
    await sandbox.run(workers, mailboxes=None)
    await sandbox.slash(sandbox.maya, "revoke messages")
    for text in ("Hello?", "Anyone?"):
        await sandbox.eve.dm(text)
    await sandbox.write(controls.reinstate, MAYA, "messages")
    await posted(sandbox, "passed over 2 Slack messages")


async def test_a_timed_pause_has_its_end_in_its_receipt(world):
    world.clock.set("2030-01-07T09:00:30")
    async with world.engine(configuration({"teller": {"steps": [NOTIFY]}})) as bot:
        await bot.write(controls.pause, MAYA, "everything", 7200)
        assert "waits until 2030-01-07 11:00 UTC, or until" in (await bot.receipts("paused"))[0].detail


async def test_what_arrives_after_a_disable_is_counted_and_what_came_before_any_consent_is_not(sandbox):
    def tallies(tx):
        return len(Mark("passed over").all(tx))

    await sandbox.run(
        {"replier": REPLIER, "teller": {"triggers": [{"slack": "dm"}], "steps": [NOTIFY]}}, enabled=False
    )
    await sandbox.eve.dm("Too early")
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.write(controls.disable, MAYA)
    await sandbox.eve.dm("Hello?")
    await sandbox.customer_writes()
    await until(lambda: sandbox.read(lambda tx: tallies(tx) == 2))
    await sandbox.write(controls.enable, MAYA, "everything")
    await posted(sandbox, "While it was disabled, Signoff passed over 1 mail in the mailbox support")
    await posted(sandbox, "While it was disabled, Signoff passed over 1 Slack message")
    assert await sandbox.actions() == []
