"""Approval cycle on LangGraph + AsyncSqliteSaver (durability="sync"). Prints one JSON line.

Cycle: trigger -> model asks for send_email -> parked -> approve -> tool -> model finishes.
Needs: langchain langgraph langgraph-checkpoint-sqlite. Set TMPDIR to a real disk, not tmpfs.
"""

import argparse
import asyncio
import json
import os
import resource
import tempfile
import time
from importlib.metadata import version

os.environ.update(LANGSMITH_TRACING="false", LANGSMITH_TRACING_V2="false", LANGCHAIN_TRACING_V2="false")
APPROVE = {"decisions": [{"type": "approve"}]}


def build_agent(saver, effect):
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.outputs import ChatGeneration, ChatResult

    class Scripted(BaseChatModel):
        _llm_type = property(lambda self: "scripted")

        def bind_tools(self, tools, **kw):
            return self

        def _generate(self, messages, *a, **kw):
            call = {"name": "send_email", "args": {"to": messages[0].content}, "id": "c1"}
            reply = AIMessage("done") if messages[-1].type == "tool" else AIMessage("", tool_calls=[call])
            return ChatResult(generations=[ChatGeneration(message=reply)])

        async def _agenerate(self, messages, *a, **kw):  # no thread hop
            return self._generate(messages)

    async def send_email(to: str) -> str:
        """Send an email."""
        return await effect(to)

    gate = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
    return create_agent(Scripted(), [send_email], middleware=[gate], checkpointer=saver)


def build_graph(saver, effect):
    """The smallest graph that does the job: plain strings, gate and tool in one node."""
    import operator
    from typing import Annotated, TypedDict

    from langgraph.graph import START, StateGraph
    from langgraph.types import interrupt

    class State(TypedDict):
        messages: Annotated[list, operator.add]

    async def ask(state):
        return {"messages": ["call send_email"]}

    async def tool(state):
        to = state["messages"][0]
        approved = interrupt({"tool": "send_email", "to": to}) == APPROVE
        return {"messages": [await effect(to) if approved else "denied"]}

    async def finish(state):
        return {"messages": ["done"]}

    return (
        StateGraph(State).add_sequence([ask, tool, finish]).add_edge(START, "ask").compile(checkpointer=saver)
    )


BUILD = {"agent": build_agent, "graph": build_graph}


async def run(app, key, payload):
    return await app.ainvoke(payload, {"configurable": {"thread_id": key}}, durability="sync")


async def main(a, db):
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
    from langgraph.types import Command

    fired, lat = {}, []

    async def effect(key):
        fired.setdefault(key, []).append(time.perf_counter())
        return "sent"

    async def worker(keys):
        for key in keys:
            assert "__interrupt__" in await run(app, key, {"messages": [key]}) and key not in fired
            approved_at = time.perf_counter()
            last = (await run(app, key, Command(resume=APPROVE)))["messages"][-1]
            assert getattr(last, "content", last) == "done" and len(fired[key]) == 1
            lat.append((fired[key][0] - approved_at) * 1e3)

    async with AsyncSqliteSaver.from_conn_string(db) as saver:
        app = BUILD[a.variant](saver, effect)
        await worker(f"warm{i}" for i in range(5))
        lat.clear()
        keys = iter([f"k{i}" for i in range(a.cycles)])
        wall, cpu = time.perf_counter(), time.process_time()
        await asyncio.gather(*(worker(keys) for _ in range(a.concurrency)))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        pragmas = {
            p: (await saver.conn.execute_fetchall(f"PRAGMA {p}"))[0][0]
            for p in ("journal_mode", "synchronous")
        }
    lat.sort()
    print(
        json.dumps(
            {
                "peer": "langgraph",
                **vars(a),
                "cycles_per_s": round(a.cycles / wall, 1),
                "cpu_ms_per_cycle": round(cpu / a.cycles * 1e3, 2),
                "p50_ms": round(lat[len(lat) // 2], 2),
                "p99_ms": round(lat[int(len(lat) * 0.99)], 2),
                "rss_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024),
                **pragmas,
                "versions": {
                    p: version(p) for p in ("langchain", "langgraph", "langgraph-checkpoint-sqlite")
                },
            }
        )
    )


if __name__ == "__main__":
    p = argparse.ArgumentParser(description=__doc__)
    p.add_argument("--cycles", type=int, default=300)
    p.add_argument("--concurrency", type=int, default=1)
    p.add_argument("--variant", choices=BUILD, default="agent")
    with tempfile.TemporaryDirectory() as d:
        asyncio.run(main(p.parse_args(), f"{d}/langgraph.db"))
