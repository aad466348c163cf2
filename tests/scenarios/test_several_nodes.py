"""Several real processes on one PostgreSQL database."""

import asyncio
import signal
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import replace

import pytest
from aiohttp import web

from bot.governance import attention, controls, decide, shown, undo_retry
from bot.sandbox.slack.delivery import SIGNING_SECRET, Dispatcher, NotAcknowledged
from bot.sandbox.waiting import until
from policy.actions import State
from storage import leases, spend
from storage.database import Database
from storage.store import Store
from tests import workload
from tests.harness import OPS, open_sandbox
from tests.nodes import node
from tests.workload import MAYA, label_of

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture
async def sandbox(tmp_path, postgres_url):
    async with open_sandbox(tmp_path, postgres_url) as opened:
        yield opened


async def accept_through(nodes, person, action):
    """As a load balancer would, which tries the next node when one does not answer."""
    for process in nodes:
        delivery = Dispatcher()
        delivery.request_url, delivery.patience = f"{process.url}/slack/events", 60
        with suppress(NotAcknowledged):
            return await replace(person, delivery=delivery).command(f"/signoff accept {action.id}", OPS)
    pytest.fail("No node answered.")


async def test_three_nodes_with_one_killed_midway_resolve_each_proposal_once(sandbox, endpoint, full_scale):
    count, patience = (2000, 600) if full_scale else (45, 60)
    slack = sandbox.slack
    over_http = {"api_url": slack.api_url, "bot_token": slack.bot_token, "signing_secret": SIGNING_SECRET}
    await workload.prepare(sandbox, endpoint, slack=over_http)

    async def proposed(worker):
        return [action for action in await sandbox.actions() if action.worker == worker]

    async def has_proposed(worker, wanted):
        await asyncio.sleep(0.2)
        return len(found := await proposed(worker)) >= wanted and found

    async def accept_twice(numbered):
        for number, action in numbered:
            if number == count // 2:
                await nodes[0].stop(signal.SIGKILL)
                await workload.write(sandbox, "label-after")
            await sandbox.write(shown.note_shown, action.id, shown.THE_CHANNEL)
            first, second, spare = (nodes[(number + step) % 3] for step in range(3))
            await asyncio.gather(
                accept_through([first, spare], sandbox.maya, action),
                accept_through([second, spare], sandbox.omar, action),
            )

    async with AsyncExitStack() as stack:
        # The first to start holds the mailbox, and is the one that dies.
        nodes = [await stack.enter_async_context(node(sandbox)) for _ in range(3)]
        await workload.write(sandbox, "label-before")
        for number in range(count):
            assert await workload.post(nodes[number % 3].url, f"label-{number}")
        numbered = enumerate(await until(lambda: has_proposed("agent", count), "every proposal", patience))
        await asyncio.gather(*(accept_twice(numbered) for _ in range(8)))
        mails = await until(lambda: has_proposed("replier", 2), "another node to take the mailbox", 90)
        await workload.wind_down(sandbox, timeout=patience)
        assert [await process.stop() for process in nodes[1:]] == [0, 0]

    effects, found = workload.effects(sandbox, endpoint), await proposed("agent")
    states = Counter(action.state.value for action in found)
    print(f"{count} proposals: {dict(states)}")
    assert len(found) == len(await sandbox.receipts("accepted")) == count
    assert set(effects.values()) == {1}
    assert states["executed"] + states["unknown"] == count
    assert all(label_of(action) in effects for action in found if action.state is State.EXECUTED)
    assert sorted(map(label_of, mails)) == ["label-after", "label-before"]
    assert set(Counter(map(label_of, await proposed("clock"))).values()) == {1}

    cards = [post for post in slack.posts(OPS) if "not known whether" not in post.words]
    assert len(cards) == sum(await sandbox.read(attention.interruptions_today, "ops")) <= 8
    spent = (await sandbox.read(spend.totals))["workspace:ops", "monthly"]
    assert spent == sum(receipt.cost for receipt in await sandbox.receipts("metered", "interrupted"))
    assert (await sandbox.cli("verify")).code == 0


async def test_a_stalled_node_does_not_run_an_action_that_it_has_lost(sandbox, endpoint):
    """It stalls between the claim and the effect, while it checks the row against its source."""
    asked, answer = asyncio.Event(), asyncio.Event()

    async def serve_the_table(request):
        if request.method == "POST":
            return None
        if await sandbox.actions(State.RUNNING) and not asked.is_set():
            asked.set()
            await answer.wait()
        return web.Response(text="invoice,status\nA1,overdue\n", content_type="text/csv")

    def payments():
        return [request for request in endpoint.received if request.method == "POST"]

    endpoint.before_answering = serve_the_table
    trigger = {"row": {"table": "invoices", "status": "overdue"}}
    sandbox.configure(
        {"chaser": {"triggers": [trigger], "steps": [{"tool": "pay"}]}},
        actions={"pay": {"risk": "spend", "request": {"method": "POST", "url": endpoint.url}}},
        tables={"invoices": {"url": f"{endpoint.url}/invoices.csv", "key": "invoice", "every": "1h"}},
        mailboxes=None,
    )
    await sandbox.write(controls.enable, MAYA, "everything")
    async with node(sandbox) as stalled:
        [action] = await until(lambda: sandbox.actions(State.PENDING))
        await sandbox.write(decide.accept, sandbox.setup, MAYA, action.id)
        await asked.wait()
        stalled.send_signal(signal.SIGSTOP)
        async with node(sandbox, healthy=False):
            await until(lambda: sandbox.actions(State.UNKNOWN), "the takeover", timeout=90)
            await sandbox.write(undo_retry.send_again, sandbox.setup, MAYA, action.id)
            await until(lambda: sandbox.actions(State.EXECUTED))

            stalled.send_signal(signal.SIGCONT)
            await until(lambda: sandbox.read(lambda tx: len(leases.live_nodes(tx)) == 2), "its heartbeat")
            answer.set()
            assert await stalled.stop() == 0
    assert len(payments()) == 1


async def test_a_commit_by_another_process_wakes_a_node_without_waiting_for_its_poll(postgres_url):
    store, woken = Store(Database(postgres_url)), asyncio.Event()

    async def wait_for_a_commit():
        wakeups = store.wakeups("notices", poll=3600)
        await anext(wakeups)
        await anext(wakeups)
        woken.set()

    def commit_elsewhere():
        with other.writing() as tx:
            tx.wake("notices")
        return woken.is_set()

    with closing(Database(postgres_url)) as other:
        async with asyncio.TaskGroup() as tasks:
            relay = tasks.create_task(store.follow_other_processes())
            tasks.create_task(wait_for_a_commit())
            await until(commit_elsewhere, "the wake-up")
            relay.cancel()
    await store.close()
