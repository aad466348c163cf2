"""Triggers, and the cards and letters that follow, on signals of a size."""

import json

from bot.sandbox.waiting import until
from storage.marks import Mark
from tests.benchmarks.wide.driving import GENEROUS, SEND, UNLIMITED, hook, post, reach, worker
from tests.harness import HOOK, OPS, REPLIER
from tests.letters import Reader


def order(size):
    line = json.dumps({"n": 1, "sku": "A-100", "note": "Two boxes, to be left at the door", "tags": ["a"]})
    return f'{{"lines": [{",".join([line] * (size // (len(line) + 2)))}]}}'.encode()


async def webhook(sandbox, timing, size):
    counter = worker(hook("big") | {"when": "event.lines"}, text="{{ event.lines | sum(attribute='n') }}")
    reader = {"triggers": [hook("big")], "instructions": "Read it.", "tools": ["notify"], **UNLIMITED}
    await sandbox.run({"counter": counter, "reader": reader}, GENEROUS)
    body = order(size)
    async with timing("webhook"):
        await post(sandbox, "big", body)
        await reach(sandbox, "finished", 2)


async def group(sandbox, timing, size):
    """So many deliveries of a megabyte are one run."""
    grouped = hook("big") | {"group_by": "'all'", "group_wait": "1s"}
    await sandbox.run({"reader": {"triggers": [grouped], "instructions": "Read them.", "tools": ["notify"]}})
    await sandbox.slash(sandbox.maya, "pause")
    for n in range(size):
        await post(sandbox, "big", order(1_000_000 + 100 * n))
    sandbox.ahead = 2
    async with timing("a group"):
        await sandbox.slash(sandbox.maya, "resume")
        await reach(sandbox, "finished", 1)


async def table(sandbox, timing, size):
    """Ten rows are overdue. The polls read a tenth of the table, the most that a tool returns."""
    lines = (
        f"I{n},{'overdue' if n < 10 else 'open'},{n % 10},Customer {n},2099-01-01\n" for n in range(size)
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
    async with timing("row, change, condition and observe triggers"):
        await sandbox.slash(sandbox.maya, "enable --yes")
        await reach(sandbox, "finished", 11)
        await until(lambda: sandbox.read(Mark("baselines").all), timeout=120)
    async with timing("table show"):
        await sandbox.slash(sandbox.maya, "table show invoices")


async def draft(sandbox, timing, size):
    send = SEND | {"subject": "Hello", "body": "{{ event.text }}"}
    review = {"review": {"slack": OPS, "email": "approvals"}}
    await sandbox.run({"writer": worker(HOOK, "email.send", **send)}, review)
    line = "Grüße 👩‍💻 <b>& *so* on\u200b, see https://acme.test/a\n"
    async with timing("a draft's card and letters"):
        await sandbox.hook({"text": line * (size // len(line))})
        await reach(sandbox, "proposed", 1)
        await sandbox.delivered()
    [proposal] = await sandbox.actions()
    for verb in ("show", "edit"):
        async with timing(f"{verb} a draft"):
            await sandbox.maya.command(f"/signoff {verb} {proposal.id}", OPS)
    async with timing("a decision by mail"):
        await sandbox.mail.reply(await Reader(sandbox, "maya").next(), "Approve")
        await reach(sandbox, "executed", 1)


async def mail(sandbox, timing, size):
    await sandbox.run({"replier": REPLIER})
    async with timing("email trigger"):
        await sandbox.customer_writes(text="A line of the log that is pasted in.\n" * (size // 38))
        await sandbox.card()
