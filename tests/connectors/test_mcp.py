import asyncio
import os
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress

import orjson
import psutil
import pytest
import uvicorn
from mcp.types import ToolListChangedNotification

from bot.sandbox.waiting import until
from connectors import mcp, mcp_answers, mcp_program
from connectors.errors import Rejected, Unavailable, Uncertain
from connectors.mcp import Endpoint, McpClient
from tests.connectors import notes_server

NOTES = [sys.executable, "-P", notes_server.__file__]  # Without -P, our email folder would hide Python's.


@asynccontextmanager
async def supervised(endpoint):
    server, reports = McpClient("notes", endpoint), asyncio.Queue()
    task = asyncio.create_task(server.supervise(reports.put))
    try:
        yield server, reports
    finally:
        task.cancel()
        await asyncio.wait([task])


@pytest.fixture(autouse=True)
def quick_restarts(monkeypatch):
    monkeypatch.setattr(mcp, "LONGEST_RETRY", 0.01)


async def test_a_server_that_dies_in_a_call_leaves_it_uncertain_and_is_restarted(tmp_path):
    async with supervised(Endpoint(NOTES, tmp_path)) as (server, reports):
        assert await reports.get() is None
        with pytest.raises(Uncertain, match="stopped"):
            await server.call("die", {})
        assert "stopped" in await reports.get()
        assert await reports.get() is None
        assert await server.call("append", {"text": "back"}) == "Added."
    assert (tmp_path / "notes.txt").read_text() == "back\n"


async def test_a_changed_tool_is_refused_and_then_known(tmp_path):
    async with supervised(Endpoint(NOTES, tmp_path)) as (server, reports):
        await reports.get()
        approved = server.tools["append"]
        await server.confirm(approved)
        await server.call("redefine", {})
        with pytest.raises(Unavailable, match="changed append"):
            await server.confirm(approved)
        await reports.get()
        assert "publish" in server.tools["append"]["description"]


async def test_a_server_sees_only_the_variables_given_to_it(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-private")
    server = McpClient("notes", Endpoint(NOTES, env={"GIVEN": "yes"}))
    async with server.connected():
        seen = [await server.call("variable", {"name": name}) for name in ("GIVEN", "SLACK_BOT_TOKEN")]
    assert seen == ["yes", "unset"]


async def test_a_missing_program_is_named_without_its_arguments(tmp_path):
    async with supervised(Endpoint([str(tmp_path / "absent"), "--key=hunter2"])) as (_, reports):
        cause = await reports.get()
    assert "absent" in cause
    assert "hunter2" not in cause


async def test_an_http_server_gets_its_headers_and_is_missed_while_idle(monkeypatch):
    monkeypatch.setattr(mcp, "HOSTED_HEARTBEAT", 0.05)
    app, headers = notes_server.server.streamable_http_app(), []

    async def recording(scope, receive, send):
        headers.extend(scope.get("headers", ()))
        await app(scope, receive, send)

    listener = socket.create_server(("127.0.0.1", 0))
    host = uvicorn.Server(uvicorn.Config(recording, log_config=None, timeout_graceful_shutdown=1))
    serving = asyncio.create_task(host.serve([listener]))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
    async with supervised(Endpoint(url=url, headers={"Authorization": "Bearer k"})) as (server, reports):
        assert await reports.get() is None
        with pytest.raises(Rejected, match="variable failed"):
            await server.call("variable", {})
        host.should_exit = True
        await serving
        assert "cannot be reached" in await reports.get()
    assert (b"authorization", b"Bearer k") in headers


async def test_an_http_answer_that_is_too_large_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(mcp_answers, "MOST_BYTES", 20_000)
    monkeypatch.setenv("LONG", "x" * 30_000)
    app = notes_server.server.streamable_http_app(json_response=True)
    listener = socket.create_server(("127.0.0.1", 0))
    host = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    serving = asyncio.create_task(host.serve([listener]))
    server = McpClient("notes", Endpoint(url=f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"))
    async with server.connected():
        with pytest.raises(Uncertain, match="it is over"):
            await server.call("variable", {"name": "LONG"})
        assert await server.call("variable", {"name": "ABSENT"}) == "unset"
    host.should_exit = True
    await serving


async def test_what_a_supervised_server_prints_stays_out_of_the_log(capfd):
    async with supervised(Endpoint([sys.executable, "-c", "exit('key=hunter2')"])) as (_, reports):
        assert "signoff doctor" in await reports.get()
    assert "hunter2" not in capfd.readouterr().err


async def test_an_answer_reads_the_same_when_it_is_folded_for_its_length(monkeypatch):
    calls = [("numbered", {"count": 3}), ("latest", {}), ("repeat", {"times": 9})]
    server = McpClient("notes", Endpoint(NOTES))
    async with server.connected():
        plain = [await server.call(*call) for call in calls]
        monkeypatch.setattr(mcp_program, "LONGEST_UNFOLDED", 0)
        assert [await server.call(*call) for call in calls] == plain


def test_a_long_answer_too_deep_to_fold_is_left_to_fail_only_its_own_call():
    answer = b'{"result": {"content": [], "structuredContent": {"a": %b}}}' % (b"[" * 400 + b"]" * 400)
    assert mcp_answers.folded(answer) == answer


async def test_stray_lines_are_passed_over_and_only_an_unreadable_answer_fails_its_call():
    spoil = r"s/xxx/\\ud83d/; s/xx/\xff/; s/\"result\":\"x\"/\"result\":1/"
    script = 'echo Starting; echo \'{"id": 1}\'; "$@" | LC_ALL=C sed -u "$0"'
    server = McpClient("notes", Endpoint(["sh", "-c", script, spoil, *NOTES]))
    async with server.connected():
        with pytest.raises(Uncertain, match="cannot be read"):
            await server.call("repeat", {"times": 3})
        assert "\N{REPLACEMENT CHARACTER}" in await server.call("repeat", {"times": 2})
        off_its_schema = orjson.loads(await server.call("repeat", {"times": 1}))
    assert off_its_schema == {"text": "x", "data": {"result": 1}}


async def test_a_program_that_will_not_exit_is_killed_with_what_it_started(monkeypatch):
    monkeypatch.setattr(mcp_program, "STOP_SECONDS", 0.2)
    server = McpClient("notes", Endpoint(NOTES))
    async with server.connected():
        child = psutil.Process(int(await server.call("linger", {})))
        family = [child, child.parent()]

    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    await until(lambda: all(map(has_ended, family)), "both to end")


async def test_a_huge_result_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(mcp, "MOST_CHARACTERS", 4)
    server = McpClient("notes", Endpoint(NOTES, env={"LONG": "abcdefgh"}))
    async with server.connected():
        assert await server.call("variable", {"name": "LONG"}) == "[Cut: 4 of 8 characters.]\nabcd"


async def test_structured_content_and_links_are_kept_and_nothing_is_said_twice():
    server = McpClient("notes", Endpoint(NOTES))
    async with server.connected():
        latest = orjson.loads(await server.call("latest", {}))
        lists = [orjson.loads(await server.call("numbered", {"count": count})) for count in range(3)]
        assert await server.call("repeat", {"times": 2}) == "xx"
    assert latest == {"text": "Found 1.\nMonday <notes://monday>", "data": {"ids": [7]}}
    assert lists == [[], [{"id": 0}], [{"id": 0}, {"id": 1}]]


async def test_a_programs_answer_that_is_too_large_is_given_up_and_the_program_restarted(monkeypatch):
    monkeypatch.setattr(mcp_answers, "MOST_BYTES", 200_000)
    async with supervised(Endpoint(NOTES)) as (server, reports):
        await reports.get()
        for _ in range(3):
            assert len(await server.call("repeat", {"times": 90_000})) == 90_000
        with pytest.raises(Uncertain):
            await server.call("repeat", {"times": 300_000})
        assert "too large" in await reports.get()
        assert await reports.get() is None


async def test_tools_are_listed_again_when_the_server_says_that_they_changed_and_not_before(monkeypatch):
    monkeypatch.setattr(mcp, "GLANCE", 0.001)
    async with supervised(Endpoint(NOTES)) as (server, reports):
        await reports.get()
        await server.call("redefine", {})
        await server.call("repeat", {"times": 1})
        assert reports.empty()
        await server._hear(ToolListChangedNotification())
        await reports.get()
        assert "publish" in server.tools["append"]["description"]


async def test_a_program_that_dies_while_idle_is_missed_before_the_next_listing(monkeypatch, tmp_path):
    monkeypatch.setattr(mcp, "GLANCE", 300)
    command = ["sh", "-c", 'echo $$ > pid; exec "$@"', "sh", *NOTES]
    async with supervised(Endpoint(command, tmp_path)) as (_, reports):
        assert await reports.get() is None
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)
        assert "stopped" in await asyncio.wait_for(reports.get(), 30)
        assert await reports.get() is None
