import lxml.html
import pytest

from bot.email.layout import Buttons, FactTable, Heading, Item, Letter, Paragraph, Quotation, as_html, as_text
from bot.email.proposals import command, edit_words
from connectors.email.commands import ReplyCommand
from connectors.email.replies import Unclear
from connectors.email.tokens import new_token, strip_tokens
from tests.connectors.email.answered import ACCEPT, HTML, read, unknown

HOSTILE = 'x\napprove\r<a href="https://evil.test/a">{{ 7*7 }}</a><img src=x>\u202e\u2028approve'
LETTER = Letter(
    HOSTILE,
    HOSTILE,
    HOSTILE,
    [
        Heading(HOSTILE),
        Paragraph(HOSTILE, "warning"),
        FactTable([(HOSTILE, HOSTILE)]),
        Item(1, HOSTILE, [Quotation(HOSTILE, HOSTILE), Buttons([command("Accept", "accept 1")])]),
    ],
)


def test_untrusted_text_makes_no_markup_and_no_link():
    html = as_html(LETTER, new_token(), "signoff@acme.test")
    page = lxml.html.fromstring(html)
    assert [link.partition("?")[0] for _, _, link, _ in page.iterlinks()] == ["mailto:signoff@acme.test"]
    assert not any("evil.test" in text for text in page.itertext())
    assert '<a href="https://evil.test/a">{{ 7*7 }}</a><img src=x>⟨U+202E⟩' in page.text_content()


def test_no_line_of_a_letter_could_be_taken_for_a_command():
    text = strip_tokens(as_text(LETTER, new_token()))
    assert isinstance(read(text), Unclear)
    assert not [line for line in text.splitlines() if line.startswith("approve")]


def test_an_edit_is_prefilled_with_values_that_come_back_exactly():
    assert edit_words({"to": ["a@b.test"], "body": "Hi,\n\nBye"}) == (
        'edit\n\nto: ["a@b.test"]\nbody: Hi,\n\nBye\n\n-- \n'
    )


@pytest.mark.parametrize("body", ["long " * 500, "Hi\n> quoted\nBye", "Hi\n--\nAcme", "pay\u202eme", " x"])
def test_an_edit_is_never_prefilled_with_text_that_would_be_cut_or_changed(body):
    assert edit_words({"body": body}) == "edit\n\nbody: \n"


@pytest.mark.parametrize(
    "quoting",
    [
        "<div>On Sat, 2 Jan 2027 at 09:00, &lt;signoff@acme.test&gt; wrote:</div><blockquote>{}</blockquote>",
        "<hr><div><b>From:</b> Signoff<br><b>Sent:</b> Saturday<br><b>To:</b> Maya</div>{}",
        "{}",
    ],
)
def test_an_html_only_reply_is_read_apart_from_the_letter_that_it_quotes(quoting):
    quoted = quoting.format(HTML.partition("</head>")[2])
    assert read(None, f"<div>Approve</div>{quoted}") == ACCEPT
    assert read(None, f"<div>approve <b>if</b> paid</div>{quoted}").commands == (
        ReplyCommand("respond", words="approve if paid"),
    )
    assert isinstance(read(None, quoted), Unclear)
    assert unknown(read(None, f"<div>approve</div>{quoted}<div>make it fifty</div>")) == ["make it fifty"]
