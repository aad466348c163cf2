"""The process that reads files for `reader.py`. The kernel ends it when a file takes too long.

A request is a line of JSON and then the file's bytes, and its answer a line of JSON.
"""

import json
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

from connectors.documents.formats import FileContent, FileFormat, FileLimits
from connectors.documents.text import GUESSED, is_unicode, outlined, plain_text


def serve() -> None:
    limits = FileLimits(*json.loads(sys.argv[1]))
    _confine(limits)
    for line in sys.stdin.buffer:
        kind, size = json.loads(line)
        signal.setitimer(signal.ITIMER_REAL, limits.seconds)
        print(json.dumps(_content(sys.stdin.buffer.read(size), FileFormat(kind), limits)), flush=True)
        signal.setitimer(signal.ITIMER_REAL, 0)


def _confine(limits: FileLimits) -> None:
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # Only Linux has these two.
        resource.setrlimit(resource.RLIMIT_DATA, (limits.memory, limits.memory))
        Path("/proc/self/oom_score_adj").write_text("1000")  # If memory runs out, this goes and not the bot.


def _content(data: bytes, kind: FileFormat, limits: FileLimits) -> FileContent:
    try:
        text, picture, problem = _extracted(data, kind, limits)
    except MemoryError:
        return FileContent(problem="it takes too much memory to read")
    except Exception:  # noqa: BLE001 - the libraries do not list the ways in which they fail
        return FileContent(problem=f"it is damaged, or is no {kind}")
    content = FileContent(text[: limits.characters].encode(errors="replace").decode(), picture, problem)
    if len(text) > limits.characters:
        return content.lacking(f"only its first {limits.characters:,} characters were read")
    return content if text.strip() or picture or problem else content.lacking("it has no text")


def _extracted(data: bytes, kind: FileFormat, limits: FileLimits) -> FileContent:
    """Each library is imported only for a file that needs it."""
    match kind:
        case FileFormat.PDF:
            from connectors.documents import pdf

            return pdf.read(data, limits)
        case FileFormat.WORD | FileFormat.SPREADSHEET:
            from connectors.documents import office

            return (
                office.read_word(data) if kind is FileFormat.WORD else office.read_spreadsheet(data, limits)
            )
        case FileFormat.PICTURE:
            from connectors.documents import pictures

            return pictures.read(data)
        case FileFormat.HTML:
            return FileContent(outlined(plain_text(data, is_html=True)))
        case FileFormat.TEXT:
            return FileContent(plain_text(data).strip(), problem="" if is_unicode(data) else GUESSED)


if __name__ == "__main__":
    serve()
