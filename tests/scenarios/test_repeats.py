"""A refund that is asked for twice is not paid twice unawares, on any surface."""

import pytest

from tests.bot.slack.scene import posted, read_first, shows
from tests.harness import HOOK, REPLIER
from tests.letters import BY_EMAIL, Reader, buttons

CLERK = {"triggers": [HOOK], "steps": [{"tool": "refund", "args": {"order": "{{ event.order }}"}}]}
AGAIN = "Run it again"


@pytest.fixture(autouse=True)
def quick_acknowledgements(monkeypatch):
    monkeypatch.setattr("bot.email.answers.OUTCOME_SECONDS", 0)


async def asked_for(sandbox, endpoint, *orders, workspace=None):
    refund = {"risk": "spend", "request": {"url": f"{endpoint.url}/refunds"}, "params": {"order": "string"}}
    await sandbox.run({"clerk": CLERK}, workspace, actions={"refund": refund})
    for number, order in enumerate(orders):
        await sandbox.hook({"order": order, "delivery": number})
        await sandbox.settle()
    await sandbox.delivered()
    return await sandbox.actions()


async def paid(sandbox, endpoint):
    await sandbox.settle()
    return [request.body["order"] for request in endpoint.received]


async def test_a_card_says_first_what_it_repeats_and_follows_that(sandbox, endpoint):
    await asked_for(sandbox, endpoint, "A1", "A1")
    first, second = sandbox.slack.posts()
    assert second.words.startswith("🔁 The same is already waiting for maya or omar, since")
    assert second.buttons == [AGAIN, "Edit", "Respond to worker", "Ignore", "Details"]
    await sandbox.omar.click(first, "Accept")
    await shows(second, "🔁 This has already been done: accepted by omar")

    await sandbox.maya.click(second, "Edit")
    await sandbox.maya.submit()
    assert AGAIN in sandbox.maya.modal.buttons
    assert await paid(sandbox, endpoint) == ["A1"]
    await sandbox.maya.click(second, AGAIN)
    assert await paid(sandbox, endpoint) == ["A1", "A1"]


async def test_an_old_accept_button_in_a_digest_opens_the_repeat(sandbox, endpoint):
    _, second = await asked_for(sandbox, endpoint, "A1", "A1")
    await sandbox.slash(sandbox.maya, "digest")
    digest = await posted(sandbox, "2 proposals waiting")
    assert (await sandbox.slash(sandbox.omar, f"accept {second.id} --again")).words == "Accepted."
    await sandbox.settle()
    await sandbox.maya.click(digest, "Accept")
    assert "already been done: accepted by omar" in sandbox.maya.modal.words
    assert await paid(sandbox, endpoint) == ["A1"]


async def test_an_edit_into_a_repeat_comes_back_to_be_run_again(sandbox, endpoint):
    await asked_for(sandbox, endpoint, "A1", "A2")
    maya = sandbox.maya
    await maya.click(await sandbox.card("A1"), "Accept")
    await maya.click(await sandbox.card("A2"), "Edit")
    await maya.submit({"Order": "A1"})
    assert "Edited, but not accepted" in maya.modal.words
    assert await paid(sandbox, endpoint) == ["A1"]
    read_first(sandbox)
    await maya.click(maya.modal, AGAIN)
    assert await paid(sandbox, endpoint) == ["A1", "A1"]


async def test_by_mail_a_repeat_takes_other_words_than_yes(sandbox, endpoint):
    await asked_for(sandbox, endpoint, "A1", "A1", workspace=BY_EMAIL)
    maya = Reader(sandbox, "maya")
    await maya.next()
    letter = await maya.next()
    assert letter.subject.startswith("Repeat: ")
    assert buttons(letter)[0][0] == AGAIN
    letter = await maya.reply(letter, "yes")
    assert "Nothing was accepted" in letter.text
    assert "already waiting" in letter.text
    assert await paid(sandbox, endpoint) == []
    await maya.press(letter, AGAIN)
    assert await paid(sandbox, endpoint) == ["A1"]


async def test_a_digest_by_mail_marks_the_repeat_among_its_items(sandbox, endpoint):
    await asked_for(sandbox, endpoint, "A1", "A1", workspace=BY_EMAIL | {"interruptions_per_day": 0})
    await sandbox.slash(sandbox.maya, "digest")
    maya = Reader(sandbox, "maya")
    digest = await maya.next()
    assert digest.text.count("already waiting") == 1
    await maya.press(digest, AGAIN)
    assert await paid(sandbox, endpoint) == ["A1"]


async def test_the_terminal_needs_again(sandbox, endpoint):
    _, second = await asked_for(sandbox, endpoint, "A1", "A1")
    refused = await sandbox.cli("accept", second.id)
    assert (refused.code, "--again" in refused.out + refused.err) == (1, True)
    assert (await sandbox.cli("accept", second.id, "--again")).code == 0
    assert await paid(sandbox, endpoint) == ["A1"]


async def test_the_same_words_in_answer_to_other_mails_are_no_repeat(sandbox):
    await sandbox.run({"replier": REPLIER})
    for number, sender in enumerate(("ana", "ben", "ana"), 1):
        await sandbox.customer_writes(text=f"Question {number}", sender=f"{sender}@client.test")
        await sandbox.maya.click(await sandbox.card(f"Question {number}"), "Accept")
        await sandbox.settle()
    assert len({mail.text.splitlines()[0] for mail in sandbox.mail.sent}) == 1
    assert len(sandbox.mail.sent) == 3
