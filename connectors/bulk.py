"""Taking turns with large inputs, so that the process needs memory for only one of them."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakKeyDictionary

LARGE = 1_000_000
"""Bytes from which a mail, a file or a page must wait its turn."""

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


def turn(size: int) -> AbstractAsyncContextManager[None]:
    """Wait for a turn to work on an input of so many bytes, and hold it for the block.

    It cannot be held twice over.
    """
    if size < LARGE:
        return nullcontext()
    return _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock())
