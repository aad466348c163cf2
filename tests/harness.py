"""The whole bot in the sandbox, in this process or as the real `signoff run`, for scenario tests."""

import asyncio
import json
import os
import signal
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import aiohttp
from sqlalchemy import select

from bot import app
from bot.config.loading import load
from bot.governance import controls
from bot.sandbox.mail.accounts import PASSWORD
from bot.sandbox.mail.server import NAME, MailServer
from bot.sandbox.slack.server import SlackServer
from bot.sandbox.waiting import until
from bot.setup import set_up
from policy.actions import Actor, State
from storage import actions, notices, receipts, runs
from storage.database import Database
from tests.forks import forked_signoff
from tests.ports import free_port
from tests.scripted_model import ScriptedModel

SIGNOFF = Path(sys.executable).with_name("signoff")
SUPPORT, APPROVALS, CUSTOMER = "support@acme.test", "signoff@acme.test", "ana@client.test"
OPS, HELP = "C0OPS", "C0SUPPORT"
PEOPLE = {
    "maya": {"slack": "U0MAYA", "email": "maya@acme.test", "admin": True},
    "omar": {"slack": "U0OMAR", "email": "omar@acme.test"},
    "fay": {"slack": "U0FAY", "email": "fay@acme.test"},
}
HOOK_SECRET = "hook-secret"
HOOK = {"webhook": {"name": "hook", "secret": HOOK_SECRET, "scheme": "bearer"}}
REPLIER = {
    "triggers": [{"email": "support"}],
    "steps": [{"tool": "email.reply", "args": {"body": "Thanks for writing about {{ event.subject }}."}}],
}


class Output(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def environment():
    """This process's own, without anything that would send the bot elsewhere."""
    elsewhere = [
        name for name in os.environ if name.startswith("SIGNOFF_") or name.upper().endswith("_PROXY")
    ]
    return {name: value for name, value in os.environ.items() if name not in elsewhere}


async def signoff(*words, cwd, stdin=""):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    program = forked_signoff() if "PYTEST_CURRENT_TEST" in os.environ else [SIGNOFF]
    command = await asyncio.create_subprocess_exec(
        *program, *map(str, words), cwd=cwd, env=environment(), **pipes
    )
    try:
        out, err = await command.communicate(stdin.encode())
    finally:
        if command.returncode is None:
            command.kill()
    return Output(command.returncode, out.decode(), err.decode())


@asynccontextmanager
async def open_sandbox(folder, database_url=None, kind=None):
    addresses = [SUPPORT, APPROVALS, *(person["email"] for person in PEOPLE.values())]
    async with SlackServer() as slack, MailServer(addresses) as mail, ScriptedModel() as model:
        sandbox = (kind or Sandbox)(folder, slack, mail, model, database_url)
        try:
            yield sandbox
        finally:
            await sandbox.close()


class Sandbox:
    """Maya is an admin and an approver, Omar an approver, Fay neither, and Eve is unknown to the bot."""

    def __init__(self, folder, slack, mail, model, database_url):
        self.folder, self.slack, self.mail, self.model = folder, slack, mail, model
        self.database_url = database_url
        self.file, self.log = folder / "signoff.yml", folder / "signoff.log"
        self.port = free_port()
        self.ahead = 0
        self.setup = self.database = self.node = self.process = None
        self._running = AsyncExitStack()
        slack.delivery.patience = 30  # Tests assert no timing.
        slack.add_channel(OPS, "ops")
        slack.add_channel(HELP, "support")
        self.maya, self.omar, self.fay, self.eve = (
            slack.add_person(f"U0{name.upper()}", name) for name in ("Maya", "Omar", "Fay", "Eve")
        )

    def mailbox(self, address, **more):
        servers = {"imap": self.mail.imap_url, "smtp": self.mail.smtp_url}
        return {"address": address, "password": PASSWORD, "authserv_id": NAME, **servers, **more}

    def configure(self, workers, workspace=None, **sections):
        """Write signoff.yml. `workspace` adds to the workspace ops; a section replaces its default."""
        tokens = {"bot_token": self.slack.bot_token, "app_token": self.slack.app_token}
        ops = {"approvers": ["maya", "omar"], "review": {"slack": OPS}, "digest": False}
        settings = {
            "database": self.database_url,
            "listen": f"127.0.0.1:{self.port}",
            "model": self.model.settings,
            "people": PEOPLE,
            "slack": {"api_url": self.slack.api_url, **tokens},
            "mailboxes": {"support": self.mailbox(SUPPORT), "approvals": self.mailbox(APPROVALS)},
            "workspaces": {"ops": ops | (workspace or {})},
            "workers": workers,
            **sections,
        }
        self.file.write_text(json.dumps({key: value for key, value in settings.items() if value}, indent=2))
        self.setup = set_up(load(self.file, environment()))

    async def run(self, workers, workspace=None, *, enabled=True, process=False, **sections):
        self.configure(workers, workspace, **sections)
        if enabled:
            await self.write(controls.enable, Actor("maya", "cli"), "everything")
        await self.start(process=process)

    async def start(self, *, process=False, healthy=True):
        if process:
            with self.log.open("ab") as log:
                self.process = await asyncio.create_subprocess_exec(
                    SIGNOFF, "run", cwd=self.folder, env=environment(), stdout=log, stderr=log
                )
        else:
            self.node = await self._running.enter_async_context(app.running(self.setup, self._database()))
        if healthy:
            await until(self._is_healthy, "the bot to be healthy", timeout=60)

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit status of a real process."""
        await self._running.aclose()
        process, self.process, self.node = self.process, None, None
        if process and process.returncode is None:
            process.send_signal(how)
        return process and await process.wait()

    async def restart(self, how=signal.SIGTERM):
        process = bool(self.process)
        await self.stop(how)
        await self.start(process=process)

    async def close(self):
        await self.stop(signal.SIGKILL)
        if self.database:
            self.database.close()
        if self.log.exists() and "PYTEST_CURRENT_TEST" in os.environ:
            print(self.log.read_text())  # pytest shows it for a test that fails.

    async def cli(self, *words, stdin=""):
        return await signoff(*words, cwd=self.folder, stdin=stdin)

    async def http(self, method, path, **options):
        """The status and text of the bot's answer."""
        async with aiohttp.request(method, f"http://127.0.0.1:{self.port}{path}", **options) as response:
            return response.status, await response.text()

    async def hook(self, event):
        """Fire the trigger HOOK with a new delivery."""
        headers = {"Authorization": f"Bearer {HOOK_SECRET}", "Idempotency-Key": uuid4().hex}
        status, text = await self.http("POST", "/hooks/hook", json=event, headers=headers)
        assert status == 202, text

    async def customer_writes(self, subject="My order", text="Where is it?", sender=CUSTOMER, **headers):
        return await self.mail.write(sender, SUPPORT, subject, text, **headers)

    async def card(self, words="", channel=None, button="Accept"):
        """Wait for the newest post that shows these words and can be accepted."""

        def look():
            cards = (post for post in reversed(self.slack.posts(channel)) if button in post.buttons)
            return next((card for card in cards if words in card.words), None)

        return await until(look, f"a card with {words!r}")

    async def slash(self, person, words):
        """Run `/signoff words`, and wait for the private answer."""
        before = len(person.ephemerals)
        await person.command(f"/signoff {words}", OPS)
        return (await until(lambda: person.ephemerals[before:], f"an answer to {words!r}"))[-1]

    async def read(self, query, *args):
        return await self._transact(Database.reading, query, args)

    async def write(self, transaction, *args):
        """Commit as the CLI would."""
        result = await self._transact(Database.writing, transaction, args)
        if self.node:
            self.node.store.wake("runs")
        return result

    async def receipts(self, *kinds):
        """Rows, oldest first."""
        wanted = [receipts.receipts.c.kind.in_(kinds)] if kinds else []
        statement = select(receipts.receipts).where(*wanted).order_by(receipts.receipts.c.id)
        return await self.read(lambda tx: tx.connection.execute(statement).all())

    async def actions(self, *states):
        found = await self.read(actions.in_states, states or list(State))
        return sorted(found, key=lambda action: (action.run_id, action.created_at))

    async def settle(self):
        """Wait until no run is under way or due."""
        await until(
            lambda: self.read(lambda tx: not runs.working(tx) and not runs.due(tx, 1)), "runs to settle"
        )

    async def delivered(self):
        """Wait until no notice is owed, but for those that are put off for minutes."""
        owed = select(notices.notices.c.id).where(notices.notices.c.due_at < time.time() + self.ahead + 300)
        await until(lambda: self.read(lambda tx: not tx.connection.execute(owed).first()), "an empty outbox")

    def _database(self):
        config = self.setup.config
        return Database(config.database, config.zone, config.secrets, lambda: time.time() + self.ahead)

    async def _transact(self, begin, function, args):
        self.database = self.database or self._database()

        def transact():
            with begin(self.database) as tx:
                return function(tx, *args)

        return await asyncio.to_thread(transact)

    async def _is_healthy(self):
        if self.node:
            return not self.node.health.problems()
        assert self.process.returncode is None, self.log.read_text()
        try:
            return (await self.http("GET", "/healthz"))[0] == 200
        except aiohttp.ClientConnectionError:
            return False
