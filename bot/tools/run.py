"""Running a tool, so that no secret is in what comes back. Runs, polls and trials all come through here."""

import asyncio
from collections.abc import Collection

from bot.tools.parameters import BadArguments
from bot.tools.tool import Job, Result, Stale, Tool
from connectors.errors import ConnectorError
from policy.calls import Risk
from policy.secrets import kept_from_results, redact

TOOL_ERRORS = (ConnectorError, Stale, BadArguments)
"""How a tool says that a call came to nothing, or may have. Any other error is a fault."""


async def run_tool(tool: Tool, job: Job, *, undoing: bool = False) -> Result:
    """Run or undo a call, and return its redacted result. Raises one of `TOOL_ERRORS`, redacted too."""
    try:
        result = await (tool.undo if undoing and tool.undo else tool.run)(job)
    except TOOL_ERRORS as error:
        redacted(error, job.store.database.secrets)
        raise
    secrets = kept_from_results(job.store.database.secrets, outbound=tool.outbound)
    if secrets and job.call.risk is Risk.READ:  # A read may bring a whole table, which takes a while.
        value = await asyncio.to_thread(redact, result.value, secrets)
    else:
        value = redact(result.value, secrets)
    return result._replace(value=value, outcome=redact(result.outcome, secrets))


def redacted(error: Exception, secrets: Collection[str]) -> Exception:
    """Take the secrets out of an error's message, and return the error."""
    error.args = (redact(str(error), secrets),)
    return error
