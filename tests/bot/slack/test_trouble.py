"""Trouble does not break the cap: one cause is one message, and what is late counts when it is sent."""

from aiohttp import web

from bot.governance import decide, incidents, timers
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from policy.clock import DAY, HOUR
from storage import counters, notices, queue
from storage.incidents import Incident
from tests.bot.slack.scene import POSTER, open_incidents, posted, run, shows
from tests.endpoint import open_endpoint
from tests.harness import HOOK, OPS

MAYA = Actor("maya", "cli")
POLL = Incident("poll:stock", "The stock cannot be read.", "It is tried again.", "ops")


async def later(sandbox, seconds=0):
    sandbox.ahead += seconds
    await sandbox.write(timers.sweep, sandbox.setup, sandbox.setup.admin)
    await sandbox.delivered()


def count(sandbox):
    return len(sandbox.slack.posts(OPS))


async def test_thirty_refunds_answered_503_are_one_message_from_which_each_is_settled(sandbox):
    async def refuse(_):
        return web.Response(status=503)

    async with open_endpoint() as api:
        api.before_answering = refuse
        refund = {"risk": "spend", "request": {"url": api.url}, "params": {"order": "integer"}}
        payer = {"triggers": [HOOK], "steps": [{"tool": "refund", "args": {"order": "{{ event.order }}"}}]}
        await run(sandbox, {"payer": payer | {"deliver": "digest"}}, actions={"refund": refund})
        for order in range(30):
            await sandbox.hook({"order": order})
        await sandbox.settle()
        for action in await sandbox.actions(State.PENDING):
            await sandbox.write(decide.accept, sandbox.setup, MAYA, action.id)
        message = await posted(sandbox, "whether 30 actions happened")
        await sandbox.maya.click(message, "Settle")
        await sandbox.maya.click(sandbox.maya.modal, "It arrived")
        await shows(message, "whether 29 actions happened")
        await later(sandbox)
        assert (count(sandbox), len(api.received)) == (1, 30)


async def test_a_flapping_poll_is_one_message_that_says_how_it_stands(sandbox):
    await run(sandbox, {"poster": POSTER})
    await sandbox.write(incidents.report, POLL)
    message = await posted(sandbox, POLL.text)
    for _ in range(2):
        await sandbox.write(incidents.clear, POLL.key, "It is working again.")
        await shows(message, "It is working again.")
        await sandbox.write(incidents.report, POLL._replace(text="The stock is gone."))
        await later(sandbox)
        await until(lambda: "working again" not in message.words and "is gone" in message.words)
    assert count(sandbox) == 1


async def test_cards_kept_by_an_outage_over_midnight_count_on_the_day_that_they_are_sent(sandbox):
    def none_from_before_is_on_its_way(tx):
        counted = (notice.interruption for notice in notices.claimed(tx, "slack"))
        return all(each.day == tx.today for each in counted if each)

    await run(sandbox, {"poster": POSTER}, {"interruptions_per_day": 4, "remind_after": "3d"})
    await sandbox.slack.stop()
    await until(lambda: open_incidents(sandbox), "the outage to be noticed")
    for day in range(2):
        sandbox.ahead += day * DAY
        await sandbox.write(timers.sweep, sandbox.setup, sandbox.setup.admin)
        for number in range(4):
            await sandbox.hook({"text": f"Post {number} of day {day}"})
        await sandbox.settle()
    await until(lambda: sandbox.read(none_from_before_is_on_its_way))
    await sandbox.slack.start()
    sandbox.ahead += 120
    await posted(sandbox, "6 proposals in the queue")
    await later(sandbox)
    # The outage may also get its one notice, which has no buttons.
    assert len([post for post in sandbox.slack.posts(OPS) if post.buttons]) == 3


async def test_escalations_past_the_cap_reach_the_backup_in_one_message_once_there_is_room(sandbox):
    workspace = {"interruptions_per_day": 2, "remind_after": "3d", "escalate": {"after": "1s", "to": "fay"}}
    await run(sandbox, {"poster": POSTER | {"deliver": "digest"}}, workspace)
    for _ in range(2):
        await sandbox.write(lambda tx: counters.bump(tx, "interruptions:ops", tx.today))
    for number in range(30):
        await sandbox.hook({"text": f"Post {number}"})
    await sandbox.settle()
    await later(sandbox, 2)
    assert count(sandbox) == 0
    await later(sandbox, 24 * HOUR)
    [message] = sandbox.slack.posts(OPS)
    assert "Still waiting in ops: 30 proposals" in message.words
    assert sandbox.setup.config.people["fay"].slack in str(message.blocks)
    await sandbox.fay.click(message, "Review next")
    oldest = min(await sandbox.actions(State.PENDING), key=queue.place)
    assert f"“text: {oldest.call.args['text']}”" in sandbox.fay.modal.words


async def test_triggers_that_poll_one_dead_host_share_one_message(sandbox, endpoint):
    async def refuse(_):
        return web.Response(status=401)

    endpoint.before_answering = refuse
    reads = {name: {"risk": "read", "request": {"url": f"{endpoint.url}/{name}"}} for name in ("a", "b", "c")}
    polls = [{"condition": {"tool": name, "if": "result.low", "every": "1h"}} for name in reads]
    await run(sandbox, {"poster": POSTER | {"triggers": polls}}, actions=reads)
    await posted(sandbox, "And 2 more like it")
    await later(sandbox)
    assert count(sandbox) == 1
