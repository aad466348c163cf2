"""What runs is what the person had before them: in a modal, under a card, and by a typed command."""

import pytest

from policy.proposals import State
from tests.bot.slack.scene import POSTER, posted, proposed, run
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
