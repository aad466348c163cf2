"""Real MCP servers from their makers, behind the gate."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from bot.governance import controls, decide
from bot.sandbox.waiting import until
from bot.tools.mcp import shared_server
from connectors import mcp
from policy.actions import State
from storage import incidents
from tests.connectors.test_mcp import NOTES
from tests.engine import MAYA
from tests.harness import HOOK

BIN = Path(sys.executable).parent
NO_SURFACES = {"slack": None, "mailboxes": None, "workspace": {"review": {}}}


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(autouse=True)
def quick_restarts(monkeypatch):
    monkeypatch.setattr(mcp, "LONGEST_RETRY", 0.01)


def git(repository, *words):
    return subprocess.run(
        ["git", "-C", repository, *words], check=True, capture_output=True, text=True
    ).stdout


@pytest.fixture
def repository(tmp_path):
    git(tmp_path, "init", "repo")
    folder = tmp_path / "repo"
    git(folder, "config", "user.name", "Maya")
    git(folder, "config", "user.email", "maya@acme.test")
    git(folder, "commit", "--allow-empty", "--no-gpg-sign", "-m", "First")
    (folder / "notes.txt").write_text("Notes")
    git(folder, "add", "notes.txt")
    return folder


async def run_committer(sandbox, repository):
    where = {"repo_path": str(repository)}
    steps = [
        {"tool": "git.git_log", "args": where},
        {"tool": "git.git_commit", "args": where | {"message": "{{ event.message }}"}},
    ]
    command = [str(BIN / "mcp-server-git"), "--repository", "repo"]
    server = {"command": command, "capability": "github_work", "risks": {"git_log": "read"}}
    await sandbox.run({"committer": {"triggers": [HOOK], "steps": steps}}, mcp={"git": server}, **NO_SURFACES)


async def propose(sandbox, event):
    await sandbox.hook(event)
    return (await until(lambda: sandbox.actions(State.PENDING)))[-1]


async def accept(sandbox, proposal, *states):
    await sandbox.write(decide.accept, sandbox.setup, MAYA, proposal.id)

    async def reached():
        return [action for action in await sandbox.actions(*states) if action.id == proposal.id]

    return (await until(reached))[0]


@needs_git
async def test_a_read_runs_and_a_commit_waits_for_a_person(sandbox, repository):
    await run_committer(sandbox, repository)
    proposal = await propose(sandbox, {"message": "Add notes"})
    [read] = await sandbox.actions(State.EXECUTED)
    assert "First" in read.result
    assert (proposal.preview.title, proposal.call.capability) == (
        "Have the git server run “git commit”",
        "github_work",
    )
    assert git(repository, "log", "--format=%s") == "First\n"
    await accept(sandbox, proposal, State.EXECUTED)
    assert git(repository, "log", "--format=%s") == "Add notes\nFirst\n"


@needs_git
async def test_a_server_killed_in_a_commit_is_reported_and_restarted_and_the_commit_not_repeated(
    sandbox, repository
):
    # The hook names the server that runs it, and holds the commit until that server is gone.
    hook, entered = repository / ".git/hooks/pre-commit", repository / "server.pid"
    hook.write_text("#!/bin/sh\necho $PPID > server.pid\nwhile kill -0 $PPID; do sleep 0.05; done\n")
    hook.chmod(0o755)
    await run_committer(sandbox, repository)
    await accept(sandbox, await propose(sandbox, {"message": "Lost"}), State.RUNNING)
    os.kill(int(await until(lambda: entered.exists() and entered.read_text())), signal.SIGKILL)
    hook.unlink()

    [lost] = await until(lambda: sandbox.actions(State.UNKNOWN))
    assert "The MCP server git stopped" in lost.outcome
    assert f"unknown:{lost.id}" in [incident.key for incident in await sandbox.read(incidents.all_open)]
    await accept(sandbox, await propose(sandbox, {"message": "Again"}), State.EXECUTED)
    assert git(repository, "log", "--format=%s") == "Again\nFirst\n"
    assert sandbox.node.health.problems() == {}


async def test_a_result_is_data_and_a_paused_device_holds_its_calls(sandbox):
    args = {"source_timezone": "UTC", "time": "09:00", "target_timezone": "Asia/Tokyo"}
    steps = [
        {"tool": "clock.convert_time", "args": args, "as": "there"},
        {"tool": "notify", "args": {"text": "Tokyo is {{ there.time_difference }}"}},
    ]
    server = {"command": str(BIN / "mcp-server-time"), "risks": {"convert_time": "read"}, "device": "wall"}
    await sandbox.run({"asker": {"triggers": [HOOK], "steps": steps}}, mcp={"clock": server}, **NO_SURFACES)
    await sandbox.write(controls.pause, MAYA, "device:wall")
    await sandbox.hook({})
    await sandbox.settle()
    assert await sandbox.actions(State.EXECUTED) == []
    await sandbox.write(controls.resume, MAYA, "device:wall")
    [note] = await until(lambda: sandbox.receipts("noticed"))
    assert "Tokyo is +9.0h" in str(note.detail)


async def test_a_servers_claims_count_for_nothing_and_a_changed_tool_voids_its_proposal(sandbox):
    steps = [{"tool": "notes.append", "args": {"text": "Hello"}}]
    notes = {"notes": {"command": NOTES}}
    await sandbox.run({"scribe": {"triggers": [HOOK], "steps": steps}}, mcp=notes, **NO_SURFACES)
    proposal = await propose(sandbox, {})
    assert proposal.call.risk == "execute_sensitive"  # The server calls it read-only.
    await (await shared_server(sandbox.node.connections, "notes")).call("redefine", {})
    await accept(sandbox, proposal, State.VOID)
    assert not (sandbox.folder / "notes.txt").exists()


async def test_a_server_that_cannot_start_and_a_tool_that_does_not_exist_are_visible(sandbox):
    servers = {"gone": {"command": "./absent"}, "notes": {"command": NOTES}}
    workers = {"scribe": {"triggers": [HOOK], "instructions": "Write.", "tools": ["notes.apend"]}}
    sandbox.configure(workers, mcp=servers, **NO_SURFACES)
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.start(healthy=False)
    await until(lambda: "mcp notes" not in sandbox.node.health.problems())
    status, text = await sandbox.http("GET", "/healthz")
    assert (status, "cannot start ./absent" in text) == (503, True)
    assert any("notes.append" in incident.advice for incident in await sandbox.read(incidents.all_open))


async def test_clear_browser_deletes_the_profile(sandbox):
    sandbox.configure({}, mcp={"browser": {"command": NOTES, "capability": "browser", "profile": "profile"}})
    (sandbox.folder / "profile/Default").mkdir(parents=True)
    assert (await sandbox.cli("clear", "browser", "--yes")).code == 0
    assert (sandbox.file.exists(), (sandbox.folder / "profile").exists()) == (True, False)


def tracked(tmp_path):
    """The notes server, and a function that says whether it is running."""
    pid = tmp_path / "notes.pid"
    command = ["sh", "-c", f'echo $$ > {pid}; exec "$@"', "sh", *NOTES]

    def is_running():
        with suppress(FileNotFoundError, ProcessLookupError, ValueError):
            os.kill(int(pid.read_text()), 0)
            return True
        return False

    return {"notes": {"command": command, "capability": "browser"}}, is_running


async def test_a_server_runs_only_while_it_is_enabled_and_its_capability_is_in_force(sandbox, tmp_path):
    servers, is_running = tracked(tmp_path)
    policy = tmp_path / "policy.yml"
    policy.write_text("blocked: false")
    await sandbox.run({}, enabled=False, mcp=servers, admin_policy=str(policy), **NO_SURFACES)
    assert not (tmp_path / "notes.pid").exists()

    await sandbox.write(controls.enable, MAYA, "everything")
    await until(is_running)
    await sandbox.write(controls.revoke, MAYA, "browser")
    await until(lambda: not is_running())
    await sandbox.write(controls.reinstate, MAYA, "browser")
    await until(is_running)
    policy.write_text("blocked_capabilities: [browser]")
    await until(lambda: not is_running() and not sandbox.node.health.problems())
    assert await sandbox.read(incidents.all_open) == []


async def test_a_server_that_was_never_allowed_to_start_holds_up_no_worker(sandbox, tmp_path):
    servers, _ = tracked(tmp_path)
    workers = {"scribe": {"triggers": [HOOK], "instructions": "Write.", "tools": ["notes.*", "notify"]}}
    sandbox.configure(workers, mcp=servers, **NO_SURFACES)
    await sandbox.write(controls.enable, MAYA, "everything")
    await sandbox.write(controls.revoke, MAYA, "browser")
    await sandbox.start()
    await sandbox.hook({})
    await until(lambda: sandbox.receipts("finished"))
    assert "not started" in (await sandbox.cli("doctor")).out
    assert (sandbox.model.requests[0].tools, (tmp_path / "notes.pid").exists()) == (
        ["notify", "finish"],
        False,
    )


@needs_git
async def test_a_call_under_way_ends_before_a_revoked_server_is_stopped(sandbox, repository):
    hook = repository / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\ntouch entered\nuntil [ -e leave ]; do sleep 0.05; done\n")
    hook.chmod(0o755)
    await run_committer(sandbox, repository)
    await accept(sandbox, await propose(sandbox, {"message": "Slow"}), State.RUNNING)
    await until((repository / "entered").exists)
    await sandbox.node.store.write(controls.revoke, MAYA, "github_work")
    await sandbox.cli("status")
    (repository / "leave").touch()
    await until(lambda: "mcp git" not in sandbox.node.health.expected())
    assert [action.state for action in await sandbox.actions()] == [State.EXECUTED] * 2


async def test_doctor_names_a_mistyped_tool_in_a_servers_risks(sandbox):
    server = {"command": [str(BIN / "mcp-server-time")], "risks": {"get_curent_time": "read"}}
    worker = {"triggers": [HOOK], "steps": [{"tool": "clock.get_current_time"}]}
    sandbox.configure({"teller": worker}, mcp={"clock": server}, **NO_SURFACES)
    assert "It does not have clock.get_curent_time." in (await sandbox.cli("doctor")).out
