"""The thread under a card: colleagues talk there, and Signoff hears only what is addressed to it."""

import pytest

from bot.governance import controls
from bot.sandbox.slack.surfaces import BOT_USER
from bot.slack.addressing import Intent, intent_of
from connectors.slack.messages import SlackMessage
from policy.actions import Actor, State
from tests.bot.slack.scene import posted, run
from tests.harness import HELP, HOOK, OPS
from tests.scripted_model import call, failure

HERALD = {"triggers": [HOOK], "instructions": "Announce it.", "tools": ["slack.post"]}
DRAFT = call("slack_post", channel=HELP, text="We are back up.")


async def card_of(sandbox, answer):
    sandbox.model.script = lambda request: DRAFT if request.tools else answer
    await run(sandbox, {"herald": HERALD})
    await sandbox.hook({"cause": "a full disk"})
    return await sandbox.card("We are back up.")


@pytest.mark.parametrize(
    ("text", "intent", "words"),
    [
        ("Is this too curt?", Intent.TALK, None),
        ("@Signoff make it shorter", Intent.RESPOND, "make it shorter"),
        ("hey @Signoff, link https://a.test/?x=1", Intent.RESPOND, "link https://a.test/?x=1"),
        ("shorter, please @Signoff", Intent.RESPOND, "shorter, please"),
        ("@Signoff could you make it shorter?", Intent.RESPOND, "could you make it shorter?"),
        ("@Signoff can you explain the amount?", Intent.QUESTION, "can you explain the amount?"),
        ("@Signoff why 30 days", Intent.QUESTION, "why 30 days"),
        ("@Signoff Woher kommt das? Danke", Intent.QUESTION, "Woher kommt das? Danke"),
        ("I think @Signoff got this right", Intent.PASSING_MENTION, None),
        ("@U0OMAR look at this one from @Signoff", Intent.PASSING_MENTION, None),
    ],
)
def test_what_a_reply_asks_of_signoff(text, intent, words):
    flags = {"direct": False, "ours": False, "automated": False, "external": False}
    message = SlackMessage(OPS, "2", "1", "U0MAYA", text, mentions_us="@Signoff" in text, **flags)
    assert intent_of(message) == (intent, words or text)


async def test_talk_changes_nothing_and_a_question_is_answered_with_the_draft_left_open(sandbox):
    card = await card_of(sandbox, "The event named a full disk. <!channel>")
    await sandbox.omar.say(OPS, "Looks fine to me. Maya?", card.ts)
    await sandbox.maya.mention(OPS, "what was the cause?", card.ts)
    answer = await posted(sandbox, "The event named a full disk.")

    assert (answer.thread_ts, answer.pings) == (card.ts, set())
    _, question = sandbox.model.requests
    assert question.tools == []
    assert all(part in question.text for part in ("a full disk", "We are back up.", "what was the cause?"))
    assert "Looks fine" not in question.text
    assert [receipt.cost > 0 for receipt in await sandbox.receipts("metered")] == [True, True]
    assert len(await sandbox.actions(State.PENDING)) == 1

    await sandbox.maya.mention(OPS, "name the cause", card.ts)
    [sent_back] = await sandbox.actions(State.RESPONDED)
    assert sent_back.outcome == "name the cause"


async def test_a_question_that_cannot_be_answered_is_told_why(sandbox):
    card = await card_of(sandbox, failure(400, "No such model."))
    await sandbox.omar.mention(OPS, "why?", card.ts)
    await posted(sandbox, "I could not answer that.")
    await sandbox.write(controls.pause, Actor("maya", "cli"), "worker:herald")
    await sandbox.omar.mention(OPS, "why now?", card.ts)
    await posted(sandbox, "I cannot answer now")
    assert len(sandbox.model.requests) == 2
    assert len(await sandbox.actions(State.PENDING)) == 1


async def test_a_stranger_gets_no_answer_and_costs_nothing(sandbox):
    card = await card_of(sandbox, "A secret.")
    await sandbox.eve.mention(OPS, "what did you read?", card.ts)
    await sandbox.omar.say(OPS, f"I think <@{BOT_USER}> is right", card.ts)
    await posted(sandbox, "If that was meant for me")
    assert len(sandbox.model.requests) == 1
