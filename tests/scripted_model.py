"""An OpenAI-compatible server on loopback, whose every answer a test decides."""

import inspect
import json
from dataclasses import dataclass, field

from aiohttp import web


@dataclass(frozen=True)
class Request:
    body: dict
    size: int

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def text(self):
        """Everything that the model was told."""
        return "\n".join(_words(message) for message in self.messages)

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", ())]

    @property
    def choices(self):
        """What the answer must be one of, if anything."""
        schema = self.body.get("response_format", {}).get("json_schema", {}).get("schema", {})
        return schema.get("properties", {}).get("choice", {}).get("enum", [])

    @property
    def results(self):
        """What the tools called so far returned."""
        return [_words(message) for message in self.messages if message["role"] == "tool"]

    @property
    def turn(self):
        """How often the model has already spoken in this conversation."""
        return sum(message["role"] == "assistant" for message in self.messages)


@dataclass(frozen=True)
class Answer:
    text: str | None = None
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments. Arguments given as a string are sent as they are."""
    usage: tuple[int, int] | None = None
    """Input and output tokens. By default, one for every four bytes."""


def call(tool, /, **arguments):
    return Answer(calls=[(tool, arguments)])


def finish(outcome="done", note="Done."):
    return call("finish", outcome=outcome, note=note)


def together(*answers):
    """The calls of these answers, in one turn."""
    return Answer(calls=[each for answer in answers for each in answer.calls])


def in_turns(*answers):
    """A script that gives each conversation these answers in order, and then says "Done."."""
    return lambda request: answers[request.turn] if request.turn < len(answers) else "Done."


def failure(status=500, message="The model is down."):
    return web.json_response({"error": {"message": message, "type": "server_error"}}, status=status)


def nonsense():
    return web.Response(text="<html>Bad gateway</html>", content_type="application/json")


class ScriptedModel:
    """`script` takes a Request and returns text, an Answer or an HTTP response. An async one can wait."""

    def __init__(self, script=lambda request: "Done."):
        self.script = script
        self.requests = []
        self.usage = []
        self.port = 0

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def settings(self):
        """The `model` section of a configuration."""
        return {
            "name": "openai-chat:scripted",
            "base_url": f"http://127.0.0.1:{self.port}/v1",
            "api_key": "scripted-model-key",
            "price": {"input": 3, "output": 15},
        }

    async def start(self):
        app = web.Application(client_max_size=50_000_000)
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        if self._runner.server:
            await self._runner.cleanup()

    async def _complete(self, http):
        request = Request(await http.json(), len(await http.read()))
        self.requests.append(request)
        answer = self.script(request)
        answer = await answer if inspect.isawaitable(answer) else answer
        if isinstance(answer, web.Response):
            return answer
        answer = Answer(answer) if isinstance(answer, str) else answer
        message = _message(answer, request.turn)
        read, written = answer.usage or (request.size // 4, len(json.dumps(message)) // 4)
        self.usage.append((read, written))
        reason = "tool_calls" if answer.calls else "stop"
        return web.json_response(
            {
                "id": f"chatcmpl-{len(self.requests)}",
                "object": "chat.completion",
                "created": 1,
                "model": request.body["model"],
                "choices": [{"index": 0, "message": message, "finish_reason": reason}],
                "usage": {
                    "prompt_tokens": read,
                    "completion_tokens": written,
                    "total_tokens": read + written,
                },
            }
        )


def _message(answer, turn):
    calls = [
        {
            "id": f"call_{turn}_{position}",
            "type": "function",
            "function": {
                "name": tool.replace(".", "_"),
                "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
            },
        }
        for position, (tool, arguments) in enumerate(answer.calls)
    ]
    return {"role": "assistant", "content": answer.text, **({"tool_calls": calls} if calls else {})}


def _words(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
