"""One request to a language model, with a bound on its cost that is known beforehand.

Requests go through pydantic-ai's `direct` interface, which has no banner, version check or loop of its own.
"""

import asyncio
import warnings
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import orjson
from pydantic import TypeAdapter
from pydantic_ai import direct, exceptions, messages, models
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition
from pydantic_ai.usage import RequestUsage

from connectors import prices, providers
from connectors.errors import ConnectorError, Rejected, ServerFailed, Unauthorized, Unavailable, Uncertain
from connectors.json_text import read_json
from connectors.prompts import ModelAnswer, Picture, Prompt, ToolCall, ToolResult, Turn
from connectors.schemas import portable
from connectors.scouting import Scouting

TIMEOUT = 600.0

# Providers bill tokens that no request contains: a chat template, and a preamble on tools or schemas.
TEMPLATE_TOKENS = 128
PREAMBLE_TOKENS = 768
PICTURE_TOKENS = 4_500
"""For 1,024 pixels a side: a token for each patch of 16, the finest in use, and their separators."""
PICTURE_TOKENS_OF_4O_MINI = 26_000
"""Its tokens are cheap, so OpenAI counts 33 times as many for a picture."""

REASONING_TOKENS = 25_000
"""What OpenAI advises for reasoning and the answer together."""
ANSWER_TOKENS = 4_096
FEWEST_TOKENS = 1_024
"""Also the limit for a model of unknown size: a small server refuses one that its context cannot hold."""

_RESPONSE = TypeAdapter(messages.ModelResponse)

# `Model.retirement` says it in words that name the fix.
warnings.filterwarnings("ignore", category=exceptions.DeprecatedModelWarning)


class Retirement(NamedTuple):
    is_past: bool
    advice: str


class Model:
    """A language model with its price, and a limit on the length of its answers.

    Without `max_tokens`, the limit suits the model, as far as `allowance` microdollars pay for it. `mask`
    takes the secrets out of a text.
    """

    def __init__(
        self,
        name: str,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        price: tuple[float, float] | None = None,
        max_tokens: int | None = None,
        allowance: int | None = None,
        effort: Literal["none", "low", "medium", "high"] | None = None,
        timeout: float = TIMEOUT,
        pictures: bool | None = None,
        mask: Callable[[str], str] = str,
    ) -> None:
        self._model = model = providers.connect(name, base_url, api_key)
        self.name = model.model_name
        self.takes_pictures = (
            model.profile.get("supports_image_input", True) if pictures is None else pictures
        )
        self._timeout = timeout
        self._mask = mask
        self._scouting = Scouting()
        self._thinking = {} if effort is None else ModelSettings(thinking=effort != "none" and effort)
        self._caches = model.system in ("anthropic", "openai") and model.profile.get("supports_cache", False)
        self.price = (
            prices.configured(price, caches=self._caches) if price else prices.listed(model.system, self.name)
        )
        self.max_tokens = max_tokens or self._fitting_limit(allowance)

    def _fitting_limit(self, allowance: int | None) -> int:
        profile = self._model.profile
        is_asked = self._thinking.get("thinking", profile.get("thinking_enabled_by_default"))
        if profile.get("thinking_always_enabled") or (is_asked and profile.get("supports_thinking")):
            wanted = REASONING_TOKENS
        else:
            wanted = min(ANSWER_TOKENS, (profile.get("context_window") or 0) // 4)
        if allowance is not None and self.price.output:
            wanted = min(wanted, int(allowance / self.price.output))
        return max(wanted, FEWEST_TOKENS)

    def retirement(self) -> Retirement | None:
        """What the provider has announced about the model's end, as far as this installation knows."""
        announced = self._model.profile.get("deprecation")
        if announced is None:
            return None
        day = announced.retirement_date
        is_past = day is not None and day <= datetime.now(UTC).date()
        when = f"{'was retired' if is_past else 'will be retired'}{f' on {day}' if day else ''}"
        successor = announced.replacement or "a current model"
        return Retirement(is_past, f"It {when}. In the model's `name`, replace it with {successor}.")

    def worst_case(self, prompt: Prompt) -> int:
        """The most that asking this can cost, in microdollars. No token is shorter than a byte."""
        prompt, written = self._without_secrets(prompt), prompt.max_tokens or self.max_tokens
        unseen = PREAMBLE_TOKENS if prompt.tools or _answer_schema(prompt) else TEMPLATE_TOKENS
        each = PICTURE_TOKENS_OF_4O_MINI if "gpt-4o-mini" in self.name else PICTURE_TOKENS
        unseen += sum(len(one.caption.encode()) + each * bool(one.jpeg) for one in prompt.pictures)
        words = replace(prompt, pictures=()) if prompt.pictures else prompt
        return self.price.at_most(len(orjson.dumps(words)) + unseen, written)

    def estimate(self, input_tokens: int, output_tokens: int) -> int:
        """What a call of this size costs with nothing cached, in microdollars."""
        return self.price.of(RequestUsage(input_tokens=input_tokens, output_tokens=output_tokens))

    async def ask(self, prompt: Prompt) -> ModelAnswer:
        async with self._scouting.call():
            return await self._ask(self._without_secrets(prompt))

    def _without_secrets(self, prompt: Prompt) -> Prompt:
        """A tool's result has none, but a message or a row may."""
        turns = [
            turn | {"text": self._mask(turn["text"])} if turn["kind"] == "user" else turn
            for turn in prompt.turns
        ]
        return prompt if turns == prompt.turns else replace(prompt, turns=turns)

    async def _ask(self, prompt: Prompt) -> ModelAnswer:
        history = [
            _message(turn, () if index else prompt.pictures) for index, turn in enumerate(prompt.turns)
        ]
        parameters = self._parameters(prompt)
        try:
            async with asyncio.timeout(self._timeout):
                response = await direct.model_request(
                    self._model,
                    history,
                    model_settings=self._settings(prompt),
                    model_request_parameters=parameters,
                    instrument=False,
                )
        except exceptions.ModelServerError as error:
            status = error.status_code if isinstance(error, exceptions.ModelHTTPError) else None
            how = f" with HTTP {status}" if status else ""
            raise ServerFailed(f"The server of {self.name} failed{how}.") from error
        except Exception as error:  # Each SDK has exceptions of its own for an answer that it cannot parse.
            raise _failure(self.name, error, self.retirement()) from error
        return self._reply(prompt, response)

    def _settings(self, prompt: Prompt) -> ModelSettings:
        # An SDK's own retry would be a call that no budget reserved.
        settings = ModelSettings(
            max_tokens=prompt.max_tokens or self.max_tokens, max_retries=0, timeout=self._timeout
        )
        if self._caches:
            # Writing to the cache costs extra, and most conversations end with their first answer.
            settings["cache"] = {"messages": len(prompt.turns) > 1}
        return settings if prompt.max_tokens else settings | self._thinking

    async def close(self) -> None:
        async with self._model:  # Leaving is how pydantic-ai closes a provider's connections.
            pass

    def _parameters(self, prompt: Prompt) -> models.ModelRequestParameters:
        tools = [_definition(orjson.dumps(tool)) for tool in prompt.tools]
        instructions = _instructions(prompt)
        is_native = self._model.profile.get("supports_json_schema_output")
        # Elsewhere a bare word is a better way to give a choice than JSON that nothing enforces.
        if schema := _answer_schema(prompt) if is_native else prompt.answer_schema:
            return models.ModelRequestParameters(
                function_tools=tools,
                instruction_parts=instructions,
                output_mode="native" if is_native else "prompted",
                output_object=OutputObjectDefinition(schema, name="answer"),
            )
        # Unlike `tool_choice`, this forces a call only where the profile allows it and reasoning goes on.
        return models.ModelRequestParameters(
            function_tools=tools,
            instruction_parts=instructions,
            allow_text_output=not (prompt.must_call and tools),
        )

    def _reply(self, prompt: Prompt, response: messages.ModelResponse) -> ModelAnswer:
        usage, refused = response.usage, response.finish_reason == "content_filter"
        text, calls = ("", []) if refused else ((response.text or "").strip(), response.tool_calls)
        data = _object(text.removeprefix("```json").strip("`")) if _answer_schema(prompt) else None
        measured = usage.input_tokens > 0 and usage.output_tokens > 0
        return ModelAnswer(
            text=str((data or {}).get("choice", text)) if prompt.choices else text,
            calls=tuple(ToolCall(c.tool_call_id, c.tool_name, _object(c.args or {})) for c in calls),
            turn=_RESPONSE.dump_python(response, mode="json", exclude_none=True, exclude={"usage"}),
            cost=self.price.of(usage) if measured else self.worst_case(prompt),
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            truncated=response.finish_reason == "length",
            refused=refused,
            data=data,
        )


@lru_cache(maxsize=1024)
def _definition(tool_spec: bytes) -> ToolDefinition:
    """Takes a `ToolSpec` as JSON, by which it is recognised the next time."""
    name, description, schema = orjson.loads(tool_spec).values()
    return ToolDefinition(name=name, description=description, parameters_json_schema=portable(schema))


def _instructions(prompt: Prompt) -> list[messages.InstructionPart]:
    parts = [(prompt.instructions, False), (prompt.context, True)]
    return [messages.InstructionPart(text, dynamic=dynamic) for text, dynamic in parts if text]


def _message(turn: Turn, pictures: Sequence[Picture]) -> messages.ModelMessage:
    parts: list[messages.ModelRequestPart]
    match turn["kind"]:
        case "user":
            parts = [messages.UserPromptPart(_illustrated(_not_blank(turn["text"]), pictures))]
        case "results":
            parts = [_returned(ToolResult(*result)) for result in turn["results"]]
            parts += [messages.UserPromptPart(turn["text"])] if turn.get("text") else []
        case _:
            said = _RESPONSE.validate_python(turn)
            said.parts = [p for p in said.parts if not isinstance(p, messages.TextPart) or p.content.strip()]
            return said
    return messages.ModelRequest(parts)


def _illustrated(text: str, pictures: Sequence[Picture]) -> str | list[messages.UserContent]:
    """One string unless a picture is shown, since some servers take nothing else."""
    content: list[messages.UserContent] = []
    for picture in pictures:
        content.append(picture.caption)
        if picture.jpeg:
            content.append(messages.BinaryContent(b64decode(picture.jpeg), media_type="image/jpeg"))
    return [*content, text] if len(content) > len(pictures) else "\n\n".join([*map(str, content), text])


def _returned(result: ToolResult) -> messages.ToolReturnPart:
    return messages.ToolReturnPart(
        result.tool,
        _not_blank(result.content),
        result.call_id,
        outcome="failed" if result.failed else "success",
    )


def _not_blank(text: str) -> str:
    """Anthropic refuses a block with no text."""
    return text if text.strip() else "(empty)"


def _answer_schema(prompt: Prompt) -> dict[str, Any] | None:
    """Providers want an object at the top of a response schema, so a choice is wrapped in one."""
    if not prompt.choices:
        return prompt.answer_schema
    return {
        "type": "object",
        "properties": {"choice": {"type": "string", "enum": list(prompt.choices)}},
        "required": ["choice"],
        "additionalProperties": False,
    }


def _object(value: str | dict[str, Any]) -> dict[str, Any] | None:
    try:
        parsed = read_json(value if isinstance(value, str) else orjson.dumps(value))
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return None
    return parsed if isinstance(parsed, dict) else None


def _failure(name: str, error: Exception, retirement: Retirement | None) -> ConnectorError:
    """Sort a failure by whether it can have been billed."""
    match error:
        case exceptions.ModelAPIError(in_stream=True):
            return Uncertain(f"The model {name} broke off its answer.")
        case exceptions.ModelAuthenticationError():
            return Unauthorized(f"The provider of {name} refused the key. Check the model's `api_key`.")
        case exceptions.ModelQuotaExceededError():
            return Unauthorized(f"The account for {name} is out of credit. Top it up with the provider.")
        case exceptions.ModelRateLimitError() | exceptions.ModelUnavailableError():
            return Unavailable(f"The model {name} is busy.", error.retry_after)
        case exceptions.ModelConnectionError(phase="pool" | "connect"):
            return Unavailable(f"The model {name} cannot be reached. Check its `base_url` and the network.")
        case exceptions.ModelNotFoundError():
            advice = retirement.advice if retirement else "Check the model's `name` and `base_url`."
            return Rejected(f"The provider has no model {name}. {advice}")
        case exceptions.ModelRequestRejectedError() | exceptions.UserError():
            return Rejected(f"The model {name} rejected the request: {str(error)[:300]}")
        case exceptions.ModelHTTPError():
            return Uncertain(f"The model {name} failed with HTTP {error.status_code}.")
        case TimeoutError() | exceptions.ModelConnectionError():
            return Uncertain(f"The model {name} did not answer in time, or the connection broke.")
    return Uncertain(f"The model {name} gave an answer that cannot be read ({type(error).__name__}).")
