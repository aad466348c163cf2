"""A message's tree of parts: built within limits, then sorted into bodies and attachments."""

import re
from collections.abc import Iterable, Iterator
from email.feedparser import BytesFeedParser
from email.message import Message as StandardPart
from email.policy import Compat32
from itertools import chain
from typing import Any

import webencodings

from connectors.documents.text import is_unicode
from connectors.email.decoding import CUT, LONGEST_TEXT, WESTERN, decoded, header_text, unflowed
from connectors.email.message import Attachment, Unreadable
from connectors.email.tokens import strip_tokens

MOST_BYTES = 50_000_000
DEEPEST = 20
MOST_PARTS = 1_000
MOST_LINES = 2_000_000
"""Three times what the largest allowed attachment takes. The parser's time and memory go by lines."""
MOST_HEADERS = 20_000
LONGEST_PART = 8_000_000
"""Bytes kept of one part. The parser needs several times as much memory, so the rest is only measured."""
LONGEST_FILE = 14_000_000
"""The same when attachments are wanted. It holds 10 MB in base64."""
LONGEST_HEADER = 16_000
"""Characters read of one header. Parsing some of them takes quadratic time."""

_CHUNK = 65_536
_END_OF_HEAD = re.compile(rb"^\r?\n", re.MULTILINE)
_NAME = re.compile(rb"^[!-9;-~]+:", re.MULTILINE)
_SPACED_NAME = re.compile(rb"^([!-9;-~]+)[ \t]+:", re.MULTILINE)
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]+:|[ \t]|\Z)", re.MULTILINE)
_COUNTRY = re.compile(rb"^From:[^@]{0,500}@[\w.-]{1,250}\.([a-z]{2})(?![\w.-])", re.IGNORECASE | re.MULTILINE)
_FOLD = re.compile(r"[\r\n\0]")


class _Lenient(Compat32):
    """The older parser, which is several times faster and refuses nothing, and reads raw text in headers."""

    country = WESTERN

    def header_fetch_parse(self, name: str, value: str) -> str:
        unfolded = _FOLD.sub("", value[:LONGEST_HEADER]).strip()
        if unfolded.isascii():
            return unfolded
        return decoded(unfolded.encode(errors="surrogateescape"), None, self.country)


_LENIENT: Any = _Lenient()


class MimePart(StandardPart):
    """A part that stops the parser as soon as the tree grows beyond reason."""

    policy: Any
    depth = 0
    descendants = 0
    header_count = 0
    root: "MimePart | None" = None
    delimiters: frozenset[bytes] = frozenset()
    """The lines that end this part."""
    length = 0
    """Roughly how many of its bytes the parser has had."""
    left_out = 0.0
    """How many bytes of its content the parser was spared."""

    def attach(self, payload: Any) -> None:
        payload.root = root = self if self.root is None else self.root
        payload.depth = self.depth + 1
        root.descendants += 1
        if payload.depth > DEEPEST:
            raise Unreadable(f"its parts are nested more than {DEEPEST} deep")
        if root.descendants > MOST_PARTS:
            raise Unreadable(f"it has more than {MOST_PARTS:,} parts")
        payload.delimiters = self.delimiters
        if boundary := self.get_boundary("").encode():
            payload.delimiters |= {b"--" + boundary, b"--" + boundary + b"--"}
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        root = self if self.root is None else self.root
        root.header_count += 1
        if root.header_count > MOST_HEADERS:
            raise Unreadable(f"it has more than {MOST_HEADERS:,} headers")
        super().set_raw(name, value)

    def leave_out(self, chunk: bytes, longest: int) -> bool:
        """Measure a chunk in place of keeping it, if it lies wholly within a part that is too long."""
        if self.length < longest or not self.delimiters.isdisjoint(map(bytes.rstrip, chunk.splitlines())):
            self.length += len(chunk)
            return False
        if self.root is None and not self.header_count:
            raise Unreadable(f"its headers are over {longest // 1_000_000} MB")
        is_base64 = self.get("content-transfer-encoding", "").lower() == "base64"
        self.left_out += len(b"".join(chunk.split())) * 3 / 4 if is_base64 else len(chunk)
        return True


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable(f"it is {size / 1e6:.1f} MB, and the limit is {MOST_BYTES // 1_000_000} MB")


def tree(raw: bytes, longest_part: int | None = None) -> MimePart:
    check_size(len(raw))
    if max(raw.count(b"\n"), raw.count(b"\r")) > MOST_LINES:
        raise Unreadable(f"it has more than {MOST_LINES:,} lines")
    raw = _with_mended_head(raw)
    sender = _COUNTRY.search(raw, 0, _CHUNK)
    policy = _LENIENT.clone(country=sender[1].lower()) if sender else _LENIENT
    parts = [MimePart(policy)]

    def begin_part() -> MimePart:
        parts.append(MimePart(policy))
        return parts[-1]

    parser = BytesFeedParser(begin_part, policy=policy)
    start = 0
    while start < len(raw):
        end = raw.find(b"\n", start + _CHUNK, start + 2 * _CHUNK) + 1 or start + 2 * _CHUNK
        chunk, start = raw[start:end], end
        if end >= len(raw) or not parts[-1].leave_out(chunk, longest_part or LONGEST_PART):
            parser.feed(chunk)
    root: MimePart = parser.close()
    return root


def _with_mended_head(raw: bytes) -> bytes:
    """The parser ends the headers at the first line that is not one. Mail clients read on."""
    end = _END_OF_HEAD.search(raw, 0, _CHUNK)
    if end is None or not _STRAY_LINE.search(raw, 0, end.start()):
        return raw
    head = _SPACED_NAME.sub(rb"\1:", raw[: end.start()])
    last = max((name.start() for name in _NAME.finditer(head)), default=0)
    return _STRAY_LINE.sub(b"X-Stray: ", head[:last]) + head[last:] + raw[end.start() :]


def children(part: MimePart) -> list[MimePart]:
    payload: Any = part.get_payload() if part.is_multipart() else []
    return list(payload)


def leaves(part: MimePart) -> Iterator[MimePart]:
    """The parts that hold content. An enclosed message is one leaf: its text is not this sender's."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in children(part):
            yield from leaves(child)
    else:
        yield part


def body_kind(leaf: MimePart, message: MimePart) -> str | None:
    """Whether a client shows this leaf in the message as "plain" or "html". None is an attachment."""
    if leaf.get_content_disposition() == "attachment" or (leaf is not message and leaf.get_filename()):
        return None
    if leaf.get_content_type() == "text/html":
        return "html"
    # A multipart leaf is one whose boundary never came, and what it holds is all there is to show.
    broken = leaf.get_content_maintype() == "multipart"
    return "plain" if broken or leaf.get_content_type().startswith("text/plain") else None


def joined_text(parts: Iterable[MimePart], most: int) -> str:
    """The text of several leaves, which between them have `most` characters."""
    texts = []
    for leaf in parts:
        texts.append(text_of(leaf, most))
        if (most := most - len(texts[-1])) < 0:
            break
    return "\n".join(texts)


def text_of(leaf: MimePart, most: int = LONGEST_TEXT) -> str:
    """The text of a leaf. Past `most` characters it is cut, and says so."""
    text = decoded(content(leaf), leaf.get_content_charset(), leaf.policy.country).replace("\r\n", "\n")
    if len(text) > most or leaf.left_out:
        text = f"{text[:most]}\n{CUT}"
    if str(leaf.get_param("format")).lower() == "flowed":
        return unflowed(text, delete_spaces=str(leaf.get_param("delsp")).lower() == "yes")
    return text


def is_guessed(root: MimePart) -> bool:
    """Whether the character set of a message's subject or text, or an enclosed one's, has to be guessed."""
    subjects = (value for name, value in root.raw_items() if name.lower() == "subject")
    texts = (part for part in root.walk() if not part.is_multipart() and body_kind(part, root))
    unnamed = (content(part) for part in texts if not webencodings.lookup(part.get_content_charset("")))
    return not all(
        map(is_unicode, chain((one.encode(errors="surrogateescape") for one in subjects), unnamed))
    )


def attachment(leaf: MimePart) -> Attachment:
    name = strip_tokens(header_text(leaf.get_filename("")))
    size = sum(len(content(part)) + part.left_out for part in leaf.walk())
    return Attachment(name, leaf.get_content_type(), round(size))


def file_part(name: str, media_type: str, data: bytes) -> MimePart:
    """A leaf for a file that came in another wrapping than MIME."""
    part = MimePart(_LENIENT)
    part["Content-Type"] = media_type
    part.add_header("Content-Disposition", "attachment", filename=name)
    part.set_payload(data)
    return part


def content(part: StandardPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""
