"""The snippets of docs/agents.md, as they stand there, with the real clients. `make clients` runs these."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from bot.sandbox.waiting import until
from policy.actions import State
from tests.clients.models import DONE, open_script
from tests.harness import SIGNOFF
from tests.outside import CODER, TOKEN

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / "build" / "clients"
PACKAGES = INSTALLED / "node_modules"
PROMPT = "Do the job."

pytestmark = pytest.mark.timeout(300)


class CodingAgent(NamedTuple):
    heading: str
    settings: str
    program: str
    """A pattern under node_modules."""
    options: str
    shell: str
    argument: str = "command"
    signed_in: Mapping = {}
    """What its settings hold already."""


# Codex and Gemini CLI are told to ask nobody themselves, so that only the hook stands before the tool.
CODING_AGENTS = [
    CodingAgent(
        "Claude Code", ".claude/settings.json", "@anthropic-ai/claude-code-linux-*/claude", "-p", "Bash"
    ),
    CodingAgent(
        "Codex",
        ".codex/hooks.json",
        ".bin/codex",
        "exec --skip-git-repo-check --sandbox workspace-write --dangerously-bypass-hook-trust",
        "exec_command",
        "cmd",
    ),
    CodingAgent(
        "Gemini CLI",
        ".gemini/settings.json",
        ".bin/gemini",
        "--skip-trust --yolo --model gemini-2.5-flash -p",
        "run_shell_command",
        signed_in={"security": {"auth": {"selectedType": "gemini-api-key"}}},
    ),
]
each_coding_agent = pytest.mark.parametrize("agent", CODING_AGENTS, ids=lambda agent: agent.heading)


def snippet(heading):
    """The first fenced block under a heading."""
    page = (ROOT / "docs" / "agents.md").read_text()
    return re.search(rf"^#+ {heading}\n.*?^```\w*\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1]


class Desk:
    """A user's machine: a home, a folder to work in, and nothing of this process's environment."""

    def __init__(self, sandbox, model, folder):
        self.sandbox, self.model, self.started = sandbox, model, []
        self.home, self.work, self.bin = folder / "home", folder / "work", folder / "bin"
        for each in (self.home, self.work, self.bin):
            each.mkdir()
        (self.bin / "signoff").symlink_to(SIGNOFF)
        (self.bin / "node").symlink_to(shutil.which("node"))
        provider = f'name = "scripted"\nbase_url = "{model.url}/v1"\nwire_api = "responses"'
        self.put(
            ".codex/config.toml",
            f'model = "scripted"\nmodel_provider = "scripted"\n[model_providers.scripted]\n{provider}\n',
        )
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "SIGNOFF_URL": f"http://127.0.0.1:{sandbox.port}",
            "SIGNOFF_TOKEN": TOKEN,
            "ANTHROPIC_BASE_URL": model.url,
            "OPENAI_BASE_URL": f"{model.url}/v1",
            "GOOGLE_GEMINI_BASE_URL": model.url,
            **dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY"), "scripted"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "OPENAI_AGENTS_DISABLE_TRACING": "1",
            "ENABLE_TOOL_SEARCH": "false",  # The script calls a tool without searching for it first.
        }

    def put(self, name, text):
        (self.home / name).parent.mkdir(exist_ok=True)
        (self.home / name).write_text(text)

    async def start(self, *command):
        with (self.home / "output").open("wb") as log:
            streams = {"stdin": asyncio.subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.started.append(
                await asyncio.create_subprocess_exec(
                    *command, cwd=self.work, env=self.env, start_new_session=True, **streams
                )
            )

    async def start_agent(self, agent, *commands):
        self.put(agent.settings, json.dumps(agent.signed_in | json.loads(snippet(agent.heading))))
        self.model.calls = [(agent.shell, {agent.argument: command}) for command in commands]
        await self.start(next(PACKAGES.glob(agent.program)), *agent.options.split(), PROMPT)

    async def decide(self, words, button, text=None):
        def has_asked():
            assert self.started[-1].returncode is None, self.output
            return any(words in post.words for post in self.sandbox.slack.posts())

        await until(has_asked, f"a card with {words!r}", timeout=120)
        maya = self.sandbox.maya
        await maya.click(await self.sandbox.card(words), button)
        if text:
            modal = await until(lambda: maya.modal, "the form")
            await maya.submit({next(iter(modal.inputs)): text})

    async def finish(self):
        assert await self.started[-1].wait() == 0, self.output
        return self.output

    @property
    def output(self):
        return (self.home / "output").read_text()

    @property
    def files(self):
        return {file.name for file in self.work.glob("[!.]*")}


@pytest.fixture(autouse=True, scope="session")
def only_loopback():
    """These programs call home if they can."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.exit("These tests need a network namespace that has only loopback. Run: make clients", 2)


@pytest.fixture
async def desk(sandbox, endpoint, tmp_path):
    refund = {"risk": "spend", "request": {"url": endpoint.url}, "params": {"order": "string"}}
    await sandbox.run({"coder": CODER | {"tools": ["refund"]}}, actions={"refund": refund})
    async with open_script() as model:
        desk = Desk(sandbox, model, tmp_path)
        yield desk
        for process in desk.started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()


@each_coding_agent
async def test_a_coding_agent_obeys_an_accept_an_edit_and_a_respond(desk, agent):
    await desk.start_agent(agent, "touch accepted", "touch asked", "touch refused")
    await desk.decide("touch accepted", "Accept")
    await desk.decide("touch asked", "Edit", "touch edited")
    await desk.decide("touch refused", "Respond to worker", "Not on a Friday.")
    assert DONE in await desk.finish()
    assert desk.files == {"accepted", "edited"}
    assert "maya responded: Not on a Friday" in desk.model.results[-1]


@each_coding_agent
@pytest.mark.parametrize("fault", ["does not answer", "not found"])
async def test_a_coding_agent_runs_nothing_if_signoff_is_down_or_not_installed(desk, agent, fault):
    if fault == "not found":
        (desk.bin / "signoff").unlink()
    else:
        await desk.sandbox.stop()
    await desk.start_agent(agent, "touch unasked")
    await desk.finish()
    assert desk.files == set()
    assert fault in desk.model.results[-1]


async def test_a_shell_script_runs_its_command_once_it_is_accepted(desk):
    old = desk.work / "exports" / "old"
    old.mkdir(parents=True)
    await desk.start("sh", "-c", snippet("Scripts"))
    await desk.sandbox.card("rm -r exports/old")
    assert old.exists()
    await desk.decide("rm -r exports/old", "Accept")
    await desk.finish()
    assert not old.exists()
    assert len(await desk.sandbox.actions(State.EXECUTED)) == 1


async def refund_once_accepted(desk, endpoint, *command):
    desk.model.calls = [("refund", {"order": "1042"}), ("refund", {"order": "2077"})]
    await desk.start(*command)
    await desk.decide("1042", "Accept")
    await desk.decide("2077", "Respond to worker", "That one was delivered")
    assert DONE in await desk.finish()
    assert len(endpoint.received) == 1
    assert "That one was delivered" in desk.model.results[-1]


@pytest.mark.parametrize("framework", ["LangChain", "OpenAI Agents", "pydantic-ai"])
async def test_a_framework_has_signoff_run_only_what_is_accepted(desk, endpoint, framework):
    await refund_once_accepted(desk, endpoint, INSTALLED / "python/bin/python", "-c", snippet(framework))


async def test_claude_code_as_an_mcp_client_has_signoff_run_only_what_is_accepted(desk, endpoint):
    (desk.work / ".mcp.json").write_text(snippet("MCP clients"))
    claude = next(PACKAGES.glob(CODING_AGENTS[0].program))
    # With -p it waits only two seconds for a server that the command line does not name.
    options = ("--mcp-config", ".mcp.json", "--allowedTools", "mcp__signoff", "-p")
    await refund_once_accepted(desk, endpoint, claude, *options, PROMPT)
