"""From an outside event to a card, with Slack, mail and the terminal."""

import csv

from bot.sandbox.waiting import until
from policy.actions import State
from tests.harness import CUSTOMER, HOOK, REPLIER

SEND = {
    "tool": "email.send",
    "args": {"mailbox": "support", "to": CUSTOMER, "subject": "Hello", "body": "Hello."},
}
TABLES = {"invoices": {"file": "invoices.csv", "key": "invoice", "every": "1s"}}


async def test_two_hundred_alerts_of_one_group_are_one_run_and_one_card(sandbox):
    trigger = HOOK | {"group_by": "event.commonLabels.service", "group_wait": "0s"}
    await sandbox.run({"fixer": {"triggers": [trigger], "steps": [SEND]}})
    for number in range(200):
        await sandbox.hook({"commonLabels": {"alertname": "Down", "service": "api"}, "number": number})
    card = await sandbox.card("199 others")
    assert [action.trigger for action in await sandbox.actions()] == ["webhook: hook"]
    assert (sandbox.slack.posts(), len(await sandbox.receipts("received"))) == ([card], 1)


async def test_a_mail_left_unanswered_is_raised_once_and_can_be_replied_to(sandbox):
    chaser = REPLIER | {"triggers": [{"observe": {"unanswered": "support", "after": "3h", "every": "1s"}}]}
    await sandbox.run({"chaser": chaser})
    await sandbox.customer_writes("Still waiting")
    sandbox.ahead = 4 * 3600
    card = await sandbox.card("Still waiting")
    [proposal] = await sandbox.actions()
    assert "observe: unanswered" in proposal.trigger
    await sandbox.maya.click(card, "Accept")
    await until(lambda: sandbox.receipts("executed"))
    assert (len(sandbox.mail.sent_to(CUSTOMER)), len(await sandbox.receipts("proposed"))) == (1, 1)


async def test_a_mail_that_was_waiting_before_the_first_start_is_tried_and_raised(sandbox):
    chaser = REPLIER | {"triggers": [{"observe": {"unanswered": "support", "after": "0s"}}]}
    sandbox.configure({"chaser": chaser})
    await sandbox.customer_writes("From last week")
    assert "Thanks for writing about From last week" in (await sandbox.cli("try", "chaser")).out
    await sandbox.run({"chaser": chaser})
    await sandbox.maya.click(await sandbox.card("From last week"), "Accept")
    await until(lambda: sandbox.mail.sent_to(CUSTOMER))


async def test_with_start_propose_a_row_waits_for_a_person_before_its_worker_starts(sandbox):
    (sandbox.folder / "invoices.csv").write_text("invoice,status\nINV-1,overdue\n")
    trigger = {"row": {"table": "invoices", "status": "overdue"}, "start": "propose"}
    await sandbox.run({"chaser": {"triggers": [trigger], "steps": [SEND]}}, tables=TABLES)
    await sandbox.maya.click(await sandbox.card("Let chaser start"), "Accept")
    await sandbox.card("Hello.")
    (sandbox.folder / "invoices.csv").write_text("invoice,status\nINV-1,paid\n")
    await until(lambda: sandbox.actions(State.WITHDRAWN))
    assert sandbox.mail.sent == []


async def test_a_table_is_imported_shown_and_exported_from_the_terminal(sandbox):
    source = sandbox.folder / "invoices.csv"
    source.write_bytes("Invoice;Customer;Amount\r\nA;=Müller();1.250,50\r\n".encode("windows-1252"))
    (sandbox.folder / "twice.csv").write_text("invoice\nB\nB\n")
    sandbox.configure({}, tables=TABLES)
    assert "1 row" in (await sandbox.cli("table", "import", "invoices")).out

    refused = await sandbox.cli("table", "import", "invoices", "twice.csv")
    assert (refused.code, "rows 2 and 3" in refused.err) == (1, True)
    shown = await sandbox.cli("table", "show", "invoices", "--json")
    assert shown.json == [{"invoice": "A", "customer": "=Müller()", "amount": 1250.5}]
    exported = await sandbox.cli("table", "export", "invoices")
    assert list(csv.reader(exported.out.splitlines()))[1] == ["A", "'=Müller()", "1250.5"]
    assert (await sandbox.cli("table", "export", "invoices", source)).code == 1
