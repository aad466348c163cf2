"""`signoff hook` and `signoff guard`, as real processes that have only an address and a token."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from bot.cli.outside.client import GoAhead, NoGoAhead
from bot.cli.outside.hook import DIALECTS
from bot.governance import controls, decide
from bot.governance.shown import Shown
from bot.sandbox.waiting import until
from policy.actions import Actor, State
from tests.harness import SIGNOFF, Output, environment
from tests.outside import CODER, TOKEN
from tests.ports import free_port

MAYA = Actor("maya", "cli")
PUSH = {"tool_name": "Bash", "tool_input": {"command": "git push"}, "cwd": "/srv/shop"}
DENIED = "Signoff did not allow this call. "


@pytest.fixture
async def begin(sandbox, tmp_path):
    """Starts the bot, and gives a function that starts a command in an empty folder."""
    await sandbox.run({"coder": CODER})
    (tmp_path / "job").mkdir()
    started = []

    async def begin(*words, stdin="", **variables):
        env = environment() | {"SIGNOFF_URL": f"http://127.0.0.1:{sandbox.port}", "SIGNOFF_TOKEN": TOKEN}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await asyncio.create_subprocess_exec(
            SIGNOFF, *words, cwd=tmp_path / "job", env=env | variables, **pipes
        )
        started.append(process)
        process.stdin.write((stdin if isinstance(stdin, str) else json.dumps(stdin)).encode())
        process.stdin.close()
        return process

    yield begin
    for process in started:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def end(process):
    out, err = await process.communicate()
    return Output(process.returncode, out.decode(), err.decode())


async def denial(process):
    ended = await end(process)
    answer = ended.json["hookSpecificOutput"]
    assert (ended.code, answer["permissionDecision"]) == (0, "deny")
    return answer["permissionDecisionReason"]


async def fill_in(sandbox, card, button, text):
    await sandbox.maya.click(card, button)
    modal = await until(lambda: sandbox.maya.modal, "the form")
    await sandbox.maya.submit({next(iter(modal.inputs)): text})


@contextmanager
def hangups_heard():
    """Under `nohup`, a process that the tests start would ignore SIGHUP as they do."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, before)


async def states(sandbox):
    return [action.state for action in await sandbox.actions()]


async def test_an_accept_allows_and_a_read_leaves_the_agents_own_rules_in_force(sandbox, begin):
    hook = await begin("hook", "claude-code", stdin=PUSH)
    card = await sandbox.card("git push")
    assert "/srv/shop" in card.words
    await sandbox.maya.click(card, "Accept")
    assert (await end(hook)).json["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "allow",
        "updatedInput": {"command": "git push"},
    }
    read = await begin("hook", "claude-code", stdin={"tool_name": "Read", "tool_input": {"file_path": "a"}})
    assert await end(read) == (0, "{}\n", "")
    assert await states(sandbox) == [State.EXECUTED] * 2


@pytest.mark.parametrize(("agent", "field"), [("codex", "updatedInput"), ("gemini", "tool_input")])
async def test_an_edit_and_the_words_of_a_respond_go_back_to_the_agent(sandbox, begin, agent, field):
    hook = await begin("hook", agent, stdin=PUSH)
    await fill_in(sandbox, await sandbox.card("git push"), "Edit", "git push --dry-run")
    assert (await end(hook)).json["hookSpecificOutput"][field] == {"command": "git push --dry-run"}

    hook = await begin("hook", agent, stdin=PUSH | {"tool_input": {"command": "git tag"}})
    await fill_in(sandbox, await sandbox.card("git tag"), "Respond to worker", "Not on a Friday.")
    answer = (await end(hook)).out
    assert '"deny"' in answer and f"{DENIED}maya responded: Not on a Friday." in answer


def test_gemini_is_not_left_to_merge_back_an_argument_that_an_edit_took_out():
    with pytest.raises(NoGoAhead, match="Make that call instead"):
        DIALECTS["gemini"].allow(GoAhead("p1", {"command": "ls"}, "maya"), {"command": "ls", "dir_path": "/"})


async def test_an_edit_of_a_file_is_shown_as_a_diff_of_every_line(sandbox, begin):
    args = {
        "file_path": "tax.py",
        "old_string": "def tax():\n    return 19",
        "new_string": "def tax():\n    return 7\n",
    }
    await begin("hook", "claude-code", stdin={"tool_name": "Edit", "tool_input": args})
    card = await sandbox.card("tax.py")
    assert "  def tax():\n-     return 19\n+     return 7\n+ " in card.words
    assert "Old string" not in card.words


async def test_a_hook_denies_on_any_error(sandbox, begin, endpoint):
    faults = [
        ("must be JSON", "", {}),
        ("`tool_input`", {"tool_name": "Bash"}, {}),
        ("400", PUSH | {"tool_name": "no such name"}, {}),
        ("401", PUSH, {"SIGNOFF_TOKEN": "wrong"}),
        ("Set SIGNOFF_TOKEN", PUSH, {"SIGNOFF_TOKEN": "two\nlines"}),
        ("Set SIGNOFF_URL", PUSH, {"SIGNOFF_URL": ""}),
        ("does not answer", PUSH, {"SIGNOFF_URL": f"http://127.0.0.1:{free_port()}"}),
        ("not as Signoff does", PUSH, {"SIGNOFF_URL": endpoint.url}),
    ]
    for words, stdin, variables in faults:
        assert words in await denial(await begin("hook", "codex", stdin=stdin, **variables))
    await sandbox.write(controls.kill, MAYA, "everything")
    assert "Nothing runs now" in await denial(await begin("hook", "codex", stdin=PUSH))
    assert (await end(await begin("hook", "cursor", stdin=PUSH))).code == 2  # Which blocks, in all three.


async def test_a_hook_that_gives_up_denies_and_withdraws_its_proposal(sandbox, begin):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        unanswered = await begin("hook", "codex", "--wait", "0", stdin=PUSH, SIGNOFF_URL=url)
        assert "Nobody has decided" in await denial(await begin("hook", "codex", "--wait=1", stdin=PUSH))
        interrupted = await begin("hook", "codex", stdin=PUSH | {"tool_input": {"command": "git tag"}})
        await sandbox.card("git tag")
        interrupted.terminate()
        assert "interrupted" in await denial(interrupted)
        assert await states(sandbox) == [State.WITHDRAWN] * 2
        assert "No answer came in time" in await denial(unanswered)


async def test_a_hook_whose_terminal_closes_withdraws_its_proposal(sandbox, begin):
    with hangups_heard():
        hook = await begin("hook", "codex", stdin=PUSH)
    await sandbox.card("git push")
    hook.send_signal(signal.SIGHUP)
    assert "interrupted" in await denial(hook)
    assert await states(sandbox) == [State.WITHDRAWN]


async def test_a_hook_imports_only_the_standard_library(begin):
    ended = await end(await begin("hook", "gemini", "--wait", "9", PYTHONPROFILEIMPORTTIME="1"))
    names = [line.rpartition("|")[2].strip().partition(".")[0] for line in ended.err.splitlines()]
    assert set(names[names.index("bot") :]) - sys.stdlib_module_names == {"bot"}


async def test_guard_waits_across_a_restart_and_a_pause_and_runs_the_command_once(sandbox, begin, tmp_path):
    script = 'cat >> log; echo "$0"; exit 3'
    guard = await begin("guard", "--reason", "It is late.", "--", "sh", "-c", script, "a b", stdin="ran")
    assert f"sh -c '{script}' 'a b'" in (await sandbox.card("It is late.")).words
    await sandbox.restart()
    [action] = await sandbox.actions()
    await sandbox.write(controls.pause, MAYA, "everything")
    await sandbox.node.store.write(decide.accept, sandbox.setup, MAYA, action.id, shown=Shown(whole=True))
    assert not (tmp_path / "job/log").exists()
    await sandbox.write(controls.resume, MAYA, "everything")

    assert await end(guard) == (3, "a b\n", f"Waiting for a decision on {action.id}.\n")
    assert (tmp_path / "job/log").read_text() == "ran"
    [action] = await sandbox.actions(State.FAILED)
    assert "exited with status 3" in action.outcome


async def test_guard_runs_an_edit_in_place_of_its_command_and_nothing_that_is_refused(
    sandbox, begin, tmp_path
):
    guard = await begin("guard", "--", "touch", "asked")
    await fill_in(sandbox, await sandbox.card("touch asked"), "Edit", "touch one && touch two")
    assert (await end(guard)).code == 0

    guard = await begin("guard", "--", "touch", "ignored")
    await sandbox.maya.click(await sandbox.card("touch ignored"), "Ignore")
    ended = await end(guard)
    assert ended.code == 125 and "The command did not run. Ignored by maya." in ended.err
    assert (await end(await begin("guard", "--", "no-such-program"))).code == 125
    assert {file.name for file in (tmp_path / "job").iterdir()} == {"one", "two"}
    assert sorted(await states(sandbox)) == [State.EXECUTED, State.IGNORED, State.SUPERSEDED]


async def test_guard_passes_a_signal_on_and_reports_it(sandbox, begin):
    guard = await begin("guard", "--", "sh", "-c", "echo started; exec sleep 100")
    await sandbox.maya.click(await sandbox.card("sleep"), "Accept")
    await guard.stdout.readline()
    guard.terminate()
    assert (await end(guard)).code == 128 + signal.SIGTERM
    [action] = await sandbox.actions(State.FAILED)
    assert "ended by signal 15" in action.outcome


def test_guard_says_so_when_its_folder_is_gone(tmp_path):
    (tmp_path / "gone").mkdir()
    script = 'rmdir "$PWD" && exec "$0" guard -- true'
    ended = subprocess.run(
        ["sh", "-c", script, SIGNOFF],
        cwd=tmp_path / "gone",
        env=environment(),
        capture_output=True,
        check=False,
    )
    assert ended.returncode == 125
    assert ended.stderr == b"The command did not run. The current folder no longer exists.\n"
