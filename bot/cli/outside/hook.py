"""`signoff hook`: a coding agent's hook before a tool call.

These agents run the tool if their hook fails or is late, so every failure here ends in a denial, in time.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from bot.cli.outside.client import WITHDRAW_SECONDS, Client, GoAhead, NoGoAhead, parsed
from bot.cli.outside.stopping import interrupt_on_stop

Answer = dict[str, Any]

GRACE_SECONDS = WITHDRAW_SECONDS + 2
LONGEST_FOLDER = 1_000
BLOCK = 2
"""The exit status that each of these agents takes for a denial."""


class Dialect(NamedTuple):
    allow: Callable[[GoAhead, dict[str, Any]], Answer]
    """It takes the arguments that the agent asked for, too."""
    deny: Callable[[str], Answer]
    wait: int
    """In seconds. With the grace, it is less than the agent gives a hook by default."""


def _pre_tool_use(decision: str, **more: object) -> Answer:
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, **more}}


def _allow(given: GoAhead, asked: dict[str, Any]) -> Answer:
    note = {"additionalContext": _edited(given)} if given.args != asked else {}
    return _pre_tool_use("allow", updatedInput=given.args, **note)


def _deny(why: str) -> Answer:
    return _pre_tool_use("deny", permissionDecisionReason=why)


def _allow_gemini(given: GoAhead, asked: dict[str, Any]) -> Answer:
    if asked.keys() - given.args.keys():  # Gemini merges an edit, so it would keep what was taken out.
        raise NoGoAhead(f"{_edited(given)} Make that call instead.")
    edit = {"hookSpecificOutput": {"hookEventName": "BeforeTool", "tool_input": given.args}}
    return {"decision": "allow", **(edit if given.args != asked else {})}


def _deny_gemini(why: str) -> Answer:
    return {"decision": "deny", "reason": why}


def _edited(given: GoAhead) -> str:
    return f"{given.decided_by} edited the arguments to: {json.dumps(given.args, ensure_ascii=False)}"


DIALECTS = {
    "claude-code": Dialect(_allow, _deny, 580),
    "codex": Dialect(_allow, _deny, 580),
    "gemini": Dialect(_allow_gemini, _deny_gemini, 45),
}


def answer_if_plain(words: list[str]) -> None:
    """Answer and exit, if these are a hook's usual arguments. Any others are left to the full parser."""
    match words:
        case [agent] if agent in DIALECTS:
            answer(agent, None)
        case [agent, "--wait", seconds] if agent in DIALECTS and seconds.isdecimal():
            answer(agent, int(seconds))


def answer(agent: str, wait: int | None) -> NoReturn:
    """Read the agent's call from standard input, print the verdict, and exit."""
    dialect, first = DIALECTS[agent], threading.Lock()
    seconds = dialect.wait if wait is None else wait

    def say(verdict: Answer) -> NoReturn:
        with first:
            try:
                print(json.dumps(verdict), flush=True)
                os._exit(0)
            finally:
                os._exit(BLOCK)

    def deny(why: str) -> NoReturn:
        say(dialect.deny(f"Signoff did not allow this call. {why}"))

    try:
        # A socket's timeout bounds neither a name's lookup nor an answer that trickles in.
        threading.Timer(seconds + GRACE_SECONDS, deny, ["No answer came in time."]).start()
        interrupt_on_stop()
        say(_verdict(dialect, time.monotonic() + seconds))
    except NoGoAhead as refusal:
        deny(str(refusal))
    except KeyboardInterrupt:
        deny("The hook was interrupted.")
    except Exception as error:  # noqa: BLE001
        deny(f"The hook failed: {type(error).__name__}: {error}")


def _verdict(dialect: Dialect, deadline: float) -> Answer:
    match parsed(sys.stdin.buffer.read()):
        case {"tool_name": str(tool), "tool_input": dict(args), **rest}:
            reason = f"Working in {rest['cwd']}"[:LONGEST_FOLDER] if rest.get("cwd") else None
        case _:
            raise NoGoAhead(
                "The hook's input must be JSON with a `tool_name`, and an object as `tool_input`."
            )
    given = Client().submit(tool, args, reason, report_within=0).go_ahead(deadline)
    # An "allow" can switch off the agent's own questions, which only a person's decision may do.
    return dialect.allow(given, args) if given.decided_by else {}
