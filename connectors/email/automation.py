"""The marks which show that a message is automatic, sent in bulk, forwarded, or passed on by a group."""

import re
from collections.abc import Mapping

from connectors.email.decoding import addresses
from connectors.email.message import ORIGINAL_ID

MailHeaders = Mapping[str, tuple[str, ...]]

_MAIL_SYSTEM = re.compile(r"(?:^|[<\s\"])(?:mailer-daemon|postmaster)(?:[@>\s]|$)", re.IGNORECASE)
_NO_REPLY = re.compile(r"(?:^|[<\s._+-])(?:no|do[._-]?not)[._-]?reply[\w.+-]{0,64}@", re.IGNORECASE)
_COMPOSED_HERE = re.compile(r"<[0-9a-f]{32}\.\d{1,18}@")
_RESPONDER_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-failed-recipients")

# Some responders set no header at all. The short phrases need their colon: "Out of office hours
# support?" is a customer's question.
_RESPONDER_SUBJECT = re.compile(
    r"""[\[(\s]*(?:
        auto(?:matic|mated)?[ -]?(?:reply|response) | out[ ]of[ ](?:the[ ])?office(?:[ ](?:auto)?reply)?
      | automatische[ ]antwort | abwesenheitsnotiz | abwesend | réponse[ ]automatique | absence
      | respuesta[ ]automática | resposta[ ]automática | risposta[ ]automatica | automatisch[ ]antwoord
      | autosvar | automatiskt?[ ]svar | automaattinen[ ]vastaus | odpowiedź[ ]automatyczna
      | автоматический[ ]ответ | автоответ | 自動応答 | 自動返信 | 自动回复 | 自動回覆 | 자동[ ]회신
      | undeliverable
    )\s*(?:[:\uff1a\])]|-\s|re:|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_FORWARD_SUBJECT = re.compile(
    r"(?:(?:re|aw|sv|antw) ?: ?|\[[^]:]{1,30}] ?){0,8}"  # An answer to a forward, or a gateway's tag.
    r"[\[\s]*(?:fwd?|wg|tr|rv|enc|doorst|vb|vl|pd|i|转发|轉寄|転送|전달)\s*[:\uff1a]",
    re.IGNORECASE,
)
_FORWARD_LINE = re.compile(
    r"""^(?:-{2,40}[ ]?(?:forwarded[ ]message|weitergeleitete[ ]nachricht|message[ ]transféré
                        |mensaje[ ]reenviado|mensagem[ ]encaminhada|messaggio[ ]inoltrato
                        |doorgestuurd[ ]bericht)
          |begin[ ]forwarded[ ]message|anfang[ ]der[ ]weitergeleiteten[ ]nachricht
          |début[ ]du[ ]message[ ]réexpédié|inicio[ ]del[ ]mensaje[ ]reenviado)""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


_GROUP = re.compile(r"list (\S+@[\w.-]+)")
_LIST_HEADERS = ("list-id", "list-unsubscribe", "precedence")


def keyword(headers: MailHeaders, name: str) -> str:
    """A header's value up to its first comment or parameter, in lower case."""
    return re.split(r"[\s;(]", headers.get(name, ("",))[0], maxsplit=1)[0].lower()


def is_bulk(headers: MailHeaders) -> bool:
    listed = "list-id" in headers or "list-unsubscribe" in headers
    return listed or keyword(headers, "precedence") in ("bulk", "junk", "list")


def from_mail_system(headers: MailHeaders) -> bool:
    return any(_MAIL_SYSTEM.search(value) for value in headers.get("from", ()))


def takes_no_replies(address: str) -> bool:
    return bool(_NO_REPLY.search(address) or _MAIL_SYSTEM.search(address))


def automation(headers: MailHeaders, subject: str) -> str:
    """The first sign that no person wrote a message (RFC 3834, and what responders really do), or ""."""
    signs = {
        "it is a mail system's report": (
            from_mail_system(headers) or keyword(headers, "content-type") == "multipart/report"
        ),
        "it is marked as automatic": (
            keyword(headers, "auto-submitted") not in ("", "no")
            or keyword(headers, "precedence") == "auto_reply"
            or keyword(headers, "x-apple-action") == "vacation"
            or any(name in headers for name in _RESPONDER_HEADERS)
        ),
        # What a person approved has none of the usual marks, and must still start no loop between mailboxes.
        "Signoff sent it": _COMPOSED_HERE.match(keyword(headers, ORIGINAL_ID)),
        "it has no return address": keyword(headers, "return-path") in ("<>", "<mailer-daemon>"),
        "it is list or bulk mail": is_bulk(headers),
        "its subject is that of an automatic reply": _RESPONDER_SUBJECT.match(subject),
        # A contact form writes from a no-reply address too, but names its visitor in Reply-To.
        "it comes from a no-reply address": any(
            _NO_REPLY.search(value) for value in headers.get("reply-to") or headers.get("from", ())
        ),
    }
    return next((sign for sign, shown in signs.items() if shown), "")


def is_forward(headers: MailHeaders, subject: str, text: str) -> bool:
    marked = "x-forwarded-message-id" in headers or "resent-from" in headers
    return marked or bool(_FORWARD_SUBJECT.match(subject) or _FORWARD_LINE.search(text))


def as_written(headers: MailHeaders) -> MailHeaders:
    """The headers without what such a group did to them. Another domain's group is a mailing list."""
    named = "x-google-group-id" in headers and _GROUP.match(headers.get("mailing-list", ("",))[0])
    if not named:
        return headers
    group, members = named[1].lower(), addresses(headers.get("delivered-to", ())[:1])
    if [member.domain for member in members] != [group.rpartition("@")[2]]:
        return headers

    def is_the_group(name: str) -> bool:
        return [each.address for each in addresses(headers.get(name, ()))] == [group]

    written = {name: values for name, values in headers.items() if name not in _LIST_HEADERS}
    # Where the writer's domain has a strict DMARC policy, the group sends the mail under its own address.
    if is_the_group("from"):
        written["from"] = (
            headers.get("x-original-from") or headers.get("x-original-sender") or headers["from"]
        )
    if is_the_group("reply-to"):
        del written["reply-to"]
    return written
