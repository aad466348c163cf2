"""Commands, buttons, triggers and tools on a usual input and on ten times that: growth, and stalls."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.figures import Figure
from tests.benchmarks.stopwatch import Stopwatch
from tests.benchmarks.wide import calls, queues, signals
from tests.harness import open_sandbox

SLACK_WAITS = 3
NOISE = 0.05
"""A job is taken to cost at least this many seconds: below it, the bot's idling is most of the time."""
USUAL_SIZES = {
    queues.backlog: 1000,
    queues.replay: 100,
    signals.webhook: 125_000,
    signals.group: 5,
    signals.table: 10_000,
    signals.draft: 9_000,
    signals.mail: 2_000_000,
    calls.conversation: 100,
    calls.folders: 500,
    calls.tools: 3_000,
}


async def play(stopwatch, scene, size):
    with tempfile.TemporaryDirectory() as folder:
        async with open_sandbox(Path(folder)) as sandbox:
            await scene(sandbox, partial(stopwatch.timing, sandbox), size)


def measure():
    stopwatch = Stopwatch()
    for scene, usual in USUAL_SIZES.items():
        for size in (usual, 10 * usual):
            asyncio.run(play(stopwatch, scene, size))
    growth = {job: large / max(usual, NOISE) for job, (usual, large) in stopwatch.seconds.items()}
    stalls = {job: seconds / SLACK_WAITS for job, seconds in stopwatch.stalls.items()}
    return [
        worst("growth of time at ten times the input", growth, 12),
        worst("longest stall, as a share of Slack's three seconds", stalls, 0.33),
    ]


def worst(name, ratios, target):
    jobs = sorted(ratios, key=ratios.get, reverse=True)
    detail = f"worst of {len(jobs)} jobs: " + "; ".join(f"{job} {ratios[job]:.2f}" for job in jobs[:3])
    return Figure(name, ratios[jobs[0]], target, False, detail)
