"""Trying each connection as the bot would use it. Nothing is posted or sent, and no mail is read."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from bot.config.actions import ClientCredentials
from bot.config.errors import ConfigError
from bot.governance.budgets import NeverFits
from bot.governance.judge import Wait
from bot.runtime import mcp as mcp_servers
from bot.runtime.node import Node
from bot.tools import mcp
from bot.tools.docs import open_docs
from bot.tools.http_actions import open_tokens
from bot.tools.inbox.accounts import shared_mailbox
from bot.tools.messages import configured_channels, open_slack
from bot.tools.tables.following import open_follower
from bot.workers import agent_tools, model_calls
from connectors.errors import ConnectorError, Rejected
from connectors.prompts import Prompt, user_turn
from connectors.slack.client import FILES_SCOPE
from policy.budgets import dollars
from policy.text import counted, listed
from storage import rows

_GREETING = Prompt("Answer with one word.", [user_turn("Say OK.")])

Check = tuple[str, Awaitable[str]]


class Finding(NamedTuple):
    subject: str
    ok: bool
    text: str


async def examine(node: Node) -> list[Finding]:
    slack, others = await asyncio.gather(_slack(node), _findings(_checks(node)))
    return slack + others + await _findings(_models(node))  # By now the MCP servers' tools are known.


async def _slack(node: Node) -> list[Finding]:
    """The checks that would only repeat why the bot cannot sign in are left out."""
    settings = node.config.slack
    if not settings:
        return []
    signed_in = await _finding("Slack bot token", _bot_token(node))
    checks: list[Check] = []
    if signed_in.ok:
        checks.append(("Slack scopes", _scopes(node)))
        checks += [
            (f"Slack channel {name}", _channel(node, name)) for name in configured_channels(node.config)
        ]
        people = node.config.people.items()
        checks += [(f"Slack member {name}", _member(node, one.slack)) for name, one in people if one.slack]
    if settings.app_token:
        checks.append(("Slack app token", _app_token(node, settings.app_token.get_secret_value())))
    return [signed_in, *(each for each in await _findings(checks) if each.text != signed_in.text)]


async def _findings(checks: Iterable[Check]) -> list[Finding]:
    return await asyncio.gather(*(_finding(subject, check) for subject, check in checks))


async def _finding(subject: str, check: Awaitable[str]) -> Finding:
    try:
        return Finding(subject, True, await check)
    except (ConnectorError, ConfigError, NeverFits) as error:
        return Finding(subject, False, str(error))


def _checks(node: Node) -> Iterator[Check]:
    config = node.config
    yield from ((f"Mailbox {name}", check_mailbox(node, name)) for name in config.mailboxes)
    yield from ((f"MCP server {name}", check_server(node, name)) for name in config.mcp)
    for name, action in config.actions.items():
        if action.request.oauth:
            yield f"Action {name}", _action(node, action.request.oauth)
    yield from ((f"Table {name}", _table(node, name)) for name in config.tables)
    if config.docs:
        yield "Docs", _docs(node)


async def _bot_token(node: Node) -> str:
    slack = await node.connections.get(open_slack)
    return f"Signed in to {(await slack.identity()).team_name}."


async def _scopes(node: Node) -> str:
    slack = await node.connections.get(open_slack)
    missing = await slack.missing_scopes()
    if missing == [FILES_SCOPE]:
        return f"The app lacks {FILES_SCOPE}, so workers get only the names of shared files."
    if missing:
        raise Rejected(
            f"The app lacks {listed(missing)}. Add each under OAuth & Permissions, and reinstall it."
        )
    return "Slack does not say which are granted." if missing is None else "All are granted."


async def _app_token(node: Node, token: str) -> str:
    slack = await node.connections.get(open_slack)
    await slack.check_app_token(token)
    return "It can open Socket Mode."


async def _channel(node: Node, name: str) -> str:
    slack = await node.connections.get(open_slack)
    try:
        channel = await slack.channel(name)
    except Rejected as error:
        return f"It could not be checked. {error}"
    if not channel.joined:
        raise Rejected(f"The bot is not in #{channel.name}. Invite it there, with /invite.")
    if channel.shared_externally and name in node.config.review_channels:
        raise Rejected(
            f"#{channel.name} is shared with another organisation. Review in a channel that is not."
        )
    return f"The bot is in #{channel.name}."


async def _member(node: Node, user: str) -> str:
    slack = await node.connections.get(open_slack)
    try:
        return f"{user} is {await slack.name_of(user)}."
    except Rejected as error:
        if "user_not_found" not in str(error):
            return f"It could not be checked. {error}"
        raise Rejected(
            f"Slack knows nobody as {user}, so their clicks would not count."
            " In their profile, choose More, then Copy member ID."
        ) from error


async def check_mailbox(node: Node, name: str) -> str:
    mailbox = await shared_mailbox(node, name)
    await mailbox.check()
    settings = node.config.mailboxes[name]
    lines = [
        f"Signed in to IMAP and {'Microsoft Graph' if settings.graph else 'SMTP'} for {settings.address}."
    ]
    if not await mailbox.find_folder("sent"):
        lines.append(
            "No Sent folder was found, so a colleague's answer would go unseen. Name it in `folders`."
        )
    if settings.provider == "gmail" and settings.username.lower() != settings.address.lower():
        lines.append(
            f"Check that {settings.username} has this address under Send mail as, in Gmail's settings."
        )
    return "\n".join(lines)


def _models(node: Node) -> Iterator[Check]:
    users = {name: each.model for name, each in node.config.workers.items() if model_calls.needs_model(each)}
    for model in dict.fromkeys(users.values()):
        own = [name for name in users if users[name] == model]
        yield f"Model {model.name if model else ''}", _model(node, own)


async def _model(node: Node, workers: list[str]) -> str:
    """Short calls, metered like any other, are the only sure test of a key and of each set of tools."""
    model = await model_calls.model_of(node, workers[0])
    retirement = model.retirement()
    if retirement and retirement.is_past:
        raise Rejected(retirement.advice)
    by_tools = {each.tools: name for name in workers if not (each := node.config.workers[name]).steps}
    cost = sum([await _greet(node, worker) for worker in by_tools.values() or workers[:1]])
    said = (
        f"It answered, for {dollars(cost)}. A million tokens cost at most ${model.price.input:.2f} to read"
        f" and ${model.price.output:.2f} to write. An answer may take {model.max_tokens:,} tokens."
    )
    return f"{said} {retirement.advice}" if retirement else said


async def _greet(node: Node, worker: str) -> int:
    """Ask the model as this worker would, with its tools. Returns the cost."""
    settings, prompt = node.config.workers[worker], _GREETING
    if not settings.steps:
        tools = await node.store.read(node.setup.catalog.matching, settings.tools)
        prompt = replace(prompt, tools=agent_tools.specs_of(tools))
    try:
        reply = await model_calls.ask(node, worker, prompt, "`signoff doctor` tried the model.")
    except Rejected as error:
        raise Rejected(f"It was tried as {worker} uses it. {error}") from error
    if isinstance(reply, Wait):
        raise Rejected(f"It was not tried: {reply.reason}.")
    return reply.cost


async def check_server(node: Node, name: str) -> str:
    if await node.store.read(mcp_servers.is_withheld, node.setup, name):
        return "It was not started, since its capability is revoked or the admin policy blocks it."
    server = await mcp.shared_server(node.connections, name)
    try:
        async with server.connected():
            offered = [f"{name}.{tool}" for tool in server.tools]
    except Exception as error:  # Whatever a server's transport raises; `describe` knows the kinds.
        raise Rejected(server.describe(error)) from error
    await node.store.write(mcp.store_definitions, name, server.tools.values())
    if missing := mcp_servers.mistyped(node.config, name, offered):
        raise Rejected(f"It does not have {listed(missing)}. It offers {listed(offered)}.")
    return f"It offers {counted(len(offered), 'tool')}."


async def _action(node: Node, oauth: ClientCredentials) -> str:
    await (await node.connections.get(open_tokens, oauth)).current()
    return "It was given an access token. Its request was not sent."


async def _table(node: Node, name: str) -> str:
    await (await node.connections.get(open_follower, name)).catch_up(node.store)
    columns = (await node.store.read(rows.heading, name)).columns
    return f"Its columns are {listed(columns)}." if columns else "It is empty."


async def _docs(node: Node) -> str:
    docs = await node.connections.get(open_docs)
    await docs.refresh()
    lines = [
        f"{counted(docs.page_count, 'page')} can be searched.",
        *(f"{page} is left out: {why}." for page, why in docs.skipped.items()),
        *(f"{page} is searched in part: {why}." for page, why in docs.partly_read.items()),
        *_other_files(docs.other_files),
    ]
    if docs.skipped:
        raise Rejected(
            "\n".join([*lines, "Replace or remove what is left out. docs/tools.md has the limits."])
        )
    if not docs.page_count:
        raise Rejected("\n".join([*lines, f"Put your help pages in {node.config.docs}."]))
    return "\n".join(lines)


def _other_files(names: list[str]) -> Iterator[str]:
    """A line for each kind, so that a site's many pictures cannot hide one old .doc."""
    by_suffix = defaultdict(list)
    for name in names:
        by_suffix[PurePosixPath(name).suffix.lower()].append(name)
    for alike in by_suffix.values():
        some = alike if len(alike) <= 5 else [*alike[:3], f"{len(alike) - 3:,} more of that kind"]
        yield f"Not a kind of page, so not searched: {listed(some)}."
