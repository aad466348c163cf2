"""Web addresses, parsed just as they will be requested, so that the host judged is the host reached."""

from urllib.parse import urlsplit

from yarl import URL

from connectors.errors import Rejected
from connectors.hosts import LONGEST_HOST


def address(url: str) -> URL:
    try:
        if len(urlsplit(url).netloc) > LONGEST_HOST:
            raise Rejected(f"A host's name is at most {LONGEST_HOST} characters long.")
        parsed = URL(url)
        plain = parsed.scheme in ("http", "https") and parsed.host and "@" not in parsed.raw_authority
    except ValueError:
        plain = False
    if not plain:
        raise Rejected("That is not a web address. Give one like https://example.com/page, with no login.")
    return parsed.with_fragment(None)
