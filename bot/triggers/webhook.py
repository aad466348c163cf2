"""The `webhook` trigger: a genuine delivery becomes a signal, and a repeated one makes no second proposal."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple
from uuid import uuid4

from bot.config.triggers import WebhookTrigger
from bot.governance import transitions
from bot.setup import Setup
from bot.triggers import intake, items, watches
from bot.triggers.watches import Watch
from connectors import deliveries, signatures
from policy.actions import State
from policy.calls import Risk
from policy.origins import WebhookOrigin
from policy.runs import OPEN_RUNS, Run
from policy.signals import Signal
from storage import runs, signals
from storage.marks import Mark
from storage.transaction import Tx

_RUNS_OF_BODY = Mark[list[int]]("repeats")


class Hook(NamedTuple):
    settings: WebhookTrigger
    watches: list[Watch]


class Delivery(NamedTuple):
    signal: Signal
    named: bool
    """Whether the sender gave it an id. If not, the signal's key is only a hash of the body."""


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
) -> Delivery:
    """Check a delivery's signature, and read its event. Raises Forged or Malformed."""
    signatures.verify(hook.scheme, hook.secret.get_secret_value(), hook.header, headers, body, now)
    event = deliveries.parse(body, content_type)
    name = deliveries.delivery_id(hook.scheme, headers, event)
    key = f"webhook:{hook.name}:{name or sha256(body).hexdigest()}"
    signal = items.signal_of(
        "webhook", key, event, f"A delivery to {hook.name}", WebhookOrigin(webhook=hook.name)
    )
    return Delivery(signal, named=name is not None)


def receive(tx: Tx, setup: Setup, hook: Hook, delivery: Delivery) -> str | None:
    """Store a delivery, or return why not. One that no trigger may look at is left with its sender."""
    obstacles = [watches.why_not_eligible(tx, setup, watch) for watch in hook.watches]
    if all(obstacles):
        return obstacles[0]
    if not intake.admit(tx, setup, delivery.signal, hook.watches) and not delivery.named:
        _admit_again(tx, setup, hook, delivery.signal)
    return None


def _admit_again(tx: Tx, setup: Setup, hook: Hook, signal: Signal) -> None:
    """The same body may be a retry or a second event. It joins an undecided run, or else starts its own."""
    earlier = _RUNS_OF_BODY.get(tx, signal.key)
    if earlier is None:
        earlier = [run.id for run in runs.of_signal(tx, signals.id_of(tx, signal.key))]
    undecided = [run for run_id in earlier if (run := runs.get(tx, run_id)) and _is_undecided(tx, run)]
    others = [watch for watch in hook.watches if all(run.worker != watch.worker for run in undecided)]
    if stored := intake.admit(tx, setup, signal._replace(key=f"{signal.key}:{uuid4().hex}"), others):
        for run in undecided:
            intake.join(tx, run, stored)
        _RUNS_OF_BODY.put(tx, signal.key, [run.id for run in undecided + runs.of_signal(tx, stored.id)])


def _is_undecided(tx: Tx, run: Run) -> bool:
    """A group's run is left to the trigger's own `group_by`."""
    if run.state not in OPEN_RUNS or run.parent_id or run.group_key:
        return False
    action = transitions.current_action(tx, run)
    return action is None or action.state is State.PENDING or action.call.risk is Risk.READ
