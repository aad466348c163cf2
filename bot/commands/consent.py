"""Giving consent, after seeing what the bot would read, store and do."""

from collections.abc import Iterator
from typing import Annotated

import typer

from bot.commands.caller import Caller
from bot.commands.reply import Confirmation, Reply, ReplySection, TextRow
from bot.commands.workers import abilities
from bot.config.essentials import database_file
from bot.config.schema import Config
from bot.governance import controls, trial_budgets
from bot.setup import Setup
from bot.triggers import watches
from policy.budgets import dollars, microdollars
from policy.text import listed
from storage.transaction import Tx


def enable(
    caller: Caller, yes: Annotated[bool, typer.Option("--yes", help="Agree unasked.")] = False
) -> Reply:
    """See what Signoff may touch, and switch it on."""
    with caller.database.reading() as tx:
        terms = _terms(tx, caller.setup)
    if not yes:
        asking = Confirmation("Enable Signoff on these terms?", "Enable", "enable --yes", is_consent=True)
        return Reply("This is what Signoff will read, store and may do.", sections=terms, confirmation=asking)
    agreed = "\n".join(f"{term.title}. {': '.join(row)}" for term in terms for row in term.rows)
    caller.write(controls.enable, caller.actor, agreed)
    if caller.setup.admin.blocked:
        return Reply("Signoff is enabled, but the admin policy blocks everything, so nothing will run.")
    return Reply("Signoff is enabled. To switch it off again: disable")


def _terms(tx: Tx, setup: Setup) -> list[ReplySection]:
    config = setup.config
    reads = [
        (
            name,
            "\n".join(watch.badge for watch in watches.of_worker(tx, setup, name))
            or ("nothing: it is an outside agent" if worker.is_outside else "only what is delegated"),
        )
        for name, worker in config.workers.items()
    ]
    does = [
        (
            name,
            "\n".join(f"{reach}: {', '.join(tools)}" for reach, tools in abilities(tx, setup, name).items()),
        )
        for name in config.workers
    ]
    sections = [
        ReplySection("It will watch", (), reads),
        ReplySection("It can read", (), list(_sources(config))),
        ReplySection(
            "It may do", (), [row for row in does if row[1]], "Anything sensitive waits for a person."
        ),
        ReplySection("It will store and share", (), list(_keeping(config))),
    ]
    return [section for section in sections if section.rows]


def _sources(config: Config) -> Iterator[TextRow]:
    for name, mailbox in config.mailboxes.items():
        purpose = ", for decisions only" if name in config.review_mailboxes else ""
        yield f"Mailbox {name}", mailbox.address + purpose
    if config.slack:
        yield "Slack", "Direct messages, and messages in the channels that it is invited to"
    named = {"Tables": [*config.tables], "Calendars": [*config.calendars], "MCP servers": [*config.mcp]}
    yield from ((label, listed(names)) for label, names in named.items() if names)
    folders = {"Docs": config.docs, "Files (it may also write here)": config.files}
    yield from ((label, str(folder)) for label, folder in folders.items() if folder)
    if hosts := sorted({host for space in config.workspaces.values() for host in space.allow.hosts}):
        yield "Web hosts", listed(hosts)


def _keeping(config: Config) -> Iterator[TextRow]:
    place = database_file(config.database) or "the PostgreSQL database"
    yield "Content", f"What wakes a worker, and what it drafts, is kept in {place} for {config.retention}."
    yield "Receipts", "Who decided what, and when, is kept until an admin clears it."
    if outside := [name for name, worker in config.workers.items() if worker.is_outside]:
        yield (
            "Outside agents",
            f"Whoever has the token of {listed(outside, 'or')} gets what its tools return.",
        )
    inside = [worker for worker in config.workers.values() if not worker.is_outside]
    if models := sorted({worker.model.name for worker in inside if worker.model}):
        live = sum(microdollars(space.budget.daily) for space in config.workspaces.values())
        trials = sum(map(trial_budgets.daily_limit, config.workspaces.values()))
        yield (
            "Models",
            f"What workers read may be sent to {listed(models)}, for up to {dollars(live + trials)} a day:"
            f" {dollars(live)} for live work, and {dollars(trials)} for try and replay.",
        )
