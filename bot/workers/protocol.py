"""What passes between the runner and a way of working, which is a playbook or an agent."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from bot.config.workers import Worker
from bot.governance.submit import CallRequest
from bot.setup import Setup
from connectors.prompts import ModelAnswer, Prompt
from policy.actions import Action
from policy.runs import Outcome, Run
from policy.signals import Signal
from storage.transaction import Tx

Progress = dict[str, Any]
"""A worker's place in a run, as JSON. It is never changed in place, since a transaction may be run twice."""


class Finish(NamedTuple):
    """The worker's last words: what it did, why there is nothing to do, or what it needs a person for.

    If that person answers, the worker learns of it as of any Respond, and is asked for its next move.
    """

    answer: str
    outcome: Outcome = Outcome.DONE
    is_assumed: bool = False
    """The worker gave words and no outcome, so they may hold anything, such as a warning."""


class Ask(NamedTuple):
    """A prompt, and the earlier messages that go before its first turn as far as the budget allows."""

    prompt: Prompt
    history: Sequence[str] = ()


Move = Ask | CallRequest | Finish


class RunFailed(Exception):
    """The run fails here. Its progress stands, so a retry goes on from the same place."""


class UnusableAnswer(Exception):
    """The model's answer is of no use, so it is asked again."""


CUT_OFF = "The model's answer was cut off. Raise the model's `max_tokens`, or lower its `effort`."
REFUSED = "The model refused to work on this."
EMPTY = "The model's answer was empty."


class RunContext(NamedTuple):
    tx: Tx
    setup: Setup
    run: Run
    signal: Signal

    @property
    def worker(self) -> Worker:
        return self.setup.config.workers[self.run.worker]


class Way(Protocol):
    def start(self, context: RunContext) -> Progress: ...

    def next_move(self, context: RunContext, progress: Progress) -> tuple[Progress, Move]: ...

    def hear(self, context: RunContext, progress: Progress, reply: ModelAnswer) -> Progress:
        """Take in the model's answer to the last prompt."""

    def learn(self, context: RunContext, progress: Progress, outcome: Action | str) -> Progress:
        """Take in how the last request ended: as an action, or as the reason why it never became one."""
