"""What runs is what the person had before them: in a modal, under a card, and by a typed command."""

import pytest

from bot.sandbox.waiting import until
from policy.actions import State
from tests.bot.slack.scene import POSTER, posted, proposed, read_first, run, shows
from tests.harness import HELP, OPS

QUEUED = {"herald": POSTER | {"deliver": "queue"}}
FIRST, SECOND = "a" * 2_000, "b" * 1_600


async def reviewing(sandbox, *texts):
    """Maya's modal, at the first of these queued posts."""
    await run(sandbox, QUEUED)
    for text in texts:
        await sandbox.hook({"text": text})
        await sandbox.settle()
    await sandbox.maya.click(await posted(sandbox, f"{len(texts)} proposal"), "Review next")
    return sandbox.maya.modal


async def published(sandbox):
    await sandbox.settle()
    return [post.text for post in sandbox.slack.posts(HELP)]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [("Hello", f"Hello\n\n{SECOND}"), (FIRST, f"{FIRST}\n\n{SECOND}")],
    ids=["edited", "untouched"],
)
async def test_an_edit_inside_a_modal_keeps_the_parts_that_were_not_touched(sandbox, typed, sent):
    await sandbox.maya.click(await reviewing(sandbox, f"{FIRST}\n\n{SECOND}"), "Edit")
    assert await sandbox.maya.submit({"Text, part 1 of 2": typed}) == {}
    assert await published(sandbox) == [sent]


async def test_a_part_is_removed_inside_a_modal_only_by_saying_so(sandbox):
    await sandbox.maya.click(await reviewing(sandbox, f"{FIRST}\n\n{SECOND}"), "Edit")
    assert "To remove this, write: (none)" in sandbox.maya.modal.words
    assert "Text, part 2 of 2" in await sandbox.maya.submit({"Text, part 2 of 2": ""})
    assert await sandbox.maya.submit({"Text, part 2 of 2": "(none)"}) == {}
    assert [text.strip() for text in await published(sandbox)] == [FIRST]


async def test_what_was_typed_for_one_proposal_is_not_in_the_form_of_the_next(sandbox):
    modal, maya = await reviewing(sandbox, "One.", "Two."), sandbox.maya
    await maya.click(modal, "Edit")
    await maya.submit({"Text": "One, edited."})
    await maya.click(modal, "Edit")
    await maya.submit()
    assert await published(sandbox) == ["One, edited.", "Two."]


async def test_a_refused_reply_under_a_card_is_answered_in_its_thread(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    await sandbox.omar.mention(OPS, "", card.ts)
    assert (await posted(sandbox, "Say what should change")).thread_ts == card.ts
    assert len(await sandbox.actions(State.PENDING)) == 1


@pytest.fixture
def instantly(monkeypatch):
    """However slow the machine, what a test does without `read_first` is within one instant."""
    monkeypatch.setattr("bot.governance.shown.INSTANT_SECONDS", 4)


@pytest.mark.usefixtures("instantly")
@pytest.mark.parametrize("verb", ["Accept", "Ignore"])
async def test_a_double_click_in_review_next_decides_only_the_proposal_that_was_read(sandbox, verb):
    modal, maya = await reviewing(sandbox, "One.", "Two.", "Three."), sandbox.maya
    await maya.click(modal, verb)
    await maya.click(modal, verb)
    assert "only just appeared" in modal.words
    assert "Two." in modal.words
    assert len(await sandbox.actions(State.PENDING)) == 2

    read_first(sandbox)
    await maya.click(modal, "Accept")
    assert await published(sandbox) == (["One.", "Two."] if verb == "Accept" else ["Two."])


@pytest.mark.usefixtures("instantly")
async def test_a_card_that_someone_edited_under_the_pointer_is_not_accepted_by_that_click(sandbox):
    rule = {"tool": "slack.post", "approvers": ["maya", "omar"], "required": 2}
    await run(sandbox, {"herald": POSTER}, {"approvals": [rule]})
    card = await proposed(sandbox)
    await sandbox.maya.click(card, "Edit")
    await sandbox.maya.submit({"Text": "We are down."})
    await shows(card, "We are down.")
    await sandbox.omar.click(card, "Accept")
    assert "only just appeared" in sandbox.omar.ephemerals[-1].words
    assert await published(sandbox) == []

    read_first(sandbox)
    await sandbox.omar.click(card, "Accept")
    assert await published(sandbox) == ["We are down."]


@pytest.mark.parametrize("command", ["accept {}", "accept --again {}", "edit {} channel=#support"])
async def test_a_command_opens_what_was_never_shown_and_runs_nothing(sandbox, command):
    await run(sandbox, QUEUED)
    await sandbox.hook({"text": "Unseen."})
    [action] = await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.maya.command(f"/signoff {command.format(action.id)}")
    assert "have not been shown" in sandbox.maya.modal.words
    assert "Unseen." in sandbox.maya.modal.words
    assert await published(sandbox) == []
    await sandbox.maya.click(sandbox.maya.modal, "Accept")
    assert await published(sandbox) == ["Unseen."]


async def test_a_command_accepts_what_was_shown_to_that_person(sandbox):
    await run(sandbox, QUEUED)
    await sandbox.hook({"text": "Seen."})
    [action] = await until(lambda: sandbox.actions(State.PENDING))
    await sandbox.slash(sandbox.maya, f"show {action.id}")
    await sandbox.omar.command(f"/signoff accept {action.id}")
    assert await published(sandbox) == []
    assert (await sandbox.slash(sandbox.maya, f"accept {action.id}")).words == "Accepted."


async def test_a_command_accepts_what_is_on_a_card_in_the_channel(sandbox):
    await run(sandbox, {"herald": POSTER})
    await proposed(sandbox)
    await sandbox.delivered()
    [action] = await sandbox.actions()
    assert (await sandbox.slash(sandbox.omar, f"accept {action.id}")).words == "Accepted."
