"""Mail: its text, files and threads, and the cards that follow."""

from bot.sandbox.waiting import until
from tests import files
from tests.benchmarks.wide.driving import GENEROUS, SEND, agent, count, press, prose, reach, worker
from tests.connectors.email.raw import raw_mail
from tests.harness import CUSTOMER, HOOK, SUPPORT
from tests.letters import BOTH, Reader
from tests.scripted_model import call, in_turns

REPLYING = {"support": agent({"email": "support"}, "email.reply")}


async def pasted_log(sandbox, size):
    sandbox.model.script = in_turns(call("email.reply", body="Thank you."))
    await sandbox.run(REPLYING, GENEROUS)
    lines = {
        "plain": "Zeile 😀 of the log that is pasted in.\r\n".encode(),
        "html": b"<p>A <b>line</b> of the <a href='https://acme.test/log'>log</a>.</p>\r\n",
    }
    for number, (kind, line) in enumerate(lines.items(), 1):
        raw = raw_mail(kind, line * (size // len(line)), Content_Type=f"text/{kind}; charset=utf-8")
        async with sandbox.timing(f"a long mail in {kind} text"):
            await sandbox.mail.accounts.store(SUPPORT, raw)
            await reach(sandbox, "proposed", number)
            await sandbox.delivered()


async def attachments(sandbox, size):
    """A file of each kind. The PDF, the text and the picture each have about so many bytes."""
    sandbox.model.script = in_turns(call("email.reply", body="Thank you."))
    await sandbox.run(REPLYING, GENEROUS, model=sandbox.model.settings | {"pictures": True})
    attached = {
        "invoice.pdf": files.pdf(*[prose(300)] * (size // 180_000)).ljust(size),
        "notes.txt": prose(size).encode(),
        "letter.docx": files.word(prose(size // 100)),
        "items.xlsx": files.spreadsheet(*([n, "Kettle"] for n in range(size // 2_000))),
        "photo.jpg": files.picture((int(size**0.5),) * 2).ljust(size),
    }
    async with sandbox.timing("a mail's attachments"):
        await sandbox.mail.write(CUSTOMER, SUPPORT, "Invoices", "Attached.", files=attached)
        await reach(sandbox, "proposed", 1)
        await sandbox.delivered()


async def sent_file(sandbox, size):
    (sandbox.folder / "files").mkdir()
    (sandbox.folder / "files" / "scan.pdf").write_bytes(bytes(size))
    await sandbox.run({"sender": worker(HOOK, "email.send", **SEND, attachments=["scan.pdf"])}, files="files")
    async with sandbox.timing("sending a file"):
        await sandbox.hook({"n": 1})
        await sandbox.maya.click(await sandbox.card(), "Accept")
        await reach(sandbox, "finished", 1)


async def thread(sandbox, size):
    """So many mails, each with new words above a quote of all before, to the length that a worker reads."""
    sandbox.model.script = lambda asked: call("email.reply", body=prose(2_000, len(sandbox.model.requests)))
    await sandbox.run(REPLYING, GENEROUS | BOTH)
    await sandbox.slash(sandbox.maya, "pause")
    last = await sandbox.customer_writes(text=prose(20_000))

    def answer(number):
        quote = "".join(f"> {line}\n" for line in last.text[:18_000].splitlines())
        heading = f"On Mon, 4 May 2026 at 09:00, Ana Lima <{CUSTOMER}> wrote:"
        return sandbox.mail.follow_up(last, f"{prose(8_000, number)}\n{heading}\n{quote}")

    for number in range(1, size):
        last = await answer(number)
    await reach(sandbox, "received", size)
    async with sandbox.timing("a draft in a long thread"):
        await sandbox.slash(sandbox.maya, "resume")
        await sandbox.card()
        await sandbox.delivered()
    async with sandbox.timing("a mail that takes over a long thread"):
        await answer(size)
        await reach(sandbox, "proposed", 2)
        await sandbox.delivered()
    card, proposal = await sandbox.card(), (await sandbox.actions())[-1]
    for button in ("Conversation", "Details"):
        async with sandbox.timing(f"{button}, of a long thread"):
            await press(sandbox, card, button)
    async with sandbox.timing("why, of a long thread"):
        await sandbox.slash(sandbox.maya, f"why {proposal.id}")
    letter = Reader(sandbox, "maya").letters[-1]
    async with sandbox.timing("reading an approver's long reply"):
        await sandbox.mail.reply(letter, prose(150 * size))
        await until(lambda: Reader(sandbox, "maya").letters[-1] is not letter, "the answer")


async def repeats(sandbox, size):
    """So many deliveries each propose the same mail."""
    await sandbox.run({"sender": worker(HOOK, "email.send", **SEND | {"subject": "Hello"})}, GENEROUS)
    async with sandbox.timing("proposals that repeat each other"):
        for number in range(size):
            await sandbox.hook({"n": number})
        await reach(sandbox, "proposed", size)
    async with sandbox.timing("accepting one of many repeats"):
        await sandbox.maya.click(await sandbox.card(), "Accept")
        await until(lambda: count(sandbox, "finished"))
    async with sandbox.timing("listing repeats"):
        await sandbox.slash(sandbox.maya, "proposals")
