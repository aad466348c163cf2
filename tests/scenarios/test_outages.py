"""Whatever goes down, the same process carries on once it is back, and people hear of it once."""

import asyncio
import resource

import pytest
from sqlalchemy import update

from bot.governance import controls, decide
from bot.sandbox.waiting import until
from policy.actions import State
from storage.incidents import all_open, incidents
from storage.notices import notices
from tests import workload
from tests.harness import CUSTOMER, HOOK, OPS, REPLIER, SUPPORT, open_sandbox
from tests.nodes import node
from tests.workload import MAYA

NOTER = {"triggers": [HOOK], "steps": [{"tool": "task.add", "args": {"title": "{{ event.label }}"}}]}


async def configure(sandbox, *args, **sections):
    sandbox.configure(*args, **sections)
    await sandbox.write(controls.enable, MAYA, "everything")


async def outlast_the_grace(sandbox):
    """A connector gets half a minute to come back, which is skipped here."""
    await until(lambda: sandbox.read(all_open), "an incident", timeout=60)
    unannounced = update(incidents).where(incidents.c.announce_at.is_not(None)).values(announce_at=1)
    await sandbox.write(lambda tx: tx.connection.execute(unannounced))


async def told(sandbox):
    """The incidents that were announced, as their notices' payloads."""

    async def all_announced():
        return not any(incident.announce_at for incident in await sandbox.read(all_open))

    await until(all_announced)
    await sandbox.delivered()
    announced = notices.select().where(notices.c.kind == "incident")
    return [row.payload for row in await sandbox.read(lambda tx: tx.connection.execute(announced).all())]


async def refuses(process):
    return await process.health() == 503


async def test_while_slack_is_down_one_letter_says_so_and_cards_wait(sandbox):
    await configure(sandbox, {"noter": NOTER}, {"review": {"slack": OPS, "email": "approvals"}})
    async with node(sandbox) as process:
        await sandbox.slack.stop()
        await outlast_the_grace(sandbox)
        await until(lambda: refuses(process))
        assert await workload.post(process.url, "label-meanwhile")

        def warnings():
            return [mail for mail in sandbox.mail.sent_to("maya@acme.test") if "slack is down" in mail.text]

        await until(warnings)
        await sandbox.slack.start()
        await process.healthy()
        await sandbox.maya.click(await sandbox.card("label-meanwhile"), "Accept")
        await until(lambda: sandbox.actions(State.EXECUTED))
        assert len({payload["text"] for payload in await told(sandbox)}) == 1
        assert len([mail for mail in warnings() if "working again" not in mail.text]) == 1


async def test_while_mail_is_down_one_post_says_so_and_an_accepted_reply_waits(sandbox):
    replier = REPLIER | {"limits": {"retries": 0}}
    await configure(sandbox, {"replier": replier}, mailboxes={"support": sandbox.mailbox(SUPPORT)})
    async with node(sandbox) as process:
        await sandbox.customer_writes("First")
        card = await sandbox.card("First")
        await sandbox.mail.stop()
        await outlast_the_grace(sandbox)
        await sandbox.maya.click(card, "Accept")
        await until(lambda: sandbox.receipts("retrying"))
        await until(lambda: refuses(process))
        assert len(await told(sandbox)) == 1

        await sandbox.mail.start()
        await sandbox.customer_writes("Second", sender="bo@client.test")
        await sandbox.card("Second")
        await until(lambda: sandbox.actions(State.EXECUTED))
        [notice] = await told(sandbox)
        assert "working again" in notice["ended"]
        assert len(sandbox.mail.sent_to(CUSTOMER)) == 1


async def test_runs_that_fail_while_the_model_is_down_make_one_notice_and_go_on_with_it(sandbox):
    agent = {"triggers": [HOOK], "instructions": "Answer.", "limits": {"retries": 0}}
    await configure(sandbox, {"agent": agent, "other": agent}, mailboxes=None)
    async with node(sandbox) as process:
        await sandbox.model.stop()
        for number in range(6):
            assert await workload.post(process.url, f"label-{number}")
        await sandbox.settle()
        failed = await sandbox.receipts("failed")
        assert (len(failed), len(await told(sandbox))) == (12, 1)

        await sandbox.model.start()
        await sandbox.slash(sandbox.maya, f"retry {failed[0].run}")

        async def all_have_finished():
            return len(await sandbox.receipts("finished")) == 12

        await until(all_have_finished)
        [notice] = await told(sandbox)
        assert "working again" in notice["ended"]


async def check_an_outage_of_storage(sandbox, endpoint, begin, end):
    """An effect is in flight as it begins, so its outcome has nowhere to go."""
    pay = {"risk": "spend", "request": {"url": endpoint.url}, "params": {"label": "string"}}
    payer = {"triggers": [HOOK], "steps": [{"tool": "pay", "args": {"label": "{{ event.label }}"}}]}
    await configure(sandbox, {"payer": payer}, actions={"pay": pay}, mailboxes=None)
    began = asyncio.Event()
    async with node(sandbox) as process:

        async def answer_once_it_has_begun(_):
            await began.wait()

        endpoint.before_answering = answer_once_it_has_begun
        assert await workload.post(process.url, "label-before")
        [action] = await until(lambda: sandbox.actions(State.PENDING))
        await sandbox.write(decide.accept, sandbox.setup, MAYA, action.id)
        await until(lambda: endpoint.received)
        await asyncio.to_thread(begin, process)
        began.set()
        assert not await workload.post(process.url, "label-refused")
        await until(lambda: refuses(process))

        await asyncio.to_thread(end, process)
        await process.healthy()
        assert await workload.post(process.url, "label-after")
        await sandbox.card("label-after")
        await sandbox.settle()
        [notice] = await told(sandbox)
    assert "could not use its database" in notice["text"]
    assert [action.state for action in await sandbox.actions()] == [State.EXECUTED, State.PENDING]
    assert len(endpoint.received) == 1
    assert (await sandbox.cli("verify")).code == 0


async def test_a_restart_of_the_database_loses_no_outcome(tmp_path, postgres, postgres_url, endpoint):
    async with open_sandbox(tmp_path, postgres_url) as sandbox:
        await check_an_outage_of_storage(
            sandbox, endpoint, lambda _: postgres.stop(), lambda _: postgres.start()
        )


async def test_a_database_that_is_read_only_for_a_while_loses_no_outcome(
    tmp_path, postgres, postgres_url, endpoint
):
    """As in a failover. The connections that were made meanwhile stay read-only afterwards."""
    name = postgres_url.rpartition("/")[2]

    def begin(_):
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        postgres.execute(
            f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{name}'"
        )

    async with open_sandbox(tmp_path, postgres_url) as sandbox:
        await check_an_outage_of_storage(
            sandbox, endpoint, begin, lambda _: postgres.execute(f"ALTER DATABASE {name} RESET ALL")
        )


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process")
async def test_a_full_disk_loses_no_outcome(tmp_path, endpoint):
    """A limit on the size of files stands in for it: every write fails, the log's too."""

    def limit_to(size):
        return lambda process: resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, unlimited))

    unlimited = resource.RLIM_INFINITY
    async with open_sandbox(tmp_path) as sandbox:
        await check_an_outage_of_storage(sandbox, endpoint, limit_to(0), limit_to(unlimited))
