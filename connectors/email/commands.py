"""The words that a reply decides with."""

import difflib
import re
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from connectors.email.courtesies import PAUSE, Replier

Verb = Literal[
    "accept",
    "again",
    "ignore",
    "edit",
    "respond",
    "snooze",
    "undo",
    "unmute",
    "show",
    "more",
    "queue",
    "away",
    "back",
    "retry",
    "dismiss",
    "resume",
    "arrived",
    "send_again",
    "drop",
    "confirm",
    "signature",
    "regardless",
    "forget",
]

# Phrases are set apart by commas. In each, a bracket holds choices, of which one may be empty.
_WORDS: dict[Verb, str] = {
    "accept": (
        "(accept|approve|send|pay) (|it|this), accepted, approved, agreed, i (accept|approve|agree), yes,"
        " yep, yeah, yup, lgtm, sure (|thing), of course, absolutely, definitely, go (|ahead|for it),"
        " proceed, (do|ship) it, please do, all good, happy with (that|this), works for me,"
        " (that|this) works (|for me), (ok|okay|fine|alright|all right|perfect) (|by me|for me|with me),"
        " (ok|okay|fine|good) to (go|send|pay|proceed),"
        " (|it|that|this) (looks|sounds) (good|great|fine|right|ok|okay|perfect) (|to me),"
        " (it's|that's|it is|that is|this is) (good|fine|ok|okay|correct|perfect) (|by me|with me),"
        " ja, passt, oui, d'accord, sí, +1, 👍, 👌, ✅, ✔"
    ),
    "again": "run it again, accept again",
    "ignore": (
        "(ignore|reject|decline|deny|cancel) (|it|this), no, nope, rejected, declined, denied, not approved,"
        " i (reject|decline), (|please) (don't|do not) (|do it|proceed|go ahead),"
        " (|please) (don't|do not) (accept|approve|send|pay) (|it|this), skip it, dealt with,"
        " nein, non, 👎, ❌"
    ),
    "snooze": "snooze",
    "undo": "undo",
    "unmute": "unmute",
    "show": "show",
    "more": "more",
    "queue": "(|my) queue",
    "away": "(|i am|i'm) away",
    "back": "(|i am|i'm) back",
    "arrived": "it arrived",
    "send_again": "send again",
    "drop": "leave it",
    "confirm": "confirm, confirmed, i confirm",
    "signature": "signature, (|only|just) my signature",
    "regardless": "regardless",
    "forget": "forget my signature",
}
_VERBS = {
    " ".join("".join(choices).split()): verb
    for verb, phrases in _WORDS.items()
    for phrase in phrases.split(", ")
    for choices in product(*(part.split("|") for part in re.split("[()]", phrase)))
}
CLOSING = re.compile(r"^\W*(dealt with|ignore|skip it)\b", re.IGNORECASE | re.MULTILINE)
"""Words that close a worker's question, where any other no would answer it."""
_LETTERS = {"y": "yes", "n": "no"}
"""These count only alone on their line: "gracias y saludos" is no yes."""
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_UNIT = r"(?:m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\b"
_ITEMS = r"(\d{1,3})(?:[-\u2013](\d{1,3}))?"
"""A number, or a range such as 1-5."""
LONGEST_RANGE = 30
_CLAUSE = re.compile(
    rf"(?P<word>{'|'.join(map(re.escape, sorted(_VERBS, key=len, reverse=True)))})(?![\w'])"
    rf"(?P<items>(?:(?:,? and |, ?| )#?{_ITEMS}\b(?![-\u2013]\d|[.,]\d{{2}}| ?{_UNIT}))*)"
    rf"(?: (?:for )?(?P<count>[1-9]\d{{0,2}}) ?(?P<unit>{_UNIT}))?"
    rf"{PAUSE}*(?:and )?"
)
_SCOPE = r"[a-z]+:[\w.-]{0,99}\w"
_TARGETS: dict[Verb, str] = {
    "unmute": r"m[0-9a-f]{12}",
    "retry": r"[0-9]{1,17}",
    "dismiss": rf"[0-9]{{1,17}}|{_SCOPE}",
    "resume": rf"everything|{_SCOPE}",
}
"""The verbs that name something by its own id, as letters spell them out. Each takes its whole line."""


@dataclass(frozen=True, slots=True)
class ReplyCommand:
    verb: Verb
    item: int | None = None
    """Its number in a digest."""
    words: str = ""
    """What follows an edit, or the whole of a response."""
    seconds: int | None = None
    """How long to snooze, or to be away."""
    target: str = ""
    """The mute, run or scope that it names."""
    answer: str = field(default="", compare=False)
    """A yes or a no as it was put, which answers a worker's question where there is nothing to vote on."""


def commands_on(line: str, writer: Replier) -> list[ReplyCommand]:
    """Returns the commands on a plain line, if it holds nothing else but courtesies and the writer's name."""
    for named, target in _TARGETS.items():
        if found := re.fullmatch(rf"(?i:{named}) ({target})\.?", line):
            return [ReplyCommand(named, target=found[1])]
    commands: list[ReplyCommand] = []
    rest = line.casefold().replace("\u2019", "'")
    rest = _LETTERS.get(rest.removesuffix(".").rstrip("!"), rest)
    opening = len(rest)
    while rest:
        clause, known = _CLAUSE.match(rest), writer.pleasantry.match(rest)
        # A thumbs-up, or Omar Khan's "OK", is a yes where it opens a line, and a courtesy after "Thanks".
        signs = clause and (not rest[0].isalnum() or clause["word"] in writer.names)
        if known and (not clause or (len(rest) < opening and signs)):
            rest = rest[known.end() :]
            continue
        if not clause or (clause["count"] and _VERBS[clause["word"]] not in ("snooze", "away")):
            return []
        seconds = int(clause["count"]) * _SECONDS[clause["unit"][0]] if clause["count"] else None
        spans = [range(int(low), int(high or low) + 1) for low, high in re.findall(_ITEMS, clause["items"])]
        if not all(0 < len(span) <= LONGEST_RANGE for span in spans):
            return []
        items = [item for span in spans for item in span]
        verb, word = _VERBS[clause["word"]], clause["word"]
        answer = word if verb in ("accept", "ignore") and not CLOSING.match(word) else ""
        commands += [ReplyCommand(verb, item, seconds=seconds, answer=answer) for item in items or (None,)]
        rest = rest[clause.end() :]
    return commands


def spelling(verb: str) -> str:
    """Returns the usual word for a verb."""
    return next((word for word, meaning in _VERBS.items() if meaning == verb), verb)


def is_nearly_a_command(line: str) -> bool:
    """Whether a line is a slip such as "aprove", "ok?" or "snooze till Monday", and no words for a worker."""
    words = re.findall(r"\w+", line.casefold())
    if len(words) == 1:
        return bool(difflib.get_close_matches(words[0], _VERBS, cutoff=0.8))
    openings = ("snooze", "away ", "undo", "unmute", "it arrived", "send again", "run it again", "regardless")
    return " ".join(words) in _VERBS or line.casefold().startswith(openings)
