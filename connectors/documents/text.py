"""Text files and web pages as text."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

GUESSED = "it names no character set, so its accents and currency signs may be wrong"

_HEADING = re.compile(r"<h([1-6])\b[^<>]*>", re.IGNORECASE)


def plain_text(data: bytes, *, is_html: bool = False) -> str:
    from bs4.dammit import UnicodeDammit  # Slow to import, as are the libraries below.

    likely = ["utf-8"] if is_html else ["utf-8", "windows-1252"]  # A web page names its own.
    text = UnicodeDammit(data, is_html=is_html, user_encodings=likely).unicode_markup if data else ""
    return re.sub(r"\r\n?", "\n", text or "").replace("\0", "")


def is_unicode(data: bytes) -> bool:
    """Whether bytes can be read as text without a guess at their character set."""
    return data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or data.decode(errors="ignore").encode() == data


def outlined(html: str) -> str:
    """Lay HTML out as text, with its headings and links as Markdown writes them."""
    from inscriptis import get_text
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig

    marked = _HEADING.sub(lambda tag: f"{tag[0]}{'#' * int(tag[1])} ", html)
    config = ParserConfig(css=CSS_PROFILES["strict"], display_links=True, table_cell_separator=" | ")
    lines = (" ".join(line.split()) for line in get_text(marked, config).splitlines())
    return re.sub(
        r"\n{3,}", "\n\n", "\n".join(line for line in lines if not line or line.strip("| "))
    ).strip()
