"""Tools, on arguments and results of a size."""

import json
from datetime import UTC, datetime, timedelta
from functools import partial

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.governance import decide
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from tests.benchmarks.wide.driving import GENEROUS, agent, count, hook, post, prose, reach, worker
from tests.connectors.test_mcp import NOTES
from tests.harness import HELP, HOOK
from tests.letters import BOTH
from tests.scripted_model import call, finish, in_turns


async def many_steps(sandbox, size):
    """Each request repeats all before it, so thrice the steps is ten times the job."""
    steps = round(size**0.5)
    (sandbox.folder / "files").mkdir()
    for n in range(steps):
        (sandbox.folder / "files" / f"{n}.txt").write_text("Some words. " * 2000)
    sandbox.model.script = lambda asked: (
        call("files.read", path=f"{asked.turn}.txt") if asked.turn < steps else "Done."
    )
    await sandbox.run({"agent": agent(HOOK, "files.read")}, GENEROUS, files="files")
    async with sandbox.timing("an agent's steps"):
        await sandbox.hook({})
        await reach(sandbox, "finished", 1)


async def help_pages(sandbox, size):
    """So many pages, and one that is as long as all of them together."""
    (sandbox.folder / "help").mkdir()
    for n, length in enumerate([1_000 * size, *[1_000] * size]):
        (sandbox.folder / "help" / f"{n}.md").write_text(f"# Parcel {n}\n\n{prose(length, n)}")
    sandbox.model.script = in_turns(finish("nothing_to_do"))
    await sandbox.run({"support": agent({"email": "support"}, "docs.search", "notify")}, docs="help")
    for number, job in enumerate(("the first search of the help pages", "a later search"), 1):
        async with sandbox.timing(job):
            await sandbox.customer_writes(job, prose(1_000, number))
            await reach(sandbox, "nothing_to_do", number)


async def folders(sandbox, size):
    """So many files and meetings."""
    (sandbox.folder / "files").mkdir()
    for n in range(size):
        (sandbox.folder / "files" / f"{n}.md").touch()
    starts = (datetime.now(UTC) + timedelta(hours=4 * (20 - n)) for n in range(size))
    meetings = "".join(
        f"BEGIN:VEVENT\nUID:{n}\nSUMMARY:Meeting\nDTSTART:{start:%Y%m%dT%H%M%SZ}\nDURATION:PT1H\n"
        + "RRULE:FREQ=WEEKLY\n" * (n % 50 == 0)
        + "END:VEVENT\n"
        for n, start in enumerate(starts)
    )
    (sandbox.folder / "team.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{meetings}END:VCALENDAR\n")
    calls = {
        "files.read": {"path": "."},
        "calendar.events": {"within": "7d"},
    }
    workers = {f"w{n}": worker(hook(f"w{n}"), tool, **calls[tool]) for n, tool in enumerate(calls)}
    await sandbox.run(workers, files="files", calendars={"team": {"file": "team.ics"}})
    for n, tool in enumerate(calls):
        async with sandbox.timing(tool):
            await post(sandbox, f"w{n}")
            await reach(sandbox, "finished", n + 1)


async def accept(action_id, node):
    await node.store.write(decide.accept, node.setup, Actor("maya", "cli"), action_id)


async def tools(sandbox, size):
    """Each is woken by a mail of so many characters, and is accepted if it is held."""
    text, words = "{{ event.text }}", "Some words. " * (size // 12)
    (sandbox.folder / "files").mkdir()
    (sandbox.folder / "t.csv").write_text("id,note\n1,\n")
    page = "<p>Some <b>words</b>.</p>" * size

    async def serve_page(request):
        return web.Response(text=page, content_type="text/html")

    site = RawTestServer(serve_page)
    await site.start_server()
    url = str(site.make_url("/"))
    calls = {
        **{f"email.{verb}": {} for verb in ("read", "flag", "archive", "delete")},
        **{f"email.{verb}": {"body": text} for verb in ("draft", "reply")},
        "email.move": {"folder": "Archive"},
        "email.search": {"query": "words"},
        "slack.post": {"channel": HELP, "text": words[: size // 10]},
        "slack.history": {"channel": HELP},
        "files.write": {"path": "a.txt", "text": text},
        "table.update": {"table": "t", "key": "1", "values": {"note": text}},
        "web.fetch": {"url": url},
        "lookup": {},
        "task.add": {"title": "Reply"},
        "memory.remember": {"text": "Be brief."},
        "trigger.create": {"task": "Look.", "schedule": "0 9 1 1 *"},
    }
    workers = {
        f"w{n}": worker({"email": "support", "when": f"event.subject == '{tool}'"}, tool, **args)
        for n, (tool, args) in enumerate(calls.items())
    }
    allowed = GENEROUS | {"allow": {"channels": [HELP], "hosts": ["127.0.0.1"]}, "review": {}}
    await sandbox.run(
        workers,
        allowed,
        files="files",
        actions={"lookup": {"request": {"url": url}}},
        tables={"t": {"file": "t.csv", "key": "id"}},
    )

    async def has_run(number):
        for proposal in await sandbox.actions(State.PENDING):
            await sandbox.stopwatch.with_node(partial(accept, proposal.id))
        assert not await sandbox.receipts("failed", "blocked"), await sandbox.receipts("failed", "blocked")
        return await count(sandbox, "executed") == number

    for number, tool in enumerate(calls, 1):
        async with sandbox.timing(tool):
            await sandbox.customer_writes(tool, words)
            await until(partial(has_run, number), tool)
    await site.close()


async def http_action(sandbox, size):
    """A model calls it with so many bytes, which a schema checks, and the answer is twice as long."""
    lines = [{"sku": f"A-{n:06}", "note": prose(900)} for n in range(size // 950)]
    fields = {"sku": {"type": "string", "pattern": "^A-[0-9]+$"}, "note": {"type": "string"}}
    schema = {"type": "array", "uniqueItems": True, "items": {"type": "object", "properties": fields}}

    async def take_order(request):
        await request.content.read()
        return web.Response(text=json.dumps({"lines": lines * 2}), content_type="application/json")

    async def is_judged():
        return len(await sandbox.receipts("proposed", "blocked")) == 2

    async with RawTestServer(take_order) as shop:
        request = {"url": str(shop.make_url("/")), "json": {"order": {"lines": "{{ args.lines }}"}}}
        action = {"risk": "spend", "params": {"lines": schema}, "request": request}
        sandbox.model.script = in_turns(call("order", lines=lines))
        await sandbox.run({"buyer": agent(HOOK, "order")}, GENEROUS | BOTH, actions={"order": action})
        async with sandbox.timing("proposing an HTTP action"):
            await sandbox.hook({})
            await reach(sandbox, "proposed", 1)
            await sandbox.delivered()
        [proposal] = await sandbox.actions()
        async with sandbox.timing("running an HTTP action"):
            await sandbox.stopwatch.with_node(partial(accept, proposal.id))
            await reach(sandbox, "finished", 1)
        sandbox.model.script = in_turns(call("order", lines=[{"sku": f"A-{n}"} for n in range(size // 25)]))
        async with sandbox.timing("checking a call of many values"):
            await sandbox.hook({"n": 2})
            await until(is_judged)


async def mcp_answer(sandbox, size):
    """An MCP server answers an agent with about so many characters, as text and then as a list."""
    server = {"command": NOTES, "outbound": False}
    server["risks"] = {"repeat": "read", "numbered": "read"}
    await sandbox.run({"reader": agent(HOOK, "notes.*")}, GENEROUS, mcp={"notes": server})
    asks = {"text": call("notes.repeat", times=size // 2), "list": call("notes.numbered", count=size // 25)}
    for number, (kind, ask) in enumerate(asks.items(), 1):
        sandbox.model.script = in_turns(ask)
        async with sandbox.timing(f"an MCP server's {kind}"):
            await sandbox.hook({"n": number})
            await reach(sandbox, "executed", number)
            await reach(sandbox, "finished", number)
