"""Notices reach Slack once, within its limits, and never a channel that outsiders can read."""

import pytest

from bot.sandbox.slack import server
from bot.sandbox.waiting import until
from policy.actions import State
from tests.bot.slack.scene import MAY_POST, POSTER, home_of, open_incidents, posted, proposed, run, shows
from tests.harness import HELP, HOOK, OPS, PEOPLE

LOOK_UPS = (
    "conversations.history",
    "conversations.info",
    "conversations.replies",
    "users.conversations",
    "users.info",
)


async def test_a_card_whose_answer_was_lost_is_found_in_history_and_not_posted_twice(sandbox):
    await run(sandbox, {"herald": POSTER})
    sandbox.slack.faults.drop_after("chat.postMessage")
    card = await proposed(sandbox)
    await sandbox.maya.click(card, "Ignore")
    await shows(card, "Ignored by maya")
    assert sandbox.slack.posts() == [card]


async def test_after_a_429_nothing_is_sent_until_it_lifts_and_then_only_the_latest_state(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    sandbox.slack.faults.rate_limit("chat.update", 1, 2)
    await sandbox.maya.click(card, "For 1 hour")
    await until(lambda: sandbox.slack.refused)
    await sandbox.maya.click(card, "For a day")
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Done")
    refused, *later = sandbox.slack.calls_to("chat.update")
    assert later[0].at - refused.at >= 2
    assert not any("Snoozed" in str(update.arguments) for update in later)


@pytest.mark.parametrize(
    ("channel", "report"),
    [
        ({"joined": False}, "Signoff is not in #ops (C0OPS)"),
        ({"joined": False, "private": True}, "Signoff cannot see C0OPS"),
        ({"shared": True}, "#ops (C0OPS) is shared with another organisation"),
    ],
)
async def test_an_unusable_review_channel_is_named_and_its_proposal_stays_reachable(sandbox, channel, report):
    await run(sandbox, {"herald": POSTER})
    sandbox.slack.add_channel(OPS, "ops", **channel)
    await sandbox.hook({"text": "We are back up."})

    async def is_reported():
        return report in await open_incidents(sandbox)

    await until(is_reported)
    await sandbox.omar.click(await home_of(sandbox.omar, report), "Review")
    await sandbox.omar.click(sandbox.omar.modal, "Accept")
    await posted(sandbox, "We are back up.", HELP)
    assert not sandbox.slack.posts(OPS)


@pytest.mark.parametrize("answer", ["bare", "unknown_method", "internal_error"])
async def test_cards_are_posted_and_decided_when_slack_answers_no_look_up(sandbox, monkeypatch, answer):
    for method in LOOK_UPS:
        if answer == "bare":
            monkeypatch.setitem(server._METHODS, method, lambda *_: {})
        else:
            sandbox.slack.faults.refuse(method, answer, 1_000)
    reply = {
        "triggers": [{"slack": "mention"}],
        "steps": [{"tool": "slack.reply", "args": {"text": "On it."}}],
    }
    await run(sandbox, {"helper": reply})
    await sandbox.eve.mention(HELP, "help?")
    card = await sandbox.card()
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Done")
    posts = [post for post in sandbox.slack.posts() if "history cannot be read" not in post.words]
    assert [post.channel for post in posts] == [OPS, HELP]
    assert not sandbox.node.health.problems()


async def test_a_channel_once_called_shared_stays_refused_when_slack_stops_saying(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    sandbox.slack.workspace.channel(OPS).shared = True
    sandbox.slack.faults.refuse("users.conversations", "unknown_method", 1_000)
    await sandbox.slack.delivery.refresh_sockets()
    await until(lambda: "shared with another organisation" in str(sandbox.node.health.problems()))
    sandbox.slack.faults.refuse("conversations.info", "internal_error", 1_000)
    await sandbox.maya.click(card, "Edit")
    await sandbox.maya.submit({"Text": "Not for partners."})
    await sandbox.hook({"text": "Nor this."})

    async def refused():
        return "Notices are not reaching" in await open_incidents(sandbox)

    await until(refused)
    assert sandbox.slack.posts(OPS) == [card]
    assert "Not for partners" not in card.words


async def test_an_old_message_opens_nothing_more_once_its_channel_is_shared(sandbox):
    watch = {"triggers": [HOOK], "steps": [{"tool": "notify", "args": {"text": "word " * 3_000 + "END"}}]}
    await run(sandbox, {"watch": watch})
    await sandbox.hook({})
    note = await posted(sandbox, "word")
    sandbox.slack.workspace.channel(OPS).shared = True
    await sandbox.slack.delivery.refresh_sockets()
    await until(lambda: "shared with another organisation" in str(sandbox.node.health.problems()))
    await sandbox.eve.click(note, "Read in full")
    assert "that is not shown" in sandbox.eve.modal.words


async def test_each_unusable_channel_is_named_to_its_own_workspace_only(sandbox):
    workspaces = {
        name: {"approvers": [person], "review": {"slack": channel}, "digest": False, **MAY_POST}
        for name, person, channel in (("ops", "omar", OPS), ("finance", "fay", "C0MONEY"))
    }
    await run(sandbox, {name: POSTER | {"workspace": name} for name in workspaces}, workspaces=workspaces)
    sandbox.slack.add_channel(OPS, "ops", joined=False)
    sandbox.slack.add_channel("C0MONEY", "money", joined=False)
    await sandbox.hook({"text": "Hello"})
    assert "#money" not in (await home_of(sandbox.omar, "not in #ops")).words
    assert "#ops" not in (await home_of(sandbox.fay, "not in #money")).words


async def test_a_missing_scope_is_named(sandbox):
    await run(sandbox, {"herald": POSTER})
    sandbox.slack.workspace.scopes.remove("chat:write")
    await sandbox.hook({"text": "Hello"})
    assert "lacks the scope chat:write" in await until(lambda: open_incidents(sandbox))


async def test_a_reminder_and_an_escalation_mention_their_people_and_open_the_card(sandbox):
    people = PEOPLE | {"omar": PEOPLE["omar"] | {"via": "email"}}
    timers = {"remind_after": "2h", "escalate": {"after": "4h", "to": ["fay"]}}
    await run(sandbox, {"herald": POSTER}, timers, people=people)
    card = await proposed(sandbox)
    await sandbox.maya.click(card, "For 1 hour")
    await shows(card, "Snoozed until")

    sandbox.ahead = 3 * 3_600
    assert (await posted(sandbox, "Still waiting")).pings == {"@U0MAYA"}
    sandbox.ahead = 5 * 3_600
    escalation = await posted(sandbox, "Escalated: Post in")
    assert escalation.pings == {"@U0FAY"}
    await sandbox.fay.click(escalation, "Review")
    await sandbox.fay.click(sandbox.fay.modal, "Accept")
    await shows(card, "Accepted by fay")
    await until(lambda: not escalation.buttons)


async def test_a_workers_note_is_shown_inert_with_what_woke_it(sandbox):
    await run(
        sandbox,
        {"watch": {"triggers": [HOOK], "steps": [{"tool": "notify", "args": {"text": "{{ event.text }}"}}]}},
    )
    await sandbox.hook({"text": "<!channel> disk full"})
    note = await posted(sandbox, "<!channel> disk full")
    assert "webhook: hook" in note.words
    assert not note.pings
    assert not await sandbox.actions(State.PENDING)
