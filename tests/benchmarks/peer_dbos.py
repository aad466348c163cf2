"""The approval cycle on DBOS: a workflow of steps that waits for a message. Prints JSON lines.

The approval is sent at once, so it can overtake the wait for it, which is DBOS's best case.
"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing

from dbos import DBOS, SetWorkflowID

from tests.benchmarks import turns


def on_sqlite(file):
    """As shipped, DBOS has a rollback journal and polls once a second. On PostgreSQL it listens instead."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    return {"system_database_url": f"sqlite:///{file}", "notification_listener_polling_interval_sec": 0.01}


def build(database, effect, on_parked):
    quiet = {"enable_otlp": False, "log_level": "ERROR"}
    DBOS(config={"name": "bench", "application_version": "1", **quiet, **database})

    @DBOS.step()
    async def model(messages):
        return "done" if len(messages) > 1 else {"tool": "send_email", "to": messages[0]}

    @DBOS.step()
    async def send_email(to):
        return await effect(to)

    @DBOS.workflow()
    async def cycle(key):
        call = await model([key])  # this step's record is the durable proposal
        on_parked(key)
        approved = await DBOS.recv_async("approval", timeout_seconds=3600) == "approve"
        return await model([key, call, await send_email(call["to"]) if approved else "denied"])

    DBOS.launch()
    return cycle


async def main(options, file):
    fired, parked, loop = {}, {}, asyncio.get_running_loop()

    async def effect(key):
        fired.setdefault(key, []).append(time.perf_counter())
        return "sent"

    async def cycle(number):
        key = f"k{number}"
        parked[key] = asyncio.Event()
        with SetWorkflowID(key):
            handle = await DBOS.start_workflow_async(workflow, key)
        await parked[key].wait()
        assert key not in fired
        approved_at = time.perf_counter()
        await DBOS.send_async(key, "approve", "approval")
        assert await handle.get_result() == "done"
        [fired_at] = fired.pop(key)
        return fired_at - approved_at

    database = {"system_database_url": options.postgresql} if options.postgresql else on_sqlite(file)
    workflow = build(database, effect, lambda key: loop.call_soon_threadsafe(parked[key].set))
    await turns.report(cycle, options)
    DBOS.destroy()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(turns.command_line(__doc__).parse_args(), f"{folder}/dbos.db"))
