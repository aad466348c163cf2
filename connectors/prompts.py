"""What is said to a model and what it answers, as plain values that are cheap to import and to store."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Turn = dict[str, Any]
"""One side's contribution to a conversation, as JSON."""


@dataclass(frozen=True, slots=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Picture:
    caption: str
    jpeg: str = ""
    """In base64, and at most 1,024 pixels a side. Without it, the model gets only the caption."""


@dataclass(frozen=True, slots=True)
class Prompt:
    instructions: str
    turns: Sequence[Turn]
    tools: Sequence[ToolSpec] = ()
    choices: Sequence[str] = ()
    must_call: bool = False
    """Require a tool call, where the model can be forced to. Many servers still answer in words."""
    answer_schema: dict[str, Any] | None = None
    """The JSON schema of an object to answer with, as `Reply.data`. Not every model can be held to it."""
    context: str = ""
    """Instructions that differ from run to run. They follow the others, which can then be cached."""
    max_tokens: int | None = None
    """In place of the model's own limit and effort, for a call whose answer does not matter."""
    pictures: Sequence[Picture] = ()
    """They open the first turn."""


class ToolResult(NamedTuple):
    call_id: str
    tool: str
    content: str
    failed: bool = False


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    args: dict[str, Any] | None
    """None when the model's arguments are not a JSON object."""


@dataclass(frozen=True, slots=True)
class ModelAnswer:
    text: str
    calls: tuple[ToolCall, ...]
    turn: Turn
    """The reply as its provider needs it back in later prompts, signatures and ids included."""
    cost: int
    """In microdollars."""
    input_tokens: int
    output_tokens: int
    truncated: bool
    refused: bool = False
    """The model declined, or its provider's filter stopped it. What it had written by then is left out."""
    data: dict[str, Any] | None = None
    """The object that the prompt's `answer_schema` asked for, unchecked. None if the answer is no object."""


def user_turn(text: str) -> Turn:
    return {"kind": "user", "text": text}


def results_turn(results: Sequence[Sequence[Any]], text: str = "") -> Turn:
    """Answer each call of the last reply with a ToolResult, or the list that one was stored as.

    Any `text` follows as the user's own words, which no tool can imitate.
    """
    return {"kind": "results", "results": [list(result) for result in results], "text": text}
