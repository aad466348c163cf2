"""Making a prompt fit the run's budget, and saying in it what was left out."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.workers.protocol import Ask
from connectors.prompts import Prompt, ToolResult, Turn, results_turn, user_turn
from policy.text import counted

SHORTEST = 1_000
"""Characters that are kept of any text. With less, a model could only guess."""


def whole(ask: Ask) -> Prompt:
    return _with_history(ask.prompt, ask.history, left_out=0)


def fitted(ask: Ask, fits: Callable[[Prompt], bool]) -> Prompt:
    """The most of a prompt that fits, or else the least that is of use.

    The history and each result get the same allowance, so the longest gives way first, and the history
    loses its oldest messages. What woke the run is cut only when they have no more to give.
    """
    prompt = _most(lambda allowance: _within(ask, allowance), fits, _length(ask))
    if fits(prompt):
        return prompt
    first, *later = ask.prompt.turns

    def cut(allowance: int) -> Prompt:
        turns = [user_turn(_ends(first["text"], allowance)), *later]
        return _within(ask._replace(prompt=replace(ask.prompt, turns=turns)), SHORTEST)

    return _most(cut, fits, len(first["text"]))


def _most(within: Callable[[int], Prompt], fits: Callable[[Prompt], bool], longest: int) -> Prompt:
    allowances = range(SHORTEST, longest + SHORTEST, 100)
    too_much = bisect_left(allowances, True, key=lambda allowance: not fits(within(allowance)))
    return within(allowances[too_much - 1] if too_much else SHORTEST)


def _length(ask: Ask) -> int:
    results = (ToolResult(*result) for turn in ask.prompt.turns for result in turn.get("results", ()))
    return max([sum(map(len, ask.history)), *(len(result.content) for result in results)])


def _within(ask: Ask, allowance: int) -> Prompt:
    kept = list(ask.history)
    while sum(map(len, kept)) > allowance:
        del kept[0]
    prompt = replace(ask.prompt, turns=[_shortened(turn, allowance) for turn in ask.prompt.turns])
    return _with_history(prompt, kept, len(ask.history) - len(kept))


def _with_history(prompt: Prompt, history: Sequence[str], left_out: int) -> Prompt:
    if not history and not left_out:
        return prompt
    first, *later = prompt.turns
    gap = [f"[Left out to fit the budget: the oldest {counted(left_out, 'message')}.]"] if left_out else []
    parts = ["Earlier in this thread, oldest first:", *gap, *history, "Now:", first["text"]]
    return replace(prompt, turns=[user_turn("\n\n".join(parts)), *later])


def _shortened(turn: Turn, allowance: int) -> Turn:
    if turn["kind"] != "results":
        return turn
    results = (ToolResult(*result) for result in turn["results"])
    shortened = [result._replace(content=_ends(result.content, allowance)) for result in results]
    return results_turn(shortened, turn.get("text", ""))


def _ends(text: str, allowance: int) -> str:
    """The start and the end, where a question tends to be. A line that was quoted stays quoted."""
    if len(text) <= allowance:
        return text
    head = allowance * 3 // 4
    resumes = len(text) - (allowance - head)
    quote = "> " * text.startswith(">", text.rfind("\n", 0, resumes) + 1)
    gap = f"[Left out to fit the budget: {resumes - head:,} characters.]"
    return f"{text[:head]}\n{gap}\n{quote}{text[resumes:]}"
