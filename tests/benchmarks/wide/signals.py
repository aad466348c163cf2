"""Triggers, and the cards and letters that follow, on signals of a size."""

import json

from bot.sandbox.waiting import until
from storage.marks import Mark
from tests.benchmarks.wide.driving import GENEROUS, SEND, agent, hook, post, reach, worker
from tests.harness import HOOK, OPS
from tests.letters import Reader


def order(values, number=0):
    """JSON of about 45 bytes for each value, so that the most values are nearly the most bytes."""
    line = {"n": 1, "sku": "A-100", "note": "Two boxes, to be left at the door. " * 4}
    return json.dumps({"number": number, "lines": [line] * (values // 4 - 2)}).encode()


async def webhook(sandbox, size):
    counter = worker(hook("big") | {"when": "event.lines"}, text="{{ event.lines | sum(attribute='n') }}")
    await sandbox.run({"counter": counter, "reader": agent(hook("big"), "notify")}, GENEROUS)
    body = order(size)
    async with sandbox.timing("a webhook"):
        await post(sandbox, "big", body)
        await reach(sandbox, "finished", 2)


async def many_tests(sandbox, size):
    """Five workers each look through a whole delivery, in their trigger and in each of two steps."""
    count = "event.lines | selectattr('sku', 'eq', 'A-100') | selectattr('n', 'gt', 0) | list | length"
    skipped = {"tool": "notify", "args": {"text": "None."}, "when": f"{count} == 0"}
    steps = [skipped, {"tool": "notify", "args": {"text": "{{ " + count + " }} lines."}}]
    sifter = worker(hook("big") | {"when": f"{count} > 0"}) | {"steps": steps}
    await sandbox.run({f"w{n}": sifter for n in range(5)}, GENEROUS)
    body = order(size)
    async with sandbox.timing("a webhook that five workers sift"):
        await post(sandbox, "big", body)
        await reach(sandbox, "finished", 5)


async def group(sandbox, size):
    """So many deliveries of a megabyte are one run."""
    grouped = hook("big") | {"group_by": "'all'", "group_wait": "1s"}
    await sandbox.run({"reader": agent(grouped, "notify")})
    await sandbox.slash(sandbox.maya, "pause")
    for n in range(size):
        await post(sandbox, "big", order(18_000, n))
    await sandbox.stopwatch.move_clock(2)
    async with sandbox.timing("a group"):
        await sandbox.slash(sandbox.maya, "resume")
        await reach(sandbox, "finished", 1)


async def table(sandbox, size):
    """Ten rows are overdue. The polls read a twentieth of the table, the most that a tool returns."""
    lines = (
        f"I{n},{'overdue' if n < 10 else 'open'},{n % 20},Customer {n},2099-01-01\n" for n in range(size)
    )
    file = sandbox.folder / "invoices.csv"
    file.write_text("invoice,status,part,customer,due\n" + "".join(lines))
    poll = {"tool": "table.rows", "args": {"table": "invoices", "match": {"part": 0}}, "key": "invoice"}
    triggers = [
        {"row": {"table": "invoices", "status": "overdue"}},
        {"row": {"table": "invoices", "where": "row.due < today"}},
        {"change": poll},
        {"condition": poll | {"if": "item.status == 'overdue'"}},
        {"observe": {"deadlines": "invoices"}},
    ]
    workers = {f"w{n}": worker(trigger) for n, trigger in enumerate(triggers)}
    await sandbox.run(
        workers, GENEROUS, enabled=False, tables={"invoices": {"file": file.name, "key": "invoice"}}
    )
    async with sandbox.timing("row, change, condition and observe triggers"):
        await sandbox.slash(sandbox.maya, "enable --yes")
        await reach(sandbox, "finished", 11)
        await until(lambda: sandbox.read(Mark("baselines").all), timeout=120)
    async with sandbox.timing("table show"):
        await sandbox.slash(sandbox.maya, "table show invoices")


async def draft(sandbox, size):
    send = SEND | {"subject": "Hello", "body": "{{ event.text }}"}
    review = {"review": {"slack": OPS, "email": "approvals"}}
    await sandbox.run({"writer": worker(HOOK, "email.send", **send)}, review)
    line = "Grüße 👩‍💻 <b>& *so* on\u200b, see https://acme.test/a\n"
    async with sandbox.timing("a draft's card and letters"):
        await sandbox.hook({"text": line * (size // len(line))})
        await reach(sandbox, "proposed", 1)
        await sandbox.delivered()
    [proposal] = await sandbox.actions()
    for verb in ("show", "edit"):
        async with sandbox.timing(f"{verb} a draft"):
            await sandbox.maya.command(f"/signoff {verb} {proposal.id}", OPS)
    async with sandbox.timing("a decision by mail"):
        await sandbox.mail.reply(await Reader(sandbox, "maya").next(), "Approve")
        await reach(sandbox, "executed", 1)
