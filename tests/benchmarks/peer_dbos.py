"""Approval cycle on DBOS + SQLite (workflow, steps, recv/send). Prints one JSON line.

Cycle: trigger -> model asks for send_email -> parked -> approve -> tool -> model finishes.
Variants: default = as shipped (1 s polling, rollback journal); tuned = WAL + --poll-ms polling.
With --think-ms 0 the approval can overtake recv() and skip the poll, which is DBOS's best case;
use --think-ms 50 for the approve -> effect latency of a workflow that is already waiting.
Needs: dbos. Set TMPDIR to a real disk, not tmpfs. No Conductor key, OTLP off.
"""

import argparse
import asyncio
import json
import resource
import sqlite3
import tempfile
import time
from contextlib import closing
from importlib.metadata import version

from dbos import DBOS, SetWorkflowID


def build(db, variant, effect, on_parked, poll_ms=10):
    config = {}
    if variant == "tuned":
        with closing(sqlite3.connect(db)) as c:
            c.execute("PRAGMA journal_mode=WAL")
        config["notification_listener_polling_interval_sec"] = poll_ms / 1e3
    DBOS(
        config={
            "name": "bench",
            "system_database_url": f"sqlite:///{db}",
            "application_version": "1",
            "enable_otlp": False,
            "log_level": "ERROR",
            **config,
        }
    )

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


async def main(a, db):
    fired, parked, lat = {}, {}, []

    async def effect(key):
        fired.setdefault(key, []).append(time.perf_counter())
        return "sent"

    async def worker(keys):
        for key in keys:
            parked[key] = asyncio.Event()
            with SetWorkflowID(key):
                handle = await DBOS.start_workflow_async(cycle, key)
            await parked[key].wait()
            await asyncio.sleep(a.think_ms / 1e3)
            assert key not in fired
            approved_at = time.perf_counter()
            await DBOS.send_async(key, "approve", "approval")
            assert await handle.get_result() == "done" and len(fired[key]) == 1
            lat.append((fired[key][0] - approved_at) * 1e3)

    loop = asyncio.get_running_loop()
    cycle = build(db, a.variant, effect, lambda key: loop.call_soon_threadsafe(parked[key].set), a.poll_ms)
    await worker(f"warm{i}" for i in range(3))
    lat.clear()
    keys = iter([f"k{i}" for i in range(a.cycles)])
    wall, cpu = time.perf_counter(), time.process_time()
    await asyncio.gather(*(worker(keys) for _ in range(a.concurrency)))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    DBOS.destroy()
    with closing(sqlite3.connect(db)) as c:  # DBOS sets neither pragma, so these are what it ran with
        pragmas = {p: c.execute(f"PRAGMA {p}").fetchone()[0] for p in ("journal_mode", "synchronous")}
    lat.sort()
    print(
        json.dumps(
            {
                "peer": "dbos",
                **vars(a),
                "cycles_per_s": round(a.cycles / wall, 1),
                "cpu_ms_per_cycle": round(cpu / a.cycles * 1e3, 2),
                "p50_ms": round(lat[len(lat) // 2], 2),
                "p99_ms": round(lat[int(len(lat) * 0.99)], 2),
                "rss_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024),
                **pragmas,
                "versions": {p: version(p) for p in ("dbos", "sqlalchemy")},
            }
        )
    )


if __name__ == "__main__":
    p = argparse.ArgumentParser(description=__doc__)
    p.add_argument("--cycles", type=int, default=300)
    p.add_argument("--concurrency", type=int, default=1)
    p.add_argument("--variant", choices=["default", "tuned"], default="tuned")
    p.add_argument("--think-ms", type=float, default=0)
    p.add_argument("--poll-ms", type=float, default=10, help="tuned variant only")
    with tempfile.TemporaryDirectory() as d:
        asyncio.run(main(p.parse_args(), f"{d}/dbos.db"))
