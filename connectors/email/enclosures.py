"""The files and pictures in a reply to a letter. Signoff does not read them, and any may hold a condition."""

import re
from collections.abc import Iterator
from hashlib import sha256
from secrets import token_hex

from connectors.email import mime
from connectors.email.contents import Parts
from connectors.email.message import Enclosure
from connectors.email.tokens import strip_tokens

_IMAGE = re.compile(r"<img\b[^<>]*>", re.IGNORECASE)
_SOURCE = re.compile(r"""\ssrc\s*=\s*["']?([^\s"'>]+)""", re.IGNORECASE)
# Gmail draws emoji as pictures, and trackers add a single pixel.
_WORDLESS = re.compile(
    r"""\s(?:data-emoji|(?:data-)?goomoji)\s*=|[\s"';](?:width|height)\s*[=:]\s*["']?[01](?:px)?[\s"';/>]""",
    re.IGNORECASE,
)


def enclosures(parts: Parts) -> Iterator[Enclosure]:
    """Yield each with a hash of its content, since phones give every picture the same name."""
    for file in parts.files:
        name, media_type, _ = mime.attachment(file)
        if not media_type.endswith("signature"):  # S/MIME and PGP sign each mail afresh.
            digest = token_hex() if file.left_out else sha256(mime.content(file)).hexdigest()
            kind = "Picture" if media_type.startswith("image/") else "Attached"
            yield Enclosure(f"{kind}: {name or media_type}", digest)
    for tag in _IMAGE.findall(parts.html):
        source = found[1] if (found := _SOURCE.search(tag)) else ""
        if source and not source.lower().startswith("cid:") and not _WORDLESS.search(tag):
            shown = strip_tokens(re.split("[?;]", source, maxsplit=1)[0])[:100]
            yield Enclosure(f"Picture: {shown}", sha256(source.encode(errors="replace")).hexdigest())
