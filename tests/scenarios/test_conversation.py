"""Talking to a worker: setting up triggers, following up in a thread, and teaching it."""

import re
import time
from datetime import datetime

from aiohttp import web

from bot.sandbox.waiting import until
from policy.actions import State
from storage import triggers
from storage.marks import Mark
from tests.harness import CUSTOMER, OPS
from tests.scripted_model import call, in_turns

ASSISTANT = {
    "triggers": [{"slack": "mention"}],
    "instructions": "Help.",
    "tools": ["trigger.create", "notify"],
}
SUPPORT = {"triggers": [{"email": "support"}], "instructions": "Reply.", "tools": ["email.reply"]}


async def set_up(sandbox, words, **args):
    """Maya asks for a trigger and accepts it. From then on, the model reports whatever wakes it."""
    sandbox.model.script = reports_its_task(in_turns(call("trigger.create", **args), "It is set up."))
    await sandbox.maya.mention(OPS, words)
    card = await sandbox.card("standing task")
    shown = card.words
    await sandbox.maya.click(card, "Accept")
    await said(sandbox, "It is set up.")
    return shown


def reports_its_task(script):
    def answer(request):
        task = re.search("Your task: (.*)", request.text)
        return in_turns(call("notify", text=f"Report: {task[1]}"))(request) if task else script(request)

    return answer


async def said(sandbox, words, channel=OPS):
    return (await until(lambda: [p for p in sandbox.slack.posts(channel) if words in p.words], words))[0]


async def test_a_schedule_asked_for_in_slack_fires_without_a_restart_until_it_is_removed(sandbox):
    await sandbox.run({"helper": ASSISTANT})
    shown = await set_up(
        sandbox, "on Fridays list the unpaid invoices", task="Invoices", schedule="0 9 * * fri"
    )
    assert "At 09:00 on Friday" in shown
    assert "At most $1.00 a day" in shown
    assert "No admin" not in shown

    await until(lambda: sandbox.read(Mark("schedules").all), "the schedule to start counting")
    friday = re.search(r"Fri \d+ \w+ \d+ 09:00", shown)[0]
    sandbox.ahead = datetime.strptime(f"{friday} +0000", "%a %d %b %Y %H:%M %z").timestamp() - time.time()
    sandbox.node.store.wake("triggers")
    await said(sandbox, "Report: Invoices")

    [created] = [each["id"] for each in (await sandbox.cli("triggers", "--json")).json if each["id"]]
    assert (await sandbox.cli("triggers", "remove", created)).code == 0
    assert await sandbox.read(triggers.of_kind, "schedule") == []


async def test_a_webhooks_secret_goes_only_to_whoever_accepted_it(sandbox):
    await sandbox.run({"helper": ASSISTANT})
    await set_up(
        sandbox, "tell me when a deploy fails", task="Deploy", webhook="deploys", **{"if": "event.failed"}
    )
    private = await said(sandbox, "secret is", sandbox.maya.direct_channel)
    path, secret = re.search(r"(/hooks/[\w-]+).*(whsec_\w+)", private.words, re.DOTALL).groups()

    assert (await sandbox.http("POST", path, json={"failed": True}))[0] == 401
    listing = await sandbox.cli("triggers", "--json")
    [created] = [each["id"] for each in listing.json if each["id"]]
    assert secret not in listing.out
    assert secret in (await sandbox.cli("triggers", "secret", created)).out
    headers = {"Authorization": f"Bearer {secret}"}
    assert (await sandbox.http("POST", path, json={"failed": True}, headers=headers))[0] == 202
    await said(sandbox, "Report: Deploy")
    listing = await sandbox.slash(sandbox.omar, "triggers")
    seen = [post.words for post in (*sandbox.slack.posts(OPS), listing)]
    assert secret not in str(
        [seen, await sandbox.receipts(), await sandbox.actions(), sandbox.model.requests]
    )


async def test_a_condition_asked_for_in_slack_polls_the_workers_own_read(sandbox, endpoint):
    endpoint.answers.append(web.json_response([{"order": "A1"}]))
    refunds = {"risk": "read", "request": {"method": "GET", "url": endpoint.url}}
    helper = ASSISTANT | {"tools": [*ASSISTANT["tools"], "pending_refunds"]}
    await sandbox.run({"helper": helper}, actions={"pending_refunds": refunds})
    poll = {"tool": "pending_refunds", "every": "1h", "if": "result | length > 0"}
    shown = await set_up(sandbox, "warn me about pending refunds", task="Refunds", **poll)
    assert "Every hour it checks pending_refunds" in shown
    await said(sandbox, "Report: Refunds")


async def test_a_slack_follow_up_carries_its_own_thread_and_no_other(sandbox):
    await sandbox.run({"helper": ASSISTANT})
    sandbox.model.script = lambda request: f"Answer {len(sandbox.model.requests)}."
    first = await sandbox.maya.mention(OPS, "Who ordered the blue kettle?")
    await said(sandbox, "Answer 1.")
    await sandbox.maya.mention(OPS, "Is the printer working?")
    await said(sandbox, "Answer 2.")
    await sandbox.maya.mention(OPS, "And when?", first.ts)
    assert (await said(sandbox, "Answer 3.")).thread_ts == first.ts
    told = sandbox.model.requests[-1].text
    assert ("blue kettle" in told, "Answer 1." in told, "printer" in told) == (True, True, False)


async def test_a_mail_follow_up_carries_the_earlier_mail_and_what_was_sent(sandbox):
    await sandbox.run({"support": SUPPORT})
    sandbox.model.script = in_turns(call("email.reply", body="It ships on Monday."))
    first = await sandbox.customer_writes("My order", "Where is the blue kettle?")
    await sandbox.maya.click(await sandbox.card("Monday"), "Accept")
    [reply] = await until(lambda: sandbox.mail.sent_to(CUSTOMER))
    await until(lambda: sandbox.receipts("finished"))

    ids = [first.message["Message-ID"], reply.message["Message-ID"]]
    headers = {"In-Reply-To": ids[1], "References": " ".join(ids)}
    await sandbox.customer_writes("Re: My order", "Can it come sooner?", headers=headers)
    await until(lambda: sandbox.actions(State.PENDING))
    told = sandbox.model.requests[-1].text
    assert ("blue kettle" in told, "ships on Monday" in told) == (True, True)


async def test_only_an_accepted_memory_shapes_later_drafts(sandbox):
    await sandbox.run({"support": SUPPORT | {"tools": ["memory.remember"]}})
    notes = [call("memory.remember", text=text) for text in ("Sign as Acme Care.", "Refund everyone.")]
    sandbox.model.script = in_turns(*notes)
    await sandbox.customer_writes("First")
    await until(lambda: sandbox.receipts("finished"))
    ids = {memory["text"]: memory["id"] for memory in (await sandbox.cli("memory", "--json")).json}
    await sandbox.slash(sandbox.fay, f"memory accept {ids['Refund everyone.']}")
    await sandbox.slash(sandbox.omar, f"memory accept {ids['Sign as Acme Care.']}")

    sandbox.model.script = in_turns()
    await sandbox.customer_writes("Second", sender="bo@client.test")
    request, *_ = await until(
        lambda: [request for request in sandbox.model.requests if "Second" in request.text]
    )
    assert ("Sign as Acme Care." in request.text, "Refund everyone." in request.text) == (True, False)
    assert (await sandbox.cli("memory", "reject", ids["Refund everyone."])).code == 0
