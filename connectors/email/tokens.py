"""The secret that ties a reply to the letter it answers: its form, and where to find it again."""

import base64
import re
import secrets
from collections.abc import Sequence

REMOVED = "(token removed)"

# One unbroken lower-case word: servers fold the case of addresses, and clients wrap lines at punctuation.
_PREFIX = "sgn1"
_TOKEN = re.compile(rf"{_PREFIX}[a-z2-7]{{26}}", re.IGNORECASE | re.ASCII)


def new_token() -> str:
    """Make a token of 128 random bits."""
    return _PREFIX + base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()


def strip_tokens(text: str) -> str:
    return _TOKEN.sub(REMOVED, text)


def find_token(
    *, recipients: Sequence[str], in_reply_to: str, subject: str, references: Sequence[str], body: str
) -> str | None:
    """The token of the letter being answered.

    Providers rewrite Message-ID, clients drop References and not every server has plus addresses, so a
    letter carries it in all of these. A long thread also holds the tokens of earlier letters; the places
    are tried in the order that names the newest.
    """
    return first_token([*recipients, in_reply_to, subject, *reversed(references), body])


def first_token(places: Sequence[str]) -> str | None:
    return next((found[0].lower() for place in places if (found := _TOKEN.search(place))), None)
