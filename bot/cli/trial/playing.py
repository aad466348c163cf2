"""Carrying out `try`: choosing its signals, and playing them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import islice
from math import inf
from pathlib import Path

from bot import app
from bot.cli.terminal import Terminal
from bot.cli.trial import report
from bot.commands.reply import Listing, Misused, Refused
from bot.config.templates import TemplateError
from bot.runtime.node import Node
from bot.setup import Setup
from bot.tools.docs import open_docs
from bot.triggers import polling, watches
from bot.triggers.kinds import kind_of
from bot.triggers.trials import history, samples
from bot.triggers.trials.ceiling import Ceiling
from bot.triggers.trials.history import Replayed
from bot.triggers.trials.outcomes import TrialResult
from bot.triggers.trials.rehearsal import Rehearsal, rehearsals
from bot.triggers.watches import Watch
from connectors import deliveries, sources
from connectors.documents.text import plain_text
from connectors.email.message import Unreadable
from connectors.errors import ConnectorError
from policy.text import counted
from storage import marks
from storage.transaction import Tx

MOST_NAMED = 3


async def try_worker(terminal: Terminal, worker: str, file: Path | None, count: int) -> Listing:
    check_allowed(terminal)
    async with rehearsing(terminal) as [trial]:
        watching = await trial.real.store.read(watches.of_worker, terminal.setup, worker)
        if terminal.setup.config.workers[worker].is_outside:
            raise Misused(f"{worker} is an outside agent, so only it knows what it would do.")
        if not watching:
            raise Misused(f"{worker} has no trigger. Try the worker that delegates to it.")
        passed_over: list[str] = []
        if file:
            cases = [await _from_file(trial.node, watching, file)]
        else:
            cases = [case for watch in watching for case in await _current(trial, watch, count, passed_over)]
            cases = [case for case in cases if not case[0].is_private_from(terminal.actor.name)]
        doubts = _some_of(passed_over, "row", "tried")
        if not cases:
            asked = " The model did not say yes to its question." * bool(trial.cost)
            raise Refused(
                f"Nothing would wake {worker} now.{asked}{doubts} Give it a sample: signoff try {worker} FILE"
            )
        listing = report.of(await _play(terminal, trial, cases), trial.cost)
        return listing._replace(text=listing.text + doubts + await _refused_pages(trial.node))


async def _refused_pages(node: Node) -> str:
    """The help pages that the trial's searches had to leave out, and why."""
    skipped = (await node.connections.get(open_docs)).skipped.copy() if node.config.docs else {}
    return _some_of([f"{page}: {why}." for page, why in skipped.items()], "help page", "searched")


def _some_of(passed_over: Sequence[str], noun: str, verb: str) -> str:
    if not passed_over:
        return ""
    return f" {counted(len(passed_over), noun)} could not be {verb}. {' '.join(passed_over[:MOST_NAMED])}"


def check_allowed(terminal: Terminal) -> None:
    if terminal.setup.admin.blocked:
        raise Refused("The admin policy blocks everything, trials included.")


@asynccontextmanager
async def rehearsing(terminal: Terminal, count: int = 1, most: float = inf) -> AsyncIterator[list[Rehearsal]]:
    async with (
        app.opened(terminal.setup) as real,
        rehearsals(real, await app.workers_of(real), terminal.actor, count, Ceiling(most)) as opened,
    ):
        yield opened


async def note_tried(real: Node, results: Sequence[TrialResult]) -> None:
    """Remember for `doctor` which workers have been seen to work."""

    def note(tx: Tx) -> None:
        for worker in {result.worker for result in results if result.went_well}:
            marks.TRIALS.put(tx, worker, {"at": tx.now, "definition": real.setup.policies[worker].definition})

    await real.store.write(note)


async def _play(terminal: Terminal, trial: Rehearsal, cases: Sequence[Replayed]) -> report.Results:
    played = [await trial.play(*case) for case in terminal.track(cases, "Trying", len(cases))]
    results = await trial.finish(played)
    await note_tried(trial.real, [result for found in results for result in found])
    return [(signal, found) for signal, found in zip(played, results, strict=True) if signal]


def _stored(tx: Tx, setup: Setup, watch: Watch, limit: int) -> list[Replayed]:
    return list(islice(history.cases(tx, setup, [watch], 0), limit))[::-1]


async def _current(trial: Rehearsal, watch: Watch, count: int, passed_over: list[str]) -> list[Replayed]:
    if wait := await trial.node.store.read(polling.forbidden, trial.node.setup, watch):
        raise Refused(f"The trigger {watch.badge} may not look. {wait.reason}")
    if watch.trigger.webhook:
        return await trial.real.store.read(_stored, trial.node.setup, watch, count)
    try:
        sample = kind_of(watch).sample
        found = await sample(trial.node, watch, count, passed_over) if sample else []
        return [(signal, [watch]) for signal in found if await trial.passes_question(signal, watch)]
    except (ConnectorError, TemplateError) as error:
        raise Refused(f"The trigger {watch.badge} cannot look. {error}") from error


async def _from_file(node: Node, watching: Sequence[Watch], file: Path) -> Replayed:
    try:
        suffix, data = file.suffix.lower(), await sources.read(file)
        signal, matching = _as_case(node.setup, watching, suffix, data, node.store.now())
        is_mail = suffix == ".eml" and signal.source == "email"
        return await samples.with_files_opened(node, signal, data) if is_mail else signal, matching
    except (ConnectorError, Unreadable, deliveries.Malformed) as error:
        raise Misused(f"The sample {file} cannot be used: {error}.") from error


def _as_case(setup: Setup, watching: Sequence[Watch], suffix: str, data: bytes, now: float) -> Replayed:
    """The file goes to the worker's triggers of the first kind that can take it."""
    mail = [watch for watch in watching if watch.trigger.email]
    spoken = mail or [watch for watch in watching if watch.trigger.slack]
    if suffix == ".eml" and mail and mail[0].trigger.email:
        return samples.from_mail(setup.config, mail[0].trigger.email.mailbox, data, now), mail
    if suffix != ".json" and spoken:
        return samples.from_text(setup.config, spoken[0], plain_text(data), now), spoken
    first = min(watching, key=lambda watch: watch.trigger.kind in ("schedule", "email", "slack"))
    if first.trigger.row and not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        raise Misused(
            f"A sample for {first.worker} is one row, as JSON. "
            f"To try the table {first.trigger.row.table}, give no file: signoff try {first.worker}"
        )
    alike = [watch for watch in watching if watch.trigger.kind == first.trigger.kind]
    return samples.from_event(setup, first, deliveries.parse(data, "application/json"), now), alike
