"""An admin's own expressions that take much of their limit, where a write needs their answers."""

from functools import partial

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.benchmarks.wide.calls import accept
from tests.benchmarks.wide.driving import GENEROUS, agent, reach, worker
from tests.harness import HELP, HOOK
from tests.outside import CODER, Agent
from tests.scripted_model import call, in_turns


def sifted(text):
    """An expression that goes through a text's characters several times."""
    return f"{text} | map('lower') | map('upper') | select('ne', ' ') | list | length"


def words(size):
    return "Some words. " * (size // 12)


async def slow_call(sandbox, size):
    """So many characters go to an action's template, to an approvals rule, and to a schema."""
    count = sifted("args.text")

    async def take(request):
        return web.json_response({})

    async with RawTestServer(take) as shop:
        url, text = str(shop.make_url("/")), {"text": "string"}
        numbers = {"numbers": {"type": "array", "items": {"type": "integer", "minimum": 0}}}
        body = {"text": "{{ args.text }}", "letters": "{{ " + count + " }}"}
        actions = {
            "filled": {"risk": "spend", "params": text, "request": {"url": url, "json": body}},
            "ruled": {"risk": "spend", "params": text, "request": {"url": url}},
            "checked": {"risk": "spend", "params": numbers, "request": {"url": url}},
        }
        rule = {"tool": "ruled", "when": f"{count} > 0", "approvers": ["maya"]}
        workers = {"buyer": agent(HOOK, "filled", "ruled"), "coder": CODER | {"tools": ["checked"]}}
        await sandbox.run(workers, GENEROUS | {"approvals": [rule]}, actions=actions)
        jobs = {"filled": "a slow template in an action", "ruled": "a slow approvals rule"}
        for number, (tool, job) in enumerate(jobs.items(), 1):
            sandbox.model.script = in_turns(call(tool, text=words(size)))
            async with sandbox.timing(job):
                await sandbox.hook({"n": number})
                await reach(sandbox, "proposed", number)
                [proposal] = [each for each in await sandbox.actions() if each.call.tool == tool]
                await sandbox.stopwatch.with_node(partial(accept, proposal.id))
                await reach(sandbox, "finished", number)
        async with sandbox.timing("a slow schema"):
            await Agent(sandbox).call("checked", {"numbers": [1] * (size // 2)})
            assert len(await sandbox.receipts("proposed", "blocked")) == 3


async def slow_triggers(sandbox, size):
    """Three workers each test and group a message of so many characters."""
    count = sifted("event.text")
    tests = {"when": f"{count} > 0", "group_by": count, "group_wait": "1s"}
    sources = {"mail": {"email": "support"}, "slack": {"slack": {"on": "message", "channel": HELP}}}
    workers = {f"{name}{n}": worker(source | tests) for name, source in sources.items() for n in range(3)}
    await sandbox.run(workers, GENEROUS)
    async with sandbox.timing("slow tests of a mail"):
        await sandbox.customer_writes("Hello", words(size))
        await reach(sandbox, "finished", 3)
    async with sandbox.timing("slow tests of a Slack message"):
        await sandbox.maya.say(HELP, words(size))
        await reach(sandbox, "finished", 6)
