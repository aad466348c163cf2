"""Rewriting a configuration so that no effect of its workers can reach a real system.

What stays real only reads: the docs, watched folders, tables and calendars at a URL, and the model.
"""

import shutil
import socket
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from bot.config.connections import MailboxSettings, SlackSettings
from bot.config.people import Person
from bot.config.schema import Config
from bot.config.systems import McpServer, Table
from bot.config.workspaces import Review, Workspace
from bot.sandbox.mail.accounts import PASSWORD
from bot.sandbox.mail.server import HOST, NAME, MailServer
from bot.sandbox.slack.server import SlackServer
from bot.setup import Setup, set_up
from bot.tools.catalog import Catalog
from bot.tools.tool import Job, Result

NOT_SENT = "The sandbox took this request, and sent nothing."
REVIEW_CHANNEL = "C0REVIEW"


def confined(config: Config, slack: SlackServer, mail: MailServer, scratch: Path) -> Setup:
    """The setup with every effect led into the sandbox.

    Raises ConfigError. Files that workers can change are copied into `scratch`.
    """
    config = config.model_copy(update=redirections(config, slack, mail, scratch.resolve()))
    requests = (
        tool for name, tool in Catalog(config).fixed.items() if name in (*config.actions, "web.fetch")
    )
    # Only the sending is replaced, so that the gate and the card still see the real address.
    return set_up(config, [replace(tool, run=_send_nothing) for tool in requests])


def redirections(config: Config, slack: SlackServer, mail: MailServer, scratch: Path) -> dict[str, Any]:
    return {
        "database": f"sqlite:///{scratch / 'signoff.db'}",
        "listen": f"{HOST}:{_free_port()}",
        "public_url": None,
        "admin_policy": None,
        "people": {name: _in_slack(person, n) for n, (name, person) in enumerate(config.people.items())},
        "slack": _local_slack(config.slack, slack),
        "mailboxes": {name: _local_mailbox(mailbox, mail) for name, mailbox in config.mailboxes.items()},
        "files": config.files and _copied_folder(config.files, scratch / "files"),
        "tables": {
            name: _copied_table(table, scratch / "tables" / name) for name, table in config.tables.items()
        },
        "mcp": {name: _stand_in(config, name, server) for name, server in config.mcp.items()},
        "workspaces": {name: _reviewed(workspace) for name, workspace in config.workspaces.items()},
    }


async def _send_nothing(job: Job) -> Result:
    return Result(NOT_SENT, NOT_SENT)


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def _in_slack(person: Person, number: int) -> Person:
    """The page acts through Slack, so everyone needs an account there."""
    return person.model_copy(
        update={"slack": person.slack or f"U0SANDBOX{number}", "via": person.via or ("slack",)}
    )


def _reviewed(workspace: Workspace) -> Workspace:
    """A workspace that is reviewed only from the terminal would show nothing on the page."""
    if workspace.review.slack or workspace.review.email:
        return workspace
    return workspace.model_copy(update={"review": Review(slack=REVIEW_CHANNEL)})


def _local_slack(real: SlackSettings | None, server: SlackServer) -> SlackSettings:
    local = SlackSettings(
        bot_token=SecretStr(server.bot_token), app_token=SecretStr(server.app_token), api_url=server.api_url
    )
    return local.model_copy(update={"command": real.command}) if real else local


def _local_mailbox(real: MailboxSettings, server: MailServer) -> MailboxSettings:
    return MailboxSettings(
        address=real.address,
        username=real.address.lower(),
        imap=server.imap_url,
        smtp=server.smtp_url,
        password=SecretStr(PASSWORD),
        authserv_id=NAME,
        replies_per_day=real.replies_per_day,
    )


def _copied_folder(folder: Path, copy: Path) -> Path:
    copy.mkdir()
    if folder.is_dir():
        shutil.copytree(folder, copy, ignore_dangling_symlinks=True, dirs_exist_ok=True)
    return copy


def _copied_table(table: Table, folder: Path) -> Table:
    if table.file is None:
        return table
    folder.mkdir(parents=True)
    if table.file.is_file():
        shutil.copyfile(table.file, folder / table.file.name)
    return table.model_copy(update={"file": folder / table.file.name})


def _stand_in(config: Config, name: str, real: McpServer) -> McpServer:
    """A server that is never started cannot list its tools, so its stand-in has those that the file names."""
    workers = config.workers.values()
    polled = (trigger.polled_tool or "" for worker in workers for trigger in worker.triggers)
    used = (
        tool.partition(".") for tool in (*polled, *(tool for each in workers for tool in each.tool_names))
    )
    tools = {*real.risks, *(tool for server, _, tool in used if server == name)} - {"*"}
    command = (sys.executable, "-P", "-m", "bot.sandbox.mcp_stand_in", NOT_SENT, *sorted(tools))
    return real.model_copy(
        update={"command": command, "url": None, "env": {}, "headers": {}, "oauth": False, "profile": None}
    )
