"""Tools, on arguments and results of a size."""

from datetime import UTC, datetime, timedelta
from functools import partial

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.governance import decide
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from tests.benchmarks.wide.driving import GENEROUS, UNLIMITED, count, hook, post, reach, worker
from tests.harness import HELP, HOOK
from tests.scripted_model import call


async def conversation(sandbox, timing, size):
    """Each request repeats all before it, so thrice the steps is ten times the job."""
    steps = round(size**0.5)
    (sandbox.folder / "files").mkdir()
    for n in range(steps):
        (sandbox.folder / "files" / f"{n}.txt").write_text("Some words. " * 2000)
    sandbox.model.script = lambda asked: (
        call("files.read", path=f"{asked.turn}.txt") if asked.turn < steps else "Done."
    )
    agent = {"triggers": [HOOK], "instructions": "Read them.", "tools": ["files.read"], **UNLIMITED}
    await sandbox.run({"agent": agent}, GENEROUS, files="files")
    async with timing("an agent's conversation"):
        await sandbox.hook({})
        await reach(sandbox, "finished", 1)


async def folders(sandbox, timing, size):
    """So many help pages, files and meetings."""
    for folder in ("help", "files"):
        (sandbox.folder / folder).mkdir()
        for n in range(size):
            (sandbox.folder / folder / f"{n}.md").write_text(f"# {n}\n\n" + f"Refunds take {n} days. " * 40)
    starts = (datetime.now(UTC) + timedelta(hours=4 * (20 - n)) for n in range(size))
    meetings = "".join(
        f"BEGIN:VEVENT\nUID:{n}\nSUMMARY:Meeting\nDTSTART:{start:%Y%m%dT%H%M%SZ}\nDURATION:PT1H\n"
        + "RRULE:FREQ=WEEKLY\n" * (n % 50 == 0)
        + "END:VEVENT\n"
        for n, start in enumerate(starts)
    )
    (sandbox.folder / "team.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{meetings}END:VCALENDAR\n")
    calls = {
        "docs.search": {"query": "refunds"},
        "files.read": {"path": "."},
        "calendar.events": {"within": "7d"},
    }
    workers = {f"w{n}": worker(hook(f"w{n}"), tool, **calls[tool]) for n, tool in enumerate(calls)}
    await sandbox.run(workers, docs="help", files="files", calendars={"team": {"file": "team.ics"}})
    for n, tool in enumerate(calls):
        async with timing(tool):
            await post(sandbox, f"w{n}")
            await reach(sandbox, "finished", n + 1)


async def tools(sandbox, timing, size):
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
            await sandbox.write(decide.accept, sandbox.setup, Actor("maya", "cli"), proposal.id)
        assert not await sandbox.receipts("failed", "blocked"), await sandbox.receipts("failed", "blocked")
        return await count(sandbox, "executed") == number

    for number, tool in enumerate(calls, 1):
        async with timing(tool):
            await sandbox.customer_writes(tool, words)
            await until(partial(has_run, number), tool)
    await site.close()
