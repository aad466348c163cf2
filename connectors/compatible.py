"""Chat Completions as servers other than OpenAI's speak it."""

from typing import Any

import orjson
from openai.types.chat import ChatCompletion
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.profiles.openai import OpenAIModelProfile

# Ollama and others silently ignore OpenAI's newer `max_completion_tokens`, which would void every budget.
# Many chat templates take one system message, and drop or refuse a second.
# What such a server runs is not known, so an `effort` is passed on for it to judge.
# Pictures are not, since a model that takes none fails the whole request.
PROFILE = OpenAIModelProfile(
    openai_chat_supports_max_completion_tokens=False,
    openai_chat_supports_multiple_system_messages=False,
    supports_image_input=False,
    supports_json_schema_output=True,
    supports_thinking=True,
)


class CompatibleModel(OpenAIChatModel):
    """A model behind an OpenAI-compatible server, whose answers are filled out before they are checked.

    OpenAI's types require fields that say nothing, and many servers leave them out.
    """

    def validate_completion(self, response: ChatCompletion) -> Any:
        given = response.model_dump(exclude_none=True, warnings=False)
        whole: dict[str, Any] = given | {
            "id": str(given.get("id", "")),
            "object": "chat.completion",
            "created": 0,
            "model": self.model_name,
            "choices": [_choice(choice) for choice in given.get("choices", ())],
            "usage": _usage(given.get("usage", {})),
        }
        return super().validate_completion(ChatCompletion.model_construct(**whole))


def _choice(choice: dict[str, Any]) -> dict[str, Any]:
    calls = [_call(call) for call in choice["message"].get("tool_calls", ())]
    refused = {"finish_reason": "content_filter"} if choice.get("finish_reason") == "refusal" else {}
    return (
        choice
        | refused
        | {"index": 0, "message": choice["message"] | {"role": "assistant", "tool_calls": calls}}
    )


def _call(call: dict[str, Any]) -> dict[str, Any]:
    """pydantic-ai gives a call with an empty id one of its own."""
    arguments = call["function"].get("arguments", {})
    text = arguments if isinstance(arguments, str) else orjson.dumps(arguments).decode()
    return {"id": ""} | call | {"type": "function", "function": call["function"] | {"arguments": text}}


def _usage(usage: dict[str, Any]) -> dict[str, Any] | None:
    """Some servers bill reasoning but count it only in the total."""
    if not {"prompt_tokens", "completion_tokens"} <= usage.keys():
        return None
    read = usage["prompt_tokens"]
    total = max(usage.get("total_tokens", 0), read + usage["completion_tokens"])
    return usage | {"completion_tokens": total - read, "total_tokens": total}
