"""Every interface on a large input and on a tenth of it: how its time grows, and how long it stalls others.

`python -m tests.benchmarks.bench_wide [SCENE...]` prints each job's figures.
"""

import asyncio
import sys

from tests.benchmarks.figures import Figure, log_only_trouble
from tests.benchmarks.stopwatch import Stopwatch
from tests.benchmarks.wide import calls, chats, mails, outside, queues, signals, templates
from tests.benchmarks.wide.driving import play

LARGE_SIZES = {
    queues.backlog: 4_000,
    signals.webhook: 100_000,
    signals.many_tests: 100_000,
    signals.group: 50,
    signals.table: 200_000,
    signals.draft: 90_000,
    mails.pasted_log: 49_000_000,
    mails.attachments: 9_000_000,
    mails.sent_file: 15_000_000,
    mails.thread: 100,
    mails.repeats: 300,
    chats.direct_messages: 100,
    chats.long_answer: 900_000,
    calls.many_steps: 100,
    calls.help_pages: 1_000,
    calls.folders: 5_000,
    calls.tools: 30_000,
    calls.http_action: 900_000,
    calls.mcp_answer: 1_900_000,
    outside.calls: 900_000,
    templates.slow_call: 40_000,
    templates.slow_triggers: 40_000,
}
"""Where the docs state a limit, the size is at it or just under."""


async def laps_of(scenes):
    """Yields each job, with its laps on the small and on the large input."""
    with Stopwatch() as stopwatch:
        for scene in scenes:
            size = LARGE_SIZES[scene]
            # What only a first use costs, such as an import, would hide the growth. Its stalls do count.
            first, small, large = [await play(stopwatch, scene, n) for n in (size // 10, size // 10, size)]
            for job, lap in small.items():
                yield job, lap._replace(stall=max(lap.stall, first[job].stall)), large[job]


def measure():
    return asyncio.run(_measure())


async def _measure():
    laps = [each async for each in laps_of(LARGE_SIZES)]
    growth = {job: large.seconds / small.seconds for job, small, large in laps}
    stalls = {job: max(small.stall, large.stall) for job, small, large in laps}
    return [
        _worst("growth of time at ten times the input", growth, 12),
        _worst("longest stall of other work, in seconds", stalls, 0.3),
    ]


def _worst(name, figures, target):
    jobs = sorted(figures, key=figures.get, reverse=True)
    detail = f"The worst of {len(jobs)} jobs: " + "; ".join(f"{job} {figures[job]:.2f}" for job in jobs[:3])
    return Figure(name, [figures[jobs[0]]], target, detail=detail)


async def _print_jobs(names):
    print(f"{'small, ms':>10}{'large, ms':>10}{'growth':>8}{'stall, ms':>10}")
    scenes = [scene for scene in LARGE_SIZES if scene.__name__ in names or not names]
    async for job, small, large in laps_of(scenes):
        times = f"{small.seconds * 1000:10.0f}{large.seconds * 1000:10.0f}"
        stall = max(small.stall, large.stall) * 1000
        print(f"{times}{large.seconds / small.seconds:8.1f}{stall:10.0f}  {job}", flush=True)


if __name__ == "__main__":
    log_only_trouble()
    asyncio.run(_print_jobs(sys.argv[1:]))
