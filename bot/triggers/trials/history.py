"""Which of today's triggers a stored signal would reach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.config.templates import TemplateError, surroundings
from bot.setup import Setup
from bot.triggers import polling, slack
from bot.triggers.row_checks import matches
from bot.triggers.watches import Watch
from policy.origins import MailOrigin, SlackOrigin, TableOrigin, WebhookOrigin, WorkerOrigin
from policy.signals import Signal
from storage import signals
from storage.transaction import Tx

Replayed = tuple[Signal, Sequence[Watch]]


def cases(tx: Tx, setup: Setup, watching: Sequence[Watch], since: float) -> Iterator[Replayed]:
    """The stored signals with the watches that each would reach, newest first.

    One whose content has been erased reaches nothing.
    """
    for signal in signals.newest(tx):
        if signal.at < since:
            return
        alike = [watch for watch in watching if watch.trigger.kind == signal.source and signal.origin]
        # A polled signal is its own trigger's. If that has been edited since, any like it will do.
        own = [
            watch for watch in alike if signal.key.startswith((polling.topic(watch), f"schedule:{watch.id}"))
        ]
        if reached := own or [watch for watch in alike if _reaches(setup, signal, watch)]:
            yield signal, reached


def _reaches(setup: Setup, signal: Signal, watch: Watch) -> bool:
    trigger = watch.trigger
    if trigger.webhook:
        return bool((hook := signal.origin_as(WebhookOrigin)) and hook["webhook"] == trigger.webhook.name)
    if trigger.email:
        return bool((mail := signal.origin_as(MailOrigin)) and mail["mailbox"] == trigger.email.mailbox)
    if trigger.slack and (origin := signal.origin_as(SlackOrigin)):
        heard = trigger.slack.bots or not signal.event["automated"]
        named = trigger.slack.on != "mention" or origin.get("mention", True)
        return bool(heard and named and slack.covers(trigger.slack, origin["channel"], origin["dm"]))
    if trigger.row and (row := signal.origin_as(TableOrigin)):
        with suppress(TemplateError):
            around = surroundings(setup.config, signal.at)
            return row["table"] == trigger.row.table and matches(trigger.row, signal.event, around)
        return False
    return bool((polled := signal.origin_as(WorkerOrigin)) and polled["worker"] == watch.worker)
