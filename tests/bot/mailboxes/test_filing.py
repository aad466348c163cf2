from datetime import UTC, datetime, timedelta

import pytest

from bot.governance import undo_retry
from bot.triggers import polling
from connectors.errors import Rejected
from policy.actions import State
from tests.bot.mailboxes.driving import LISTENER, accept, decide, in_state, playbook, run, told
from tests.connectors.email.raw import multipart, raw_mail
from tests.harness import APPROVALS, CUSTOMER, HOOK, SUPPORT


def deliver(sandbox, raw, folder="INBOX", **options):
    return sandbox.mail.accounts.store(SUPPORT, raw, folder, **options)


async def held(sandbox, folder):
    return [each.message["Subject"] for each in await sandbox.mail.accounts.stored(SUPPORT, folder)]


async def undo(sandbox, action):
    await decide(sandbox, undo_retry.undo, action)
    await in_state(sandbox, State.UNDONE)


async def search(sandbox, **args):
    return [each["subject"] for each in await polling.look(sandbox.node, "helper", "email.search", args)]


@pytest.mark.parametrize(
    ("step", "folder", "headers"),
    [
        (("email.move", {"folder": "Über uns"}), "Über uns", {}),
        (("email.move", {"folder": "archive"}), "Archive", {}),
        (("email.archive", {}), "Archive", {"Message_ID": None}),
    ],
)
async def test_a_move_can_be_undone_and_the_returning_mail_wakes_nobody(sandbox, step, folder, headers):
    await run(sandbox, playbook(step))
    await deliver(sandbox, raw_mail(**headers))
    action = await accept(sandbox)
    assert (action.call.risk, action.call.on_trigger) == ("execute_low_risk", True)
    assert (await held(sandbox, "INBOX"), await held(sandbox, folder)) == ([], ["Hello"])
    await undo(sandbox, action)
    assert (await held(sandbox, "INBOX"), await held(sandbox, folder)) == (["Hello"], [])
    await deliver(sandbox, raw_mail("next"))
    assert (await in_state(sandbox, State.PENDING)).call.affected == [f"the mail “next” from {CUSTOMER}"]


@pytest.mark.parametrize("flags", [set(), {"\\Flagged"}])
async def test_undoing_a_flag_restores_what_was_there_even_after_a_move(sandbox, flags):
    await run(sandbox, playbook(("email.archive", {}), ("email.flag", {})))
    await deliver(sandbox, raw_mail(), flags=flags)
    await accept(sandbox)
    action = await accept(sandbox)
    assert [each.flags for each in await sandbox.mail.accounts.stored(SUPPORT, "Archive")] == [{"\\Flagged"}]
    await undo(sandbox, action)
    assert [each.flags for each in await sandbox.mail.accounts.stored(SUPPORT, "Archive")] == [flags]


async def test_a_move_is_no_way_to_delete(sandbox):
    await run(sandbox, playbook(("email.move", {"folder": "trash"})))
    await deliver(sandbox, raw_mail())
    assert "use email.delete" in (await accept(sandbox)).outcome
    assert await held(sandbox, "INBOX") == ["Hello"]


async def test_deleting_a_found_mail_shows_which_one_and_is_destructive(sandbox):
    await deliver(sandbox, raw_mail("Spam"))
    await deliver(sandbox, raw_mail("Keep"))
    find = {"tool": "email.search", "args": {"query": "spam"}, "as": "found"}
    delete = {"tool": "email.delete", "args": {"message": "{{ found[0].id }}"}}
    await run(sandbox, {"triggers": [HOOK], "steps": [find, delete]})
    await sandbox.hook({})
    action = await accept(sandbox)
    assert (action.call.risk, action.call.reversible, action.call.on_trigger) == ("destructive", False, False)
    assert action.call.affected == [f"the mail “Spam” from {CUSTOMER}"]
    assert (await held(sandbox, "INBOX"), await held(sandbox, "Trash")) == (["Keep"], ["Spam"])


async def test_an_invented_id_names_no_mail(sandbox):
    await run(sandbox, playbook(("email.flag", {"message": "101"})))
    await deliver(sandbox, raw_mail())
    assert "no message with that id" in (await told(sandbox, "blocked"))[0]


async def test_a_draft_is_a_threaded_reply_in_drafts_that_can_be_taken_back(sandbox):
    await run(sandbox, playbook(("email.draft", {"body": "On its way."})))
    await deliver(sandbox, raw_mail(Message_ID="<q@client.test>"))
    action = await accept(sandbox)
    [draft] = [each.message for each in await sandbox.mail.accounts.stored(SUPPORT, "Drafts")]
    assert (draft["To"], draft["In-Reply-To"], draft["Auto-Submitted"]) == (CUSTOMER, "<q@client.test>", None)
    assert (action.call.risk, sandbox.mail.sent) == ("stage", [])
    await undo(sandbox, action)
    assert await held(sandbox, "Drafts") == []


async def test_reading_lists_attachments_with_why_one_was_not_read(sandbox):
    await run(sandbox, LISTENER)
    file = "Content-Type: application/pdf; name=bill.pdf\r\n\r\nsecret"
    await deliver(sandbox, multipart("mixed", "\r\nSee the bill.", file))
    mail = (await in_state(sandbox, State.EXECUTED)).result
    assert mail["attachments"] == [
        {
            "name": "bill.pdf",
            "media_type": "application/pdf",
            "size": 6,
            "text": "",
            "problem": "it is damaged, or is no PDF",
        }
    ]
    assert mail["text"] == "See the bill."


async def test_search_narrows_by_words_phrases_age_and_count(sandbox):
    await deliver(sandbox, raw_mail("old", "red fox"), arrived=datetime.now(UTC) - timedelta(hours=5))
    await deliver(sandbox, raw_mail("new", "fox, red"))
    await run(sandbox, LISTENER)
    assert await search(sandbox, query="red fox") == ["new", "old"]
    assert await search(sandbox, query='"red fox"') == ["old"]
    assert await search(sandbox, since="2h") == await search(sandbox, limit=1) == ["new"]
    with pytest.raises(Rejected, match="Write a date like"):
        await search(sandbox, since="last week")


async def test_search_finds_who_is_waiting_even_from_before_the_bot_came(sandbox):
    await deliver(sandbox, raw_mail("answered", Message_ID="<a@x>"))
    await deliver(sandbox, raw_mail("Re: answered", From=SUPPORT, To=CUSTOMER, In_Reply_To="<a@x>"), "Sent")
    await deliver(sandbox, raw_mail("marked"), flags=["\\Answered"])
    await deliver(sandbox, raw_mail("newsletter", List_Id="<news.test>"))
    await deliver(sandbox, raw_mail("asked", Message_ID="<b@x>"))
    await deliver(sandbox, raw_mail("Re: asked", In_Reply_To="<b@x>"))
    await run(sandbox, LISTENER)
    assert await search(sandbox, unanswered=True) == ["Re: asked"]


async def test_a_worker_cannot_name_the_review_mailbox(sandbox):
    await sandbox.mail.accounts.store(APPROVALS, raw_mail())
    await sandbox.run({"helper": LISTENER}, {"review": {"email": "approvals"}}, slack=None, model=None)
    with pytest.raises(Rejected, match="mailbox"):
        await search(sandbox, mailbox="approvals")
