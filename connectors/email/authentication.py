"""Reads what receiving servers found out about a sender, from Authentication-Results (RFC 8601)."""

import re
from collections.abc import Mapping, Sequence

# Senders choose part of what servers put in comments and quoted strings, so neither is read.
_ASIDE = re.compile(r'"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.)*\)')
_RESULT = re.compile(r"(?:^|;)\s*(\w+)\s*=\s*(\w+)")
_LONGEST_HEADER = 4000
_DOMAINS = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}
"""For each method, the properties that name the domain which it checked."""


def authentication_problem(headers: Sequence[str], domain: str, receiver: str | None = None) -> str | None:
    """Why mail that claims to come from `domain` should not be believed. `headers` are topmost first.

    Mail within one Microsoft 365 tenant has no DMARC result, so by default only a failure counts. Naming
    the `receiver` whose header is trusted demands a DMARC pass from it.
    """
    cleaned = [_ASIDE.sub(" ", header[:_LONGEST_HEADER].lower()) for header in headers]
    results = {result for header in cleaned for result in _RESULT.findall(header)}
    topmost = cleaned[0] if cleaned else ""
    if results & {("dmarc", "fail"), ("compauth", "fail")}:
        return "it failed DMARC"
    # A sender can add headers of their own below the receiver's: a pass is believed only at the top.
    passed = "dmarc" in _passes(topmost, domain)
    if receiver and not (passed and _is_by(topmost, receiver)):
        return f"{receiver} did not report a DMARC pass for {domain}"
    if not passed and results & {("spf", "fail"), ("spf", "softfail"), ("dkim", "fail")}:
        return "it failed SPF or DKIM"
    return None


def is_vouched_for(
    headers: Mapping[str, Sequence[str]], domain: str, receiver: str | None, provider: str | None
) -> bool:
    """Whether the mailbox's own server found that a mail comes from `domain`.

    A sender can write these headers too, so they count only where the server is known to write its own.
    """
    topmost = next(iter(headers.get("authentication-results", ())), "")
    cleaned = _ASIDE.sub(" ", topmost.lower()) if len(topmost) <= _LONGEST_HEADER else ""
    # What is left of a nested or unclosed comment may be the sender's.
    has_passed = bool(_passes(cleaned, domain)) and not re.search(r'[()"]', cleaned)
    if provider == "microsoft":
        # Exchange names no server in its results, and strips this header from mail that comes from outside.
        signed_in_as = {value.lower() for value in headers.get("x-ms-exchange-organization-authas", ())}
        return has_passed or signed_in_as == {"internal"}
    receiver = receiver or ("mx.google.com" if provider == "gmail" else None)
    return has_passed and receiver is not None and _is_by(cleaned, receiver)


def _is_by(header: str, receiver: str) -> bool:
    return header.partition(";")[0].split()[:1] == [receiver.lower()]


def _passes(header: str, domain: str) -> set[str]:
    """The methods that passed for this very domain."""
    return {
        method
        for result in header.split(";")
        for method, names in _DOMAINS.items()
        if result.split()[:1] == [f"{method}=pass"]
        for name, value in (word.partition("=")[::2] for word in result.split())
        if name in names and value.rpartition("@")[2] == domain.lower()
    }
