"""The formats that can be read, the limits on reading one, and what comes of it."""

from enum import StrEnum
from pathlib import PurePosixPath
from typing import NamedTuple


class FileFormat(StrEnum):
    PDF = "PDF"
    WORD = "Word document"
    SPREADSHEET = "spreadsheet"
    HTML = "web page"
    TEXT = "text file"
    PICTURE = "picture"


class FileLimits(NamedTuple):
    size: int
    """In bytes."""
    pages: int
    characters: int
    seconds: float
    memory: int = 192 * 2**20


class FileContent(NamedTuple):
    text: str = ""
    picture: str = ""
    """A small JPEG in base64: the file itself, or the first page of a scan."""
    problem: str = ""
    """Why some or all of the file was not read, as a clause: "it needs a password"."""

    def lacking(self, problem: str) -> "FileContent":
        """The same content with one more problem."""
        return self._replace(problem=f"{problem}; {self.problem}" if self.problem else problem)


_SUFFIXES = {
    FileFormat.PDF: ".pdf",
    FileFormat.WORD: ".docx",
    FileFormat.SPREADSHEET: ".xlsx .xlsm .xlsb .xls .ods",
    FileFormat.HTML: ".html .htm",
    FileFormat.TEXT: ".txt .md .markdown .mdx .rst .csv .tsv .log .json .xml .yml .yaml .ics .vcf",
    FileFormat.PICTURE: ".jpg .jpeg .png .gif .webp",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_MEDIA_TYPE = {
    "application/pdf": FileFormat.PDF,
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": FileFormat.WORD,
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": FileFormat.SPREADSHEET,
    "text/html": FileFormat.HTML,
    **dict.fromkeys(("text/plain", "text/csv", "text/calendar", "application/json"), FileFormat.TEXT),
    **dict.fromkeys(("image/jpeg", "image/png", "image/gif", "image/webp"), FileFormat.PICTURE),
}


def format_of(name: str, media_type: str = "") -> FileFormat | None:
    """Tell a file's format by its name, or else by its media type, which mail programs often get wrong."""
    return _BY_SUFFIX.get(PurePosixPath(name.strip().lower()).suffix) or _BY_MEDIA_TYPE.get(media_type)


def too_large(limits: FileLimits) -> FileContent:
    return FileContent(problem=f"it is over {limits.size // 10**6} MB")
