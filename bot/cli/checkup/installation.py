"""Looking at what is on this machine: the database, who can read the secrets, and the admin policy."""

import stat
from collections.abc import Iterator
from pathlib import Path

from bot.cli.checkup.connections import Finding
from bot.config.essentials import database_file
from bot.setup import Setup
from policy.text import counted
from storage import receipts
from storage.transaction import Tx


def examine(tx: Tx, setup: Setup) -> list[Finding]:
    return list(_findings(tx, setup))


def _findings(tx: Tx, setup: Setup) -> Iterator[Finding]:
    config, file = setup.config, database_file(setup.config.database)
    yield Finding("Configuration", True, f"{config.path} is valid.")
    yield Finding(
        "Database", True, f"{file or 'PostgreSQL'} holds {counted(receipts.head(tx)[0], 'receipt')}."
    )
    for private in (file, config.path.with_name(".env")):
        if private and private.exists() and _is_open_to_others(private):
            yield Finding(
                f"Privacy of {private.name}", False, f"Others can open it. Run: chmod 600 {private}"
            )
    if setup.admin.blocked:
        yield Finding("Admin policy", False, f"It blocks everything. {setup.admin.problem or ''}")
    for name, workspace in config.workspaces.items():
        if not workspace.deciders:
            yield Finding(f"Workspace {name}", False, "Nobody can approve its proposals. Name `approvers`.")


def _is_open_to_others(file: Path) -> bool:
    return bool(file.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))
