"""Of each worker: whether it has been tried, what it may do unattended, and what its polling can cost."""

from collections.abc import Iterator
from importlib.util import find_spec

from bot.commands import workers
from bot.commands.reply import ReplySection, TextRow, when
from bot.config.triggers import Trigger
from bot.setup import Setup
from bot.tools import forecast
from bot.triggers import watches
from bot.web.mcp import NEEDS_EXTRA
from bot.workers.model_calls import needs_model
from policy.clock import DAY
from policy.receipts import ReceiptKind
from policy.text import counted, listed
from storage import marks, reports
from storage.transaction import Tx

_ENDINGS = (ReceiptKind.FINISHED, ReceiptKind.NOTHING_TO_DO)


def examine(tx: Tx, setup: Setup) -> list[ReplySection]:
    counts = reports.receipt_counts(tx)
    return [
        ReplySection(
            f"Worker {name}",
            (),
            [
                _called(setup, name, counts.get((name, ReceiptKind.RECEIVED), 0))
                if worker.is_outside
                else (
                    "Tried",
                    _tried(tx, setup, name, sum(counts.get((name, kind), 0) for kind in _ENDINGS)),
                ),
                ("Unattended", "\n".join(_unattended(tx, setup, name)) or "Nothing: all that it does waits."),
                ("Polling", "\n".join(_polling(tx, setup, name)) or "None: it waits to be woken."),
            ],
        )
        for name, worker in setup.config.workers.items()
    ]


def _called(setup: Setup, worker: str, calls: int) -> TextRow:
    record = f"It has made {counted(calls, 'call')}." if calls else "It has not called yet."
    address = f"It reaches Signoff at http://{setup.config.listen}, with its token."
    lacking = f" {NEEDS_EXTRA}" if setup.config.workers[worker].tools and not find_spec("mcp") else ""
    return "Outside agent", f"{record} {address}{lacking}"


def _tried(tx: Tx, setup: Setup, worker: str, finished: int) -> str:
    trial = marks.TRIALS.get(tx, worker)
    record = f" It has finished {counted(finished, 'real run')}." if finished else ""
    if not trial:
        return f"No.{record} To see what it would do: signoff try {worker}"
    if trial["definition"] != setup.policies[worker].definition:
        return f"Not since it was changed.{record} To see what it would do: signoff try {worker}"
    return f"Yes, at {when(trial['at'], tx.zone)}.{record}"


def _unattended(tx: Tx, setup: Setup, worker: str) -> Iterator[str]:
    for reach, tools in workers.abilities(tx, setup, worker).items():
        if reach not in (workers.ASKS, workers.BLOCKED):
            yield f"{reach}: {listed(tools)}"


def _polling(tx: Tx, setup: Setup, worker: str) -> Iterator[str]:
    config = setup.config
    for watch in watches.of_worker(tx, setup, worker):
        trigger = watch.trigger
        if looks := _looks(setup, trigger):
            free = not needs_model(config.workers[worker]) and "delegate" not in setup.policies[worker].tools
            cost = "It uses no model" if free else forecast.daily_cost(trigger, config, worker, tx.now)
            yield f"{watch.badge}. {looks} {cost}."


def _looks(setup: Setup, trigger: Trigger) -> str | None:
    if trigger.schedule:
        return "Each slot starts a run."
    poll = trigger.condition or trigger.change or trigger.observe
    source = poll or (setup.config.tables[trigger.row.table] if trigger.row else None)
    if not source:
        return None
    looks = counted(round(DAY / max(source.every.seconds, setup.admin.min_poll_interval)), "look")
    asks = trigger.condition and trigger.condition.ask
    return f"{looks} a day, which {'ask the model when the data has changed' if asks else 'are free'}."
