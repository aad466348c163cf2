import struct
from email.message import EmailMessage
from pathlib import Path

import pytest
from compressed_rtf import compress

from connectors.email.contents import MOST_ENCLOSED
from connectors.email.message import ForwardedMail
from connectors.email.parsing import attached, parse
from connectors.email.tokens import new_token
from tests.connectors.email.raw import multipart, raw_mail

CASES = Path(__file__).with_name("cases")


def case(name):
    return (CASES / f"{name}.eml").read_bytes()


def with_files(*files, text="See below.", **headers):
    mail = EmailMessage()
    mail["From"] = "ana@client.test"
    for name, value in headers.items():
        mail[name] = value
    mail.set_content(text)
    for file in files:
        if isinstance(file, EmailMessage):
            mail.add_attachment(file)
        else:
            mail.add_attachment(file[1], "application", "octet-stream", filename=file[0])
    return mail


def winmail(*records):
    packed = (struct.pack("<BII", level, kind, len(data)) + data + b"\0\0" for level, kind, data in records)
    return "winmail.dat", b"\x78\x9f\x3e\x22\1\0" + b"".join(packed)


def binary_property(name, value):
    padded = value + bytes(-len(value) % 4)
    return 1, 0x69003, struct.pack("<IHHII", 1, 0x102, name, 1, len(value)) + padded


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain-part-is-a-stub", "Please cancel order A-1042 before it ships on Monday."),
        ("link-in-html", "Is this one (https://shop.acme.test/p/4471) in stock?"),
        ("no-charset", "Hvornår får jeg min pakke? Adressen er Nørregade 4, Århus."),
        ("winmail", "Order A-1042 came without its screws."),
        (
            "enclosed-mail",
            "Still no answer to this.\n\n---------- Forwarded message ----------\n"
            "From: Ana Silva <ana@client.test>\nDate: Fri, 01 Jan 2027 10:00:00 +0100\n"
            "Subject: Missing screws\nTo: support@acme.test\n\nOrder A-1042 came without its screws.",
        ),
    ],
)
def test_a_mail_reads_as_its_client_shows_it(name, text):
    message = parse(case(name))
    assert (message.text, message.attachments) == (text, ())


def test_headers_with_no_charset_are_read():
    message = parse(case("no-charset"))
    assert (message.sender.name, message.subject) == ("Søren Bæk", "Spørgsmål om levering")


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        ("utf-8", "5 € 👍"),
        ("cp1252", "Refund £40 please"),
        ("cp1251", "Где мой заказ? Спасибо"),
        ("shift_jis", "注文はどこですか。"),
        ("iso2022_jp", "注文はどこですか。"),
    ],
)
def test_a_body_with_no_charset_is_read(codec, text):
    assert parse(raw_mail(body=text.encode(codec))).text == text


@pytest.mark.parametrize(
    ("country", "codec", "text"),
    [
        ("pl", "cp1250", "Gdzie jest moja przesyłka? Proszę o zwrot."),
        ("PL", "iso8859-2", "Paczka się zgubiła, są świadkowie."),
        ("cz", "cp1250", "Prosím o vrácení peněz. Děkuji, Jiří Dvořák"),
        ("hu", "iso8859-2", "A kávéfőző hibás. Üdvözlettel, Győző"),
        ("tr", "cp1254", "Siparişim nerede? Teşekkürler"),
        ("pl", "utf-8", "Proszę o £40"),
        ("co.uk", "cp1252", "Refund £40 please"),
    ],
)
def test_mail_with_no_charset_is_read_as_its_senders_country_writes(country, codec, text):
    message = parse(f"From: Ola <ola@sklep.{country}>\r\nSubject: {text}\r\n\r\n{text}".encode(codec))
    assert (message.subject, message.text) == (text, text)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<a href="https://evil.test/?a=1&amp;b">bank.test</a>', "bank.test (https://evil.test/?a=1&b)"),
        (
            '<a href="https://www.x.test/">x.test</a> <a href="mailto:a@x.test">a@x.test</a>',
            "x.test a@x.test",
        ),
        ('<a href="#top">Up</a> <a href="javascript:x()">now</a>', "Up now"),
        ('<a href="https://x.test/p"><img src="cid:1"></a>', "(https://x.test/p)"),
        ('Hi<p style="display:none"><a href="https://x.test">secret</a></p>', "Hi"),
        (f'<a href="https://x.test/{"a" * 900}">Sale</a>', f"Sale (https://x.test/{'a' * 285}…)"),
    ],
)
def test_a_link_keeps_the_address_that_its_words_do_not_show(html, text):
    assert parse(raw_mail(body=html, Content_Type="text/html")).text == text


def test_a_plain_part_that_lost_a_link_gives_way():
    html = 'Content-Type: text/html\r\n\r\nIs <a href="https://x.test/p">it</a> in?'
    assert parse(multipart("alternative", "\r\nIs it in?", html)).text == "Is it (https://x.test/p) in?"


def test_enclosed_mail_is_opened_at_any_depth_and_its_files_are_the_messages():
    inner = with_files(("bill.pdf", b"%PDF"), text="Innermost")
    raw = bytes(with_files(with_files(("old.eml", bytes(inner)), text="Middle"), ("last.bin", b"x")))
    message = parse(raw)
    assert message.text.index("Middle") < message.text.index("Innermost")
    assert attached(raw) == list(zip(message.attachments, [b"%PDF", b"x"], strict=True))
    assert [each.name for each in message.attachments] == ["bill.pdf", "last.bin"]


def test_enclosed_mail_past_the_limit_stays_an_attachment():
    message = parse(bytes(with_files(*(with_files() for _ in range(MOST_ENCLOSED + 2)))))
    assert (message.text.count("Forwarded message"), len(message.attachments)) == (MOST_ENCLOSED, 2)


def test_a_token_in_enclosed_mail_is_removed_and_decides_nothing():
    token = new_token()
    message = parse(bytes(with_files(with_files(text=token, Subject=token))))
    assert (message.token, token in f"{message.text}{message.passes_on}") == (None, False)


def test_a_reply_to_a_letter_is_only_what_was_typed():
    packed = winmail((1, 0x2800C, b"accept\0"))
    message = parse(bytes(with_files(packed, with_files(text="accept"), text="", Subject=new_token())))
    assert (message.text, len(message.attachments), message.forwarded) == ("", 2, True)


@pytest.mark.parametrize(
    "body",
    [
        binary_property(0x1009, compress(rb"{\rtf1\ansi\ansicpg1252 Gr\'fc\'dfe \b A-1042\b0\par}")),
        binary_property(0x1013, "<p>Grüße <b>A-1042</b></p>".encode()),
    ],
    ids=["rtf", "html"],
)
@pytest.mark.parametrize("beside", ["", "Grüße A-1042"])
def test_winmail_gives_up_its_text_and_its_files(body, beside):
    file = [(2, 0x69002, bytes(14)), (2, 0x18010, "März.pdf\0".encode()), (2, 0x6800F, b"%PDF\xff")]
    raw = bytes(with_files(winmail(body, *file), text=beside))
    assert parse(raw).text == "Grüße A-1042"
    assert attached(raw) == [(("März.pdf", "application/pdf", 5), b"%PDF\xff")]


@pytest.mark.parametrize("file", [("winmail.dat", b"damaged"), winmail(*[(1, 0x2800C, b"xx")] * 1001)])
def test_winmail_that_cannot_be_read_stays_an_attachment(file):
    message = parse(bytes(with_files(file)))
    assert (message.text, [each.name for each in message.attachments]) == ("See below.", ["winmail.dat"])


@pytest.mark.parametrize(
    "heading",
    [
        "---------- Forwarded message ---------\nFrom: x@y.test <Ana@client.test>\nDate: Thu, 31 Dec 2026\n"
        "Subject: Hinge\nTo: <omar@acme.test>\nCc: Ben <ben@client.test>\n",
        "________________\nFrom: Silva, Ana [mailto:ana@client.test]\nSent: 31 December 2026\n"
        "To: Omar <omar@acme.test>\nCc: Okafor, Ben <ben@client.test>; Sales\nSubject: Hinge\n",
        "Von: Ana <ana@client.test>\nGesendet: 31.12.2026\nAn: omar@acme.test\nCc: ben@client.test\n"
        "Betreff: Hinge\n",
        "Begin forwarded message:\n\n> From: Ana <ana@client.test>\n> Subject: Hinge\n> Date: 31 Dec 2026\n"
        "> To: omar@acme.test\n> Cc: ben@client.test\n>\n> Hello,",
    ],
    ids=["gmail", "outlook", "german outlook", "apple"],
)
def test_a_forward_says_whose_mail_it_passes_on_and_an_answer_to_it_does_not(heading):
    body = f"Yours?\n\n{heading}\nIt snapped."
    original = ForwardedMail("ana@client.test", "Hinge", ("omar@acme.test",), ("ben@client.test",))
    assert parse(raw_mail("Fwd: Hinge", body)).passes_on == original
    assert parse(raw_mail("Re: Fwd: Hinge", body)).passes_on is None
