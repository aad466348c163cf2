"""`signoff run` as a service: stopping, reloading, waking, and what it leaves on the machine."""

import asyncio
import json
import signal
import socket
import stat
import time

from bot import serving
from bot.governance import controls, decide
from bot.sandbox.mail.accounts import PASSWORD
from bot.sandbox.waiting import until
from policy.actions import State
from storage import incidents, leases
from tests import workload
from tests.harness import CUSTOMER, HOOK, HOOK_SECRET, REPLIER, open_sandbox
from tests.nodes import node
from tests.scripted_model import nonsense
from tests.workload import MAYA


def noter(title):
    return {"noter": {"triggers": [HOOK], "steps": [{"tool": "task.add", "args": {"title": title}}]}}


async def enable(sandbox, workers, **sections):
    sandbox.configure(workers, **sections)
    await sandbox.write(controls.enable, MAYA, "everything")


async def reload(sandbox, process, outcome):
    before = len(await sandbox.receipts(outcome))
    process.send_signal(signal.SIGHUP)

    async def look():
        return (await sandbox.receipts(outcome))[before:]

    [receipt] = await until(look, outcome)
    await process.healthy()
    return json.loads(receipt.detail)["text"]


def events(sandbox):
    return [json.loads(line) for line in sandbox.log.read_text().splitlines()]


async def test_sigterm_lets_a_send_in_flight_finish_and_records_it(sandbox):
    handed_over, answer = asyncio.Event(), asyncio.Event()

    async def hold():
        handed_over.set()
        await answer.wait()

    await enable(sandbox, {"replier": REPLIER})
    async with node(sandbox) as process:
        await sandbox.customer_writes()
        sandbox.mail.faults.after_data = hold
        await sandbox.maya.click(await sandbox.card(), "Accept")
        await handed_over.wait()
        stopped = asyncio.create_task(process.stop())
        await until(lambda: "stopping" in sandbox.log.read_text())
        answer.set()
        assert await stopped == 0
    assert [action.state for action in await sandbox.actions()] == [State.EXECUTED]
    assert len(sandbox.mail.sent_to(CUSTOMER)) == 1
    assert not await sandbox.read(leases.live_nodes)


async def test_a_reload_puts_the_new_configuration_in_force_for_older_proposals_too(sandbox):
    await enable(sandbox, noter("Old"), mailboxes=None)
    async with node(sandbox) as process:
        assert await workload.post(process.url, "label-1")
        card = await sandbox.card("Old")

        sandbox.configure(noter("New"), {"approvers": ["maya"]}, mailboxes=None)
        process.copy_configuration()
        await reload(sandbox, process, "reloaded")
        await sandbox.omar.click(card, "Accept")
        await until(lambda: sandbox.omar.ephemerals)
        assert await workload.post(process.url, "label-2")
        await sandbox.card("New")
        assert not await sandbox.receipts("accepted")


async def test_a_reload_that_fails_keeps_the_old_configuration_and_says_why(sandbox):
    await enable(sandbox, noter("Old"), mailboxes=None)
    async with node(sandbox) as process:
        sound = process.file.read_text()
        process.file.write_text(sound.replace('"steps"', '"stepz"'))
        assert "Did you mean 'steps'" in await reload(sandbox, process, "not_reloaded")
        assert "stepz" in (await sandbox.slash(sandbox.maya, "status")).words
        assert any("stepz" in event.get("problem", "") for event in events(sandbox))

        with socket.create_server(("127.0.0.1", 0)) as taken:  # Only starting can show this one.
            process.file.write_text(sound.replace(f":{process.port}", f":{taken.getsockname()[1]}"))
            assert "Cannot listen" in await reload(sandbox, process, "not_reloaded")
        assert await workload.post(process.url, "label-1")
        await sandbox.card("Old")

        process.file.write_text(sound)
        await reload(sandbox, process, "reloaded")
        assert not await sandbox.read(incidents.all_open)


async def test_after_sleeping_it_reconnects_catches_up_and_leaves_a_receipt(sandbox, monkeypatch):
    monkeypatch.setattr(serving, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(serving.logs, "configure", lambda secrets: None)  # The log here is pytest's.
    listener = noter("{{ event.text }}")["noter"] | {"triggers": [{"slack": "dm"}]}
    await enable(sandbox, {"listener": listener}, mailboxes=None)
    orders, slept, looks = asyncio.Queue(), [], []

    def clock():
        looks.append(time.time() + sum(slept))
        return looks[-1]

    served = asyncio.create_task(serving.serve(sandbox.file, orders, clock))
    try:
        await until(lambda: looks and sandbox.slack.delivery.sockets)
        await sandbox.omar.dm("Before")
        await sandbox.card("Before")
        sandbox.slack.delivery.deaf, sandbox.slack.delivery.retry_delays = True, ()
        await sandbox.omar.dm("Meanwhile")
        slept.append(7200)
        await until(lambda: sandbox.receipts("woke"), "the bot to wake")
        await sandbox.card("Meanwhile")
    finally:
        orders.put_nowait("stop")
        await served
    [receipt] = await sandbox.receipts("woke")
    assert "120 minutes" in receipt.detail


async def test_a_second_run_on_one_sqlite_file_is_refused_and_the_files_are_private(tmp_path):
    async with open_sandbox(tmp_path) as sandbox:
        sandbox.configure(noter("A task"), mailboxes=None)
        async with node(sandbox) as process:
            second = await sandbox.cli("run")
            assert (second.code, second.err.count("\n")) == (1, 1)
            assert f"Another `signoff run` is already using {tmp_path / 'signoff.db'}" in second.err
            assert await process.health() == 200
            modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("signoff.db*")}
    assert modes == {f"signoff.db{ending}": 0o600 for ending in ("", "-wal", "-shm", ".lock")}


async def test_the_log_is_json_with_no_secret_and_nothing_that_anyone_wrote(sandbox):
    agent = {"triggers": [HOOK], "instructions": "Answer.", "limits": {"retries": 0}}
    sandbox.model.script = lambda request: nonsense()
    await enable(sandbox, {"replier": REPLIER, "agent": agent})
    async with node(sandbox) as process:
        await sandbox.customer_writes("Confidential subject", "Confidential body")
        await sandbox.card()
        [action] = await sandbox.actions()
        await sandbox.write(decide.accept, sandbox.setup, MAYA, action.id)
        assert await workload.post(process.url, "Confidential event")
        reader, writer = await asyncio.open_connection("127.0.0.1", process.port)
        writer.write(b"POST /hooks/hook HTTP/1.1\r\nConfidential header\r\n\r\n")
        await reader.read()
        writer.close()
        await until(lambda: sandbox.receipts("failed"))
        await until(lambda: sandbox.receipts("executed"))
        await process.stop()
    assert {"started", "up", "library complained", "stopped"} <= {event["event"] for event in events(sandbox)}
    secrets = [sandbox.slack.bot_token, sandbox.slack.app_token, PASSWORD, HOOK_SECRET, "scripted-model-key"]
    assert [word for word in ["Confidential", *secrets] if word in sandbox.log.read_text()] == []


async def test_a_connector_that_leaves_the_configuration_takes_its_incident_with_it(sandbox):
    await enable(sandbox, {"replier": REPLIER})
    await sandbox.mail.stop()
    await sandbox.start(healthy=False)
    await until(lambda: sandbox.read(incidents.all_open))
    await sandbox.stop()
    sandbox.configure(noter("A task"), mailboxes=None)
    await sandbox.start()
    assert not await sandbox.read(incidents.all_open)
