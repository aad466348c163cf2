"""Catching up on a backlog in Dovecot, beside a bare loop that only fetches and parses it."""

import asyncio
import imaplib
import ssl
import tempfile
import time
import tracemalloc
from email import message_from_bytes, policy
from pathlib import Path

from sqlalchemy import func, select

from bot import app
from bot.governance import controls
from bot.triggers import email
from storage import runs
from storage.marks import Mark
from tests import dovecot as server
from tests.benchmarks.figures import Skipped, compared
from tests.connectors.email.raw import raw_mail
from tests.engine import MAYA, World, configuration

MESSAGES = 5_000
TRACED = 2_000
"""How many are read with their memory traced, which is several times slower."""
ROUNDS = 3
FEWEST = ("From", "Subject")
SAME = (*FEWEST, "To", "Date", "Message-ID", "In-Reply-To")
TEXT = "Our order has not arrived, and the tracking page has said the same for a week.\r\n" * 20


def measure():
    if not server.PROGRAM:
        raise Skipped("Dovecot is not installed.")
    return asyncio.run(_measure())


async def _measure():
    async with server.Dovecot() as dovecot:
        for number in range(MESSAGES):
            # One message in four follows up on the one before it.
            first = number - (number % 4 == 3)
            headers = {"From": f"Customer <c{first}@client.test>", "Message_ID": f"<{number}@client.test>"}
            headers["In_Reply_To"] = f"<{first}@client.test>" if first != number else None
            dovecot.deliver(
                raw_mail(f"Order {number}", TEXT, Date="Mon, 4 May 2026 09:00:00 +0000", **headers)
            )
        _bare(dovecot, FEWEST)  # The server indexes the folder when it is first read.
        rounds = [
            (_bare(dovecot, SAME), _bare(dovecot, FEWEST), await _catch_up(dovecot, MESSAGES))
            for _ in range(ROUNDS)
        ]
        bare, lean, ours = zip(*rounds, strict=True)
        few, many = [await _peak_memory(dovecot, count) for count in (TRACED // 5, TRACED)]
    return [
        compared("mail catch-up, against a bare loop that reads the same headers", ours, bare, "s", 2),
        compared("mail catch-up, against one that reads only From and Subject", ours, lean, "s", 2),
        compared("mail catch-up's peak memory, against a fifth of the mail", [many], [few], "MB", 1.5),
    ]


def _bare(dovecot, headers):
    started = time.perf_counter()
    context = ssl.create_default_context(cafile=dovecot.ca_file)
    with imaplib.IMAP4_SSL("127.0.0.1", dovecot.port, ssl_context=context) as imap:
        imap.authenticate("PLAIN", lambda _: f"\0{server.ADDRESS}\0{server.PASSWORD}".encode())
        imap.select("INBOX", readonly=True)
        for first in range(1, MESSAGES, 100):
            for _, raw in imap.uid("FETCH", f"{first}:{first + 99}", "(BODY.PEEK[])")[1][::2]:
                _parse(raw, headers)
    return time.perf_counter() - started


def _parse(raw, headers):
    message = message_from_bytes(raw, policy=policy.default)
    return [message[name] for name in headers], message.get_body().get_content()


async def _catch_up(dovecot, count):
    """Seconds until the last `count` messages are each a committed signal, run and receipt."""
    mailbox = {"address": server.ADDRESS, "password": server.PASSWORD, "ca_file": str(dovecot.ca_file)}
    mailbox |= {"imap": dovecot.url, "smtp": f"smtp://127.0.0.1:{dovecot.port}"}
    worker = {"triggers": [{"email": "support"}], "steps": [{"tool": "email.reply", "args": {"body": "Hi"}}]}
    with tempfile.TemporaryDirectory() as folder:
        setup = World(Path(folder)).setup(configuration({"helper": worker}, mailboxes={"support": mailbox}))
        async with app.opened(setup) as node:
            await node.store.write(controls.enable, MAYA, "everything")
            await _watch_until(node, lambda cursor: cursor is not None)
            await node.store.write(_rewind, count)
            started = time.perf_counter()
            await _watch_until(node, lambda cursor: cursor["uid"] == MESSAGES)
            seconds = time.perf_counter() - started
            assert await node.store.read(lambda tx: tx.value(select(func.count(runs.runs.c.id)))) == count
    return seconds


def _rewind(tx, count):
    cursor = Mark("cursors:support").get(tx, "INBOX")
    Mark("cursors:support").put(tx, "INBOX", cursor | {"uid": MESSAGES - count})


async def _watch_until(node, is_reached):
    [watcher] = [asyncio.create_task(service()) for service in email.services(node).values()]
    while not is_reached(await node.store.read(Mark("cursors:support").get, "INBOX")):
        await asyncio.sleep(0.02)
    watcher.cancel()
    await asyncio.wait([watcher])


async def _peak_memory(dovecot, count):
    tracemalloc.start()
    try:
        await _catch_up(dovecot, count)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
