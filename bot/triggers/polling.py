"""Looking again and again: no more often than the admin policy allows, and never failing in silence."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, TypeVar

import structlog

from bot.config.templates import TemplateError, render, surroundings
from bot.governance import incidents, polls
from bot.governance.budgets import NeverFits
from bot.governance.node import Node
from bot.governance.setup import Setup
from bot.governance.standstill import Wait
from bot.tools.parameters import BadArguments
from bot.triggers import watches
from bot.triggers.watches import Watch
from connectors.errors import ConnectorError, Unauthorized, Unavailable
from policy.clock import is_ahead
from policy.hashing import fingerprint
from storage.errors import StorageDown
from storage.incidents import Incident
from storage.transaction import Tx

T = TypeVar("T")

TICK_SECONDS = 1.0
GRACE_SECONDS = 60
"""A source that is out of reach is tried again sooner than this, and troubles nobody if it is back."""
SIGNALS_AT_ONCE = 50
BASELINES = "baselines"
"""The topic of marks that say, by a trigger's own topic, that it has learnt what was there before it."""

Look = Callable[[], Awaitable[Wait | None]]

log = structlog.get_logger()


class Trouble:
    """The one incident of something that is looked at, open for as long as looking fails."""

    def __init__(self, node: Node, incident: Incident) -> None:
        self._store, self._incident = node.store, incident
        self._reported: str | None = ""  # Not None: an earlier process may have left it open.

    @classmethod
    def of(cls, node: Node, watch: Watch) -> "Trouble":
        text = f"The trigger {watch.badge} of {watch.worker} is not working."
        workspace = node.setup.policies[watch.worker].workspace
        key = incidents.POLL + watch.id
        return cls(node, Incident(key, text, "It is tried again.", workspace, watch.worker))

    async def attempt(self, look: Look) -> Wait | Exception | None:
        try:
            wait = await look()
        except StorageDown as error:
            return error
        except (ConnectorError, TemplateError, BadArguments, NeverFits) as error:
            passing = isinstance(error, Unavailable) and not isinstance(error, Unauthorized)
            await self._report(str(error), GRACE_SECONDS if passing else 0)
            return error
        except Exception as error:  # The edge of the loop: one trigger's fault must not stop the others.
            log.exception("poll failed", poll=self._incident.key)
            await self._report(f"It hit a fault ({type(error).__name__}); the log has the details.", 0)
            return error
        if not wait and self._reported is not None:
            await self._store.write(incidents.clear, self._incident.key, "It is working again.")
            self._reported = None
        return wait

    async def _report(self, why: str, grace: float) -> None:
        if why != self._reported:
            text = f"{self._incident.text} {why}".lstrip()
            await self._store.write(incidents.report, self._incident._replace(text=text), grace)
            self._reported = why


async def repeat(node: Node, trouble: Trouble, seconds: float, look: Look) -> None:
    """A look that had to wait has read nothing, so it is tried again at once when it may."""
    while True:
        began, outcome = node.store.now(), await trouble.attempt(look)
        if isinstance(outcome, Wait) and outcome.until is None:
            await asyncio.sleep(TICK_SECONDS)
            continue
        soon = isinstance(outcome, Unavailable | StorageDown | Wait)
        gap = min(seconds, GRACE_SECONDS * 0.75) if soon else seconds
        await sleep_until(node, began + gap, began)
        await sleep_until(node, began + node.setup.admin.min_poll_interval, began)


async def sleep_until(node: Node, moment: float, since: float) -> None:
    """In short naps, since a sleeping machine's timers stand still while its clock goes on.

    It ends early if the clock is set back to before `since`, when the moment was chosen.
    """
    while (now := node.store.now()) < moment and not is_ahead(since, now):  # noqa: ASYNC110
        await asyncio.sleep(min(moment - now, TICK_SECONDS))


async def poll(
    node: Node, watch: Watch, seconds: float, look: Callable[[Node, Watch], Awaitable[Wait | None]]
) -> None:
    async def when_allowed() -> Wait | None:
        return await node.store.read(forbidden, node.setup, watch) or await look(node, watch)

    await repeat(node, Trouble.of(node, watch), seconds, when_allowed)


def forbidden(tx: Tx, setup: Setup, watch: Watch) -> Wait | None:
    if setup.admin.blocked:
        return Wait("the admin policy blocks everything")
    why = watches.why_not_eligible(tx, setup, watch)
    return Wait(why) if why else None


async def result_of(node: Node, watch: Watch, tool: str, args: dict[str, Any]) -> Any | Wait:
    return await polls.look(
        node, watch.worker, tool, render(args, surroundings(node.config, node.store.now()))
    )


def topic(watch: Watch) -> str:
    """Where a trigger keeps what it has seen. Changing how often or how loudly it fires forgets nothing."""
    kind = watch.trigger.kind
    pace = {"every", "repeat", "max", "recheck", "limit", "after", "within"}
    looks_for = getattr(watch.trigger, kind).model_dump(mode="json", exclude=pace, exclude_defaults=True)
    return f"{kind}:{watch.worker}:{fingerprint([looks_for, watch.trigger.when, watch.task])[:12]}"


def in_parts(found: Sequence[T]) -> Iterator[Sequence[T]]:
    """Few enough for one write, which holds up every other."""
    return (found[start : start + SIGNALS_AT_ONCE] for start in range(0, len(found), SIGNALS_AT_ONCE))
