"""The tools of the inbox capability: sending, reading and filing mail."""

from bot.config.schema import Config
from bot.tools.inbox import draft, filing, reply, search, send
from bot.tools.tool import Tool


def tools(config: Config) -> list[Tool]:
    if not config.mailboxes:
        return []
    return [reply.REPLY, send.SEND, draft.DRAFT, search.SEARCH, search.READ, *filing.TOOLS]
