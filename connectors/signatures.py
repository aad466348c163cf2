"""Proof that a webhook delivery comes from whoever holds its secret, in each sender's scheme."""

import hmac
from base64 import b64encode
from collections.abc import Iterable, Mapping

from standardwebhooks import Webhook, WebhookVerificationError

TOLERANCE = 300
"""How many seconds a signed time may be from ours, as in Stripe's and Standard Webhooks' libraries."""
LINEAR_HOURS = 8
"""Linear's last retry comes after 7 hours, and is reported to carry the first attempt's time."""

_SIGNED_IN = {
    "shopify": "X-Shopify-Hmac-Sha256",
    "linear": "Linear-Signature",
    "pagerduty": "X-PagerDuty-Signature",
}
"""The senders that sign as the `hmac` scheme does, each in a header of its own."""
_TELLTALES = _SIGNED_IN | {
    "standard": "webhook-signature",
    "svix": "svix-signature",
    "github": "X-Hub-Signature-256",
    "stripe": "Stripe-Signature",
}

HttpHeaders = Mapping[str, str]
"""Looked up without regard to case, as aiohttp's are."""


class Forged(Exception):
    """The delivery does not prove where it comes from. The message may be sent back."""


def sender_of(scheme: str, header: str) -> str:
    """The scheme whose ids and answers apply: `hmac` in a known sender's header is that sender's."""
    known = (name for name, signed_in in _SIGNED_IN.items() if signed_in.lower() == header.lower())
    return next(known, scheme) if scheme == "hmac" else scheme


def can_be_replayed(sender: str) -> bool:
    """Whether the signature leaves out the delivery's id, so that a captured one can be sent as new."""
    return sender in ("github", "shopify", "linear", "hmac")


def verify(scheme: str, secret: str, header: str, headers: HttpHeaders, body: bytes, now: float) -> None:
    """Raise `Forged` unless the delivery is genuine. `header` is where the `hmac` scheme looks."""
    match scheme:
        case "standard" | "svix":
            _standard(secret, headers, body)
        case "github":
            _github(secret, headers, body)
        case "stripe":
            _stripe(secret, headers, body, now)
        case "hmac":
            _hmac(secret, header, headers, body)
        case "bearer":
            _bearer(secret, headers)
        case _:
            _hmac(secret, _SIGNED_IN[scheme], headers, body)


def verify_age(scheme: str, event: object, now: float) -> None:
    """Raise `Forged` if a genuine event's own signed time is too old. Only Linear puts one in the body."""
    sent_at = event.get("webhookTimestamp") if scheme == "linear" and isinstance(event, dict) else None
    if isinstance(sent_at, int | float) and abs(now - sent_at / 1000) > LINEAR_HOURS * 3600:
        raise Forged(f"Its webhookTimestamp is over {LINEAR_HOURS} hours from our time; check both clocks")


def _standard(secret: str, headers: HttpHeaders, body: bytes) -> None:
    brand = "svix" if "svix-signature" in headers and "webhook-signature" not in headers else "webhook"
    signed = {
        f"webhook-{part}": _required(headers, f"{brand}-{part}") for part in ("id", "timestamp", "signature")
    }
    try:
        Webhook(secret).verify(body, signed, json_parse=False)
    except WebhookVerificationError as error:
        raise Forged(f"{error}; check the secret and the sender's clock") from None


def _github(secret: str, headers: HttpHeaders, body: bytes) -> None:
    name = "X-Hub-Signature-256"
    _match(name, [_required(headers, name)], [f"sha256={_sign(secret, body).hex()}"])


def _stripe(secret: str, headers: HttpHeaders, body: bytes, now: float) -> None:
    name = "Stripe-Signature"
    pairs = [part.strip().partition("=")[::2] for part in _required(headers, name).split(",")]
    sent_at = dict(pairs).get("t", "")
    # There are several v1 signatures while a secret is rolled; other versions are never to be trusted.
    offered = [value for version, value in pairs if version == "v1"]
    _match(name, offered, [_sign(secret, f"{sent_at}.".encode() + body).hex()])
    if not sent_at.isdecimal() or abs(now - float(sent_at)) > TOLERANCE:
        raise Forged(f"The time in {name} is over {TOLERANCE} seconds from ours; check both clocks")


def _hmac(secret: str, name: str, headers: HttpHeaders, body: bytes) -> None:
    # Senders agree on HMAC-SHA256 of the body, but not on how to spell it.
    digest = _sign(secret, body)
    spellings = [digest.hex(), digest.hex().upper(), b64encode(digest).decode()]
    offered = (part.strip() for part in _required(headers, name).split(","))
    _match(name, [each.removeprefix("sha256=").removeprefix("v1=") for each in offered], spellings)


def _bearer(secret: str, headers: HttpHeaders) -> None:
    kind, _, token = _required(headers, "Authorization").partition(" ")
    _match("Authorization", [token.strip()] if kind.lower() == "bearer" else [], [secret])


def _sign(secret: str, content: bytes) -> bytes:
    return hmac.digest(secret.encode(), content, "sha256")


def _required(headers: HttpHeaders, name: str) -> str:
    value = headers.get(name, "")
    if not value or not value.isascii():
        others = (scheme for scheme, sign in _TELLTALES.items() if sign != name and sign in headers)
        fitting = None if value else next(others, None)
        advice = (
            f"this sender needs `scheme: {fitting}`" if fitting else "check that the sender uses this scheme"
        )
        raise Forged(f"The {name} header is missing or not ASCII; {advice}")
    return value


def _match(name: str, offered: Iterable[str], expected: list[str]) -> None:
    if not any(hmac.compare_digest(one.encode(), other.encode()) for one in offered for other in expected):
        raise Forged(f"The {name} header does not match; check that the sender has this webhook's secret")
