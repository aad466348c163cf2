"""The time to acknowledge an event or a click with 100 runs in flight, against a bare Bolt app.

Both are real processes, and they take turns, so that each meets the same machine.
"""

import asyncio
import itertools
import random
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from bot.sandbox.slack.server import SlackServer
from bot.sandbox.waiting import until
from policy.actions import State
from tests.benchmarks import bare_bolt
from tests.benchmarks.figures import compared, medians, spread
from tests.harness import HELP, HOOK, OPS, environment, open_sandbox

IN_FLIGHT, ROUND, WARM_UP = 100, 100, 10
SAMPLES = WARM_UP + 5 * ROUND
MODEL_SECONDS = (5, 25)
BETWEEN_SECONDS = 0.005
UNLIMITED = {"limits": {"runs_per_hour": 100_000}}
WORKERS = {
    "thinker": {"triggers": [HOOK], "instructions": "Think.", "tools": ["notify"], **UNLIMITED},
    "planner": {
        "triggers": [{"slack": {"on": "message", "channel": HELP}}],
        "steps": [{"tool": "task.add", "args": {"title": "{{ event.text }}"}}],
        **UNLIMITED,
    },
}


@asynccontextmanager
async def bare_app(folder):
    async with SlackServer() as slack:
        slack.add_channel(HELP, "support")
        slack.add_channel(OPS, "ops")
        arguments = (slack.api_url, slack.bot_token, slack.app_token, folder / "bare.db")
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            bare_bolt.__name__,
            *arguments,
            env=environment(),
            stdout=asyncio.subprocess.DEVNULL,
        )
        try:
            await until(lambda: slack.delivery.sockets)
            yield slack.add_person("U0MAYA", "Maya")
        finally:
            process.kill()
            await process.wait()


async def keep_runs_in_flight(sandbox):
    """Each run waits on a slow model, and as one ends another starts."""
    latencies, numbers = random.Random(1), itertools.count()

    async def think(request):
        await asyncio.sleep(latencies.uniform(*MODEL_SECONDS))
        if sandbox.process:
            await sandbox.hook({"n": next(numbers)})
        return "Nothing to do."

    sandbox.model.script = think
    for _ in range(IN_FLIGHT):
        await sandbox.hook({"n": next(numbers)})
    await until(lambda: len(sandbox.model.requests) >= IN_FLIGHT, "every run to reach the model")


async def in_turns(people, act, subjects):
    """Each person's acknowledgement times in milliseconds, without the first few, which warm up."""
    measured = [[] for _ in people]
    for subject in subjects:
        for person, times in zip(people, measured, strict=True):
            first = len(person.delivery.envelopes)
            await act(person, subject)
            times.append(person.delivery.envelopes[first].seconds * 1000)
            await asyncio.sleep(BETWEEN_SECONDS)
    return [times[WARM_UP:] for times in measured]


async def timings(folder):
    async with open_sandbox(folder) as sandbox, bare_app(folder) as bare:
        generous = {"interruptions_per_day": 10 * SAMPLES, "budget": {"daily": 1_000}}
        await sandbox.run(WORKERS, generous, process=True, mailboxes=None)
        await keep_runs_in_flight(sandbox)
        people = (sandbox.maya, bare)
        events = await in_turns(people, lambda person, n: person.say(HELP, f"Chore {n}"), range(SAMPLES))

        card = await sandbox.card()
        block, accept = card.controls[0]
        proposals = [action.id for action in await sandbox.actions(State.PENDING)]

        def click(person, proposal):
            return person.operate(card, block, accept | {"value": proposal}, proposal)

        clicks = await in_turns(people, click, proposals)
        assert len(await sandbox.receipts("accepted")) == len(proposals) > 0.9 * SAMPLES
        return {"an event": events, "a click": clicks}


def measure():
    with tempfile.TemporaryDirectory() as folder:
        measured = asyncio.run(timings(Path(folder)))
    return [figure(name, *times) for name, times in measured.items()]


def figure(name, *sides):
    """A round's 99th percentile is the second slowest of its hundred acknowledgements."""
    p99 = [[sorted(ms[at : at + ROUND])[-2] for at in range(0, len(ms) - ROUND + 1, ROUND)] for ms in sides]
    found = compared(f"acknowledging {name}, p99, {IN_FLIGHT} runs in flight", *p99, "ms", 3)
    usual = " against ".join(spread(medians(ms), "ms") for ms in sides)
    return found._replace(detail=f"{found.detail}; medians {usual}")
