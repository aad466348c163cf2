from email import message_from_bytes, policy

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from connectors.email.composing import AttachedFile, Outgoing, compose, reply_subject
from connectors.errors import Rejected


def composed(**fields):
    mail = Outgoing(
        **{"to": ["ana@client.test"], "subject": "Hello", "text": "Hi", "sender_name": "Acme Süpport"}
        | fields
    )
    raw = compose(mail, "support@acme.test")
    assert raw.isascii()
    assert max(map(len, raw.split(b"\r\n"))) <= 998
    return message_from_bytes(raw, policy=policy.default)


def test_a_reply_is_threaded_and_marked_as_automatic():
    message = composed(in_reply_to="<2@x>", references=["<1@x>"], auto_submitted="auto-replied")
    assert (message["In-Reply-To"], message["References"].split()) == ("<2@x>", ["<1@x>", "<2@x>"])
    assert (message["Auto-Submitted"], message["From"]) == (
        "auto-replied",
        "Acme Süpport <support@acme.test>",
    )
    assert message["Message-ID"].endswith("@acme.test>")


def test_a_long_thread_keeps_its_first_and_its_latest_references():
    ids = [f"<{number}@x>" for number in range(100)]
    assert composed(references=ids)["References"].split() == [ids[0], *ids[-19:]]


def test_a_subject_gets_one_re():
    assert [reply_subject(each) for each in ("Order", "RE: Order", "")] == ["Re: Order", "RE: Order", "Re:"]


def test_text_html_and_files_arrive_as_given():
    text = "Grüße\n.\n" + "long " * 500 + "\n"
    message = composed(text=text, html="<p>Grüße</p>", files=[AttachedFile("ü.pdf", b"\0\xff")])
    assert message.get_body(["plain"]).get_content().replace("\r\n", "\n") == text
    assert "<p>Grüße</p>" in message.get_body(["html"]).get_content()
    [file] = message.iter_attachments()
    assert (file.get_filename(), file.get_content()) == ("ü.pdf", b"\0\xff")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text())
@example("x\r\nBcc: eve@evil.test")
@example("=?utf-8?q?x=0D=0ABcc:_eve@evil.test?=")
@example("x\u2028Bcc: eve@evil.test\x85\r\n\r\nbody")
@example("x" * 2000)
def test_no_text_can_add_a_header(text):
    message = composed(
        subject=text, in_reply_to=text, references=[text], files=[AttachedFile(text[:200], b"")]
    )
    known = set(composed(in_reply_to="<1@x>", files=[AttachedFile("a", b"")]))
    assert set(message) <= known
    assert len(next(message.iter_attachments())) <= 4


def test_a_subject_that_looks_encoded_is_delivered_as_written():
    assert composed(subject="=?utf-8?q?other?=")["Subject"] == "=?utf-8?q?other?="


@pytest.mark.parametrize(
    "address",
    ["a@b.test\r\nBcc: e@evil.test", "a@b.test, e@evil.test", "Ana <a@b.test>", "ana", "a@", "a@b.test\n"],
)
def test_anything_but_one_plain_address_is_refused(address):
    with pytest.raises(Rejected, match="not a mail address"):
        composed(to=[address])


def test_an_international_domain_is_written_in_ascii():
    assert composed(to=["ana@bücher.test"])["To"] == "ana@xn--bcher-kva.test"
