"""The `webhook` trigger: a genuine delivery becomes a signal, and a repeated one makes no second proposal."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import uuid4

from bot.config.triggers import WebhookTrigger
from bot.governance import transitions
from bot.governance.repeats import SAME_BODY
from bot.setup import Setup
from bot.triggers import intake, items, watches
from bot.triggers.watches import Watch
from connectors import deliveries, signatures
from policy.actions import State
from policy.calls import Risk
from policy.clock import HOUR
from policy.origins import WebhookOrigin
from policy.runs import OPEN_RUNS, Run
from policy.signals import Signal
from storage import runs, signals
from storage.marks import Mark
from storage.transaction import Tx

RETRY_SECONDS = HOUR
"""For how long the same body with no id is taken for a retry, and not for a reminder."""

_RUNS_OF_BODY = Mark[list[int]]("repeats")
_TAKEN = Mark[dict[str, float]]("bodies taken")
"""When each worker last took a body as new."""


class Hook(NamedTuple):
    settings: WebhookTrigger
    watches: list[Watch]

    @property
    def stored_status(self) -> int:
        """The HTTP status that tells its sender not to retry. Linear and Shopify ask for exactly 200."""
        return 200 if _sender(self.settings) in ("linear", "shopify") else 202

    @property
    def has_tests(self) -> bool:
        return any(watch.trigger.when or watch.trigger.group_by for watch in self.watches)


class Delivery(NamedTuple):
    signal: Signal
    named: bool
    """Whether the sender gave it an id. If not, the signal's key is only its kind and a hash of the body."""
    replayable: str | None
    """The key of its body alone, if that is all that its signature covers."""


def hooks(tx: Tx, setup: Setup) -> dict[str, Hook]:
    found: dict[str, Hook] = {}
    for watch in watches.of_kind(tx, setup, "webhook"):
        if settings := watch.trigger.webhook:
            hook = found.setdefault(settings.name, Hook(settings, []))
            if hook.settings == settings:  # One secret must never open another's trigger.
                hook.watches.append(watch)
    return found


def read(
    hook: WebhookTrigger, headers: Mapping[str, str], content_type: str, body: bytes, now: float
) -> Delivery | None:
    """Check a delivery's signature, and read its event. A ping has none. Raises Forged or Malformed."""
    secret = hook.secret.get_secret_value()
    signatures.verify(hook.scheme, secret, hook.header, headers, body, now)
    event = deliveries.parse(body, content_type)
    signatures.verify_age(hook.scheme, event, now)
    if deliveries.is_ping(headers, event):
        return None
    described = {
        name: value
        for name, value in deliveries.event_headers(headers).items()
        if name != hook.header.lower() and secret not in value
    }
    name = deliveries.delivery_id(_sender(hook), headers, event)
    digest = sha256(body).hexdigest()
    key = name or (deliveries.event_kind(described) or "") + digest
    return Delivery(
        signal_of(hook, f"webhook:{hook.name}:{key}", event, described),
        named=name is not None,
        replayable=f"webhook:{hook.name}:{digest}" if signatures.can_be_replayed(_sender(hook)) else None,
    )


def signal_of(hook: WebhookTrigger, key: str, event: Any, headers: dict[str, str]) -> Signal:
    origin = WebhookOrigin(webhook=hook.name, headers=headers)
    signal = items.signal_of("webhook", key, event, f"A delivery to {hook.name}", origin)
    kind = deliveries.event_kind(headers)
    return signal._replace(title=f"{kind}: {signal.title}") if kind else signal


def tested(setup: Setup, hook: Hook, delivery: Delivery, now: float) -> Hook:
    """A hook with its triggers tested on a delivery. Over a large event, that would hold up a write."""
    found = [
        watch if watch.flaw else watch._replace(matched=intake.match_of(setup, watch, delivery.signal, now))
        for watch in hook.watches
    ]
    return hook._replace(watches=found)


def receive(tx: Tx, setup: Setup, hook: Hook, delivery: Delivery) -> str | None:
    """Store a delivery, or return why not. One that no trigger may look at is left with its sender."""
    obstacles = [watches.why_not_eligible(tx, setup, watch) for watch in hook.watches]
    if all(obstacles):
        return obstacles[0]
    if delivery.replayable:
        is_known = signals.exists(tx, delivery.signal.key)
        if not (is_known and delivery.named):
            _admit_by_body(tx, setup, hook, delivery, is_known)
    elif not intake.admit(tx, setup, delivery.signal, hook.watches) and not delivery.named:
        _admit_by_body(tx, setup, hook, delivery, is_known=True)
    return None


def _sender(hook: WebhookTrigger) -> str:
    return signatures.sender_of(hook.scheme, hook.header)


def _admit_by_body(tx: Tx, setup: Setup, hook: Hook, delivery: Delivery, is_known: bool) -> None:
    """A body that a worker has taken before may be a retry, a replay or a second event.

    Nothing tells which, so it starts a run that does nothing without a person. One with no id joins an
    undecided run instead.
    """
    signal, body = delivery.signal, delivery.replayable or delivery.signal.key
    earlier = _runs_of_body(tx, signal.key) if is_known else []
    taken = _TAKEN.get(tx, body) or {run.worker: run.created_at for run in earlier}
    doubted = {worker for worker, at in taken.items() if delivery.replayable or tx.now < at + RETRY_SECONDS}
    undecided = [run for run in earlier if _is_undecided(tx, run)]
    for run in [run for run in undecided if run.cause.doubt and run.worker not in doubted]:
        transitions.end_run(tx, run, State.WITHDRAWN, "The same has come again, and is taken as new.")
        undecided.remove(run)
    others = [
        watch._replace(doubt=SAME_BODY) if watch.worker in doubted else watch
        for watch in hook.watches
        if all(run.worker != watch.worker for run in undecided)
    ]
    key = f"{signal.key}:{uuid4().hex}" if is_known else signal.key
    stored = intake.admit(tx, setup, signal._replace(key=key), others)
    assert stored
    started = runs.of_signal(tx, stored.id)
    for run in undecided:
        intake.join(tx, run, stored)
    if is_known:
        _RUNS_OF_BODY.put(tx, signal.key, [run.id for run in undecided + started])
    takers = {run.worker for run in undecided + started} | {w.worker for w in others if w.trigger.group_by}
    _TAKEN.put(tx, body, taken | dict.fromkeys(takers - doubted, tx.now))


def _runs_of_body(tx: Tx, key: str) -> list[Run]:
    ids = _RUNS_OF_BODY.get(tx, key)
    if ids is None:
        return runs.of_signal(tx, signals.id_of(tx, key))
    return [run for run_id in ids if (run := runs.get(tx, run_id))]


def _is_undecided(tx: Tx, run: Run) -> bool:
    """A group's run is left to the trigger's own `group_by`."""
    if run.state not in OPEN_RUNS or run.parent_id or run.group_key:
        return False
    action = transitions.current_action(tx, run)
    return action is None or action.state is State.PENDING or action.call.risk is Risk.READ
