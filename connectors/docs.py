"""Ranked search over a folder of help pages, from an index in memory that follows the folder."""

import asyncio
import os
import time
from contextlib import closing, suppress
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from connectors import bulk
from connectors.documents.formats import FileContent, FileFormat, FileLimits, format_of, too_large
from connectors.documents.reader import FileReader
from connectors.documents.text import outlined, plain_text
from connectors.errors import Unavailable
from connectors.passage_index import PassageIndex
from connectors.passages import SUFFIXES, Passage, passages

DOCUMENT_LIMITS = FileLimits(size=20_000_000, pages=500, characters=2_000_000, seconds=60)
TEXT_LIMITS = DOCUMENT_LIMITS._replace(size=5_000_000)
SMALL_FOLDER = 100
"""Up to this many pages, a scan is quick enough to make before every search."""
RESCAN = 2.0
RESCAN_SHARE = 0.005
"""A large folder is scanned less often, so that following it takes no more than this share of a core."""

Versions = dict[str, tuple[int, int]]

_READ_APART = (FileFormat.PDF, FileFormat.WORD)


class Docs:
    def __init__(self, folder: Path) -> None:
        self.skipped: dict[str, str] = {}
        """The pages that cannot be searched, each with the reason as a clause."""
        self.partly_read: dict[str, str] = {}
        """Likewise, those of which only a part can."""
        self.other_files: list[str] = []
        """What else is in the folder, and is no page."""
        self._folder = folder
        self._index = PassageIndex()
        self._versions: Versions = {}
        self._scan_seconds = 0.0
        self._scanning = asyncio.Lock()
        self._following: asyncio.Task[None] | None = None

    @property
    def page_count(self) -> int:
        """How many pages can be searched."""
        return len(self._versions) - len(self.skipped)

    async def search(self, query: str, limit: int = 5) -> list[Passage]:
        if not self._is_following():
            await self.refresh()
        return self._index.search(query, limit)

    async def refresh(self) -> None:
        """Catch up with the folder now, and keep up with a large one from then on."""
        async with self._scanning:
            versions, changed = await asyncio.to_thread(self._changes)
            if changed:
                needs_reader = any(format_of(source) in _READ_APART for source in changed)
                async with bulk.turn(DOCUMENT_LIMITS.memory if needs_reader else 0):
                    await asyncio.to_thread(self._catch_up, versions, changed)
        if len(self._versions) > SMALL_FOLDER and not self._is_following():
            self._following = asyncio.create_task(self._follow())

    async def close(self) -> None:
        if self._following:
            self._following.cancel()
            await asyncio.wait([self._following])

    def _is_following(self) -> bool:
        return self._following is not None and not self._following.done()

    async def _follow(self) -> None:
        with suppress(Unavailable):  # The next search tries again, and has a caller to tell.
            while True:
                await asyncio.sleep(max(RESCAN, self._scan_seconds / RESCAN_SHARE))
                await self.refresh()

    def _changes(self) -> tuple[Versions, list[str]]:
        started = time.thread_time()
        versions, self.other_files = _scan(self._folder)
        self._scan_seconds = time.thread_time() - started
        return versions, sorted({source for source, _ in versions.items() ^ self._versions.items()})

    def _catch_up(self, versions: Versions, changed: list[str]) -> None:
        for source in changed:
            self.skipped.pop(source, None)
            self.partly_read.pop(source, None)
        with closing(FileReader(DOCUMENT_LIMITS)) as reader:
            self._index.replace(
                (each, self._read(each, reader) if each in versions else []) for each in changed
            )
        self._versions = versions

    def _read(self, source: str, reader: FileReader) -> list[Passage]:
        try:
            text, scan, problem = self._content(source, reader)
        except OSError as error:
            text, scan, problem = FileContent(problem=f"it cannot be opened ({error.strerror})")
        if scan:
            problem = "it is a scan with no text"
        if problem:
            (self.partly_read if text else self.skipped)[source] = problem
        return list(passages(source, text))

    def _content(self, source: str, reader: FileReader) -> FileContent:
        path, kind = self._folder / source, format_of(source)
        if not path.resolve().is_relative_to(self._folder.resolve()):
            return FileContent(problem="it links to a file outside the folder")
        limits = DOCUMENT_LIMITS if kind in _READ_APART else TEXT_LIMITS
        if path.stat().st_size > limits.size:
            return too_large(limits)
        match kind:
            case FileFormat.PDF | FileFormat.WORD:
                return reader.read(path.read_bytes(), kind)
            case FileFormat.HTML:
                return FileContent(outlined(plain_text(path.read_bytes(), is_html=True)))
        return FileContent(plain_text(path.read_bytes()))


def _scan(folder: Path) -> tuple[Versions, list[str]]:
    """When each page last changed with its size, and the names of all else but what is hidden."""
    if not folder.is_dir():
        raise Unavailable(f"The docs folder {folder} is missing. Create it, or correct `docs`.")
    versions, others = {}, []
    for path in folder.rglob("*"):
        source = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        if "/." in f"/{source}" or path.name.startswith("~$"):  # Word marks an open document with the latter.
            continue
        with suppress(OSError):  # Removed since it was listed, or a link to nothing.
            stat = path.stat()
            if S_ISREG(stat.st_mode) and source.lower().endswith(SUFFIXES):
                versions[source] = (stat.st_mtime_ns, stat.st_size)
                continue
            if S_ISDIR(stat.st_mode) and not path.is_symlink() and os.access(path, os.R_OK):
                continue
        others.append(source)
    return versions, sorted(others)
