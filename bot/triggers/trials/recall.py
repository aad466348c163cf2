"""Answering a trial's calls: from the record where there is one, and never with an effect on the world."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import inf
from typing import Any

from bot.governance.conversations import reply_in
from bot.tools.run import TOOL_ERRORS, run_tool
from bot.tools.tool import Job, Result, Tool
from connectors.email.new_words import squeezed
from connectors.errors import Rejected
from policy.actions import DONE, Action, State
from policy.calls import Call, Risk
from storage.help_gaps import SEARCH

TELLING_LETTERS = 100
"""A text that holds this much of the start of a reply is taken to quote it. A search shows only starts."""
FEWEST_TELLING = 20


class ReplayDoubt(StrEnum):
    """Why a replayed worker may not have read just what it read then."""

    NEW_READ = auto()
    NEW_SEARCH = auto()
    PAGES_CHANGED = auto()
    WITHHELD = auto()
    CUT_SHORT = auto()


@dataclass
class Recall:
    """The results that a worker had at the time. With none, every read is of today's data."""

    earlier: Sequence[Action] = ()
    as_of: float | None = None
    replies: Sequence[str] = ()
    """What was sent in the end, which the worker must not see."""
    todays_docs: bool = False
    doubts: dict[ReplayDoubt, set[str]] = field(default_factory=dict)
    """Each with the tools that raised it."""

    def find(self, call: Call) -> Action | None:
        """The same call as it ran then. One made after the reply went out could show that reply."""
        if self.todays_docs and call.tool == SEARCH:
            return None
        sent_at = min(
            (one.decided_at or one.created_at for one in self.earlier if reply_in(one)), default=inf
        )
        ran = (
            one for one in self.earlier if one.state in (*DONE, State.FAILED) and one.created_at <= sent_at
        )
        return next((one for one in ran if one.call[:2] == call[:2]), None)

    async def run(self, tool: Tool, job: Job) -> Result:
        """The result of a call. Raises one of `TOOL_ERRORS`."""
        is_read = job.call.risk is Risk.READ
        # An internal tool's whole effect is on the database, which here is the scratch one.
        if tool.internal and not is_read:
            return await run_tool(tool, job)
        if (then := self.find(job.call)) is None:
            return await self._read_today(tool, job) if is_read else Result("Done.", "Done.")
        if then.state is State.FAILED:
            raise Rejected(then.outcome or "")
        if tool.name == SEARCH:
            with suppress(*TOOL_ERRORS):
                if (await run_tool(tool, job)).value != then.result:
                    self._doubt(ReplayDoubt.PAGES_CHANGED, tool)
        return Result(then.result, then.outcome or "")

    async def _read_today(self, tool: Tool, job: Job) -> Result:
        self._doubt(ReplayDoubt.NEW_SEARCH if tool.name == SEARCH else ReplayDoubt.NEW_READ, tool)
        result = await run_tool(tool, job._replace(as_of=self.as_of))
        if tool.name != SEARCH and self._shows_a_reply(result.value):  # A good reply may quote the pages.
            self._doubt(ReplayDoubt.WITHHELD, tool)
            raise Rejected("This cannot be read now.")
        return result

    def _shows_a_reply(self, value: Any) -> bool:
        starts = [squeezed(reply)[:TELLING_LETTERS] for reply in self.replies]
        telling = [start for start in starts if len(start) >= FEWEST_TELLING]
        return bool(telling) and any(start in text for text in _texts(value) for start in telling)

    def _doubt(self, doubt: ReplayDoubt, tool: Tool) -> None:
        self.doubts.setdefault(doubt, set()).add(tool.name)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield squeezed(value)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
