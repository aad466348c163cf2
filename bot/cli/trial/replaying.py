"""Carrying out a replay: saying what it may cost, asking, and showing its progress."""

import asyncio
import sys
from collections.abc import Sequence
from itertools import islice

import typer

from bot.cli import output
from bot.cli.terminal import Terminal
from bot.cli.trial import side_by_side
from bot.cli.trial.playing import check_allowed, note_tried, rehearsing
from bot.commands.reply import Listing, Refused
from bot.governance import trial_budgets
from bot.setup import Setup
from bot.triggers import watches
from bot.triggers.trials import history
from bot.triggers.trials.replay import Episode, Replay, episodes
from bot.workers.model_calls import needs_model
from policy.budgets import dollars
from policy.text import counted
from storage.transaction import Tx

_INTERRUPTED = "It was interrupted. Model calls that were cut off count in the budget at their worst case."


def plan(terminal: Terminal, worker: str | None, seconds: float, limit: int, yes: bool) -> list[Episode]:
    """Choose what to replay, and say what it may cost. Raises Refused unless the person agrees."""
    check_allowed(terminal)
    setup = terminal.setup
    with terminal.database.reading() as tx:
        reached = history.cases(tx, setup, watches.of_worker(tx, setup, worker), tx.now - seconds)
        planned = episodes(tx, setup, islice(reached, limit))
        if not planned:
            return []
        more = " There are older ones too: raise --limit for those." * bool(next(reached, None))
        output.say(f"{counted(_size(planned), 'signal')} to replay.{more}", err=True)
        output.say(_forecast(tx, setup, planned), err=True)
    if not yes and sys.stdin.isatty() and not typer.confirm("Replay them?", err=True):
        raise Refused("Nothing was replayed.")
    return planned


async def replay(terminal: Terminal, planned: Sequence[Episode], at_once: int, todays_docs: bool) -> Listing:
    """Play what was planned. After Ctrl-C, or once the budget is used up, it shows what it has."""
    at_once = min(at_once, len(planned), terminal.setup.admin.max_concurrent_runs or at_once)
    async with rehearsing(terminal, at_once) as rehearsals:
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


def _forecast(tx: Tx, setup: Setup, planned: Sequence[Episode]) -> str:
    cases = [case for episode in planned for case in episode]
    workers = {name: setup.config.workers[name] for name in sorted({case.worker for case in cases})}
    paying = [name for name, one in workers.items() if needs_model(one) or "delegate" in one.tool_names]
    if not paying:
        return "No model is asked, so it costs nothing."
    then = sum(result.cost for case in cases for result in case.then.results)
    left = trial_budgets.left(tx, setup, paying)
    expected = f"It may cost about {dollars(then)}, which is what they cost at the time. " * bool(then)
    limits = " and ".join(f"{dollars(room)} of {budget}" for budget, room in left.items())
    short = " That is too little for all of them, so the oldest will be left out." * (
        then > sum(left.values())
    )
    return f"{expected}It can spend at most what is left: {limits}.{short} Live work has budgets of its own."
