from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors.email import mime
from connectors.email.message import Address, Attachment, Bounce, Unreadable
from connectors.email.parsing import parse
from connectors.email.tokens import new_token
from tests.connectors.email.raw import bounce_of, multipart, nested_mail, raw_mail

SAMPLES = Path(__file__).parents[4] / "shared/mail-samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public mail samples are absent")


def html_mail(html):
    return parse(raw_mail(body=html, Content_Type="text/html; charset=utf-8"))


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "“Grüße” – 5 €"),
        ("gb2312", "gbk", "朱镕基"),
        ("ks_c_5601-1987", "cp949", "똠방각하"),
        ("iso-2022-jp", "iso2022_jp", "すみません"),
        ("koi8-r", "koi8_r", "Привет"),
        ("us-ascii", "cp1252", "Grüße"),
        ("x-unknown", "utf-8", "Grüße"),
    ],
)
def test_a_body_is_read_in_the_charset_that_clients_take_its_label_for(label, codec, text):
    assert parse(raw_mail(body=text.encode(codec), Content_Type=f"text/plain; charset={label}")).text == text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("=?iso-8859-1?q?Gr=FC=DFe?= aus Köln", "Grüße aus Köln"),
        ("=?utf-8?q?Gr=C3?=\r\n =?utf-8?q?=BC=C3=9Fe?=", "Grüße"),
        ("=?utf-8?q?one=0D=0ABcc:_x?=", "one Bcc: x"),
        ("=?utf-8?b?A?= C:\\users", "=?utf-8?b?A?= C:\\users"),
    ],
)
def test_an_encoded_subject_is_shown_decoded_on_one_line(written, shown):
    assert parse(raw_mail(written)).subject == shown


def test_an_encoded_name_cannot_pose_as_another_address():
    message = parse(raw_mail(From="=?utf-8?q?=3Cmaya=40acme=2Etest=3E=2C?= <Eve@Evil.test>"))
    assert message.senders == (Address("<maya@acme.test>,", "eve@evil.test"),)


def test_every_from_header_counts():
    assert len(parse(b"From: eve@evil.test\r\n" + raw_mail()).senders) == 2


def test_html_only_mail_reads_as_text_with_quotations_marked_and_hidden_text_left_out():
    message = html_mail(
        "<style>p {}</style><p>Yes, <b>but</b> half &amp; soon</p><p style='display:none'>secret</p>"
        "<blockquote>approve<blockquote>older</blockquote></blockquote>Bye"
    )
    assert message.text == "Yes, but half & soon\n\n> approve\n> older\n\nBye"


def test_an_embedded_picture_does_not_push_the_text_past_the_limit():
    assert html_mail(f'<img src="data:image/png;base64,{"A" * 2_000_000}">See above').text == "See above"


@pytest.mark.parametrize(
    ("subtype", "plain", "shown"),
    [
        ("alternative", "*rich*", "*rich*"),
        ("alternative", "See the HTML.", "rich"),
        ("alternative", " ", "rich"),
        ("mixed", "footer", "rich\n\nfooter"),
    ],
)
def test_plain_text_replaces_html_only_if_it_has_all_its_words(subtype, plain, shown):
    assert parse(multipart(subtype, f"\r\n{plain}", "Content-Type: text/html\r\n\r\n<p>rich")).text == shown


def test_lines_that_the_client_wrapped_are_joined():
    body = "Yes, \r\nbut half.\r\n> one \r\n> two\r\n-- \r\nAna"
    message = parse(raw_mail(body=body, Content_Type="text/plain; format=flowed"))
    assert message.text == "Yes, but half.\n> one two\n-- \nAna"


def test_attachments_are_listed_and_are_not_text():
    file = "Content-Disposition: attachment; filename*=utf-8''%C3%BC.txt\r\n\r\nsecret"
    message = parse(multipart("mixed", "\r\nSee the file.", file))
    assert (message.text, message.attachments) == ("See the file.", (Attachment("ü.txt", "text/plain", 6),))


def test_a_message_with_nothing_in_it_is_empty():
    message = parse(b"")
    assert (message.text, message.subject, message.message_id, message.sender.address) == ("", "", "", "")


def test_a_stray_line_does_not_hide_the_headers_below_it():
    message = parse(b"Received: x\r\nbroken fold\r\n" + raw_mail(Auto_Submitted="auto-replied"))
    assert (message.subject, message.text, message.automated) == ("Hello", "Where is my order?", True)


def test_the_key_is_the_same_for_a_second_delivery_and_differs_for_a_reused_id():
    key = parse(raw_mail()).key
    assert parse(b"Received: by another route\r\n" + raw_mail()).key == key
    assert parse(raw_mail(body="Something else")).key != key


def test_two_like_messages_without_an_id_are_two():
    first, second = (parse(raw_mail(Message_ID=None, Received=hop)) for hop in ("at 9:00", "at 9:05"))
    assert first.key != second.key


def test_an_approval_token_is_found_and_removed_from_all_text():
    token = new_token()
    message = parse(raw_mail(f"Re: Refund [{token}]", f"ok\n> {token}", From=f"{token} <a@b.test>"))
    assert message.token == token
    assert token not in f"{message.subject} {message.text} {message.sender}"


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied (vacation)"},
        {"Return_Path": "<>"},
        {"Precedence": "auto_reply"},
        {"X_Autoreply": "yes"},
        {"From": "Postmaster@client.test"},
        {"From": "Shop <do-not-reply@shop.test>"},
        {"Subject": "Automatic reply: Your order"},
        {"Subject": "Abwesenheitsnotiz: Bestellung"},
        {"List_Id": "<news.shop.test>"},
    ],
)
def test_mail_that_no_person_wrote_is_automated(headers):
    assert parse(raw_mail(**headers)).automated


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "no (really)"},
        {"X_Auto_Response_Suppress": "All"},
        {"Subject": "Out of office hours support?"},
        {"From": "noreply@acme.test", "Reply_To": "visitor@client.test"},
        {"From": "bruno.reply@client.test"},
    ],
)
def test_mail_that_only_resembles_automated_mail_is_not(headers):
    assert not parse(raw_mail(**headers)).automated


def test_a_newsletter_is_bulk_and_an_out_of_office_is_not():
    assert parse(raw_mail(List_Unsubscribe="<mailto:leave@shop.test>")).bulk
    assert not parse(raw_mail(Auto_Submitted="auto-replied")).bulk


@pytest.mark.parametrize(
    ("raw", "forwarded"),
    [
        (raw_mail("WG: Bestellung"), True),
        (raw_mail(body="ok\n\n---------- Forwarded message ---------\nFrom: x"), True),
        (multipart("mixed", "\r\nok", "Content-Type: message/rfc822\r\n\r\nSubject: x\r\n\r\ninner"), True),
        (raw_mail("Re: Order", "ok\n> Begin forwarded message:"), False),
    ],
)
def test_a_forward_is_told_from_a_reply(raw, forwarded):
    assert parse(raw).forwarded is forwarded


def test_a_bounce_names_the_message_the_recipient_and_the_reason():
    bounce = parse(bounce_of("<1@acme.test>", "Ana@client.test")).bounce
    assert bounce == Bounce(("<1@acme.test>",), ("ana@client.test",), "550 No such user")


def test_a_warning_of_delay_is_no_bounce():
    message = parse(bounce_of("<1@acme.test>", "ana@client.test", action="delayed"))
    assert (message.bounce, message.automated) == (None, True)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: nested_mail(50_000), "nested more than 20 deep"),
        (lambda: multipart("mixed", *["\r\nx"] * 1001), "more than 1,000 parts"),
        (lambda: raw_mail(body=b"\n" * 2_000_001), "more than 2,000,000 lines"),
        (lambda: bytes(mime.MOST_BYTES + 100_000), "50.1 MB, and the limit is 50 MB"),
        (lambda: b"X: y\r\n" * 20_001 + raw_mail(), "more than 20,000 headers"),
        (lambda: raw_mail(From="(" * 5000), "malformed"),
    ],
)
def test_a_message_beyond_the_limits_is_refused_with_the_reason(make, reason):
    with pytest.raises(Unreadable, match=reason):
        parse(make())


def test_a_long_part_is_measured_and_what_follows_it_is_read(monkeypatch):
    scan = EmailMessage()
    scan.set_content(bytes(1_000_001), "application", "pdf", filename="scan.pdf")
    raw = multipart("mixed", "\r\nBefore", scan.as_string(), "\r\nAfter", scan.as_string())
    whole = parse(raw)
    monkeypatch.setattr(mime, "LONGEST_PART", 100_000)
    assert parse(raw) == whole
    assert (whole.text, whole.attachments[0].size) == ("Before\nAfter", 1_000_001)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 500), st.binary(max_size=20))
def test_a_damaged_message_gives_text_that_can_be_stored_or_is_refused(at, damage):
    whole = bounce_of("<1@acme.test>", "ana@client.test")
    with suppress(Unreadable):
        message = parse(whole[:at] + damage + whole[at:])
        assert b"\0" not in f"{message.subject}{message.text}{message.sender}{message.bounce}".encode()


@needs_samples
def test_every_public_sample_is_read_without_garbled_text():
    messages = {path.name: parse(path.read_bytes()) for path in SAMPLES.rglob("*.eml")}
    shown = {name: f"{each.sender} {each.subject} {each.text}" for name, each in messages.items()}
    assert len(shown) > 90
    assert [name for name, text in shown.items() if "\ufffd" in text] == []
    assert [name for name, each in messages.items() if "=?" in f"{each.sender} {each.subject}"] == []


@needs_samples
def test_public_bounces_and_automatic_replies_are_told_from_mail_that_resembles_them():
    for path in SAMPLES.glob("sisimai/*/*.eml"):
        message = parse(path.read_bytes())
        assert message.automated is (path.parent.name != "not"), path.name
        assert (message.bounce is not None) is path.name.startswith(("lhost", "rfc3464")), path.name
