"""The `schedule` trigger: each slot fires once, or is recorded as skipped."""

from datetime import datetime

from bot.governance import restore
from bot.governance.judge import may_watch
from bot.runtime import jobs
from bot.runtime.node import Node
from bot.setup import Setup
from bot.triggers import intake
from bot.triggers.watches import Watch
from policy import schedules
from policy.clock import is_ahead
from policy.origins import WorkerOrigin
from policy.signals import Signal
from policy.text import counted
from storage.marks import Mark
from storage.transaction import Tx

ON_TIME_SECONDS = 10
"""A slot this late is on time, whatever `catch_up` says."""

_HANDLED_UNTIL = Mark[float]("schedules")


async def serve(node: Node, watch: Watch) -> None:
    await jobs.when_due(node, lambda: node.store.write(fire, node.setup, watch))


def fire(tx: Tx, setup: Setup, watch: Watch) -> float:
    """Handle what is due, and return when to look again."""
    assert watch.trigger.schedule
    if setup.admin.blocked:
        return tx.now + ON_TIME_SECONDS
    schedule, handled = _schedule(setup, watch), _HANDLED_UNTIL.get(tx, watch.id)
    catch_up = max(watch.trigger.schedule.catch_up.seconds, ON_TIME_SECONDS)
    if handled is None or is_ahead(handled, tx.now) or not may_watch(tx, setup):
        _HANDLED_UNTIL.put(tx, watch.id, tx.now)
    elif due := schedules.due(schedule, handled, tx.now, catch_up):
        _HANDLED_UNTIL.put(tx, watch.id, due.slot)
        if due.skipped:
            missed = counted(due.skipped, "slot") + " or more" * (due.skipped == schedules.MOST_COUNTED)
            intake.skip(tx, setup, watch, f"Missed {missed} since {_local(setup, handled):%Y-%m-%d %H:%M}.")
        signal = restore.doubted(tx, signal_of(setup, watch, due.slot), due.slot)
        if due.fires and not intake.admit(tx, setup, signal, [watch]):
            intake.skip(tx, setup, watch, "This slot has fired already, while the clock was ahead.")
    return next(schedule.after(tx.now))


def signal_of(setup: Setup, watch: Watch, slot: float) -> Signal:
    moment = _local(setup, slot)
    return Signal(
        f"schedule:{watch.id}:{slot}",
        "schedule",
        _schedule(setup, watch).describe(),
        {"slot": moment.isoformat()},
        excerpt=f"The slot of {moment:%a %d %b %Y, %H:%M}",
        origin=WorkerOrigin(worker=watch.worker),
    )


def _schedule(setup: Setup, watch: Watch) -> schedules.Schedule:
    settings = watch.trigger.schedule
    assert settings
    if settings.every:
        return schedules.Interval(max(settings.every.seconds, setup.admin.min_poll_interval))
    return schedules.Cron(str(settings.cron), setup.config.zone)


def _local(setup: Setup, moment: float) -> datetime:
    return datetime.fromtimestamp(moment, setup.config.zone)
