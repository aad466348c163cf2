"""Unpacks winmail.dat, in which Outlook wraps the text and the files of a rich-text mail (TNEF)."""

import mimetypes
from typing import Any

from connectors.email import mime
from connectors.email.decoding import LONGEST_TEXT, decoded
from connectors.email.message import Unreadable

MOST_RECORDS = 1_000
"""The library copies the rest of the file for each record."""
LONGEST_RTF = 200_000
"""Bytes, compressed. It is unpacked a byte at a time."""


def is_winmail(file: mime.MimePart) -> bool:
    return file.get_content_type().endswith("ms-tnef") or file.get_filename("").lower() == "winmail.dat"


def unpacked(data: bytes) -> tuple[str, str, list[mime.MimePart]]:
    """Returns the plain body, the HTML body and the files. Raises Unreadable."""
    from tnefparse import TNEF  # Few mailboxes ever get one.

    _check_records(data)
    try:
        packed = TNEF(data, do_checksum=False)
        html = _text(packed.htmlbody, packed)
        plain = _text(packed.body, packed) or ("" if html else _rich_text(packed))
        files = [_file(each.long_filename(), each.data) for each in packed.attachments]
    except Exception as error:  # The library does not list the ways in which it fails.
        raise Unreadable("its winmail.dat is damaged") from error
    return plain[:LONGEST_TEXT], html, files


def _check_records(data: bytes) -> None:
    """After a header of 6 bytes, a record is 11 bytes and its content, whose length is in bytes 5 to 8."""
    start = 6
    for _ in range(MOST_RECORDS):
        start += 11 + int.from_bytes(data[start + 5 : start + 9], "little")
    if start < len(data):
        raise Unreadable(f"its winmail.dat has more than {MOST_RECORDS:,} records")


def _text(body: str | bytes | None, packed: Any) -> str:
    text = decoded(body, packed.codepage) if isinstance(body, bytes) else (body or "").replace("\0", "")
    return text.replace("\r\n", "\n")


def _rich_text(packed: Any) -> str:
    from striprtf.striprtf import rtf_to_text

    if len(packed._rtfbody or b"") > LONGEST_RTF:
        raise Unreadable("its winmail.dat has too long a text")
    text: str = rtf_to_text(_text(packed.rtfbody, packed), errors="replace")  # type: ignore[no-untyped-call]
    # RTF spells an emoji as its two UTF-16 halves.
    return decoded(text.encode("utf-16-le", "surrogatepass"), "utf-16le")


def _file(name: str, data: bytes) -> mime.MimePart:
    return mime.file_part(name, mimetypes.guess_type(name)[0] or "application/octet-stream", data)
