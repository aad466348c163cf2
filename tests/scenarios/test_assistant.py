"""The everyday assistant: what a direct message's writer is told, reminders, tasks and the calendar."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.governance import askers, controls
from bot.sandbox.waiting import until
from policy.actions import Actor
from storage import personal_reminders
from tests.bot.slack.validation import nodes
from tests.harness import CUSTOMER, HELP, OPS
from tests.scripted_model import call, failure, finish, in_turns

MAYA = Actor("maya", "cli")
MAIL = call("email.send", mailbox="support", to=CUSTOMER, subject="Tuesday", body="See you then.")


def assistant(*tools):
    triggers = [{"slack": "dm"}, {"slack": "mention"}]
    return {"helper": {"triggers": triggers, "instructions": "Help.", "tools": list(tools)}}


async def told(sandbox, person, words):
    def look():
        return next(
            (post for post in sandbox.slack.posts(person.direct_channel) if words in post.words), None
        )

    return await until(look, words)


async def results(sandbox, ask, *calls):
    """What these calls return to the model, in the run that `ask` starts."""
    before = len(await sandbox.receipts("finished", "asked"))
    sandbox.model.script = in_turns(*calls, finish("needs_person"))
    await ask

    async def has_ended():
        return len(await sandbox.receipts("finished", "asked")) > before

    await until(has_ended)
    return sandbox.model.requests[-1].results[-len(calls) :]


async def held(sandbox, person="maya"):
    await sandbox.write(askers.send_reminders, sandbox.setup)
    return [one.text for one in await sandbox.read(personal_reminders.of_person, person)]


async def test_an_answer_is_formatted_as_the_prompt_says_and_pings_nobody(sandbox):
    await sandbox.run(assistant("slack.reply"))
    sandbox.model.script = in_turns("**Two** things for <!channel>:\n- [pay](https://other.test)\n- call")
    await sandbox.maya.dm("What is left?")
    answer = await told(sandbox, sandbox.maya, "Two things")
    assert "pay (https://other.test)" in answer.words and not answer.pings
    assert "rich_text_list" in {node.get("type") for node in nodes(answer.blocks)}
    [request] = sandbox.model.requests
    assert "in Markdown" in request.text and request.tools == ["finish"]


async def test_the_asker_is_told_that_a_card_waits_and_shows_their_words_and_then_how_it_ended(sandbox):
    await sandbox.run(assistant("email.send"))
    sandbox.model.script = in_turns(MAIL)
    await sandbox.maya.dm("Tell Ana Tuesday")
    line = await told(sandbox, sandbox.maya, f"Waiting for maya or omar: Send a mail to {CUSTOMER}")
    assert "shows your message to the team" in line.words
    await sandbox.omar.click(await sandbox.card("Tuesday", OPS), "Ignore")
    await until(lambda: "Ignored" in line.words and "omar" in line.words)


async def test_a_stranger_is_told_that_the_team_can_read_their_message_and_nothing_else(sandbox):
    await sandbox.run(assistant("email.send"))
    sandbox.model.script = in_turns(MAIL)
    await sandbox.eve.dm("Tell Ana Tuesday")
    line = await told(sandbox, sandbox.eve, "passed on to the team")
    assert CUSTOMER not in line.words and "omar" not in line.words


async def test_a_note_to_the_team_does_not_copy_the_message_and_its_writer_hears_of_it_once(sandbox):
    await sandbox.run(assistant("notify"))
    sandbox.model.script = in_turns(call("notify", text="Maya is out."), call("notify", text="All day."))
    await sandbox.maya.dm("I am at the dentist")
    await told(sandbox, sandbox.maya, "Done.")
    await sandbox.delivered()
    assert ["dentist" in post.words for post in sandbox.slack.posts(OPS)] == [False, False]
    assert sum(askers.PASSED_ON in post.words for post in sandbox.slack.posts()) == 1


async def test_the_digest_has_none_of_a_direct_messages_words(sandbox):
    await sandbox.run(assistant("remind"))
    note = call("remind", text="Dentist", at="2h")
    sandbox.model.script = in_turns(note, finish("nothing_to_do", "Good luck at the dentist."))
    await sandbox.maya.dm("I am off to the dentist")
    await told(sandbox, sandbox.maya, "Good luck")
    await sandbox.slash(sandbox.maya, "digest")
    [digest] = await until(lambda: sandbox.slack.posts(OPS))
    assert "A direct message from maya" in digest.words and "dentist" not in digest.words.lower()


async def test_the_record_has_none_of_a_direct_messages_words(sandbox):
    (sandbox.folder / "help").mkdir()
    await sandbox.run(assistant("remind", "docs.search"), docs="help")
    sandbox.model.script = in_turns(call("remind", text="Dentist", at="2h"), "Good luck at the dentist.")
    await sandbox.maya.dm("I am off to the dentist")
    await told(sandbox, sandbox.maya, "Good luck")
    sandbox.model.script = lambda request: failure(400, "No.")
    await sandbox.maya.dm("And the dentist's bill?")
    await told(sandbox, sandbox.maya, "could not finish")
    [finished] = await sandbox.receipts("finished")
    for command in ("receipts", "status", f"why {finished.id} --full"):
        words = (await sandbox.slash(sandbox.omar, command)).words
        assert "A direct message from maya" in words and "dentist" not in words.lower(), command
    assert [each for each in await sandbox.receipts() if "dentist" in each.detail.lower()] == []


async def test_a_member_who_asks_in_another_channel_hears_privately_that_a_card_waits(sandbox):
    await sandbox.run(assistant("email.send"))
    sandbox.model.script = in_turns(MAIL)
    for person in (sandbox.fay, sandbox.maya):
        await person.mention(HELP, "Tell Ana Tuesday")
    line = await told(sandbox, sandbox.maya, f"Waiting for maya or omar: Send a mail to {CUSTOMER}")
    await sandbox.settle()
    await sandbox.delivered()
    assert [post for post in sandbox.slack.posts() if post.channel != OPS] == [line]


async def test_a_reminder_outlasts_a_restart_and_reaches_only_its_asker_once(sandbox):
    await sandbox.run({}, {"interruptions_per_day": 0})
    await results(sandbox, sandbox.omar.mention(OPS, "Remind me"), call("remind", text="Call Ana", at="2h"))
    await sandbox.stop()
    assert await held(sandbox, "omar") == ["Call Ana"]
    sandbox.ahead = 3 * 3600
    await sandbox.start()
    reminder = await told(sandbox, sandbox.omar, "⏰ Call Ana")
    assert "It was due" in reminder.words and await held(sandbox, "omar") == []
    await sandbox.delivered()
    assert [post for post in sandbox.slack.posts() if "Call Ana" in post.words] == [reminder]
    assert await sandbox.receipts("proposed") == []


async def test_each_stop_holds_a_reminder_until_it_is_lifted(sandbox):
    await sandbox.run(assistant("remind"))
    await results(sandbox, sandbox.maya.dm("Remind me"), call("remind", text="Call Ana", at="2h"))
    await sandbox.stop()
    sandbox.ahead = 3 * 3600
    for stop, lift, scope in [
        (controls.pause, controls.resume, "worker:helper"),
        (controls.pause, controls.resume, "connector:slack"),
        (controls.kill, controls.resume, "everything"),
        (controls.revoke, controls.reinstate, "automations"),
    ]:
        await sandbox.write(stop, MAYA, scope)
        assert await held(sandbox) == ["Call Ana"], scope
        await sandbox.write(lift, MAYA, scope)
    assert await held(sandbox) == []


async def test_reminders_are_bounded_and_only_for_members(sandbox, monkeypatch):
    monkeypatch.setattr("bot.tools.personal_reminders.MOST_EACH", 1)
    await sandbox.run({"helper": assistant("remind")["helper"] | {"limits": {"retries": 9}}})
    times = {
        "soon": "Write a date and time",
        "2099-01-01": "Write a date and time",
        "2020-01-01 09:00": "has passed",
        "400d": "at most 366 days",
        "1h": "Call Ana",
        "2h": "the limit",
    }
    calls = [call("remind", text="Call Ana", at=at) for at in times]
    for result, words in zip(
        await results(sandbox, sandbox.maya.dm("Hi"), *calls), times.values(), strict=True
    ):
        assert words in result
    for outsider in (sandbox.fay, sandbox.eve):
        [refusal] = await results(sandbox, outsider.dm("Hi"), calls[-1])
        assert "only for a member" in refusal


async def test_only_its_owner_lists_or_removes_a_reminder(sandbox):
    await sandbox.run({})
    notes = [call("remind", text=text, at=at) for text, at in [("Call Ana", "1h"), ("Pay Ben", "2h")]]
    ana, ben = (json.loads(one)["id"] for one in await results(sandbox, sandbox.omar.dm("Two"), *notes))
    assert "Call Ana" not in (await sandbox.slash(sandbox.maya, "reminders")).words
    assert "no reminder" in (await sandbox.slash(sandbox.maya, f"reminders remove {ana}")).words
    assert "no such" in (await results(sandbox, sandbox.maya.dm("Drop"), call("reminder.remove", id=ana)))[0]
    [refusal] = await results(sandbox, sandbox.omar.mention(HELP, "List"), call("reminder.list"))
    assert "only in a direct message" in refusal

    assert re.search(f"{ana}.*Call Ana", (await sandbox.slash(sandbox.omar, "reminders")).words, re.DOTALL)
    await sandbox.slash(sandbox.omar, f"reminders remove {ana}")
    calls = call("reminder.list"), call("reminder.remove", id=ben)
    listing, _ = await results(sandbox, sandbox.omar.dm("Not Ben either"), *calls)
    assert [one["text"] for one in json.loads(listing)] == ["Pay Ben"]
    assert "Pay Ben" in (await told(sandbox, sandbox.omar, "Removed your reminder")).words
    assert await held(sandbox, "omar") == []


async def test_the_backlog_can_be_listed(sandbox):
    await sandbox.run({})
    sandbox.model.script = in_turns(call("task.add", title="Renew the lease"), call("task.list"))
    await sandbox.maya.dm("Note the lease")
    await sandbox.maya.click(await sandbox.card("Renew the lease"), "Accept")
    await until(lambda: sandbox.receipts("finished"))
    listing = json.loads(sandbox.model.requests[-1].results[-1])
    assert ([task["title"] for task in listing["tasks"]], listing["truncated"]) == (
        ["Renew the lease"],
        False,
    )


async def test_a_worker_is_not_among_those_it_can_delegate_to(sandbox):
    await sandbox.run(assistant("delegate") | {"clerk": {"instructions": "File."}})
    await sandbox.maya.dm("Hi")
    [request, *_] = await until(lambda: sandbox.model.requests)
    assert request.body["tools"][0]["function"]["description"].endswith("The workers are: clerk.")


@pytest.mark.parametrize(("args", "titles"), [({}, ["Now"]), ({"since": "1d"}, ["Earlier", "Now"])])
async def test_an_outlook_calendar_shows_what_is_under_way_and_looks_back(sandbox, args, titles):
    def event(title, hours):
        start = datetime.now(UTC) + timedelta(hours=hours)
        times = f"DTSTART:{start:%Y%m%dT%H%M%SZ}\nDURATION:PT1H"
        return f"BEGIN:VEVENT\nUID:{hours}\nSUMMARY:{title}\n{times}\nEND:VEVENT\n"

    async def outlook(request):
        events = event("Earlier", -5) + event("Now", -0.5) + event("Canceled: Later", 2)
        is_browser = "Chrome/" in request.headers["User-Agent"]
        return web.Response(
            text=f"BEGIN:VCALENDAR\n{events}END:VCALENDAR\n", status=200 if is_browser else 500
        )

    async with RawTestServer(outlook) as server:
        await sandbox.run({}, calendars={"maya": {"url": str(server.make_url("/calendar.ics"))}})
        [listing] = await results(sandbox, sandbox.maya.dm("My day?"), call("calendar.events", **args))
    assert [each["summary"] for each in json.loads(listing)] == titles
