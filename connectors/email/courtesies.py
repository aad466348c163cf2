"""The fixed greetings and thanks that may stand around a command, and the writer's own name."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from connectors.email.boilerplate import as_typed, is_footer
from connectors.email.message import Address

_COURTESY = (
    r"(?:many )?thanks(?: a lot| so much| again| all)?|thank you(?: very much| so much)?|thx|ty|ta|cheers"
    r"|great|please|pls|(?:(?:best|kind|warm|warmest) )?regards|best(?: wishes)?|all the best|br|sincerely"
    r"|danke|(?:viele|beste|liebe) grüsse|mit (?:freundlichen|besten) grüssen|gruss|merci"
    r"|(?:bien )?cordialement|gracias|saludos|un saludo|(?:met vriendelijke )?groet|cordiali saluti"
    r"|atenciosamente|mvh|lg|vg|mfg|:-?\)|[👍🙏🙂😊✅]"
    r"|(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: signoff| there| team| all)?"
)
PAUSE = r"(?:[ ,;!&/\u2013\u2014-]|(?<!\.)\.(?!\.))"
"""What may stand between known words. A question mark or an ellipsis is a doubt."""

_RULE = re.compile(r"[-_=*~\u2014\u1427 ]*")
_UNSEEN = re.compile("[\ufe0f\ufffc\U0001f3fb-\U0001f3ff]")


@dataclass(frozen=True)
class Replier:
    """The person who replies."""

    name: str
    """As the configuration has it."""
    sender: Address
    signature: frozenset[str] = frozenset()
    """The fingerprints of the lines that they have confirmed as their signature."""

    @cached_property
    def names(self) -> frozenset[str]:
        """What they may sign with, case-folded."""
        words = re.findall(r"[^\W\d_]+", self.sender.name.casefold())[:6]
        initials = "".join(word[0] for word in words)
        return frozenset({self.name.casefold(), self.sender.address, *words, initials, initials[:1]} - {""})

    @cached_property
    def pleasantry(self) -> re.Pattern[str]:
        """Matches one courtesy or one of the writer's names, in case-folded text."""
        spelled = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.compile(rf"(?:{_COURTESY}|{spelled or '(?!)'})(?:(?<!\w)|(?!\w)){PAUSE}*")


def plain(line: str) -> str:
    """Removes the odd spaces, invisible marks, emphasis and link addresses that editors leave in a line."""
    seen = line if line.isascii() else "".join(c for c in line if unicodedata.category(c) != "Cf")
    return " ".join(as_typed(_UNSEEN.sub("", seen)).replace("*", "").split())


def is_added(line: str) -> bool:
    """Whether a plain line is blank, a rule or a mail app's footer."""
    return bool(_RULE.fullmatch(line)) or is_footer(line)


def is_courtesy(line: str, writer: Replier) -> bool:
    """Whether a plain line holds nothing but greetings, thanks and the writer's name."""
    rest = line.casefold().lstrip("-~\u2013\u2014 ")
    while known := writer.pleasantry.match(rest):
        rest = rest[known.end() :]
    return not rest
