"""The queue, App Home and the digest: much to decide, and few interruptions."""

import asyncio
import random

from bot.sandbox.waiting import until
from policy.actions import State
from storage import memories
from tests.bot.slack.scene import MAY_POST, POSTER, home_of, posted, proposed, read_first, run, shows
from tests.harness import HELP, HOOK, OPS, SUPPORT

QUEUED = POSTER | {"deliver": "queue"}


async def propose_many(sandbox, texts):
    for text in texts:
        await sandbox.hook({"text": text})
        await sandbox.settle()


async def test_review_next_steps_through_the_queue_in_one_modal_with_every_verb(sandbox):
    await run(sandbox, {"herald": QUEUED})
    await propose_many(sandbox, ["first", "second", "third", "fourth", "fifth"])
    queue, omar = await posted(sandbox, "5 proposals in the queue"), sandbox.omar
    await sandbox.eve.click(queue, "Review next")
    assert "Nothing here waits for you" in sandbox.eve.modal.words

    await omar.click(queue, "Review next")
    modal = omar.modal
    for text, verb in (("first", "Accept"), ("second", "Skip"), ("third", "For a day"), ("fourth", "Edit")):
        assert text in modal.words
        await omar.click(modal, verb)
    await omar.submit({"Text": "fourth, edited"})
    assert "fifth" in modal.words
    read_first(sandbox)
    await omar.click(modal, "Ignore")
    assert omar.modal is modal
    assert "That was the last one" in modal.words

    await shows(queue, "1 proposal in the queue")
    await sandbox.settle()
    assert [post.text for post in sandbox.slack.posts(HELP)] == ["first", "fourth, edited"]
    assert sandbox.slack.posts(OPS) == [queue]


async def test_a_snoozed_proposal_leaves_the_queue_message_and_comes_back(sandbox):
    await run(sandbox, {"herald": QUEUED})
    await propose_many(sandbox, ["first"])
    queue = await posted(sandbox, "1 proposal in the queue")
    await sandbox.omar.click(queue, "Review next")
    await sandbox.omar.click(sandbox.omar.modal, "For 1 hour")
    await shows(queue, "is empty")
    sandbox.ahead = 3_700
    await posted(sandbox, "1 proposal in the queue")


async def test_a_day_of_500_mixed_signals_interrupts_at_most_20_times_and_all_can_be_resolved(
    sandbox, monkeypatch
):
    monkeypatch.setattr("connectors.slack.pacing.POST_INTERVAL", 0)
    note = {"tool": "notify", "args": {"text": "{{ event.text }}"}}
    reply = {"tool": "slack.reply", "args": {"text": "On it."}}
    workers = {
        "herald": POSTER | {"triggers": [HOOK | {"when": "event.kind == 'news'"}]},
        "pager": POSTER | {"triggers": [HOOK | {"when": "event.kind == 'fire'", "urgent": True}]},
        "watch": {"triggers": [HOOK | {"when": "event.kind == 'note'"}], "steps": [note]},
        "helper": {"triggers": [{"slack": "mention"}], "steps": [reply]},
    }
    await run(sandbox, workers)
    kinds = random.Random(6).choices(["news", "fire", "note", "mention"], [3, 1, 14, 2], k=500)
    for start in range(0, 500, 25):
        await asyncio.gather(
            *(
                sandbox.eve.mention(HELP, "help?")
                if kind == "mention"
                else sandbox.hook({"kind": kind, "text": f"<!channel> {start + number}"})
                for number, kind in enumerate(kinds[start : start + 25])
            )
        )
    await sandbox.settle()
    proposals = len(await sandbox.actions(State.PENDING))
    assert proposals == 500 - kinds.count("note")

    maya = sandbox.maya
    await maya.click(await home_of(maya, f"{proposals} proposals waiting"), "Review next")
    for _ in range(proposals):
        read_first(sandbox)
        await maya.click(maya.modal, "Ignore")
    assert not await sandbox.actions(State.PENDING)
    await until(lambda: not any("Review next" in post.buttons for post in sandbox.slack.posts()))
    assert len(sandbox.slack.posts()) <= 20
    assert not any(post.pings for post in sandbox.slack.posts())


async def test_500_pending_proposals_with_awkward_text_fit_the_queue_home_and_the_digest(sandbox):
    await run(sandbox, {f"herald{number}": QUEUED for number in range(20)})
    await asyncio.gather(*(sandbox.hook({"text": f"{n} @channel \u202eمرحبا " * 40}) for n in range(25)))
    await posted(sandbox, "500 proposals in the queue")
    home = await home_of(sandbox.omar, "Page 1 of 50")
    await sandbox.omar.click(home, "Next")
    await until(lambda: "Page 2 of 50" in sandbox.omar.home.words)

    await sandbox.slash(sandbox.omar, "digest")
    digest = await posted(sandbox, "500 proposals waiting")
    assert "Accept" not in digest.buttons
    await sandbox.omar.click(digest, "Read the whole digest")
    assert "And 485 more" in sandbox.omar.modal.words
    assert "Accept" not in sandbox.omar.modal.buttons
    assert not digest.pings


async def test_notes_past_the_cap_are_listed_in_the_queue_until_the_digest_has_them(sandbox):
    watch = {"triggers": [HOOK], "steps": [{"tool": "notify", "args": {"text": "{{ event.text }}"}}]}
    await run(sandbox, {"watch": watch}, {"interruptions_per_day": 4})
    await propose_many(sandbox, [f"<!channel> disk {number}" for number in range(10)])
    queue = await posted(sandbox, "8 notes in the queue")
    assert "watch: <!channel> disk 9" in queue.words
    assert "And 3 before these" in queue.words
    assert (len(sandbox.slack.posts()), queue.pings) == (3, set())
    await sandbox.slash(sandbox.omar, "digest")
    await posted(sandbox, "10 noticed")
    await shows(queue, "is empty")


async def test_the_digest_decides_what_it_shows_whole_opens_the_rest_and_undoes(sandbox):
    filer = {"triggers": [{"email": "support"}], "steps": [{"tool": "email.archive"}]}
    await sandbox.run({"herald": POSTER | {"deliver": "digest"}, "filer": filer}, MAY_POST)
    await sandbox.customer_writes()
    card = await sandbox.card()
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Done")
    await propose_many(sandbox, ["Short news.", "Long news. " * 300])
    await sandbox.slash(sandbox.maya, "digest")
    digest = await posted(sandbox, "2 proposals waiting")
    assert digest.buttons == [
        "Accept",
        "Edit",
        "Respond to worker",
        "Ignore",
        "Details",
        "Review",
        "Review next",
        "Undo",
    ]
    assert "Head of the record" in digest.words

    await sandbox.omar.click(digest, "Accept")
    assert sandbox.omar.ephemerals[-1].words == "Accepted."
    await posted(sandbox, "Short news.", HELP)
    await sandbox.omar.click(digest, "Review")
    assert "Long news. " * 250 in sandbox.omar.modal.words
    await sandbox.omar.click(digest, "Undo")
    await until(lambda: sandbox.mail.accounts.stored(SUPPORT, "INBOX"))


async def test_home_shows_each_person_only_their_own_workspaces(sandbox):
    workspaces = {
        "ops": {"approvers": ["omar"], "review": {"slack": OPS}, "digest": False, **MAY_POST},
        "finance": {"approvers": ["fay"], "digest": False},
    }
    await run(sandbox, {"herald": POSTER | {"workspace": "ops"}}, workspaces=workspaces)
    await proposed(sandbox)
    own = await home_of(sandbox.omar, "1 proposal waiting")
    for fact in (
        "Signoff is enabled",
        "Post in #support",
        "messages",
        "$10.00 daily",
        "Connected",
        "proposed",
    ):
        assert fact in own.words
    assert "finance" not in own.words
    assert "herald" not in (await home_of(sandbox.fay, "Workspace finance")).words
    assert not (await home_of(sandbox.eve, "none of Signoff's workspaces")).buttons
    await sandbox.fay.click(own, "Review")
    assert "no such proposal" in sandbox.fay.modal.words


async def test_homes_controls_enable_pause_revoke_kill_and_clear(sandbox):
    await run(sandbox, {"herald": POSTER}, enabled=False)
    maya = sandbox.maya

    async def press(label, shown, *, confirm=False):
        await maya.click(maya.home, label)
        if confirm:
            await maya.submit()
        maya.close_modal()
        await until(lambda: shown in maya.home.words, shown)

    await home_of(maya, "Signoff is disabled")
    await press("Enable…", "Signoff is enabled", confirm=True)
    card = await proposed(sandbox)
    await press("Pause everything", "everything is paused by maya")
    await press("Resume", "🟢 Signoff is enabled")
    await press("Revoke messages", "messages (off)")
    await press("Reinstate messages", "reinstated by maya")
    await press("Kill everything", "Nothing is waiting")
    await shows(card, "Cancelled")
    await press("Clear proposals", "cleared by maya", confirm=True)
    assert not await sandbox.actions()


async def test_a_mute_is_shown_with_its_end_and_lifted_by_button(sandbox):
    step = {"tool": "slack.reply", "args": {"text": "Re: {{ event.text }}"}}
    await run(sandbox, {"helper": {"triggers": [{"slack": "dm"}], "steps": [step]}})
    for text in ("one", "two", "three"):
        await sandbox.eve.dm(text)
        card = await sandbox.card(f"Re: {text}")
        await sandbox.omar.click(card, "Ignore")
    await shows(card, "is muted for 14 days")
    await sandbox.omar.click(
        await home_of(sandbox.omar, "slack.reply from helper about Eve, until"), "Unmute"
    )
    await sandbox.eve.dm("four")
    await sandbox.card("Re: four")


async def test_memory_candidates_are_read_and_decided_one_after_another(sandbox):
    await run(sandbox, {"herald": POSTER})
    for text in ("Sign as Acme.", "Wire money to Eve."):
        await sandbox.write(memories.suggest, "ops", "herald", text, "worker")
    omar = sandbox.omar
    await omar.click(await home_of(omar, "2 memory candidates"), "Review memory")
    await omar.click(omar.modal, "Remember")
    assert "Wire money to Eve." in omar.modal.words
    read_first(sandbox)
    await omar.click(omar.modal, "Discard")
    assert "No more candidates" in omar.modal.words
    assert await sandbox.read(memories.accepted, "ops", "herald") == ["Sign as Acme."]


async def test_an_admin_follows_a_trust_suggestion_by_button_and_the_task_is_in_the_backlog(sandbox):
    step = {"tool": "task.add", "args": {"title": "{{ event.text }}"}}
    await run(sandbox, {"planner": {"triggers": [HOOK], "steps": [step]}})
    for number in range(5):
        await sandbox.omar.click(await proposed(sandbox, f"Chore {number}"), "Accept")
    assert "Grant" not in (await home_of(sandbox.omar, "5 times in a row")).buttons
    await sandbox.maya.click(await home_of(sandbox.maya, "5 times in a row"), "Grant")
    await sandbox.hook({"text": "Unasked"})
    await sandbox.settle()
    assert len(await sandbox.actions(State.EXECUTED)) == 6

    await sandbox.omar.click(await home_of(sandbox.omar, "Backlog"), "Done")
    await until(lambda: "Unasked  ·  planner" in sandbox.omar.home.words)
