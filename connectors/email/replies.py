"""Reads a reply strictly: as commands and their unknown lines, as words for the worker, or as unclear.

Nothing here guesses what a signature looks like. A line is known, or it is reported.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from connectors.email import quoting
from connectors.email.boilerplate import has_own_link
from connectors.email.commands import CLOSING, ReplyCommand, Verb, commands_on, is_nearly_a_command
from connectors.email.courtesies import Replier, is_added, is_courtesy, plain
from connectors.email.introductions import words_in
from connectors.email.message import Message
from connectors.email.originals import Original, added_to_subject, fingerprint, typed_into
from connectors.email.quoting import LONGEST_LINE, MOST_LINES, DividedReply
from connectors.email.tokens import strip_tokens

MOST_CHARACTERS = 16_000

ALTERED = "(The quoted letter is not as it was sent.)"

_SIGNATURE_MARK = "--"
_YES_OR_NO = (ReplyCommand("accept"),), (ReplyCommand("ignore"),)
_WITH_WORDS = re.compile(
    r"\s*(edit|respond)(?: #?(\d{1,3}))?(?::[ \t]*|[ \t]*$| +(?=\w+ ?[=:]))", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Said:
    """A reply's commands, which may be carried out only once nothing in it is unknown."""

    commands: tuple[ReplyCommand, ...]
    unknown: Mapping[str, str] = field(default_factory=dict)
    """Lines by their fingerprints. That of a changed quote is empty if others show the change."""
    signed: frozenset[str] = frozenset()
    """The fingerprints of the lines that are known only as the writer's signature."""


@dataclass(frozen=True, slots=True)
class Unclear:
    reason: str


@dataclass(frozen=True, slots=True)
class Forwarded:
    """Someone passed a letter on, which is no answer to it."""


ReplyReading = Said | Unclear | Forwarded


def read_reply(
    message: Message, writer: Replier, original: Original, *, to_worker: bool = False
) -> ReplyReading:
    """Returns what a reply asks for, and every line in any of its parts that could qualify that.

    `to_worker` is for a letter with a worker's question, where a yes or a no is the answer, and no vote.
    """
    versions = [quoting.divide(text) for text in dict.fromkeys((message.text, *message.versions))]
    if any(parts.forwarded for parts in versions):
        return Forwarded()
    if any(map(_is_too_long, versions)):
        return Unclear(f"it is longer than {MOST_CHARACTERS:,} characters or {MOST_LINES} lines")
    commands = read_commands(versions[0].above, writer)
    if isinstance(commands, Unclear):
        return commands
    if to_worker and commands in _YES_OR_NO:
        words = "\n".join(_without_signature(versions[0].above, writer)).strip()
        if not CLOSING.search(words):
            commands = (ReplyCommand("respond", words=words),)
    if commands[0].words:  # These run nothing: a response goes to the worker, and an edit comes back.
        return Said(commands)
    lines = dict(_doubts(message, versions, commands, writer, original))
    unknown = {key: line for key, line in lines.items() if key not in writer.signature}
    return Said(commands, unknown, writer.signature.intersection(lines))


def read_commands(lines: list[str], writer: Replier) -> tuple[ReplyCommand, ...] | Unclear:
    """Returns the commands that a reply opens with. Any other words are a response."""
    if commands := _leading_commands(lines, writer)[0]:
        return _agreeing(commands)
    own = _without_signature(lines, writer)
    start = next((n for n, line in enumerate(own) if not _is_fixed(plain(line), writer)), len(own))
    words = "\n".join(own[start:]).strip()
    if not re.search(r"\w", words):
        return Unclear("it has no command above the quoted letter")
    if opening := _WITH_WORDS.match(words.partition("\n")[0]):
        return _with_words(opening, words[opening.end() :].strip())
    if is_nearly_a_command(plain(own[start])):
        return Unclear("its first line is close to a command, but is not one")
    return (ReplyCommand("respond", words=words),)


def _is_too_long(parts: DividedReply) -> bool:
    return any(
        len(lines) >= MOST_LINES or sum(map(len, lines)) > MOST_CHARACTERS
        for lines in (parts.above, parts.heading, parts.below)
    )


def _doubts(
    message: Message,
    versions: list[DividedReply],
    commands: tuple[ReplyCommand, ...],
    writer: Replier,
    original: Original,
) -> Iterator[tuple[str, str]]:
    """Whatever is not fixed in a reply, each with its fingerprint."""
    lines = []
    approves = any(command.verb not in ("ignore", "snooze") for command in commands)
    if approves and (added := added_to_subject(message.subject, original)):
        lines.append(f"In the subject: {added}")
    parties = writer.name, writer.sender, original.sender_name, *message.to
    names = {"signoff", "mailto", *words_in(strip_tokens(" ".join(map(str, parties))))}
    for parts in versions:
        leading, rest = _leading_commands(parts.above, writer)
        around = [
            *(rest if set(leading) <= set(commands) else map(plain, parts.above)),
            *quoting.not_the_clients(parts.heading, names, original),
            *quoting.unquoted(parts.below),
        ]
        own = [line for line in around if not _is_fixed(line, writer)]
        lines += [*own, *_linking(parts, own)]
        if parts.letter and (typed := typed_into(parts.letter, original)) is not None:
            lines += map(plain, typed[:MOST_LINES])
            # It differs for each letter, so no signature can come to excuse a changed quote.
            yield fingerprint(ALTERED + original.token), "" if typed else ALTERED
    yield from ((fingerprint(line), line) for line in lines)
    yield from ((fingerprint(each.digest), each.label) for each in message.enclosures)


def _linking(parts: DividedReply, reported: list[str]) -> Iterator[str]:
    """The lines that would be known but for a link in brackets, which their plain form leaves out."""
    for line in (*parts.above, *parts.heading, *parts.below):
        if has_own_link(line) and not {plain(line), *quoting.unquoted([line])}.intersection(reported):
            yield " ".join(line.split())


def _is_fixed(line: str, writer: Replier) -> bool:
    return len(line) <= LONGEST_LINE and (is_added(line) or is_courtesy(line, writer))


def _leading_commands(lines: list[str], writer: Replier) -> tuple[list[ReplyCommand], list[str]]:
    """The commands above the first line that is neither one nor fixed, and the plain lines from there on."""
    commands: list[ReplyCommand] = []
    plains = [plain(line) for line in lines]
    for n, line in enumerate(plains):
        fixed = _is_fixed(line, writer)
        if fixed and (commands or (line.casefold().rstrip(".") in writer.names and any(plains[:n]))):
            continue
        found = commands_on(line, writer) if len(line) <= LONGEST_LINE else []
        # A signature's "Yes" or thumbs-up must not answer for a writer who typed nothing.
        if (not found and not fixed) or (not commands and line == _SIGNATURE_MARK):
            return commands, plains[n:]
        commands += found
    return commands, []


def _without_signature(lines: list[str], writer: Replier) -> list[str]:
    """The lines without what a mail app adds below a person's words."""
    plains = [plain(line) for line in lines]
    if _SIGNATURE_MARK in plains:
        return lines[: plains.index(_SIGNATURE_MARK)]
    end = len(lines)
    for n, line in reversed(list(enumerate(plains))):
        if fingerprint(line) in writer.signature or (is_added(line) and n == end - 1):
            end = n
        elif not _is_fixed(line, writer):
            break
    return lines[:end]


def _agreeing(commands: list[ReplyCommand]) -> tuple[ReplyCommand, ...] | Unclear:
    distinct = dict.fromkeys(commands)
    # In "Yes, confirm" and "ok, run it again", the yes adds nothing.
    if any(command.verb in ("confirm", "signature", "regardless", "again") for command in distinct):
        distinct.pop(ReplyCommand("accept"), None)
    items = {command.item for command in distinct}
    if len(items) < len(distinct) or (None in items and len(items) > 1):
        return Unclear("its commands contradict each other")
    return tuple(distinct)


def _with_words(opening: re.Match[str], words: str) -> tuple[ReplyCommand, ...] | Unclear:
    verb: Verb = "edit" if opening[1].casefold() == "edit" else "respond"
    if not words:
        return Unclear(f'nothing follows "{verb}"')
    return (ReplyCommand(verb, int(opening[2]) if opening[2] else None, words),)
