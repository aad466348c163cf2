"""Fetching the files of a mail or a Slack message and reading them, within limits."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import NotRequired, TypedDict

from bot.config.schema import Config
from bot.tools.inbox.accounts import MailUser, shared_mailbox
from bot.tools.inbox.envelope import Envelope
from bot.tools.messages import open_slack
from connectors import bulk
from connectors.documents.formats import FileContent, FileFormat, FileLimits, format_of, too_large
from connectors.documents.reader import FileReader
from connectors.email.message import Attachment
from connectors.email.tokens import strip_tokens
from connectors.errors import Rejected
from policy.signals import Signal
from policy.text import excerpt, listed

LIMITS = FileLimits(size=10_000_000, pages=50, characters=20_000, seconds=15)
MOST_FILES = 10
MOST_PICTURES = 4
MOST_CHARACTERS = 30_000
MOST_SECONDS = 60
"""These four are for all the files of one message together."""
MOST_NAMED = 5


class SharedFile(TypedDict):
    """One of an event's `attachments`. It has `text` and `problem` once it has been opened."""

    name: str
    media_type: str
    size: int
    id: NotRequired[str]
    """Slack's."""
    text: NotRequired[str]
    problem: NotRequired[str]


MailFiles = Sequence[tuple[Attachment, bytes | None]]
Fetch = Callable[[SharedFile], Awaitable[bytes]]
"""Gives a file's bytes. Raises Rejected with a clause that says why not."""


async def of_mail(host: MailUser, envelope: Envelope, files: Sequence[SharedFile]) -> list[FileContent]:
    """Read a mail's attachments. Raises Unavailable if the mailbox is."""

    async def download() -> MailFiles:
        with suppress(Rejected):
            mailbox = await shared_mailbox(host, envelope.mailbox)
            return await mailbox.attached(envelope.place, envelope.message_id)
        return []

    return await _read(host, files, partial(_by_name, download))


async def of_saved_mail(host: MailUser, raw: bytes, files: Sequence[SharedFile]) -> list[FileContent]:
    from connectors.email.parsing import attached  # Every command lists the tools, and few parse mail.

    return await _read(host, files, partial(_by_name, lambda: asyncio.to_thread(attached, raw)))


async def of_slack(host: MailUser, files: Sequence[SharedFile]) -> list[FileContent]:
    """Read the files of a Slack message. Raises Unavailable if Slack is."""

    async def connect() -> Fetch:
        slack = await host.connections.get(open_slack)
        return lambda file: slack.download(file["id"], LIMITS.size + 1)

    return await _read(host, files, connect)


def opened(file: SharedFile, content: FileContent) -> SharedFile:
    return file | {"text": content.text, "problem": content.problem}


def as_text(files: Sequence[SharedFile], contents: Sequence[FileContent]) -> list[SharedFile]:
    """The files opened, for where no picture can be passed on."""
    unseen = FileContent(problem="it is a picture, and only text can be shown here")
    return list(map(opened, files, (unseen if each.picture else each for each in contents)))


def with_opened(message: Signal, files: Sequence[SharedFile]) -> Signal:
    """The message with its files as opened, and without the caveat that they were not."""
    caveats = [each for each in message.caveats if each not in unopened_caveats(files)]
    return message._replace(event=message.event | {"attachments": files}, caveats=caveats)


def unopened_caveats(files: Sequence[SharedFile]) -> list[str]:
    """What a card says of a message's files for as long as they have not been opened."""
    return [f"The worker did not open {named([file['name'] for file in files])}."] if files else []


def named(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*(f"“{excerpt(name, 80)}”" if name else "a file" for name in names[:MOST_NAMED]), *more])


async def _by_name(download: Callable[[], Awaitable[MailFiles]]) -> Fetch:
    """Download a mail, to fetch its files from."""
    left: defaultdict[str, list[bytes]] = defaultdict(list)
    for attachment, data in await download():
        left[attachment.name] += [] if data is None else [data]

    async def fetch(file: SharedFile) -> bytes:
        if not (same_name := left[file["name"]]):
            raise Rejected("the mail has been moved, or the server would not hand it over")
        same_name.sort(key=lambda data: abs(len(data) - file["size"]))  # Phones call every photo image.jpg.
        return same_name.pop(0)

    return fetch


async def _read(
    host: MailUser, files: Sequence[SharedFile], prepare: Callable[[], Awaitable[Fetch]]
) -> list[FileContent]:
    contents, wanted = _sorted_out(files)
    if not wanted:
        return contents
    room = MOST_CHARACTERS
    async with await host.connections.get(_open_turns):
        fetch = await prepare()  # Downloading a large mail takes a turn of its own.
        async with bulk.turn(LIMITS.memory):
            with closing(FileReader(LIMITS)) as reader, suppress(TimeoutError):
                async with asyncio.timeout(MOST_SECONDS):
                    for position, kind in wanted:
                        content = await _content(files[position], kind, fetch, reader)
                        contents[position] = _within(content, room)
                        room -= len(contents[position].text)
    return contents


def _sorted_out(files: Sequence[SharedFile]) -> tuple[list[FileContent], list[tuple[int, FileFormat]]]:
    """What each file comes to unless it is read, and those to read.

    Documents go first, and then the largest pictures, since small ones tend to be a signature's logos.
    """
    contents: list[FileContent] = []
    documents: list[tuple[int, FileFormat]] = []
    pictures: list[tuple[int, FileFormat]] = []
    for position, file in enumerate(files):
        if (kind := format_of(file["name"], file["media_type"])) is None:
            contents.append(FileContent(problem="Signoff does not read this kind of file"))
        elif file["size"] > LIMITS.size:
            contents.append(too_large(LIMITS))
        else:
            contents.append(
                FileContent(problem=f"the files together take over {MOST_SECONDS} seconds to read")
            )
            (pictures if kind is FileFormat.PICTURE else documents).append((position, kind))
    pictures.sort(key=lambda pair: -files[pair[0]]["size"])
    wanted = [*documents, *pictures[:MOST_PICTURES]]
    for position, _ in pictures[MOST_PICTURES:]:
        contents[position] = FileContent(
            problem=f"only a message's {MOST_PICTURES} largest pictures are read"
        )
    for position, _ in wanted[MOST_FILES:]:
        contents[position] = FileContent(problem=f"only {MOST_FILES} files of a message are read")
    return contents, wanted[:MOST_FILES]


async def _content(file: SharedFile, kind: FileFormat, fetch: Fetch, reader: FileReader) -> FileContent:
    try:
        data = await fetch(file)
    except Rejected as error:
        return FileContent(problem=str(error))
    content = await asyncio.to_thread(reader.read, data, kind)
    # Someone may attach a letter of ours, whose token would let the worker approve.
    return content._replace(text=strip_tokens(content.text))


def _within(content: FileContent, room: int) -> FileContent:
    if len(content.text) <= room:
        return content
    problem = f"only {MOST_CHARACTERS:,} characters of a message's files are read"
    return FileContent(content.text[:room], problem=content.problem).lacking(problem)


@asynccontextmanager
async def _open_turns(_: Config) -> AsyncIterator[asyncio.Lock]:
    """One message's files are held in memory at a time."""
    yield asyncio.Lock()
