"""The `webhook` trigger: a genuine delivery becomes a signal, and a repeated one makes no second proposal."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple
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

    @property
    def stored_status(self) -> int:
        """The HTTP status that tells its sender not to retry. Linear and Shopify ask for exactly 200."""
        return 200 if _sender(self.settings) in ("linear", "shopify") else 202


class Delivery(NamedTuple):
    signal: Signal
    named: bool
    """Whether the sender gave it an id. If not, the signal's key is only its kind and a hash of the body."""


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
    key = name or (deliveries.event_kind(described) or "") + sha256(body).hexdigest()
    return Delivery(signal_of(hook, f"webhook:{hook.name}:{key}", event, described), named=name is not None)


def signal_of(hook: WebhookTrigger, key: str, event: Any, headers: dict[str, str]) -> Signal:
    origin = WebhookOrigin(webhook=hook.name, headers=headers)
    signal = items.signal_of("webhook", key, event, f"A delivery to {hook.name}", origin)
    kind = deliveries.event_kind(headers)
    return signal._replace(title=f"{kind}: {signal.title}") if kind else signal


def receive(tx: Tx, setup: Setup, hook: Hook, delivery: Delivery) -> str | None:
    """Store a delivery, or return why not. One that no trigger may look at is left with its sender."""
    obstacles = [watches.why_not_eligible(tx, setup, watch) for watch in hook.watches]
    if all(obstacles):
        return obstacles[0]
    if not intake.admit(tx, setup, delivery.signal, hook.watches) and not delivery.named:
        _admit_again(tx, setup, hook, delivery.signal)
    return None


def _sender(hook: WebhookTrigger) -> str:
    return signatures.sender_of(hook.scheme, hook.header)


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
