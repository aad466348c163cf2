"""An agent's place in its run: the conversation so far, and what is left of the model's last turn."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.workers import transcript
from bot.workers.protocol import Progress
from connectors.prompts import ToolResult, Turn
from policy.runs import Outcome

_NOT_RUN = "Not run, because an earlier call did not go as you proposed. Call it again if it is still needed."


class AgentState(NamedTuple):
    """An agent's progress. Runs that are stored with fewer fields get the defaults."""

    instructions: str
    turns: Sequence[Turn] = ()
    history: Sequence[str] = ()
    query: str = ""
    """What the help pages are to be searched for, before the model is first asked."""
    calls: Sequence[dict[str, Any]] = ()
    """Those of the last turn that have yet to be made. One with no id was made of plain words."""
    results: Sequence[Sequence[Any]] = ()
    said: Sequence[str] = ()
    """What the model will be told next in the user's turn, after any results."""
    has_news: bool = False
    """This turn read something, or something in it went otherwise than proposed."""
    idle_turns: int = 0
    """Turns in a row in which no call ran."""
    unsorted: str = ""
    """Plain words, while the model is asked what it meant by them."""
    was_reminded: bool = False
    has_echoed: bool = False
    """It was told that a reply only repeated the message. If it sends one again, that is meant."""
    answer: str | None = None
    outcome: str = Outcome.DONE
    is_assumed: bool = False
    inherited: Mapping[str, str] = MappingProxyType({})
    """The actions that were open when the run took its conversation over, with their states then."""

    @classmethod
    def of(cls, progress: Progress) -> "AgentState":
        return cls._make(map(progress.get, cls._fields, _DEFAULTS))

    def ending(self, answer: str, outcome: Outcome = Outcome.DONE, is_assumed: bool = False) -> "AgentState":
        return self._replace(answer=answer, outcome=outcome, is_assumed=is_assumed, unsorted="")

    def saying(self, text: str) -> "AgentState":
        return self._replace(said=[*self.said, text])

    def answering(self, content: str, *, failed: bool = False) -> "AgentState":
        """The state once the next call has had this answer."""
        call, *later = self.calls
        if call["id"] is None:
            told = f"Your words were put into a call to {call['name']}. Its result:"
            return self._replace(calls=later).saying(f"{told}\n{transcript.quoted(content)}")
        result = list(ToolResult(call["id"], call["name"], content, failed))
        return self._replace(calls=later, results=[*self.results, result])

    def dropping_the_rest(self) -> "AgentState":
        return self.answering(_NOT_RUN, failed=True).dropping_the_rest() if self.calls else self


_DEFAULTS = AgentState("")
