"""Taking turns with large inputs, so that there need be memory for only one of them."""

import asyncio
import ctypes
import gc
import mmap
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakKeyDictionary

LARGE = 1_000_000
"""Bytes from which a mail, a file or a page must wait its turn."""
CROWDED = 240 * 2**20
"""Bytes of the bot's memory from which a turn starts by giving back what earlier inputs left."""

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


@asynccontextmanager
async def turn(size: int) -> AsyncIterator[None]:
    """Wait for a turn to work on an input of so many bytes, and hold it for the block.

    It cannot be held twice over.
    """
    if size < LARGE:
        yield
        return
    async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        _make_room()
        yield


def _make_room() -> None:
    """Left alone, Python's collector and glibc each keep about 100 MB after one of the largest inputs."""
    with suppress(AttributeError, OSError):  # Another system, or another C library.
        libc = ctypes.CDLL(None)
        # glibc would raise these as it meets large blocks, and then keep such blocks when they are freed.
        libc.mallopt(_M_MMAP_THRESHOLD, LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * LARGE)
        if int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE > CROWDED:
            gc.collect()
            libc.malloc_trim(0)
