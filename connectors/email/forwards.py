"""Who wrote the mail that a message forwards, going by the headers that the forwarder's client put in it."""

import re

from connectors.email.message import ForwardedMail
from connectors.email.originals import bare_subject

# The library's patterns are slow on long input, and the headers are near the top.
MOST_LINES = 200
LONGEST_LINE = 500

_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_ENTRY = re.compile(r"(?:\"[^\"]*\"|[^,;])+")


def forwarded_mail(subject: str, text: str) -> ForwardedMail | None:
    """The topmost forwarded mail in a text. An answer to a forward only quotes one, and has none."""
    import quotequail  # Its patterns take a while to compile.

    lines = (line[:LONGEST_LINE] for line in text.split("\n", MOST_LINES)[:MOST_LINES])
    found = quotequail.unwrap("\n".join(lines)) or {}
    writers = _ADDRESS.findall(found.get("reply-to") or found.get("from", ""))
    if found.get("type") != "forward" or not writers or bare_subject(subject) != subject:
        return None
    # A name comes before its address, and may itself look like one.
    return ForwardedMail(
        writers[-1].lower(),
        found.get("subject", ""),
        _listed(found.get("to", "")),
        _listed(found.get("cc", "")),
    )


def _listed(value: str) -> tuple[str, ...]:
    return tuple(found[-1].lower() for entry in _ENTRY.findall(value) if (found := _ADDRESS.findall(entry)))
