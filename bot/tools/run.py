"""Running a tool, so that no secret is in what comes back. Runs, polls and trials all come through here."""

import asyncio
from collections.abc import Collection, Sized
from typing import Any

from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Result, Stale, Tool
from connectors.errors import ConnectorError
from policy.secrets import kept_from_results, redact

TOOL_ERRORS = (ConnectorError, Stale, BadArguments)
"""How a tool says that a call came to nothing, or may have. Any other error is a fault."""
MOST_REDACTED_IN_PLACE = 2_000
"""Characters and items. A result of this size is redacted in about the time of a trip to a thread."""


async def run_tool(tool: Tool, job: Job, *, undoing: bool = False) -> Result:
    """Run or undo a call, and return its redacted result. Raises one of `TOOL_ERRORS`, redacted too."""
    try:
        result = await (tool.undo if undoing and tool.undo else tool.run)(job)
    except TOOL_ERRORS as error:
        redacted(error, job.store.database.secrets)
        raise
    secrets = kept_from_results(job.store.database.secrets, outbound=tool.outbound)
    value = await redacted_value(result.value, secrets)
    return result._replace(value=value, outcome=redact(result.outcome, secrets))


async def redacted_value(value: Any, secrets: Collection[str]) -> Any:
    """A result with its secrets taken out. A whole table takes a while, so it is done on a thread."""
    if secrets and _is_large(value):
        return await asyncio.to_thread(redact, value, secrets)
    return redact(value, secrets)


def _is_large(value: object) -> bool:
    """It stops counting at the limit, so it is quick on any value."""
    size, parts = 0, [value]
    for part in parts:
        if (size := size + (len(part) if isinstance(part, Sized) else 1)) > MOST_REDACTED_IN_PLACE:
            return True
        if isinstance(part, dict | list | tuple):
            parts += part.values() if isinstance(part, dict) else part
    return False


def redacted(error: Exception, secrets: Collection[str]) -> Exception:
    """Take the secrets out of an error's message, and return the error."""
    error.args = (redact(str(error), secrets),)
    return error
