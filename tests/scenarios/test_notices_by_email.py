"""What a workspace without Slack is told."""

from sqlalchemy import select

from bot.governance import attention, execute, incidents, submit, timers, undo_retry
from bot.sandbox.mail.accounts import PASSWORD
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from storage import actions
from storage.incidents import Incident
from storage.notices import notices
from tests.harness import APPROVALS, CUSTOMER, PEOPLE, SUPPORT
from tests.letters import BOTH, BY_EMAIL, GREETER, Reader


async def test_an_incident_is_one_letter_and_its_end_another(sandbox):
    await sandbox.run({"greeter": GREETER}, BY_EMAIL, slack=None)
    maya, write = Reader(sandbox, "maya"), sandbox.node.store.write
    for _ in range(3):
        await write(incidents.report, Incident("pay", "Payments are down.", "Call the bank."))
    assert "Call the bank." in (await maya.next()).text
    await write(incidents.clear, "pay", "Payments work again.")
    sandbox.ahead += incidents.STEADY_SECONDS
    await sandbox.delivered()
    assert [one.subject.partition(" [")[0] for one in maya.letters] == [
        "Incident: Payments are down.",
        "Resolved: Payments work again.",
    ]


async def test_a_private_note_reaches_one_person_and_is_filed_nowhere(sandbox):
    await sandbox.run({"greeter": GREETER}, BY_EMAIL, slack=None)
    await sandbox.node.store.write(attention.tell_privately, sandbox.setup.config, "ops", "omar", "whsec_1")
    await sandbox.delivered()
    [note] = sandbox.mail.sent
    assert (note.recipients, "whsec_1" in note.text) == (("omar@acme.test",), True)
    assert await sandbox.mail.accounts.stored(APPROVALS, "Sent") == []


async def test_a_backup_is_written_to_on_escalation_and_can_then_decide(sandbox):
    people = PEOPLE | {"omar": PEOPLE["omar"] | {"via": "slack"}}
    await sandbox.run(
        {"greeter": GREETER}, BY_EMAIL | {"escalate": {"after": "1h", "to": "fay"}}, people=people
    )
    await sandbox.hook({"name": "Ana"})
    await Reader(sandbox, "maya").next()
    sandbox.ahead += 3600
    fay = Reader(sandbox, "fay")
    await fay.press(await fay.next(), "Accept")
    [done] = await until(lambda: sandbox.actions(State.EXECUTED))
    assert done.decided_by == "fay"
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    assert Reader(sandbox, "omar").letters == []


async def test_without_plus_addresses_replies_go_to_the_plain_one(sandbox):
    mailboxes = {
        "support": sandbox.mailbox("support@acme.test"),
        "approvals": sandbox.mailbox(APPROVALS, plus_addresses=False),
    }
    await sandbox.run({"greeter": GREETER}, BY_EMAIL, mailboxes=mailboxes)
    await sandbox.hook({"name": "Ana"})
    maya = Reader(sandbox, "maya")
    letter = await maya.next()
    assert "Reply-To" not in letter.message
    assert "Ignored" in (await maya.reply(letter, "reject")).text


async def failures_to_notify(sandbox, surface, attempts=2):
    """Wait until every notice owed on a surface has been tried, and would have raised its own incident."""
    owed = select(notices.c.attempts).where(notices.c.surface == surface, notices.c.due_at.is_not(None))

    def tried(tx):
        return min(tx.connection.scalars(owed), default=0) >= attempts

    await until(lambda: sandbox.read(tried), "notices to fail")


async def test_a_wrong_review_password_is_one_notice_in_slack_and_a_line_in_the_status(sandbox):
    mailboxes = {
        "support": sandbox.mailbox(SUPPORT),
        "approvals": sandbox.mailbox(APPROVALS, password="wrong"),
    }
    sandbox.configure({"greeter": GREETER}, BOTH, mailboxes=mailboxes)
    await sandbox.start(healthy=False)
    await failures_to_notify(sandbox, "email")
    [post] = await until(sandbox.slack.posts)
    assert "Check the username signoff@acme.test" in post.words
    assert len(await sandbox.receipts("incident")) == 1
    assert "mailbox approvals" in (await sandbox.cli("status")).out


async def test_a_password_that_only_smtp_refuses_is_one_incident_however_many_approvers_wait(sandbox):
    await sandbox.run({"greeter": GREETER}, BOTH)
    sandbox.mail.accounts.set_password(APPROVALS, "changed")
    await sandbox.hook({"name": "Ana"})
    await until(lambda: [post for post in sandbox.slack.posts() if "not going out by email" in post.words])
    await failures_to_notify(sandbox, "email", 1)
    assert len(await sandbox.receipts("incident")) == 1
    sandbox.mail.accounts.set_password(APPROVALS, PASSWORD)
    await until(lambda: sandbox.receipts("recovered"))


async def test_a_wrong_slack_token_is_one_letter(sandbox):
    slack = {
        "api_url": sandbox.slack.api_url,
        "bot_token": "xoxb-wrong",
        "app_token": sandbox.slack.app_token,
    }
    sandbox.configure({"greeter": GREETER}, BOTH, slack=slack)
    await sandbox.start(healthy=False)
    maya = Reader(sandbox, "maya")
    assert (await maya.next()).subject.startswith("Incident: slack is down")
    await failures_to_notify(sandbox, "slack")
    assert (len(maya.letters), len(await sandbox.receipts("incident"))) == (1, 1)


async def test_a_flapping_incident_is_not_called_resolved_until_it_has_stayed_away(sandbox):
    await sandbox.run({"greeter": GREETER}, BY_EMAIL, slack=None)
    for _ in range(3):
        await sandbox.write(incidents.report, Incident("pay", "Payments are down.", "Call the bank."))
        await sandbox.write(timers.sweep, sandbox.setup)
        await sandbox.delivered()
        await sandbox.write(incidents.clear, "pay", "Payments work again.")
        await sandbox.delivered()
    assert [one.subject.partition(" [")[0] for one in Reader(sandbox, "maya").letters] == [
        "Incident: Payments are down."
    ]


async def test_unknown_outcomes_of_one_cause_share_a_letter_and_the_next_follows_their_settling(sandbox):
    await sandbox.run({"greeter": GREETER | {"deliver": "digest"}}, BY_EMAIL, slack=None)
    for name in ("Ana", "Bo", "Cy"):
        await sandbox.hook({"name": name})
    first, *others = await sandbox.actions(State.PENDING)
    maya = Reader(sandbox, "maya")

    def lose(tx, action):
        for state in (State.APPROVED, State.RUNNING):
            action = actions.move(tx, action, state)
        execute.give_up_as_unknown(tx, action, "The link broke.")

    await sandbox.write(lose, first)
    assert "Outcome unknown" in (await maya.next()).subject
    for action in others:
        await sandbox.write(lose, action)
    await sandbox.write(timers.sweep, sandbox.setup)
    await sandbox.delivered()
    assert len(maya.letters) == 1

    await sandbox.write(undo_retry.arrived, sandbox.setup, Actor("omar", "cli"), first.id)
    letter = await maya.next()
    assert "Outcomes unknown: 2 actions" in letter.subject
    assert "Hello Cy" in (await maya.reply(letter, "show 2")).text


async def test_an_escalation_and_a_call_in_past_the_cap_come_later_in_one_letter(sandbox):
    workspace = {"interruptions_per_day": 1, "remind_after": "3d", "escalate": {"after": "1s", "to": "fay"}}
    await sandbox.run({"greeter": GREETER}, BY_EMAIL | workspace, slack=None)
    for name in ("Ana", "Bo"):
        await sandbox.hook({"name": name})
    first, _ = await sandbox.actions(State.PENDING)
    await sandbox.write(submit.call_in, sandbox.setup, first, ["omar"])
    await until(lambda: sandbox.receipts("escalated"))
    await sandbox.delivered()
    sandbox.ahead += 24 * 3600
    fay, omar = Reader(sandbox, "fay"), Reader(sandbox, "omar")
    letter = await fay.next()
    assert "2 proposals waiting for you" in letter.text
    await until(lambda: omar.letters[-1].subject.startswith("Reminder: Send a mail"))
    await fay.reply(letter, "accept 1")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))
