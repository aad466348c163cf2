"""`signoff login`: signing a mailbox or an MCP server in with OAuth."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import output
from bot.cli.terminal import Terminal
from bot.commands.reply import Misused, Refused, Reply
from bot.config.errors import unknown
from connectors.errors import ConnectorError
from policy.receipts import ReceiptKind
from policy.secrets import redact

if TYPE_CHECKING:
    from bot.config.schema import Config

_STEPS = """\
Open this link in a browser, and sign in:

{url}

If the browser is on another machine, it ends at a localhost page that does not load.
Copy that page's whole address, paste it here, and press Enter."""
_NOT_IT = "That is not the address that this sign-in ended at. It starts with {start} and has state= in it."


def login(
    terminal: Terminal,
    name: Annotated[str, typer.Argument(help="A mailbox or an MCP server. If both have it: mcp:NAME.")],
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="Where the browser comes back to. 0 is any free port.")
    ] = 0,
) -> Reply:
    """Sign a mailbox or an MCP server in with OAuth. The browser may be on another machine."""
    config = terminal.setup.config
    is_mailbox = _is_mailbox(config, name)
    try:
        return asyncio.run(_log_in(terminal, name.removeprefix("mcp:"), is_mailbox, port))
    except ConnectorError as error:
        raise Refused(redact(str(error), config.secrets)) from error


def _is_mailbox(config: "Config", name: str) -> bool:
    """Whether a name is a mailbox's, or else an MCP server's. Raises Misused unless it takes a login."""
    from bot.tools.inbox.accounts import takes_login

    mailbox, server = config.mailboxes.get(name), config.mcp.get(name.removeprefix("mcp:"))
    if mailbox and takes_login(mailbox):
        return True
    if server and server.oauth:
        return False
    if server:
        raise Misused(f"The MCP server {name} takes no login. If it is hosted, give it `oauth: true`.")
    if mailbox:
        way = "as an application" if mailbox.oauth else "with a password"
        raise Misused(f"The mailbox {name} signs in {way}. docs/email.md says how to use a login instead.")
    raise Misused(unknown("mailbox or MCP server", name, [*config.mailboxes, *config.mcp]))


async def _log_in(terminal: Terminal, name: str, is_mailbox: bool, port: int) -> Reply:
    from bot import app  # `signoff --help` imports every command.
    from bot.cli.checkup import connections
    from bot.governance import receipts
    from bot.tools import logins, mcp
    from bot.tools.inbox import accounts
    from connectors.browser import listening

    def show(url: str) -> None:
        output.say(_STEPS.format(url=url))
        _on_each_line(take)

    def take(line: str) -> None:
        if line.strip() and not browser.offer(line):
            output.say(_NOT_IT.format(start=browser.returns_to))

    actor = terminal.actor
    log_in, check, kind = (
        (accounts.log_in, connections.check_mailbox, "mailbox")
        if is_mailbox
        else (mcp.log_in, connections.check_server, "MCP server")
    )
    async with app.opened(terminal.setup) as node:
        if file := logins.ensure_key(node.config):
            output.say(
                f"Added {logins.KEY} to {file}. It encrypts logins, so keep it with your other secrets.\n"
            )
        async with listening(port, show) as browser:
            await log_in(node.config, name, node.store, browser)
        said = f"The {kind} {name} was given a login."
        await node.store.write(receipts.leave, ReceiptKind.SIGNED_IN, said, actor=actor)
        try:
            found = await check(node, name)
        except ConnectorError as error:
            raise Refused(redact(f"\nThe login is stored, but: {error}", node.config.secrets)) from error
    return Reply(f"\nThe login is stored, and a running bot uses it within a minute. {found}")


def _on_each_line(take: Callable[[str], None]) -> None:
    """Pass on what is typed. The thread reads unbuffered, or Python would wait for it at the exit."""
    loop = asyncio.get_running_loop()

    def read() -> None:
        with suppress(OSError, RuntimeError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as typed:
            for line in typed:
                loop.call_soon_threadsafe(take, line.decode(errors="replace"))

    threading.Thread(target=read, daemon=True).start()
