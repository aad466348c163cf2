"""A scripted model that speaks the APIs of Anthropic, OpenAI and Gemini, as far as their agents need."""

import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

DONE = "All done."


class Script:
    """Makes `calls` one at a time, and then says DONE. A call is a tool's name, or its end, and arguments."""

    def __init__(self):
        self.url, self.calls, self.results = "", [], []

    def next_call(self, tools, results):
        """A request that lacks the tool is one on the side, such as for a title."""
        name, args = self.calls[min(len(results), len(self.calls) - 1)]
        if not (tool := next((tool for tool in tools if tool.endswith(name)), None)):
            return None
        self.results = [json.dumps(result) for result in results]
        return (f"call_{len(results)}", tool, args) if len(results) < len(self.calls) else None

    async def anthropic(self, request):
        body = await request.json()
        parts = [part for each in body["messages"] for part in each["content"] if isinstance(part, dict)]
        results = [part for part in parts if part["type"] == "tool_result"]
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": DONE}
        if call := self.next_call([tool["name"] for tool in body.get("tools", ())], results):
            block = {"type": "tool_use", "id": call[0], "name": call[1], "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(call[2])}
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{len(results)}", "type": "message", "role": "assistant", "content": []}
        return _events(
            {"type": "message_start", "message": message | {"model": body["model"], "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {
                "type": "message_delta",
                "delta": {"stop_reason": "tool_use" if call else "end_turn"},
                "usage": usage,
            },
            {"type": "message_stop"},
        )

    async def responses(self, request):
        body = await request.json()
        results = [item for item in body["input"] if item.get("type") == "function_call_output"]
        text = {"type": "output_text", "text": DONE, "annotations": []}
        item = {"type": "message", "role": "assistant", "content": [text]}
        if call := self.next_call([tool.get("name", "") for tool in body.get("tools", ())], results):
            item = {
                "type": "function_call",
                "call_id": call[0],
                "name": call[1],
                "arguments": json.dumps(call[2]),
            }
        item |= {"id": f"item_{len(results)}", "status": "completed"}
        response = {
            "id": f"resp_{len(results)}",
            "object": "response",
            "created_at": 1,
            "model": body["model"],
        }
        response |= {"status": "completed", "output": [item]}
        if not body.get("stream"):
            return web.json_response(response)
        return _events(
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": "response.completed", "response": response},
        )

    async def chat(self, request):
        body = await request.json()
        results = [message for message in body["messages"] if message["role"] == "tool"]
        message = {"role": "assistant", "content": DONE}
        if call := self.next_call([tool["function"]["name"] for tool in body.get("tools", ())], results):
            function = {"name": call[1], "arguments": json.dumps(call[2])}
            message |= {
                "content": None,
                "tool_calls": [{"id": call[0], "type": "function", "function": function}],
            }
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if call else "stop"}
        return web.json_response(
            {
                "id": "chat",
                "object": "chat.completion",
                "created": 1,
                "model": body["model"],
                "choices": [choice],
            }
        )

    async def gemini(self, request):
        body = await request.json()
        results = [part for each in body["contents"] for part in each["parts"] if "functionResponse" in part]
        tools = [
            each["name"] for tool in body.get("tools", ()) for each in tool.get("functionDeclarations", ())
        ]
        call = self.next_call(tools, results)
        part = {"functionCall": {"name": call[1], "args": call[2]}} if call else {"text": DONE}
        answer = {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
        return _events(answer) if "stream" in request.path else web.json_response(answer)


def _events(*events):
    lines = (
        ("event: {type}\n".format(**each) if "type" in each else "") + f"data: {json.dumps(each)}\n\n"
        for each in events
    )
    return web.Response(text="".join(lines), content_type="text/event-stream")


@asynccontextmanager
async def open_script():
    script, app = Script(), web.Application(client_max_size=50_000_000)
    app.router.add_post("/v1/messages", script.anthropic)
    app.router.add_post("/v1/responses", script.responses)
    app.router.add_post("/v1/chat/completions", script.chat)
    app.router.add_post("/v1beta/models/{method}", script.gemini)
    async with TestServer(app) as server:
        script.url = f"http://127.0.0.1:{server.port}"
        yield script
