"""An MCP server's answers: how much of one is read, and what a worker is given of it."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import httpx2
import orjson
from mcp import types
from pydantic_core import to_json

from connectors.json_text import read_json

MOST_BYTES = 10_000_000
"""Of one answer, which the library reads whole."""


class AnswerTooLarge(Exception):
    """A program's answer is past the limit, and the connection to it is given up."""


def text_of(result: types.CallToolResult) -> str:
    """A result as text. That is JSON if it has structured content which its text does not just repeat."""
    return _text([_block_text(block) for block in result.content], result.structured_content)


def folded(message: bytes) -> bytes:
    """A message with any result that is all text and data made one block, whose `text_of` is the same.

    The library checks each block and value several times, and nothing else in the process runs meanwhile.
    """
    with suppress(ValueError, orjson.JSONEncodeError):  # The library says what is wrong.
        match parsed := read_json(message, oversized=int):
            case {"result": {"content": list(blocks)} as result} if all(map(_is_text, blocks)):
                text = _text([block["text"] for block in blocks], result.pop("structuredContent", None))
                result["content"] = [{"type": "text", "text": text}]
                return orjson.dumps(parsed)
    return message


def _is_text(block: Any) -> bool:
    return isinstance(block, dict) and block.get("type") == "text" and isinstance(block.get("text"), str)


def _text(parts: list[str], data: Any) -> str:
    text = "\n".join(parts)
    if data is None:
        return text
    # Servers wrap a bare value in an object of one field, and write out a list as a block for each item.
    inner = next(iter(data.values())) if isinstance(data, dict) and len(data) == 1 else data
    if _spells(text, data) or _spells(text, inner):
        return text
    if parts and isinstance(inner, list) and len(inner) == len(parts) and all(map(_spells, parts, inner)):
        return to_json(inner).decode()
    return to_json({"text": text, "data": data} if parts else data).decode()


def _block_text(block: types.ContentBlock) -> str:
    match block:
        case (
            types.TextContent(text=text)
            | types.EmbeddedResource(resource=types.TextResourceContents(text=text))
        ):
            return text
        case types.ResourceLink():
            return " ".join(filter(None, [block.title or block.name, f"<{block.uri}>", block.description]))
    return f"[{block.type} left out: workers read only text]"


def _spells(text: str, value: Any) -> bool:
    try:
        return bool(text == value or read_json(text, oversized=int) == value)
    except orjson.JSONDecodeError:
        return False


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MOST_BYTES:
                raise httpx2.StreamError(f"it is over {MOST_BYTES // 1_000_000} MB")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def bound(response: httpx2.Response) -> None:
    """Limit the size of an HTTP answer. A stream of events may last days, and the library limits each."""
    is_events = response.is_success and response.headers.get("Content-Type", "").startswith(
        "text/event-stream"
    )
    if not is_events and isinstance(response.stream, httpx2.AsyncByteStream):
        response.stream = _Bounded(response.stream)
