"""Slack messages as signals: once each, from whoever may wake a worker, and even when undelivered."""

from itertools import count
from unittest.mock import patch

import pytest

from bot.governance import askers, controls
from bot.sandbox.slack.delivery import SIGNING_SECRET
from bot.sandbox.waiting import until
from bot.slack import backfill, messages
from bot.triggers.slack import BOT_TURNS
from policy.actions import State
from storage import signals
from storage.errors import StorageDown
from storage.marks import Mark
from tests.bot.slack.scene import open_incidents, posted, run, shows, with_slack
from tests.engine import MAYA
from tests.harness import HELP, OPS
from tests.scripted_model import call, in_turns


def echo(*triggers):
    step = {"tool": "slack.reply", "args": {"text": "{{ event.sender }} said {{ event.text }}"}}
    return {"echo": {"triggers": [{"slack": one} for one in triggers or ("mention", "dm")], "steps": [step]}}


async def heard(sandbox):
    await sandbox.settle()
    return [action.call.args["text"] for action in await sandbox.actions()]


async def swept(sandbox):
    """Wait for a sweep that starts from now on."""
    now = sandbox.node.store.now()
    await sandbox.slack.delivery.refresh_sockets()

    async def look():
        return await sandbox.read(Mark("slack").get, "swept_until") > now

    await until(look)


async def test_a_mention_starts_one_run_however_often_it_comes_and_is_answered_in_its_thread(sandbox):
    await run(sandbox, echo())
    await sandbox.eve.say(HELP, "just chatting")
    asked = await sandbox.eve.mention(HELP, "is 1 &lt; 2?")
    for envelope in list(sandbox.slack.delivery.envelopes):
        await sandbox.slack.delivery.redeliver(envelope)
    await swept(sandbox)
    assert await heard(sandbox) == ["Eve said @Signoff is 1 < 2?"]
    assert len(await sandbox.receipts("received")) == 1

    await sandbox.maya.click(await sandbox.card("Reply to Eve in #support"), "Accept")
    assert (await posted(sandbox, "is 1 < 2?", HELP)).thread_ts == asked.ts


async def test_a_message_that_could_not_be_stored_is_not_acknowledged_and_comes_again(sandbox, monkeypatch):
    await run(sandbox, echo())
    outages, hear = [StorageDown("away")], messages.hear

    def unreliable(*args):
        if outages:
            raise outages.pop()
        return hear(*args)

    monkeypatch.setattr(messages, "hear", unreliable)
    sandbox.slack.delivery.patience = 0.3
    await sandbox.eve.dm("hello")
    assert await until(lambda: heard(sandbox)) == ["Eve said hello"]
    assert any(envelope.attempt for envelope in sandbox.slack.delivery.envelopes)


async def test_only_a_member_gets_an_answer_without_approval_and_a_long_one_is_whole(sandbox):
    sandbox.model.script = in_turns("word " * 3_000 + "END")
    await run(sandbox, {})
    await sandbox.eve.dm("what is the plan?")
    await sandbox.omar.mention(HELP, "what is the plan?")
    asked = await sandbox.omar.dm("what is the plan?")
    await sandbox.settle()
    await sandbox.delivered()
    [passed_on] = (post for post in sandbox.slack.posts(sandbox.eve.direct_channel) if post.bot_id)
    assert passed_on.words == "Your message has been passed on to the team, who can read it."
    others = [post for post in sandbox.slack.posts() if post not in (*sandbox.slack.posts(OPS), passed_on)]
    assert [post.channel for post in others] == [sandbox.omar.direct_channel] * 2
    [answer] = [post for post in others if "Waiting for" not in post.words]
    assert len(await sandbox.receipts("asked")) == 2
    assert answer.thread_ts == asked.ts
    await sandbox.omar.click(answer, "Read in full")
    assert sandbox.omar.modal.words.split() == ["word"] * 3_000 + ["END"]


async def test_history_is_read_only_from_allowed_channels(sandbox):
    reads = call("slack.history", channel="#support"), call("slack.history", channel="#ops")
    sandbox.model.script = in_turns(*reads, "Done.")
    await sandbox.fay.say(HELP, "the printer is on fire")
    await sandbox.fay.say(OPS, "a secret")
    await run(
        sandbox,
        {"reader": {"triggers": [{"slack": "dm"}], "instructions": "Read.", "tools": ["slack.history"]}},
    )
    await sandbox.maya.dm("news?")
    await posted(sandbox, "Done.")
    assert "the printer is on fire" in sandbox.model.requests[-1].text
    assert "a secret" not in sandbox.model.requests[-1].text


async def test_a_reply_to_another_organisation_is_flagged(sandbox):
    sandbox.slack.add_channel("C0SHARED", "partners", shared=True)
    await run(sandbox, echo())
    await sandbox.slack.add_person("U0ZED", "Zed", team="T0OTHER").mention("C0SHARED", "prices?")
    assert "The sender belongs to another organisation" in (await sandbox.card()).words


async def test_a_bot_wakes_only_a_trigger_that_asks_and_not_for_ever(sandbox):
    await run(sandbox, echo("mention", {"on": "message", "channel": HELP, "bots": True}))
    other = sandbox.slack.add_person("U0OTHER", "Other", bot_id="B0OTHER")
    await other.mention(OPS, "unasked")
    first = await other.say(HELP, "thanks")
    for _ in range(BOT_TURNS + 2):
        await other.say(HELP, "no, thank you", first.ts)
    assert len(await heard(sandbox)) == BOT_TURNS
    await sandbox.fay.say(HELP, "go on", first.ts)
    await other.say(HELP, "gladly", first.ts)
    assert len(await heard(sandbox)) == BOT_TURNS + 2


async def test_a_bot_that_answers_every_card_at_top_level_runs_out_of_cards_and_nothing_is_lost(sandbox):
    await run(sandbox, echo({"on": "message", "channel": OPS, "bots": True}))
    other, said = sandbox.slack.add_person("U0OTHER", "Other", bot_id="B0OTHER"), 0
    while said <= len(sandbox.slack.posts()) < 10:
        await other.say(OPS, f"noted {said}")
        said += 1
        await sandbox.settle()
        await (posted(sandbox, "in the queue") if said > BOT_TURNS else sandbox.delivered())
    assert len(sandbox.slack.posts()) == BOT_TURNS + 1
    assert len(await sandbox.actions(State.PENDING)) == said


@pytest.mark.parametrize("delivered", [True, False])
@pytest.mark.parametrize(
    ("writer", "why"), [("eve", "has written again"), ("omar", "colleague has answered")]
)
async def test_a_draft_reply_is_withdrawn_when_its_thread_moves_on(sandbox, writer, why, delivered):
    await run(sandbox, echo())
    asked = await sandbox.eve.mention(HELP, "where is it?")
    card = await sandbox.card()
    await swept(sandbox)
    sandbox.slack.delivery.deaf = not delivered
    await getattr(sandbox, writer).say(HELP, "found it", asked.ts)
    if not delivered:
        await sandbox.maya.click(card, "Accept")
    await shows(card, why)
    assert not sandbox.slack.posts(HELP)


async def test_a_reply_that_was_overtaken_before_it_was_drafted_is_never_proposed(sandbox):
    await run(sandbox, echo())
    await sandbox.slash(sandbox.maya, "pause")
    asked = await sandbox.eve.mention(HELP, "one")
    await sandbox.eve.mention(HELP, "two", asked.ts)
    await sandbox.slash(sandbox.maya, "resume")
    await swept(sandbox)
    assert await heard(sandbox) == ["Eve said @Signoff two"]
    await sandbox.maya.click(await sandbox.card(), "Accept")
    await posted(sandbox, "two", HELP)


async def test_bots_other_threads_other_questions_and_its_own_group_leave_a_draft_reply_standing(sandbox):
    workers = echo("mention")
    workers["echo"]["triggers"][0] |= {"group_by": "event.address", "group_wait": "1s"}
    await run(sandbox, workers)
    asked = await sandbox.eve.mention(HELP, "where is it?")
    await sandbox.eve.mention(HELP, "and when?", asked.ts)
    await sandbox.slack.add_person("U0OTHER", "Other", bot_id="B0OTHER").say(HELP, "ticket made", asked.ts)
    await sandbox.omar.say(HELP, "lunch?")
    await sandbox.fay.mention(HELP, "and mine?", asked.ts)
    await sandbox.maya.click(await sandbox.card("Eve said"), "Accept")
    await posted(sandbox, "Eve said", HELP)


async def test_what_was_written_during_downtime_is_read_from_history_threads_and_new_dms_too(sandbox):
    with patch.object(sandbox.slack.workspace, "next_ts", (f"{n}.000000" for n in count(1)).__next__):
        sandbox.slack.delivery.deaf = True
        old, *_ = [await sandbox.fay.mention(HELP, "years ago") for _ in range(250)]
    await run(sandbox, echo())
    await sandbox.stop()
    sandbox.slack.delivery.deaf = True
    await sandbox.fay.mention(HELP, "one")
    await sandbox.fay.mention(HELP, "two", old.ts)
    await sandbox.eve.dm("three")
    sandbox.slack.faults.rate_limit("conversations.history", 1, 1)
    await sandbox.start()
    await swept(sandbox)
    assert sorted(text.split()[-1] for text in await heard(sandbox)) == ["one", "three", "two"]


async def test_a_connection_that_is_up_but_deaf_is_caught_up_and_reported_until_it_hears(
    sandbox, monkeypatch
):
    monkeypatch.setattr(backfill, "ON_ITS_WAY", 0)
    await run(sandbox, echo(), slack=with_slack(sandbox, poll="1s"))
    await swept(sandbox)
    sandbox.slack.delivery.deaf = True
    await sandbox.eve.dm("anyone?")
    notice = await posted(sandbox, "Slack did not deliver 1 message")
    assert await heard(sandbox) == ["Eve said anyone?"]
    sandbox.slack.delivery.deaf = False
    await sandbox.eve.dm("hello again")
    await shows(notice, "Slack delivers messages again")


async def test_a_channel_whose_history_is_refused_is_reported_until_it_can_be_read(sandbox):
    sandbox.slack.faults.refuse("conversations.history", "ekm_access_denied", times=1000)
    await run(sandbox, echo(), slack=with_slack(sandbox, poll="1s"))
    notice = await posted(sandbox, "history cannot be read")
    sandbox.slack.faults.clear()
    await shows(notice, "can be read again")


async def test_what_is_written_during_an_admins_block_is_read_once_it_ends(sandbox):
    policy = sandbox.folder / "admin.yml"
    policy.write_text("blocked: false")
    await run(sandbox, echo(), slack=with_slack(sandbox, poll="1s"), admin_policy=policy.name)
    policy.write_text("blocked: true")
    await until(lambda: sandbox.setup.admin.blocked)
    await sandbox.eve.dm("hello")
    assert not await sandbox.receipts("received")
    policy.write_text("blocked: false")
    assert await until(lambda: heard(sandbox)) == ["Eve said hello"]


async def test_nothing_is_read_until_an_admin_agrees_in_the_consent_modal(sandbox):
    await run(sandbox, echo(), enabled=False)
    await sandbox.eve.dm("before consent")
    assert "Only an admin" in (await sandbox.slash(sandbox.omar, "enable")).words
    await sandbox.maya.command("/signoff enable")
    sandbox.maya.close_modal()
    await sandbox.eve.dm("after declining")

    await sandbox.maya.command("/signoff enable")
    for promise in ("It will watch", "It may do", "slack.reply", "It will store"):
        assert promise in sandbox.maya.modal.words
    await sandbox.maya.submit()
    assert "Signoff is enabled" in sandbox.maya.modal.words
    await sandbox.eve.dm("after consent")
    await swept(sandbox)
    assert await heard(sandbox) == ["Eve said after consent"]


async def answers_to(sandbox, person, *messages):
    """The new posts that some direct messages bring their writer."""
    before = len(sandbox.slack.posts(person.direct_channel))
    for words in messages:
        await person.dm(words)
    await sandbox.settle()
    await sandbox.delivered()
    return [post.words for post in sandbox.slack.posts(person.direct_channel)[before:]]


async def test_a_colleague_who_writes_before_consent_is_told_so_once_and_is_not_read(sandbox):
    helper = {"triggers": [{"slack": "dm"}], "instructions": "Help."}
    await run(sandbox, {"helper": helper}, enabled=False)
    [told] = await answers_to(sandbox, sandbox.omar, "Secret plans", "Hello?", "Anyone?")
    assert "not enabled yet" in told and "An admin (maya) can say: /signoff enable" in told
    assert await answers_to(sandbox, sandbox.eve, "Hello?") == []
    assert await sandbox.read(lambda tx: list(signals.newest(tx))) == [] == sandbox.model.requests

    sandbox.ahead += askers.REPEAT_SECONDS
    assert await answers_to(sandbox, sandbox.omar, "And now?") == [told]


@pytest.mark.parametrize(
    ("stop", "go_on", "why"),
    [
        ((controls.disable, MAYA), (controls.enable, MAYA, "everything"), "is disabled"),
        ((controls.pause, MAYA, "everything"), (controls.resume, MAYA, "everything"), "on hold"),
        ((controls.kill, MAYA, "worker:helper"), (controls.resume, MAYA, "worker:helper"), "on hold"),
    ],
    ids=["disabled", "paused", "killed"],
)
async def test_a_colleague_who_writes_during_a_stop_is_told_so_once_and_answered_after(
    sandbox, stop, go_on, why
):
    sandbox.model.script = lambda request: "It is noon."
    await run(sandbox, {"helper": {"triggers": [{"slack": "dm"}], "instructions": "Help."}})
    await sandbox.write(*stop)
    [told] = await answers_to(sandbox, sandbox.omar, "What time is it?", "Hello?")
    assert why in told and not sandbox.model.requests
    assert await answers_to(sandbox, sandbox.eve, "Hello?") == []
    await sandbox.write(*go_on)
    await posted(sandbox, "It is noon.", sandbox.omar.direct_channel)


async def test_a_second_pause_within_the_hour_is_explained_too(sandbox):
    sandbox.model.script = lambda request: "It is noon."
    await run(sandbox, {"helper": {"triggers": [{"slack": "dm"}], "instructions": "Help."}})
    await sandbox.write(controls.pause, MAYA, "everything")
    [told] = await answers_to(sandbox, sandbox.omar, "What time is it?")
    await sandbox.write(controls.resume, MAYA, "everything")
    await posted(sandbox, "It is noon.", sandbox.omar.direct_channel)
    await sandbox.write(controls.pause, MAYA, "everything")
    assert await answers_to(sandbox, sandbox.omar, "And now?") == [told]


async def test_a_colleague_is_told_once_that_no_worker_reads_direct_messages(sandbox):
    await run(sandbox, {"helper": {"triggers": [{"slack": "mention"}], "instructions": "Help."}})
    [told] = await answers_to(sandbox, sandbox.omar, "Hello?", "Anyone?")
    assert "No worker reads direct messages" in told
    assert await answers_to(sandbox, sandbox.eve, "Hello?") == []


async def test_what_was_missed_is_read_from_history_after_a_clock_that_was_ahead_is_corrected(sandbox):
    await run(sandbox, echo())
    sandbox.ahead = 24 * 3600
    await swept(sandbox)
    await sandbox.stop()
    sandbox.ahead, sandbox.slack.delivery.deaf = 0, True
    await sandbox.eve.dm("anyone?")
    await sandbox.start()
    await until(lambda: heard(sandbox))
    assert await heard(sandbox) == ["Eve said anyone?"]


async def test_a_message_is_not_stored_while_the_capability_is_revoked(sandbox):
    await run(sandbox, echo())
    await sandbox.slash(sandbox.omar, "revoke messages")
    await sandbox.eve.dm("private words")
    await sandbox.settle()
    assert await sandbox.read(lambda tx: list(signals.newest(tx))) == []


async def test_the_bot_reconnects_after_an_outage_and_is_unhealthy_meanwhile(sandbox, monkeypatch):
    monkeypatch.setattr("connectors.slack.socket_mode.CHECK_SECONDS", 0.02)
    await run(sandbox, echo())
    await sandbox.slack.stop()
    await until(lambda: "slack" in sandbox.node.health.problems())
    await sandbox.slack.start()
    await until(lambda: not sandbox.node.health.problems())
    await sandbox.eve.dm("back?")
    assert await heard(sandbox) == ["Eve said back?"]


@pytest.mark.parametrize("key", ["bot_token", "app_token"])
async def test_a_refused_token_is_named(sandbox, key):
    sandbox.configure(echo(), slack=with_slack(sandbox, **{key: "xoxb-wrong"}), mailboxes=None)
    await sandbox.start(healthy=False)

    async def named():
        return f"slack.{key}" in await open_incidents(sandbox)

    await until(named)


async def test_http_mode_serves_the_same_listeners_and_only_signed_requests(sandbox):
    sandbox.slack.delivery.request_url = f"http://127.0.0.1:{sandbox.port}/slack/events"
    await run(sandbox, echo(), slack=with_slack(sandbox, app_token=None, signing_secret=SIGNING_SECRET))
    await sandbox.eve.dm("hello")
    card = await sandbox.card()
    await sandbox.maya.click(card, "Edit")
    await sandbox.maya.submit({"Text": "Hello, Eve."})
    await shows(card, "Done")
    assert "Paused" in (await sandbox.slash(sandbox.maya, "pause")).words

    event = sandbox.slack.delivery.envelopes[0].payload
    assert (await sandbox.http("POST", "/slack/events", json=event))[0] == 401
    for body in (b"{", b"[1]", b"\xff", b'{"event": 1, "authorizations": [1]}', b""):
        for stamp in ("1", "soon"):
            headers = {
                "Content-Type": "application/json",
                "X-Slack-Request-Timestamp": stamp,
                "X-Slack-Signature": "v0=0",
            }
            assert (await sandbox.http("POST", "/slack/events", data=body, headers=headers))[0] in (400, 401)
