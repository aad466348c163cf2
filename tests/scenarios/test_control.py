"""Consent, stopping, the admin policy and budgets, as people meet them in Slack."""

import asyncio
import re

import pytest

from bot.sandbox.waiting import until
from policy.actions import State
from policy.runs import RunState
from policy.trust import ACCEPTS_TO_SUGGEST
from storage import runs
from tests.harness import HELP, HOOK, OPS, REPLIER, SUPPORT
from tests.scripted_model import Answer

ARCHIVER = {"triggers": [{"email": "support"}], "steps": [{"tool": "email.archive"}]}
NOTE = [{"tool": "notify", "args": {"text": "Noticed."}}]


async def earn_a_grant(sandbox):
    """Accept until one is suggested, and return the command that gives it."""
    for number in range(ACCEPTS_TO_SUGGEST):
        await sandbox.customer_writes(f"Newsletter {number}")
        await sandbox.maya.click(await sandbox.card(f"Newsletter {number}"), "Accept")
    await sandbox.settle()
    return re.search(r"trust grant \w+", (await sandbox.slash(sandbox.maya, "status")).words)[0]


async def archived(sandbox):
    return [stored.message["Subject"] for stored in await sandbox.mail.accounts.stored(SUPPORT, "Archive")]


async def ask_for_consent(sandbox):
    await sandbox.maya.command("/signoff enable", OPS)
    return await until(lambda: sandbox.maya.modal)


async def test_nothing_runs_until_an_admin_consents_and_then_all_can_be_read_and_switched(sandbox):
    listener = {"triggers": [{"slack": "mention"}], "steps": NOTE}
    await sandbox.run({"archiver": ARCHIVER, "listener": listener}, enabled=False)
    await sandbox.omar.mention(OPS, "Are you there?")
    assert "Only an admin" in (await sandbox.slash(sandbox.omar, "enable --yes")).words
    assert SUPPORT in (await ask_for_consent(sandbox)).words
    sandbox.maya.close_modal()
    assert "Signoff is disabled" in (await sandbox.slash(sandbox.maya, "status")).words
    assert await sandbox.actions() == []

    await ask_for_consent(sandbox)
    await sandbox.maya.submit()
    await until(lambda: sandbox.receipts("enabled"))
    await sandbox.omar.mention(OPS, "And now?")
    await until(lambda: [post for post in sandbox.slack.posts(OPS) if "Noticed." in post.words])
    assert await earn_a_grant(sandbox)
    assert "email.archive" in (await sandbox.slash(sandbox.omar, "status")).words
    assert "Signoff is enabled" in (await sandbox.slash(sandbox.omar, "receipts --kind enabled")).words

    await sandbox.slash(sandbox.omar, "revoke messages")
    await sandbox.omar.mention(OPS, "While revoked")
    assert "messages was revoked by omar" in (await sandbox.slash(sandbox.omar, "status")).words
    await sandbox.slash(sandbox.maya, "reinstate messages")
    await sandbox.omar.mention(OPS, "Reinstated")

    async def has_heard_all_since_the_consent():
        return len(await sandbox.receipts("noticed")) == 3

    await until(has_heard_all_since_the_consent)


@pytest.mark.parametrize(
    ("scope", "held"),
    [
        ("", {"mailer", "listener", "hooked"}),
        ("workspace:ops", {"mailer", "listener"}),
        ("worker:mailer", {"mailer"}),
        ("capability:automations", {"hooked"}),
        ("connector:email", {"mailer"}),
        (f"channel:{HELP}", {"listener"}),
    ],
)
async def test_a_pause_holds_its_own_work_and_no_other_and_loses_none(sandbox, scope, held):
    workers = {
        "mailer": {"workspace": "ops", "triggers": [{"email": "support"}], "steps": NOTE},
        "listener": {"workspace": "ops", "triggers": [{"slack": "mention"}], "steps": NOTE},
        "hooked": {"workspace": "sales", "triggers": [HOOK], "steps": NOTE},
    }
    workspace = {"approvers": ["maya"], "review": {"slack": OPS}, "digest": False}
    await sandbox.run(workers, workspaces={"ops": workspace, "sales": workspace})

    async def finished():
        await sandbox.settle()
        return sorted(receipt.worker for receipt in await sandbox.receipts("finished"))

    async def all_received():
        return len(await sandbox.receipts("received")) == len(workers)

    await sandbox.slash(sandbox.maya, f"pause {scope}")
    await asyncio.gather(sandbox.customer_writes(), sandbox.omar.mention(HELP, "Hello"), sandbox.hook({}))
    await until(all_received)
    assert await finished() == sorted(workers.keys() - held)

    await sandbox.slash(sandbox.maya, f"resume {scope}")
    assert await finished() == sorted(workers)


async def test_a_revoked_capability_blocks_an_accepted_action_and_clearing_empties_the_lists(sandbox):
    await sandbox.run({"support": REPLIER})
    await sandbox.customer_writes("Blocked")
    await sandbox.customer_writes("Cleared")
    blocked, cleared = await sandbox.card("Blocked"), await sandbox.card("Cleared")
    await sandbox.slash(sandbox.omar, "revoke inbox")
    await sandbox.omar.click(blocked, "Accept")
    await until(lambda: "revoked" in blocked.words)

    assert "Only an admin" in (await sandbox.slash(sandbox.omar, "clear all --yes")).words
    await sandbox.slash(sandbox.maya, "clear receipts proposals --yes")
    await until(lambda: "Accept" not in cleared.buttons)
    assert await sandbox.actions() == []
    assert {(receipt.kind, receipt.person) for receipt in await sandbox.receipts()} == {("cleared", "maya")}
    assert sandbox.mail.sent == []


async def test_no_setting_grant_or_command_gets_past_the_admin_policy(sandbox):
    policy = sandbox.folder / "admin-policy.yml"
    policy.write_text("blocked: false")
    archiver = ARCHIVER | {"triggers": [{"email": "support", "preapproved": True}]}
    await sandbox.run({"archiver": archiver}, {"capabilities": ["inbox"]}, admin_policy=policy.name)
    for words in (await earn_a_grant(sandbox), "trust promote archiver", "trust promote archiver"):
        await sandbox.slash(sandbox.maya, words)
    await sandbox.customer_writes("Unasked")

    async def unasked_is_archived():
        return "Unasked" in await archived(sandbox)

    await until(unasked_is_archived)

    policy.write_text("review_only: true")
    await sandbox.customer_writes("Reviewed")
    card = await sandbox.card("Reviewed")
    assert [action.rules for action in await sandbox.actions(State.PENDING)] == [["review_only"]]

    policy.write_text("blocked: true")
    await sandbox.maya.click(card, "Accept")
    for words in ("enable --yes", "resume", "reinstate inbox"):
        await sandbox.slash(sandbox.maya, words)
    await sandbox.settle()
    assert "admin-blocked" in (await sandbox.slash(sandbox.maya, "status")).words
    assert "Reviewed" not in await archived(sandbox)


async def test_fifty_runs_at_once_spend_between_half_and_all_of_a_one_dollar_budget(sandbox):
    price, max_tokens = sandbox.model.settings["price"], 4000
    sandbox.model.script = lambda request: Answer("A thought.", usage=(request.size // 4, max_tokens))
    thinker = {"triggers": [HOOK], "steps": [{"ask": "Think about {{ event.number }}."}]}
    model = sandbox.model.settings | {"max_tokens": max_tokens}
    await sandbox.run({"thinker": thinker}, {"budget": {"daily": 1}}, model=model)

    await sandbox.slash(sandbox.maya, "pause")
    await asyncio.gather(*(sandbox.hook({"number": number}) for number in range(50)))
    await sandbox.slash(sandbox.maya, "resume")

    def the_rest_wait(tx):
        waiting = runs.unfinished(tx)
        return (
            all(run.state is RunState.READY and "used up" in (run.reason or "") for run in waiting)
            and waiting
        )

    waiting = await until(lambda: sandbox.read(the_rest_wait))
    spent = (
        sum(read * price["input"] + written * price["output"] for read, written in sandbox.model.usage) / 1e6
    )
    assert 0.5 <= spent <= 1
    assert len(waiting) + len(sandbox.model.requests) == 50
