"""Carrying out a replay: saying what it may cost, asking, and showing its progress."""

import asyncio
import sys
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import typer

from bot import app
from bot.cli import output
from bot.cli.terminal import Terminal
from bot.cli.trial import side_by_side
from bot.cli.trial.playing import check_allowed, note_tried, rehearsing
from bot.commands.reply import Listing, Refused
from bot.governance import trial_budgets
from bot.setup import Setup
from bot.triggers import watches
from bot.triggers.trials import history
from bot.triggers.trials.replay import Case, Episode, Replay, episodes
from bot.workers.advance import Workers
from bot.workers.agent_tools import only_reply
from bot.workers.model_calls import needs_model
from policy.actions import DONE
from policy.budgets import dollars, rounded_up
from policy.text import counted
from storage.transaction import Tx

_INTERRUPTED = "It was interrupted. Model calls that were cut off count in the budget at their worst case."


class ReplayPlan(NamedTuple):
    """What the person has agreed to."""

    episodes: Sequence[Episode]
    most: int
    """The most that it may spend."""


def plan(terminal: Terminal, worker: str | None, since: float, limit: int, yes: bool) -> ReplayPlan:
    """Choose what to replay, and say what it may cost. Raises Refused unless the person agrees."""
    check_allowed(terminal)
    setup = terminal.setup
    with terminal.database.reading() as tx:
        stored = history.cases(tx, setup, watches.of_worker(tx, setup, worker), since)
        reached = (case for case in stored if not case[0].is_private_from(terminal.actor.name))
        planned = episodes(tx, setup, islice(reached, limit))
        if not planned:
            return ReplayPlan([], 0)
        more = " There are older ones too: raise --limit for those." * bool(next(reached, None))
        output.say(f"{counted(_size(planned), 'signal')} to replay.{more}", err=True)
    most, forecast = asyncio.run(_forecast(setup, planned))
    output.say(forecast, err=True)
    if not yes and sys.stdin.isatty() and not typer.confirm("Replay them?", err=True):
        raise Refused("Nothing was replayed.")
    return ReplayPlan(planned, most)


async def replay(terminal: Terminal, agreed: ReplayPlan, at_once: int, todays_docs: bool) -> Listing:
    """Play what was planned. After Ctrl-C, or once the budget is used up, it shows what it has."""
    planned, most = agreed
    at_once = min(at_once, len(planned), terminal.setup.admin.max_concurrent_runs or at_once)
    async with rehearsing(terminal, at_once, most) as rehearsals:
        playing = Replay(rehearsals, todays_docs)
        is_whole = await _play_all(terminal, playing, planned)
        await note_tried(rehearsals[0].real, [result for each in playing.compared for result in each.now])
    reasons = playing.troubles[:1] if is_whole else [_INTERRUPTED]
    stopped = " ".join([f"Only {len(playing.compared):,} of {_size(planned):,} were replayed.", *reasons])
    if reasons:
        output.say(stopped, err=True)
    listing = side_by_side.of(playing.compared, sum(each.cost for each in rehearsals), terminal.setup)
    return listing._replace(ok=listing.ok and not reasons)


async def _play_all(terminal: Terminal, playing: Replay, planned: Sequence[Episode]) -> bool:
    """Returns False on Ctrl-C, which asyncio delivers by cancelling the main task."""
    tasks = [asyncio.create_task(playing.play(episode)) for episode in planned]
    try:
        for task in terminal.track(tasks, "Replaying", len(tasks)):
            await task
    except asyncio.CancelledError:
        return False
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return True


def _size(planned: Sequence[Episode]) -> int:
    return sum(map(len, planned))


async def _forecast(setup: Setup, planned: Sequence[Episode]) -> tuple[int, str]:
    """The most that it may spend, and what the person is told."""
    cases = [case for episode in planned for case in episode]
    workers = {name: setup.config.workers[name] for name in sorted({case.worker for case in cases})}
    paying = [name for name, one in workers.items() if needs_model(one) or "delegate" in one.tool_names]
    if not paying:
        return 0, "No model is asked, so it costs nothing."
    async with app.opened(setup) as node:
        estimate = await node.store.read(_estimate, await app.workers_of(node), cases)
        most = rounded_up(await node.store.read(trial_budgets.left, setup, paying))
    expected = f"It may cost about {dollars(estimate)}, or more if it now reads more or takes more turns. "
    short = " That is too little for all, so the oldest will be left out. To allow more, set budget.trials."
    return most, (
        f"{expected * bool(estimate)}It will spend at most {dollars(most)}, which is what is left for trials."
        f"{short * (estimate > most)} Live work has budgets of its own."
    )


def _estimate(tx: Tx, workers: Workers, cases: Sequence[Case]) -> int:
    """The model calls of the time, at the prices of today's models where their tokens are on record.

    A trial goes on past a proposal at which the real run stopped, which takes most agents one more call.
    """
    setup, total = workers.setup, 0
    going_on = {
        name
        for name, worker in setup.config.workers.items()
        if worker.instructions and not only_reply(setup.catalog.matching(tx, worker.tools))
    }
    for case in cases:
        for result in case.then.results:
            name = result.worker if result.worker in workers.models else case.worker
            last = result.actions[-1] if result.actions else None
            has_stopped = last and last.route and not last.is_question and last.state not in DONE
            calls = [*result.bills, *(result.bills[-1:] if has_stopped and name in going_on else ())]
            if model := workers.models.get(name):
                total += sum(model.estimate(*call.tokens) if call.tokens else call.cost for call in calls)
    return total
