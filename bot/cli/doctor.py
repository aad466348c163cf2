"""`signoff doctor`: whether everything is ready, and what to do where it is not."""

import asyncio

from bot.cli.terminal import Terminal
from bot.commands.reply import Reply, ReplySection
from policy.secrets import redact
from policy.text import counted


def doctor(terminal: Terminal) -> Reply:
    """Check every connection and worker. Each model is asked for one word, which is metered."""
    return asyncio.run(_examine(terminal))


async def _examine(terminal: Terminal) -> Reply:
    from bot import app  # `signoff --help` imports every command.
    from bot.cli.checkup import connections, installation, workers

    async with app.opened(terminal.setup) as node:
        findings = await node.store.read(installation.examine, node.setup)
        findings += await connections.examine(node)
        of_workers = await node.store.read(workers.examine, node.setup)
        secrets = node.store.database.secrets
    rows = [("ok" if ok else "PROBLEM", subject, redact(text, secrets)) for subject, ok, text in findings]
    problems = sum(not finding.ok for finding in findings)
    return Reply(
        f"Found {counted(problems, 'problem')}." if problems else "Every check passed.",
        ok=not problems,
        sections=[ReplySection("", ("", "Check", "Result"), rows), *of_workers],
    )
