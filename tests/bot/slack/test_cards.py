"""Deciding on proposals in Slack, with the whole bot in the sandbox."""

import asyncio

import pytest

from bot.sandbox.waiting import until
from policy.actions import State
from tests.bot.slack.scene import POSTER, posted, proposed, read_first, run, shows
from tests.harness import HELP, HOOK, OPS, SUPPORT
from tests.scripted_model import call

LONG_DRAFT = " ".join(f"word{number}" for number in range(11_000))


async def test_a_card_shows_what_will_run_and_then_who_accepted_and_what_happened(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    [action] = await sandbox.actions()
    assert card.buttons == ["Accept", "Edit", "Respond to worker", "Ignore", "Details"]
    assert all(fact in card.words for fact in ("Post in #support", "herald", HELP))
    await sandbox.omar.click(card, "Details")
    machinery = ("webhook: hook", "Sensitive", "Cannot be undone", "maya or omar", "slack.post", action.id)
    for fact in (*machinery, action.key):
        assert fact in sandbox.omar.modal.words
        assert fact not in card.words
    sandbox.omar.close_modal()
    assert not sandbox.slack.posts(HELP)

    await sandbox.omar.click(card, "Accept")
    await shows(card, "Done: Post in #support")
    assert "Accepted by omar in Slack" in card.words
    assert (card.buttons, len(card.blocks)) == (["Details"], 2)
    await sandbox.maya.click(card, "Details")
    assert "We are back up." in sandbox.maya.modal.words
    assert [post.text for post in sandbox.slack.posts(HELP)] == ["We are back up."]


async def test_two_people_accepting_at_once_post_once_and_the_later_is_told_who_decided(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    await asyncio.gather(sandbox.maya.click(card, "Accept"), sandbox.omar.click(card, "Accept"))
    await shows(card, "Done")
    [told] = sandbox.maya.ephemerals + sandbox.omar.ephemerals
    assert "Already decided by" in told.words
    assert len(sandbox.slack.posts(HELP)) == 1


async def test_a_click_by_anyone_but_an_approver_changes_nothing_and_tells_them_privately(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    for person in (sandbox.fay, sandbox.eve):
        for label in (*card.buttons[:-1], "For a day"):
            await person.click(card, label)
            assert "Only maya or omar can decide" in person.ephemerals[-1].words
        assert person.modal is None
    [action] = await sandbox.actions(State.PENDING)
    assert (action.votes, action.snoozed_until, card.buttons[0]) == ([], None, "Accept")


async def test_an_edit_is_checked_beside_its_field_and_then_runs_in_place_of_the_original(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    await sandbox.maya.click(card, "Edit")
    assert "no channel named #nowhere" in (await sandbox.maya.submit({"Channel": "#nowhere"}))["Channel"]
    assert "allowlist" in (await sandbox.maya.submit({"Channel": "#ops"}))["Channel"]
    assert await sandbox.maya.submit({"Channel": "#support", "Text": "All is well."}) == {}
    await shows(card, "Done")
    assert "Edited by maya" in card.words
    assert sandbox.maya.modal is None
    assert [post.text for post in sandbox.slack.posts(HELP)] == ["All is well."]


async def test_an_edit_submitted_after_someone_else_decided_says_so_and_runs_nothing(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    await sandbox.maya.click(card, "Edit")
    await sandbox.omar.click(card, "Ignore")
    await sandbox.maya.submit({"Text": "Too late."})
    assert "Already decided by omar" in sandbox.maya.modal.words
    assert "Too late." in sandbox.maya.modal.words
    await shows(card, "Ignored by omar")
    assert not sandbox.slack.posts(HELP)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_response_by_modal_or_thread_reply_brings_a_new_draft(sandbox, in_thread):
    sandbox.model.script = lambda request: call(
        "slack.post", channel=HELP, text="Short." if "shorter" in request.text else "A long draft."
    )
    await run(sandbox, {"writer": {"triggers": [HOOK], "instructions": "Write.", "tools": ["slack.post"]}})
    await sandbox.hook({})
    card = await sandbox.card()
    if in_thread:
        await sandbox.fay.say(OPS, "I am no approver", card.ts)
        await sandbox.omar.mention(OPS, "Make it shorter", card.ts)
    else:
        await sandbox.omar.click(card, "Respond to worker")
        await sandbox.omar.submit({"words": "Make it shorter"})
    await sandbox.card("Short.")
    await shows(card, "Sent back by omar")
    assert "Make it shorter" in card.words


async def test_hostile_text_pings_nobody_on_the_card_or_in_the_post(sandbox):
    await run(sandbox, {"herald": POSTER})
    await sandbox.hook({"text": "<!channel> @here <@U0MAYA> <https://evil.test|bank> \u202egnp.exe שלום"})
    card = await sandbox.card()
    assert "<!channel> @here <@U0MAYA> <https://evil.test|bank> ⟨U+202E⟩gnp.exe שלום" in card.words
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Done")
    assert [post.pings for post in sandbox.slack.posts()] == [set(), set()]
    for sent in sandbox.slack.calls_to("chat.postMessage"):
        assert sent.arguments["unfurl_links"] is sent.arguments["unfurl_media"] is False


@pytest.mark.parametrize("character", ["\u202e", "😀", '"', "\n."])
async def test_text_that_swells_when_shown_still_makes_valid_messages_and_modals(sandbox, character):
    await run(sandbox, {"herald": POSTER})
    await sandbox.hook({"text": character * (4_000 // len(character))})
    [card] = await until(sandbox.slack.posts)
    await sandbox.maya.click(card, "Edit")
    sandbox.maya.close_modal()
    await sandbox.slash(sandbox.maya, "digest")
    await sandbox.maya.click(await posted(sandbox, "1 proposal waiting"), "Review next")
    assert "Post in #support" in sandbox.maya.modal.words


async def mail_card(sandbox, body, to="ana@client.test"):
    send = {"mailbox": "support", "to": to, "subject": "Terms", "body": "{{ event.text }}"}
    await sandbox.run({"writer": {"triggers": [HOOK], "steps": [{"tool": "email.send", "args": send}]}})
    await sandbox.hook({"text": body})
    [card] = await until(sandbox.slack.posts)
    return card


async def test_a_100_kb_draft_is_edited_whole(sandbox):
    await sandbox.maya.click(await mail_card(sandbox, LONG_DRAFT), "Edit")
    first = next(label for label in sandbox.maya.modal.inputs if label.startswith("Body, part 1 of"))
    shown = sandbox.maya.modal.inputs[first]["element"]["initial_value"]
    assert await sandbox.maya.submit({first: shown.replace("word0 ", "Dear ")}) == {}
    [sent] = await until(lambda: sandbox.mail.sent)
    assert sent.text.split() == ["Dear", *LONG_DRAFT.split()[1:]]


async def test_a_draft_that_no_form_can_hold_is_refused_and_never_shortened(sandbox):
    await sandbox.maya.click(await mail_card(sandbox, "слово " * 9_000), "Edit")
    assert "too long to edit" in sandbox.maya.ephemerals[-1].words


async def test_a_title_too_long_for_a_header_is_shown_whole(sandbox):
    card = await mail_card(sandbox, "Hello", to=[f"customer{number}@client.test" for number in range(15)])
    [action] = await sandbox.actions()
    assert len(action.preview.title) > 300
    assert action.preview.title in card.words
    await sandbox.slash(sandbox.maya, "digest")
    digest = await posted(sandbox, "1 proposal waiting")
    assert action.preview.title in digest.words or "Accept" not in digest.buttons


async def test_a_100_kb_draft_can_be_accepted_only_after_paging_through_all_of_it(sandbox):
    draft, maya = LONG_DRAFT, sandbox.maya
    card = await mail_card(sandbox, draft)
    assert card.buttons == ["Read in full", "Edit", "Respond to worker", "Ignore", "Details"]
    [action] = await sandbox.actions()
    for command in ("accept {}", 'ACCEPT "{}"', "accept -- {}", "edit {} subject=Hello"):
        await maya.command(f"/signoff {command.format(action.id)}")
        assert "Page 1 of" in maya.modal.words
        maya.close_modal()
    assert await sandbox.actions() == [action]

    await maya.click(card, "Read in full")
    seen = maya.modal.words
    while "Next page" in maya.modal.buttons:
        assert "Accept" not in maya.modal.buttons
        await maya.click(maya.modal, "Next page")
        seen += "\n" + maya.modal.words
    assert set(draft.split()) <= set(seen.split())
    read_first(sandbox)
    await maya.click(maya.modal, "Accept")
    [sent] = await until(lambda: sandbox.mail.sent)
    assert sent.text.split() == draft.split()


async def test_a_command_answers_privately_as_the_person_who_typed_it(sandbox):
    await run(sandbox, {"herald": POSTER})
    await proposed(sandbox)
    assert "none of Signoff's workspaces" in (await sandbox.slash(sandbox.eve, "proposals")).words
    assert "status" in (await sandbox.slash(sandbox.omar, "")).words
    assert "herald" in (await sandbox.slash(sandbox.omar, "status")).words
    await sandbox.omar.click(await sandbox.slash(sandbox.omar, "proposals"), "Review")
    assert "We are back up." in sandbox.omar.modal.words
    await sandbox.omar.click(sandbox.omar.modal, "Accept")
    await until(lambda: sandbox.slack.posts(HELP))


async def test_a_command_that_crashes_is_acknowledged_and_owned_up_to(sandbox, monkeypatch):
    await run(sandbox, {"herald": POSTER})
    monkeypatch.setattr("bot.commands.slash.answer", lambda *_: 1 / 0)
    assert "may not have counted" in (await sandbox.slash(sandbox.omar, "pause")).words


async def test_a_card_accepted_during_a_pause_says_that_it_waits_and_not_that_it_is_done(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    await sandbox.slash(sandbox.omar, f"pause channel:{HELP}")
    await sandbox.maya.click(card, "Accept")
    await shows(card, f"It waits: channel:{HELP} is paused by omar")
    assert not sandbox.slack.posts(HELP)
    await sandbox.slash(sandbox.omar, f"resume channel:{HELP}")
    await shows(card, "Done")


async def test_a_card_from_before_a_restart_still_works_and_shows_a_failure_as_one(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    await sandbox.restart()
    sandbox.slack.faults.refuse("chat.postMessage", "restricted_action")
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Failed: Post in #support")
    assert "restricted_action" in card.words


async def test_a_post_whose_answer_was_lost_is_found_in_history_and_not_repeated(sandbox):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    sandbox.slack.faults.drop_after("chat.postMessage")
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Done")
    assert len(sandbox.slack.posts(HELP)) == 1


@pytest.mark.parametrize(("choice", "posts"), [("It arrived", 0), ("Send again", 1)])
async def test_an_unknown_outcome_is_settled_by_a_person(sandbox, choice, posts):
    await run(sandbox, {"herald": POSTER})
    card = await proposed(sandbox)
    sandbox.slack.faults.refuse("chat.postMessage", "internal_error")
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Outcome unknown")
    incident = await posted(sandbox, "It is not known whether")
    await sandbox.omar.click(incident, choice)
    await shows(card, "Done")
    await until(lambda: not incident.buttons)
    assert len(sandbox.slack.posts(HELP)) == posts


async def test_a_filed_mail_can_be_undone_from_its_card(sandbox):
    await sandbox.run({"filer": {"triggers": [{"email": "support"}], "steps": [{"tool": "email.archive"}]}})
    await sandbox.customer_writes()
    card = await sandbox.card()
    await sandbox.maya.click(card, "Accept")
    await until(lambda: "Undo" in card.buttons)
    await sandbox.omar.click(card, "Undo")
    await shows(card, "Undone by omar")
    assert len(await sandbox.mail.accounts.stored(SUPPORT, "INBOX")) == 1


async def test_a_second_approval_is_asked_for_on_the_card(sandbox):
    rule = {"tool": "slack.post", "approvers": ["maya", "omar"], "required": 2}
    await run(sandbox, {"herald": POSTER}, {"approvals": [rule]})
    card = await proposed(sandbox)
    await sandbox.maya.click(card, "Accept")
    await shows(card, "Approved by maya; waits for omar")
    await sandbox.omar.click(card, "Accept")
    await shows(card, "Accepted by maya and omar")
