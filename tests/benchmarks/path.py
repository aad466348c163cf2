"""One mail's whole path, through the real `signoff run` or the peer: mail in, card out, click, mail sent."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.sandbox.waiting import until
from tests.benchmarks import peers
from tests.harness import environment, open_sandbox
from tests.scripted_model import call

SUPPORT_WORKER = {"triggers": [{"email": "support"}], "instructions": "Reply.", "tools": ["email.reply"]}
REST_SECONDS = 0.15
"""Before each mail and each click, so that neither meets what is left of the one before."""
_ORDERS = itertools.count(1000)


class Legs(NamedTuple):
    """Milliseconds, by the servers' clocks."""

    mail_to_model: float
    model_to_card: float
    click_to_sent: float
    sent_to_card_updated: float


@asynccontextmanager
async def scratch_sandbox():
    with TemporaryDirectory() as folder:
        async with open_sandbox(Path(folder)) as sandbox:
            yield sandbox


async def start_peer(sandbox):
    """Starts the peer in Signoff's place, on the sandbox's configuration."""
    sandbox.process = await asyncio.create_subprocess_exec(
        *(peers.PYTHON, "-m", "tests.benchmarks.peer_path"),
        cwd=sandbox.folder,
        env=environment() | {"PYTHONPATH": str(peers.ROOT)},
        stdout=asyncio.subprocess.PIPE,
    )
    assert await sandbox.process.stdout.readline() == b"listening\n"


async def trip(sandbox):
    order, asked, slack = next(_ORDERS), [], sandbox.slack
    customer, draft = f"customer{order}@client.test", f"Order {order} left our warehouse today."

    def answer(request):
        asked.append(time.time())
        return call("email.reply", body=draft)

    def last_call(method, field):
        return [each for each in slack.calls_to(method) if getattr(each, field)["ts"] == card.ts][-1]

    sandbox.model.script = answer
    await asyncio.sleep(REST_SECONDS)
    mail = await sandbox.customer_writes(f"Order {order}", "Where is my order?", customer)
    card = await sandbox.card(draft)
    await asyncio.sleep(REST_SECONDS)
    clicked = time.time()
    await sandbox.maya.click(card, "Accept")
    await until(lambda: "Sent" in card.words, "the card to say that the reply went")
    [reply] = sandbox.mail.sent_to(customer)
    assert draft in reply.text
    posted, updated = last_call("chat.postMessage", "answer"), last_call("chat.update", "arguments")
    spans = (mail.at, asked[0]), (asked[0], posted.at), (clicked, reply.at), (reply.at, updated.at)
    return Legs(*((end - start) * 1000 for start, end in spans))
