"""Carrying bytes from one link to another, for the tests' proxies."""

from contextlib import closing, suppress


async def pipe(reader, writer):
    """However the one link ends, even by a reset, the other ends too."""
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
