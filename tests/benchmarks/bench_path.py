"""The whole path that users get, beside a bare LangGraph agent with the same clients. They take turns.

Loopback hides every round trip, so the path is timed again with the mail server and Slack at a distance.
"""

import asyncio
from contextlib import AsyncExitStack, closing, suppress
from functools import partial

from tests.benchmarks import peers
from tests.benchmarks.figures import compared, medians, spread
from tests.benchmarks.path import SUPPORT_WORKER, Legs, scratch_sandbox, start_peer, trip
from tests.harness import SUPPORT

MAILS = 10
"""At each distance. More would meet Slack's limit of a post a second, which only Signoff keeps to."""
ROUND_TRIPS = {"on loopback": 0, "30 ms from its servers": 0.03}
TARGET = 1.5


class Distance:
    """Relays that hold back whatever passes through them for half a round trip."""

    def __init__(self, stack):
        self.round_trip, self._stack = 0, stack

    async def relay(self, port):
        server = await asyncio.start_server(partial(self._connect, port), "127.0.0.1", 0)
        self._stack.callback(server.close)
        return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _connect(self, port, near_reader, near_writer):
        await asyncio.sleep(self.round_trip)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(near_writer), closing(far_writer), suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(self._carry(near_reader, far_writer), self._carry(far_reader, near_writer))

    async def _carry(self, reader, writer):
        later = asyncio.get_running_loop().call_later
        while data := await reader.read(65_536):
            later(self.round_trip / 2, writer.write, data)
        later(self.round_trip / 2, writer.close)


async def configured(stack, distance):
    sandbox = await stack.enter_async_context(scratch_sandbox())
    slack, mail = sandbox.slack, sandbox.mail
    imap, smtp, api = [await distance.relay(port) for port in (mail.imap_port, mail.smtp_port, slack.port)]
    sandbox.configure(
        {"support": SUPPORT_WORKER},
        {"interruptions_per_day": 1_000},
        mailboxes={"support": sandbox.mailbox(SUPPORT, imap=f"imap://{imap}", smtp=f"smtp://{smtp}")},
        slack={"api_url": f"http://{api}/api/", "bot_token": slack.bot_token, "app_token": slack.app_token},
    )
    return sandbox


async def timings():
    async with AsyncExitStack() as stack:
        distance = Distance(stack)
        ours, theirs = await configured(stack, distance), await configured(stack, distance)
        await ours.cli("enable", "--yes")
        await asyncio.gather(ours.start(process=True), start_peer(theirs))
        await trip(ours), await trip(theirs)
        found = {}
        for where, seconds in ROUND_TRIPS.items():
            distance.round_trip = seconds
            found[where] = [(await trip(ours), await trip(theirs)) for _ in range(MAILS)]
        return found


def figure(name, sides, legs):
    totals = [medians([sum(getattr(each, leg) for leg in legs) for each in side]) for side in sides]
    found = compared(name, *totals, "ms", TARGET)
    parts = [
        f"{leg.replace('_', ' ')} "
        + " against ".join(spread([getattr(each, leg) for each in side]) for side in sides)
        for leg in legs
    ]
    return found._replace(detail="; ".join([found.detail, *parts])) if len(legs) > 1 else found


def measure():
    peers.require(peers.PYTHON)
    for where, trips in asyncio.run(timings()).items():
        sides = list(zip(*trips, strict=True))
        yield figure(f"the whole path {where}, against a bare agent", sides, Legs._fields)
        yield figure(f"from a click to the mail sent {where}, likewise", sides, ["click_to_sent"])
