"""Check that workers cannot reach what they could use to approve or instruct themselves."""

from collections.abc import Iterator
from pathlib import Path

from bot.config.connections import MailboxSettings
from bot.config.errors import Location, Problem
from bot.config.essentials import database_file
from bot.config.schema import Config
from bot.config.section import walk
from bot.config.workers import Worker
from connectors.email.account import ServerAddress

_READING_TOOLS = frozenset({"email.search", "email.read"})


def isolation_problems(config: Config) -> Iterator[Problem]:
    private = private_mailboxes(config)
    for name, worker in config.workers.items():
        for at, mailbox in _mailboxes_read(config, worker, ("workers", name)):
            if mailbox in private:
                yield Problem(
                    at,
                    f"This lets the worker read the mailbox {mailbox!r}, which {private[mailbox]}, so it "
                    "could approve its own proposals. Give it another mailbox, or set `allow.accounts`.",
                )
    yield from _review_mailboxes_of_approvers(config)
    yield from _overlaps(config)


def private_mailboxes(config: Config) -> dict[str, str]:
    """The mailboxes where reply tokens arrive, each with the reason. No worker may read them."""
    private = {}
    approvers = _approvers_by_email(config)
    review = [config.mailboxes[name] for name in config.review_mailboxes if name in config.mailboxes]
    for name, mailbox in config.mailboxes.items():
        if any(_identities(mailbox) & _identities(other) for other in review):
            private[name] = "carries review mail"
        elif own := _identities(mailbox) & approvers.keys():
            private[name] = f"belongs to {approvers[own.pop()]}, who approves by email"
    return private


def _identities(mailbox: MailboxSettings) -> set[str]:
    """Two entries with one address or one login are the same mailbox."""
    server = ServerAddress.at(mailbox.imap)
    if server.is_loopback and server.port not in (143, 993):  # Those two are one server's.
        login = f"{mailbox.username} {server.port}"
    else:
        # A provider has many host names, and an address is the same account under each of them.
        login = mailbox.username if "@" in mailbox.username else f"{mailbox.username} {server}"
    return {mailbox.address.lower(), login.lower()}


def _approvers_by_email(config: Config) -> dict[str, str]:
    """Their names, by address."""
    by_mail = [name for name, space in config.workspaces.items() if space.review.email]
    asked = {person for name in by_mail for person in config.deciders_and_covers(name)}
    return {
        person.email: name
        for name, person in config.people.items()
        if name in asked and person.email and "email" in person.via
    }


def _mailboxes_read(config: Config, worker: Worker, at: Location) -> Iterator[tuple[Location, str]]:
    for location, value in walk(worker, at):
        match location[len(at) :]:
            case ("triggers", *_, "mailbox" | "unanswered" | "awaiting") if isinstance(value, str):
                yield location, value
            case ("steps", _, "args", "mailbox") if (
                isinstance(value, str) and value in config.review_mailboxes
            ):
                yield location, value
            case ("tools", _) | (*_, "tool") if isinstance(value, str) and value in _READING_TOOLS:
                yield from ((location, mailbox) for mailbox in _within_reach(config, worker))


def _within_reach(config: Config, worker: Worker) -> list[str]:
    workspace = config.workspaces.get(worker.workspace)
    if workspace and workspace.allow.accounts is not None:
        return list(workspace.allow.accounts)
    return [name for name in config.mailboxes if name not in config.review_mailboxes]


def _review_mailboxes_of_approvers(config: Config) -> Iterator[Problem]:
    approvers = _approvers_by_email(config)
    for name, mailbox in config.mailboxes.items():
        if name in config.review_mailboxes and (owner := approvers.get(mailbox.address.lower())):
            yield Problem(
                ("mailboxes", name, "address"),
                f"This is {owner}'s own address. Give review mail a mailbox that nobody else uses.",
            )


def _overlaps(config: Config) -> Iterator[Problem]:
    trusted = _trusted_paths(config)
    profiles = {name: server.profile for name, server in config.mcp.items() if server.profile}
    if config.files:
        for what, path in (trusted | {f"the profile of {n!r}": p for n, p in profiles.items()}).items():
            if path.is_relative_to(config.files) or config.files.is_relative_to(path):
                yield Problem(
                    ("files",), f"Workers write here, and it overlaps {what}. Use a separate folder."
                )
    for name, profile in profiles.items():
        for what, path in (trusted | {"the home folder": Path("~").expanduser()}).items():
            if path.is_relative_to(profile):
                fix = f"`clear browser` deletes this folder, and it holds {what}. Use a separate folder."
                yield Problem(("mcp", name, "profile"), fix)


def _trusted_paths(config: Config) -> dict[str, Path]:
    paths = {
        "the configuration": config.path.resolve(),
        "the .env file": config.path.with_name(".env").resolve(),
        "the admin policy": config.admin_policy,
        "the database": database_file(config.database),
        "the docs": config.docs,
        **{f"the table {name!r}": table.file for name, table in config.tables.items()},
        **{f"the calendar {name!r}": calendar.file for name, calendar in config.calendars.items()},
        **{f"the certificates of {name!r}": mailbox.ca_file for name, mailbox in config.mailboxes.items()},
    }
    return {what: path for what, path in paths.items() if path}
