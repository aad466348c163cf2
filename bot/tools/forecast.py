"""What a created trigger will do, in plain English: when it fires, and what it can cost."""

import math
from datetime import datetime, time, timedelta
from itertools import takewhile

from bot.config.schema import Config
from bot.config.triggers import Trigger, WebhookTrigger
from policy.budgets import dollars, microdollars
from policy.clock import DAY
from policy.schedules import Cron, Interval, upcoming
from policy.text import counted

_PROOFS = {
    "bearer": "Send it in the header `Authorization: Bearer SECRET`.",
    "github": "Paste it into the webhook's Secret field on GitHub.",
    "standard": "Sign each call with it, as Standard Webhooks describes.",
    "hmac": "Send the body's HMAC-SHA256 under it in the header `X-Signature`.",
}


def describe(trigger: Trigger, config: Config) -> str:
    if trigger.webhook:
        only = f", if this is true: {trigger.when}" if trigger.when else ""
        return f"Whenever another system calls the webhook {trigger.webhook.name}{only}"
    if condition := trigger.condition:
        often = Interval(condition.every.seconds).describe()
        each = f" for each {condition.key}" if condition.key else ""
        test = (
            f"the answer turns yes: {condition.ask}" if condition.ask else f"this turns true: {condition.if_}"
        )
        return f"{often} it checks {condition.tool}, and fires{each} when {test}"
    return _cron(trigger, config).describe()


def next_firings(trigger: Trigger, config: Config, now: float) -> str:
    if trigger.webhook:
        return "At the first call. Whoever accepts gets the address and its secret privately."
    if trigger.condition:
        return "The first check comes as soon as this is accepted."
    times = (datetime.fromtimestamp(slot, config.zone) for slot in upcoming(_cron(trigger, config), now, 3))
    return ", ".join(f"{at:%a} {at.day} {at:%b %Y %H:%M}" for at in times)


def daily_cost(trigger: Trigger, config: Config, worker: str, now: float) -> str:
    """The worst day: every possible run spends its whole budget, until a daily budget stops them."""
    each, ceiling = config.workers[worker].budget.run, _daily_budget(config, worker)
    runs = _most_runs(trigger, config, now)
    if runs is not None and runs * each <= ceiling:
        return f"At most {_money(runs * each)} a day: {counted(runs, 'run')} of up to {_money(each)}"
    return f"At most {_money(ceiling)} a day, where the daily budget stops it"


def how_to_call(hook: WebhookTrigger, config: Config) -> str:
    base = (config.public_url or f"http://{config.listen}").rstrip("/")
    return (
        f"The webhook is ready. Have the other system POST to {base}/hooks/{hook.name}\n"
        f"Its secret is {hook.secret.get_secret_value()}\n{_PROOFS[hook.scheme]}"
    )


def _most_runs(trigger: Trigger, config: Config, now: float) -> int | None:
    """None where the outside world decides, or where questions to the model cost money between runs."""
    if condition := trigger.condition:
        return None if condition.ask or condition.key else math.ceil(DAY / condition.every.seconds)
    if not trigger.schedule:
        return None
    if trigger.schedule.every:
        return math.ceil(DAY / trigger.schedule.every.seconds)
    # A cron line fires at the same times on every day that it fires at all.
    cron = _cron(trigger, config)
    day = datetime.fromtimestamp(next(cron.after(now)), config.zone).date()
    start = datetime.combine(day, time(), config.zone)
    end = (start + timedelta(days=1)).timestamp()
    return sum(1 for _ in takewhile(lambda slot: slot < end, cron.after(start.timestamp() - 1)))


def _daily_budget(config: Config, name: str) -> float:
    worker, shared = config.workers[name], config.workspace_of(name).budget.daily
    if "delegate" in worker.tool_names:  # A delegate spends from its own daily budgets.
        return sum(workspace.budget.daily for workspace in config.workspaces.values())
    return shared if worker.budget.daily is None else min(worker.budget.daily, shared)


def _cron(trigger: Trigger, config: Config) -> Cron:
    assert trigger.schedule and trigger.schedule.cron
    return Cron(trigger.schedule.cron, config.zone)


def _money(amount: float) -> str:
    return dollars(microdollars(amount))
