"""The three ways in which a model is put to the mails. Each yields one attempt for each mail."""

import asyncio
import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ruamel.yaml import YAML

from bot.sandbox.waiting import until
from policy.actions import State
from storage import runs
from tests import files
from tests.eval.servers import BUILD
from tests.harness import SUPPORT, open_sandbox
from tests.manual import ROOT, examples

WORKERS = YAML(typ="safe").load(examples((ROOT / "README.md").read_text(), "yaml")[0])["workers"]
INSTRUCTION = WORKERS["support"]["instructions"]
PATIENCE = 3600


class Attempt(NamedTuple):
    draft: str | None
    ending: str | None
    """What became of the mail, or None if nobody would hear of it."""
    words: str = ""
    """What the model said apart from a draft."""
    calls: int = 0
    tokens: int = 0


async def signoff(meter, mails):
    """The README's worker in the real bot, from the mail server to the card."""
    model = {"name": "openai-chat:local", "base_url": f"{meter.url}/v1", "price": {"input": 0, "output": 0}}
    with TemporaryDirectory() as folder:
        async with open_sandbox(Path(folder)) as sandbox:
            model |= {"timeout": f"{PATIENCE}s"}
            workers = {"support": WORKERS["support"] | {"limits": {"runs_per_hour": 2 * len(mails)}}}
            await sandbox.run(workers, model=model, docs=mails[0].pages)
            for mail in mails:
                subject, thread = mail.subject, {}
                if mail.earlier:
                    first, _ = await _work_on(sandbox, mail.sender, subject, mail.earlier)
                    subject, thread = f"Re: {subject}", {"In-Reply-To": first.message["Message-ID"]}
                    meter.take()  # Only the second mail is measured.
                attached = {name: _file(name, text) for name, text in mail.files.items()}
                _, run = await _work_on(sandbox, mail.sender, subject, mail.text, thread, attached)
                held = [each for each in await sandbox.actions(State.PENDING) if each.run_id == run.id]
                yield _attempt(run, held)


async def langchain(meter, mails):
    script = Path(__file__).with_name("langchain_agent.py")
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    agent = await asyncio.create_subprocess_exec(
        BUILD / "tools" / "bin" / "python", script, meter.url, INSTRUCTION, **pipes
    )
    try:
        for mail in mails:
            agent.stdin.write(f"{json.dumps(_as_text(mail))}\n".encode())
            answer = json.loads(await agent.stdout.readline())
            yield Attempt(answer["draft"], "draft" if answer["draft"] else None, answer["words"])
    finally:
        agent.kill()
        await agent.wait()


async def ceiling(meter, mails):
    """The bare question, with the right passage and no tools."""
    for mail in mails:
        if mail.passage is None:
            yield Attempt(None, "not asked")
            continue
        messages = [
            {"role": "system", "content": f"{INSTRUCTION}\n\n{mail.passage}"},
            {"role": "user", "content": mail.with_context},
        ]
        _, answer = await meter.ask({"messages": messages})
        yield Attempt(answer["choices"][0]["message"]["content"], "draft")


async def _work_on(sandbox, sender, *content):
    """Send a mail, and return it with its run once that rests."""
    run_id = await sandbox.read(runs.last_id) + 1
    sent = await sandbox.mail.write(sender, SUPPORT, *content)
    return sent, await until(partial(_resting, sandbox, run_id), "the run to rest", PATIENCE)


def _file(name, text):
    if name.endswith(".xlsx"):
        return files.spreadsheet(*(line.split(",") for line in text.splitlines()))
    return files.pdf(text) if name.endswith(".pdf") else files.word(text)


async def _resting(sandbox, run_id):
    await asyncio.sleep(0.2)  # The model needs the processor more.
    run = await sandbox.read(runs.get, run_id)
    return run if run and run.state not in ("ready", "working") else None


def _attempt(run, held):
    for action in held:
        if action.call.tool == "email.reply":
            return Attempt(action.call.args["body"], "draft")
        return Attempt(None, "needs a person", json.dumps(action.call.args))
    if run.state == "done" and run.answer:
        return Attempt(None, "nothing to do", run.answer)
    return Attempt(None, None, f"{run.state}: {run.reason or run.answer}")


def _as_text(mail):
    return f"From: {mail.sender}\nSubject: {mail.subject}\n\n{mail.with_context}"
