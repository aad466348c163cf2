"""A mail's new words, and which of its quoted lines are repeats."""

import pytest

from connectors.email.new_words import new_words, squeezed, without_repeats

EARLIER = "We are sorry about the kettle.\nA voucher for 20 euros is on its way to you."
MARKED = "".join(f"> {line}\n" for line in EARLIER.splitlines())
QUOTES = {
    "gmail": f"On Fri, 1 Jan 2027 at 10:00, Acme <support@acme.test> wrote:\n{MARKED}",
    "wrapped": f"Am Fr., 1. Jan. 2027 um 10:00 Uhr schrieb Acme <\nsupport@acme.test>:\n\n{MARKED}",
    "bare": MARKED,
    "outlook": f"From: Acme <support@acme.test>\nSent: Friday\nTo: Ana\nSubject: Kettle\n\n{EARLIER}",
    "divider": f"-----Original Message-----\nFrom: Acme\nSent: Friday\nSubject: Kettle\n\n{EARLIER}",
}
quotes = pytest.mark.parametrize("quote", QUOTES.values(), ids=QUOTES)


@quotes
def test_a_quote_that_repeats_is_dropped(quote):
    text = f"Still waiting.\n\n{quote}"
    assert new_words(text) == without_repeats(text, squeezed(EARLIER)) == "Still waiting."


@quotes
def test_a_quoted_line_that_is_news_stays(quote):
    kept = without_repeats(f"Still waiting.\n\n{quote}", squeezed("We are sorry about the kettle."))
    assert kept == "Still waiting.\n\n> A voucher for 20 euros is on its way to you."


def test_answers_between_and_below_quotes_stay_under_what_they_answer():
    text = "> Hello\n> Ana,\n> which colour?\nBlue.\n\n> Which size?\nLarge.\n> Regards"
    assert new_words(text) == "> Ana,\n> which colour?\nBlue.\n\n> Which size?\nLarge."


@pytest.mark.parametrize(
    "text",
    [
        f"See below.\n\n---------- Forwarded message ---------\nFrom: Bo\nDate: Friday\nTo: Ana\n\n{EARLIER}",
        "My address:\nMain Street 4\n\nOn second thought, no.",
        MARKED,
        "",
    ],
)
def test_a_forward_and_a_mail_with_nothing_else_stay_whole(text):
    assert new_words(text) == without_repeats(text, squeezed(EARLIER)) == text
