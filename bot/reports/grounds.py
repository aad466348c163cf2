"""What a proposal rests on, by the record of its run and not by the worker's account, and what is missing."""

from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from bot.governance.conversations import is_message
from bot.reports import figures
from bot.tools.attachments import named
from connectors.prompts import ToolResult
from policy.actions import DONE, THWARTED, Action, State
from policy.calls import Risk
from policy.runs import Run
from policy.signals import Signal
from policy.text import excerpt, listed
from storage.schema import to_json

MOST_GROUNDS = 6
MOST_NAMED = 5
LONGEST_GROUND = 200


def attached(signal: Signal) -> list[str]:
    """A line that names a message's files, since a card shows only its words."""
    files = (signal.event or {}).get("attachments") if is_message(signal) else None
    return [f"They attached {named([file['name'] for file in files])}"] if files else []


def grounds(earlier: Sequence[Action]) -> list[str]:
    """A line for the help pages that a run read, and one for each other thing that it read or did."""
    done = [action for action in earlier if action.state is State.EXECUTED]
    searches = [action for action in done if action.call.tool == "docs.search"]
    pages = dict.fromkeys(passage["source"] for action in searches for passage in action.result or ())
    lines = list(dict.fromkeys(_ground(action) for action in done if action not in searches))
    if len(lines) > MOST_GROUNDS:
        lines = [f"{len(lines) - MOST_GROUNDS:,} earlier steps, which `why` lists", *lines[-MOST_GROUNDS:]]
    found = f"Read {excerpt(listed(pages), LONGEST_GROUND)}" if pages else "Found nothing in the help pages"
    return [found, *lines] if searches else lines


def failures(earlier: Sequence[Action]) -> list[str]:
    """A warning for each of the last few steps that did not work and was not made good."""
    failed: dict[tuple[str, bytes], Action] = {}
    for action in earlier:
        call = action.call
        step = call.tool, orjson.dumps(call.args) if call.has_effect else b""
        if action.state in THWARTED:
            failed[step] = action
        elif action.state is State.EXECUTED:
            failed.pop(step, None)
    return [
        f"An earlier step {'failed' if action.state is State.FAILED else 'did not run'}:"
        f" {excerpt(action.preview.title, 100)}. {excerpt(action.outcome or '', LONGEST_GROUND)}"
        for action in list(failed.values())[-MOST_NAMED:]
    ]


def unread_figures(run: Run, action: Action, before: Sequence[Action]) -> list[str]:
    """The warning, if a model put figures into a call that it had not been given. A person's own pass.

    `before` are the worker's steps for the earlier messages of the conversation.
    """
    if not run.progress:  # No model of ours wrote it.
        return []
    call = action.call
    present = figures.figures_in(
        {name: one for name, one in call.args.items() if one not in call.destination}
    )
    found: dict[str, None] = {}
    for read, wrote in _exchanges(run.progress, action, before) if present else ():
        found |= dict.fromkeys(figures.unread([one for one in present if one.text in wrote], read))
    if not found:
        return []
    names = [excerpt(text, 100) for text in list(found)[:MOST_NAMED]]
    more = [f"{len(found) - MOST_NAMED} more"] if len(found) > MOST_NAMED else []
    appears = "it appears" if len(found) == 1 else "they appear"
    return [f"Check {listed([*names, *more])}: {appears} in nothing that the worker read."]


def _exchanges(
    progress: dict[str, Any], action: Action, before: Sequence[Action]
) -> Iterator[tuple[list[str], str]]:
    """What a model was given, and what it wrote: once for an agent, and for each `ask` of a playbook."""
    if "turns" in progress:
        read = [progress["instructions"], *progress.get("history", ())]
        for turn in progress["turns"]:
            if turn["kind"] in ("user", "results"):
                results = (ToolResult(*result) for result in turn.get("results", ()))
                # A complaint about a call may repeat what the model made up.
                read += [turn["text"], *(result.content for result in results if not result.failed)]
        # Being reminded of its own earlier draft bears nothing out, but what it looked up for that does.
        text = "\n".join(read)
        for draft in (action, *before):
            if draft.route and draft.state not in DONE and not draft.edited_by:
                text = text.replace(to_json(draft.call.args), "")
        looked_up = [to_json(step.result) for step in before if step.state is State.EXECUTED]
        proposed = figures.figures_in([*action.earlier_args, action.call.args][0])
        yield [text, *looked_up], " ".join(figure.text for figure in proposed)
    for step in progress.get("done", ()):
        if step.get("read"):
            yield step["read"], step["value"]


def _ground(action: Action) -> str:
    title, asked = excerpt(action.preview.title, 100), excerpt(", ".join(_in_brief(action.call.args)), 80)
    step = f"“{title}” ({asked})" if asked else f"“{title}”"
    if action.call.risk is not Risk.READ:
        return f"Already done: {step}"
    return f"Ran {step} → {excerpt(', '.join(_in_brief(action.result)), LONGEST_GROUND) or 'nothing'}"


def _in_brief(value: Any, name: str = "", depth: int = 3) -> Iterator[str]:
    """The first few plain values within some JSON, each after its name."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else ((name, item) for item in value)
        for _, (inner, item) in zip(range(12 if depth else 0), items, strict=False):
            yield from _in_brief(item, inner, depth - 1)
    elif value not in (None, ""):
        yield f"{name} {excerpt(str(value), LONGEST_GROUND)}".strip()
