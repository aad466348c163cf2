"""Nothing leaves, and nothing is decided, except through the gate."""

import re

from bot.governance import controls
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from tests.harness import HOOK, OPS, PEOPLE, REPLIER, SUPPORT
from tests.scripted_model import call, in_turns

BOTH_SURFACES = {"review": {"slack": OPS, "email": "approvals"}}


async def test_no_notice_error_or_final_answer_ever_reaches_the_sender(sandbox):
    sandbox.model.script = in_turns(call("notify", text="A customer wrote."), "Dear customer, all is well.")
    by_mail = {"triggers": [{"email": "support"}]}
    workers = {
        "talker": by_mail | {"instructions": "Answer the customer.", "tools": ["notify"]},
        "broken": by_mail | {"steps": [{"tool": "notify", "args": {"text": "{{ event.absent }}"}}]},
        "replier": REPLIER,
    }
    await sandbox.run(workers, BOTH_SURFACES)
    await sandbox.customer_writes()
    await sandbox.card()
    await until(lambda: sandbox.receipts("finished"))
    await sandbox.write(controls.kill, Actor("maya", "cli"), "everything")
    await until(lambda: [mail for mail in sandbox.mail.sent if "killed" in mail.text])
    await sandbox.delivered()

    reached = {address for mail in sandbox.mail.sent for address in mail.recipients}
    assert reached - {SUPPORT} == {PEOPLE["maya"]["email"], PEOPLE["omar"]["email"]}


async def test_a_scanner_that_follows_every_link_decides_nothing(sandbox):
    await sandbox.run({"replier": REPLIER, "hooked": REPLIER | {"triggers": [HOOK]}}, BOTH_SURFACES)
    await sandbox.customer_writes(text="See http://127.0.0.1:9/offer for more.")
    [letter] = await until(lambda: sandbox.mail.sent_to(PEOPLE["maya"]["email"]))
    [proposal] = await sandbox.actions()

    assert {link.partition(":")[0] for link in re.findall(r'(?:href|src)="([^"]*)"', letter.html)} == {
        "mailto"
    }
    for path in ("/hooks/hook", f"/accept/{proposal.id}", f"/slack/events?accept={proposal.id}"):
        assert (await sandbox.http("GET", path))[0] in (404, 405)
    assert [action.state for action in await sandbox.actions()] == [State.PENDING]
