"""The approval cycle on LangGraph, with every checkpoint on disk before the next step. Prints JSON lines."""

import asyncio
import os
import tempfile
import time
from contextlib import asynccontextmanager

from tests.benchmarks import turns

os.environ.update(LANGSMITH_TRACING="false", LANGSMITH_TRACING_V2="false", LANGCHAIN_TRACING_V2="false")
APPROVE = {"decisions": [{"type": "approve"}]}
FULL, POOL = 2, 8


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


@asynccontextmanager
async def on_sqlite(file):
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

    async with AsyncSqliteSaver.from_conn_string(file) as saver:
        await saver.setup()
        assert await saver.conn.execute_fetchall("PRAGMA journal_mode") == [("wal",)]
        assert await saver.conn.execute_fetchall("PRAGMA synchronous") == [(FULL,)]
        yield saver


@asynccontextmanager
async def on_postgresql(url):
    """With prepared statements, and a pool, without which the checkpointer writes one at a time."""
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from psycopg.rows import dict_row
    from psycopg_pool import AsyncConnectionPool

    settings = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    async with AsyncConnectionPool(url, min_size=POOL, kwargs=settings, open=False) as pool:
        await pool.wait()
        saver = AsyncPostgresSaver(pool)
        await saver.setup()
        yield saver


async def main(options, file):
    from langgraph.types import Command

    fired = {}

    async def effect(key):
        fired.setdefault(key, []).append(time.perf_counter())
        return "sent"

    async def cycle(number):
        key = f"k{number}"
        assert "__interrupt__" in await run(app, key, {"messages": [key]}) and key not in fired
        approved_at = time.perf_counter()
        last = (await run(app, key, Command(resume=APPROVE)))["messages"][-1]
        assert getattr(last, "content", last) == "done"
        [fired_at] = fired.pop(key)
        return fired_at - approved_at

    async with on_postgresql(options.postgresql) if options.postgresql else on_sqlite(file) as saver:
        app = BUILD[options.variant](saver, effect)
        await turns.report(cycle, options)


if __name__ == "__main__":
    parser = turns.command_line(__doc__)
    parser.add_argument("--variant", choices=BUILD, default="agent")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(parser.parse_args(), f"{folder}/langgraph.db"))
