"""One letter, the ways in which clients quote it, and the reading of a reply to it."""

import textwrap
from dataclasses import replace
from datetime import UTC, datetime
from email.message import EmailMessage

from bot.email import layout
from bot.email.layout import Button, Buttons, FactTable, Letter, Quotation
from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.originals import fingerprint
from connectors.email.parsing import parse
from connectors.email.replies import Said, read_reply

TOKEN = "sgn1" + "a" * 26
SUBJECT = layout.subject_line("Approve: Refund 400", TOKEN)
_BLOCKS = [
    FactTable([("Amount", "400"), ("To", "ana@client.test")]),
    Quotation("Body", "Grüße, 你好.\napprove\nSee https://acme.test/help\n" + "Sorry for the wait. " * 9),
    Buttons([Button("Accept", "accept")]),
]
LETTER = layout.as_text(Letter("Approve: Refund 400", "support", "Refund", _BLOCKS), TOKEN) + "\n"
HTML = layout.as_html(Letter("Approve: Refund 400", "support", "Refund", _BLOCKS), TOKEN, "signoff@acme.test")
SENT_AT = datetime(2027, 1, 2, 9, tzinfo=UTC).timestamp()
ORIGINAL = replace(layout.as_sent(SUBJECT, LETTER, HTML, TOKEN), sent_at=SENT_AT)
MARKED = textwrap.indent(LETTER, "> ", lambda _: True)
QUOTES = {
    "gmail": f"On Sat, Jan 2, 2027 at 9:00 AM Signoff <\nsignoff@acme.test> wrote:\n\n{MARKED}",
    "apple": f"> On 2 Jan 2027, at 09:00, Signoff <signoff@acme.test> wrote:\n>\n{MARKED}",
    "outlook": f"{'_' * 32}\nFrom: Signoff\nSent: 2 January 2027\nTo: Maya\nSubject: {SUBJECT}\n\n{LETTER}",
    "japanese": f"2027年1月2日(土) 9:00 Signoff <signoff@acme.test>:\n{MARKED}",
    "unmarked": LETTER,
    "none": "",
}
ACCEPT = Said((ReplyCommand("accept"),))


def read(text, html=None, subject=f"Re: {SUBJECT}", signature=(), attached=None, picture=None, known=()):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Maya Chen <maya@acme.test>", subject
    mail["To"] = f"signoff+{TOKEN}@acme.test"
    if text is not None:
        mail.set_content(text)
    if html:
        (mail.set_content if text is None else mail.add_alternative)(html, subtype="html")
    if attached:
        mail.add_attachment("Half only", filename=attached)
    if picture:
        mail.add_attachment(picture, "image", "png", filename="image.png", disposition="inline")
    message = parse(bytes(mail))
    return read_reply(
        message, Replier("maya", message.sender, frozenset([*map(fingerprint, signature), *known])), ORIGINAL
    )


def accepts(reading):
    return isinstance(reading, Said) and reading.commands == ACCEPT.commands and not reading.unknown


def unknown(reading):
    return [line for line in reading.unknown.values() if line]
