"""Reads, writes and lists files inside one folder, and nowhere else. These functions block."""

import os
import secrets
import shutil
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from connectors.errors import Rejected, Unavailable

MOST_BYTES = 1_000_000

MOST_FILES = 100_000

_UNFINISHED = (".tmp", ".part", ".crdownload", "~")
"""What browsers and editors call a file until it is whole."""


class ListedFile(NamedTuple):
    name: str
    size: int
    modified: float


def normalise(name: str) -> str:
    """The one spelling of a path inside the folder. It does not look at the disk."""
    path = PurePosixPath(name)
    # Hidden files are left alone because programs obey them: .git/hooks, .envrc, .ssh.
    hidden = any(part.startswith(".") for part in path.parts)
    if path.is_absolute() or hidden or "\\" in name or not name.isprintable():
        raise Rejected(
            f"{name!r} is not a plain path inside the folder. Give one like reports/may.txt, "
            "with no part that starts with a dot."
        )
    return str(path)


def read(folder: Path, name: str) -> str | list[str]:
    """A file's text, or the names in a subfolder."""
    path = _locate(folder, name)
    try:
        if path.is_dir():
            shown = (entry for entry in path.iterdir() if not entry.name.startswith("."))
            return sorted(entry.name + "/" * entry.is_dir() for entry in shown if entry.name.isprintable())
        return read_bytes(folder, name, MOST_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Rejected(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Rejected(f"{name} cannot be read: {error.strerror}.") from error


def read_bytes(folder: Path, name: str, limit: int) -> bytes:
    """A file of any kind, whole."""
    if stat(folder, name).st_size > limit:
        raise Rejected(f"{name} is over the limit of {limit:,} bytes.")
    try:
        return _locate(folder, name).read_bytes()
    except OSError as error:
        raise Rejected(f"{name} cannot be read: {error.strerror}.") from error


def stat(folder: Path, name: str) -> os.stat_result:
    path = _locate(folder, name)
    try:
        if not path.is_file():
            raise Rejected(f"There is no file {name}. Read '.' for a list of the folder.")
        return path.stat()
    except OSError as error:
        raise Rejected(f"{name} cannot be read: {error.strerror}.") from error


def write(folder: Path, name: str, text: str) -> None:
    """Create or replace a file. A reader, or a crash, finds the old text or the new, never a part."""
    path, data = _locate(folder, name), text.encode()
    if len(data) > MOST_BYTES:
        raise Rejected(f"The text for {name} is over the limit of {MOST_BYTES:,} bytes. Split it.")
    try:
        if path.is_dir():
            raise Rejected(f"{name} is a folder. Name a file inside it.")
        path.parent.mkdir(parents=True, exist_ok=True)
        _replace(path, data)
    except OSError as error:
        raise Rejected(f"{name} cannot be written: {error.strerror}.") from error


def files_under(folder: Path) -> list[ListedFile]:
    """Every file below a folder, except links, hidden files, and the lock and scratch files of other
    programs.
    """
    found: list[ListedFile] = []
    folders = [folder]
    try:
        while folders:
            for entry in _shown(folders.pop()):
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry))
                elif entry.is_file(follow_symlinks=False):
                    status = entry.stat()
                    found.append(
                        ListedFile(
                            Path(entry).relative_to(folder).as_posix(), status.st_size, status.st_mtime
                        )
                    )
            if len(found) > MOST_FILES:
                raise Rejected(f"{folder} holds over {MOST_FILES:,} files. Watch a smaller folder.")
    except OSError as error:
        raise Unavailable(f"{error.filename} cannot be read: {error.strerror}.") from error
    return sorted(found)


def _replace(path: Path, data: bytes) -> None:
    """Give a file new content in one step, keeping its permissions."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _locate(folder: Path, name: str) -> Path:
    path = folder.resolve() / normalise(name)
    # A link is refused even if it stays inside: the person approved this name, not the one behind it.
    if Path(os.path.realpath(path)) != path:
        raise Rejected(f"{name} goes through a symbolic link, which workers may not follow.")
    return path


def _shown(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [
            entry
            for entry in entries
            if entry.name.isprintable()
            and not entry.name.startswith((".", "~$"))
            and not entry.name.endswith(_UNFINISHED)
        ]
