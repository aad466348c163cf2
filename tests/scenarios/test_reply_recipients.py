"""An approver can change whom a reply reaches, on every surface. A worker cannot."""

import pytest

from bot.sandbox.waiting import until
from policy.actions import State
from tests.connectors.email.test_contents import case
from tests.harness import CUSTOMER, REPLIER, SUPPORT
from tests.letters import BY_EMAIL, Reader
from tests.scripted_model import call, in_turns

BEN = "ben@client.test"
AGENT = {"triggers": [{"email": "support"}], "instructions": "Answer.", "tools": ["email.reply"]}


async def drafted(sandbox, worker=REPLIER, *workspace):
    await sandbox.run({"support": worker}, *workspace)
    await sandbox.mail.accounts.store(SUPPORT, case("with-cc"))
    [action] = await until(lambda: sandbox.actions(State.PENDING))
    return action


async def reached(sandbox):
    [mail] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    return mail.recipients


@pytest.mark.parametrize(
    ("typed", "recipients"),
    [({"Cc": ""}, (CUSTOMER,)), ({"Body": "Other words"}, (CUSTOMER, BEN))],
)
async def test_in_slack(sandbox, typed, recipients):
    await drafted(sandbox)
    await sandbox.maya.click(await sandbox.card(BEN), "Edit")
    assert await sandbox.maya.submit(typed) == {}
    assert await reached(sandbox) == recipients


async def test_by_email(sandbox):
    await drafted(sandbox, REPLIER, BY_EMAIL)
    maya = Reader(sandbox, "maya")
    letter = await maya.next()
    await sandbox.delivered()
    revision = await maya.reply(letter, "edit\ncc: cy@client.test\n\nThanks,\nMaya")
    assert f"Cc: {BEN}" in letter.text and "Cc: cy@client.test" in revision.text
    await maya.press(revision, "Accept")
    assert await reached(sandbox) == (CUSTOMER, "cy@client.test")


async def test_in_the_terminal(sandbox):
    action = await drafted(sandbox)
    assert (await sandbox.cli("edit", action.id, f"to={CUSTOMER},cy@client.test", "cc=")).code == 0
    assert await reached(sandbox) == (CUSTOMER, "cy@client.test")


async def test_a_model_is_not_told_of_recipients_and_cannot_give_them(sandbox):
    sandbox.model.script = in_turns(
        call("email.reply", body="Hi", cc="eve@evil.test"), call("email.reply", body="Hi")
    )
    assert (await drafted(sandbox, AGENT)).call.destination == [CUSTOMER, BEN]
    first, second = sandbox.model.requests
    assert "separated by commas" not in str(first.body)
    assert "no such argument" in second.results[0]


async def test_a_model_is_told_whom_a_reply_reaches_if_that_is_not_the_sender(sandbox):
    sandbox.model.script = in_turns(call("email.reply", body="Hi"))
    await sandbox.run({"support": AGENT})
    await sandbox.mail.accounts.store(SUPPORT, case("colleague-forwards"))
    [request] = await until(lambda: sandbox.model.requests)
    assert f"Reply-To: {CUSTOMER}" in request.text and "snapped" in request.text
