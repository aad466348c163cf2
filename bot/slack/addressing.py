"""What a colleague's reply under a card asks of Signoff, if anything.

Only a Respond closes the card, so whatever is in doubt is read as one of the others.
"""

import re
from enum import Enum, auto

from connectors.slack.messages import SlackMessage

_OPENING = re.compile(
    r"^\W*(?:(?:hey|hi|hello|ok|okay|no|please)\W+)?@Signoff\b[\s,:;.!\u2013\u2014-]*", re.IGNORECASE
)
_CLOSING = re.compile(r"[\s,]*@Signoff[\s.!]*$")
_QUESTION = re.compile(
    r"[?\uff1f\u061f](?!\w)|^(?:why|what|which|who|where|how|is|are|was|were|did|does|has|explain|tell me)\b",
    re.IGNORECASE,
)
_POLITE_REQUEST = re.compile(
    r"(?:can|could|would|will) you (?:please )?"
    r"(?:add|ask|change|drop|leave out|make|mention|offer|redraft|remove|rephrase|rewrite|shorten|use)\b",
    re.IGNORECASE,
)


class Intent(Enum):
    TALK = auto()
    """It is meant for colleagues."""
    PASSING_MENTION = auto()
    QUESTION = auto()
    RESPOND = auto()


def intent_of(message: SlackMessage) -> tuple[Intent, str]:
    """What the reply is, and its words without the mention that addresses them."""
    text = message.text.strip()
    if not (message.mentions_us or message.direct):
        return Intent.TALK, text
    words = _OPENING.sub("", text)
    if words == text and not text.startswith("@"):
        words = _CLOSING.sub("", text)
    if _QUESTION.search(words) and not _POLITE_REQUEST.match(words):
        return Intent.QUESTION, words
    return Intent.RESPOND if message.direct or words != text else Intent.PASSING_MENTION, words
