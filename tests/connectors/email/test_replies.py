from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors.email.commands import ReplyCommand
from connectors.email.courtesies import Replier
from connectors.email.edits import edited_values
from connectors.email.message import Address
from connectors.email.replies import ALTERED, Forwarded, Said, Unclear, read_commands
from tests.connectors.email.answered import ACCEPT, HTML, LETTER, QUOTES, SUBJECT, accepts, read, unknown

SIGNATURE = [
    "Head of Operations | Acme",
    "+49 30 1234567",
    "This email is confidential and meant only for the addressee.",
    "If you are not the intended recipient, do not read it.",
]
SIGNED = "\n".join(["-- ", "Maya Chen", *SIGNATURE])


def above(text, quote="gmail", **options):
    return read(f"{text}\n{QUOTES[quote]}", **options)


@pytest.mark.parametrize(
    "text",
    [
        *("accept", "Approve", "APPROVED.", "yes!", "Ok", "lgtm 👍", "\ufeffapprove\u00a0", "please approve"),
        *("Yes please", "ok, thanks Maya", "Yes, go ahead.", "ok, approve", "Hi,\n\napprove", "*Approve*"),
        *("Go ahead", "Looks good to me", "Sure", "👍", "👍🏽", "Fine by me, thanks!", "Please do", "+1"),
        *(
            "Thanks, approved",
            "That\u2019s fine",
            "Hi Signoff, yes - send it",
            "Sure, go for it",
            "I approve",
        ),
        *("Looks great", "Perfect, thanks", "Approve it", "Please send", "Ok to send", "Approved ✔️"),
        *("Great, go ahead", "This looks good", "Y", "y.", "Yes, that's correct", "That works", "Ja, passt"),
        *("approve\n\nThanks,\nMaya", "approve\n-M", "approve\nMC", "approve\n\nSent from my iPhone"),
        "approve\n\nGet Outlook for iOS<https://aka.ms/o0ukef>",
    ],
)
def test_a_yes_with_only_fixed_lines_accepts(text):
    assert [above(text, quote) for quote in QUOTES] == [ACCEPT] * len(QUOTES)


@pytest.mark.parametrize(
    "text",
    [
        "No thanks",
        "REJECT",
        "Decline",
        "Nope.",
        "N",
        "n\nMaya",
        "Don\u2019t send it",
        "Please don't",
        "👎",
        "no\n👍",
    ],
)
def test_an_everyday_no_ignores(text):
    assert above(text) == Said((ReplyCommand("ignore"),))


@pytest.mark.parametrize("order", ["approve", "pay", "send this", "go ahead", "proceed"])
def test_a_yes_that_is_negated_is_a_no(order):
    assert above(f"Please don't {order}") == above(f"No, do not {order}") == Said((ReplyCommand("ignore"),))


def test_initials_that_spell_a_yes_are_none_where_they_sign():
    omar = Replier("omar", Address("Omar Khan", "omar@acme.test"))
    assert read_commands(["OK", "Thanks, OK"], omar) == ACCEPT.commands
    for lines in (["Thanks, OK"], ["Thanks,", "OK"]):
        assert isinstance(read_commands(lines, omar), Unclear)


@pytest.mark.parametrize(
    "amount",
    ["4.00", "40,0", "-400", "- 400", "\u2212400", "£400", "400%", "<s>400</s>", "<strike>400</strike>"],
)
def test_an_amount_that_is_changed_or_struck_out_in_the_quote_is_noticed(amount):
    def reply(amount):
        return read(None, f"Yes<blockquote>{HTML.replace('>400<', f'>{amount}<')}</blockquote>")

    assert accepts(reply("400"))
    assert reply(amount).unknown


@pytest.mark.parametrize(
    "heading",
    [
        "On 2 January 2027 9:00:00 am AEDT, Signoff <signoff@acme.test> wrote:",
        "sob., 2 sty 2027 o 09:00 Signoff <signoff@acme.test> napisał(a):",
        "so 2. 1. 2027 v 9:00 odesílatel Signoff <signoff@acme.test> napsal:",
        "la 2. tammik. 2027 klo 9.00 Signoff (signoff@acme.test) kirjoitti:",
        f"Gesendet: Samstag, 02. Januar 2027 um 09:00 Uhr\nVon: Signoff\nAn: Maya\nBetreff: {SUBJECT}",
        f"From: Signoff\nSent: 2 January 2027\nTo: Maya\nSubject: {SUBJECT}\n"
        "You don't often get email from signoff@acme.test. Learn why this is important",
    ],
)
def test_a_heading_that_changes_with_each_mail_is_known(heading):
    assert accepts(read(f"Yes\n\n{heading}\n{LETTER}"))


@pytest.mark.parametrize(
    "typed",
    [
        "On Monday at 9:00 signoff@acme.test wrote:",
        "On 2 Jan 2027 do 50 wrote:",
        "On 2 March 2027, Signoff wrote:",
        "On 2 Jan 2027 👎 Signoff wrote:",
        "From: Signoff\nDate: 15 January\nTo: Maya",
        "From: Signoff\nDate: 2 January 2027\nTo: Maya 👎",
        "From: Signoff?\nDate: 2 January 2027\nTo: Maya",
    ],
)
def test_a_heading_is_known_only_with_the_letters_own_date_and_people(typed):
    for quote in QUOTES:
        assert unknown(above(f"Approved\n\n{typed}\n", quote))


@pytest.mark.parametrize(
    "text",
    [
        "Yes, but half",
        "approve if Omar agrees",
        "ok make it shorter",
        "No, use the other address",
        "I do not approve",
        "No problem",
        "gracias y saludos",
        "Sure about that?",
        "yesterday's was better",
        "edit the greeting to be warmer",
    ],
)
def test_other_words_go_to_the_worker(text):
    assert above(f"{text}\n\nSent from my iPhone").commands == (ReplyCommand("respond", words=text),)


@pytest.mark.parametrize(
    "text",
    [
        *("", "Thanks!", "Thanks 👍", "Sent from my iPhone", "aprove", "ok?", "ok...", '"approve"', "yes no"),
        *("snooze till Monday", "edit", "respond:", "accept 1, ignore 1", "accept, ignore 2", "go ahead?"),
        *("-- \nYes", "approve\n" + "\n" * 500 + "make it fifty"),
    ],
)
def test_doubtful_text_is_asked_about_again(text):
    assert {type(above(text, quote)) for quote in QUOTES} == {Unclear}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Yes\nMaya\n{}\n" + SIGNED, "Excluding VAT"),
        ("accept\n-- \nMaya Chen\n{}", "amount: 50"),
        (f"approve\n{SIGNED}\n{{}}", "PS only half please"),
        ("approve\n\n{}", "On second thought, leave it"),
        ("accept\n\n-- \n{}", "50"),
        ("approve\n{}", "Sent from my iPhone. Make it fifty"),
        ("approve\n{}", "Sent from Accounts Only"),
        ("approve\n{}", "https://acme.test/conditions"),
        ("approve\n{}", "?"),
        ("{}", "Approved (https://acme.test/only-half)"),
        ("{}", "Approved <https://acme.test/only-half>"),
        ("approve\n{}", "[https://acme.test/only-half]"),
        ("approve\n{}", "Sent from my iPhone (https://acme.test/only-half)"),
        ("approve\n{}", "Sent with secure email"),
        ("approve\n{}", "Sent with Outlook"),
        ("approve\n{}", "Sent via phone"),
    ],
)
def test_a_line_that_is_not_known_is_reported_even_beside_a_remembered_signature(text, line):
    for quote in QUOTES:
        assert unknown(above(text.format(line), quote, signature=SIGNATURE)) == [line]


@pytest.mark.parametrize("quote", QUOTES)
def test_a_signature_is_unknown_until_it_is_remembered_above_the_quote_or_below(quote):
    for text in (f"approve\n{SIGNED}\n\n{QUOTES[quote]}", f"approve\n\n{QUOTES[quote]}\n{SIGNED}"):
        assert unknown(read(text)) == SIGNATURE
        assert accepts(read(text, signature=SIGNATURE))


@pytest.mark.parametrize(
    ("subject", "added"),
    [
        (f"AW: [EXT] Re: {SUBJECT}", []),
        ("Re: Approve: Refund 400", []),
        (f"Re: {SUBJECT} HOLD UNTIL MONDAY", ["HOLD UNTIL MONDAY"]),
        (f"[HOLD] Re: {SUBJECT}", ["[HOLD]"]),
        (f"Re: {SUBJECT.replace('400', '40')}", ["Approve: Refund 40"]),
    ],
)
def test_the_subject_must_be_unchanged(subject, added):
    assert unknown(above("yes", subject=subject)) == [f"In the subject: {words}" for words in added]


def test_both_parts_of_a_reply_are_read_and_a_file_is_noticed():
    quoted = (
        f"<div>On Sat, 2 Jan 2027 at 09:00, signoff@acme.test wrote:</div><blockquote>{HTML}</blockquote>"
    )
    assert above("yes", html=f"<p>yes</p>{quoted}") == ACCEPT
    assert unknown(above("yes", html=f"<p>yes</p><p>only half</p>{quoted}")) == ["only half"]
    assert unknown(above("yes", html=f"<p>no</p>{quoted}")) == ["no"]
    assert unknown(above("yes", attached="terms.txt")) == ["Attached: terms.txt"]


def test_no_signature_excuses_a_changed_quote():
    changed = f"yes\n\n{LETTER.replace('400', '400 at most')}"
    assert unknown(read(changed)) == ["- Amount: 400 at most"]
    assert not accepts(read(changed, signature=["- Amount: 400 at most", ALTERED]))
    assert unknown(read(f"yes\n\n{LETTER.replace('Sorry for the wait. ', '', 1)}")) == [ALTERED]


def test_a_link_between_quoted_lines_is_reported():
    quote = QUOTES["gmail"].replace("> [Body]", "https://acme.test/terms\n> [Body]")
    assert unknown(read(f"yes\n\n{quote}")) == ["https://acme.test/terms"]


def test_a_forward_is_no_answer():
    assert read(f"approve\n\n---------- Forwarded message ---------\n{LETTER}") == Forwarded()


def test_a_remembered_signature_is_no_part_of_a_response():
    reading = above("\n".join(["Shorter, please", "", *SIGNATURE]), signature=SIGNATURE)
    assert reading.commands == (ReplyCommand("respond", words="Shorter, please"),)


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("Yes, run it again", [ReplyCommand("again")]),
        ("run it again 2", [ReplyCommand("again", 2)]),
        ("Yes, confirm", [ReplyCommand("confirm")]),
        ("snooze", [ReplyCommand("snooze")]),
        ("Snooze 2 hours", [ReplyCommand("snooze", seconds=7200)]),
        ("snooze 3 for 1d", [ReplyCommand("snooze", 3, seconds=86400)]),
        ("It arrived.", [ReplyCommand("arrived")]),
        ("send again", [ReplyCommand("send_again")]),
        (
            "accept 1 3, ignore 2",
            [ReplyCommand("accept", 1), ReplyCommand("accept", 3), ReplyCommand("ignore", 2)],
        ),
        (
            "accept 1, 2 and #4",
            [ReplyCommand("accept", 1), ReplyCommand("accept", 2), ReplyCommand("accept", 4)],
        ),
        ("Accept 2-4 7", [ReplyCommand("accept", item) for item in (2, 3, 4, 7)]),
        ("ignore 9\u201310", [ReplyCommand("ignore", 9), ReplyCommand("ignore", 10)]),
        ("undo 5\nunmute 6\n\nMaya", [ReplyCommand("undo", 5), ReplyCommand("unmute", 6)]),
        ("respond 2: ok", [ReplyCommand("respond", 2, "ok")]),
        ("edit amount=50", [ReplyCommand("edit", words="amount=50")]),
        (
            "Edit\n\nbody: Hi,\n\n- one\n\nBest,\nMaya\n-- \nAcme",
            [ReplyCommand("edit", words="body: Hi,\n\n- one\n\nBest,\nMaya")],
        ),
    ],
)
def test_every_verb_can_be_written(text, commands):
    assert above(text).commands == tuple(commands)


@pytest.mark.parametrize("text", ["accept 5-1", "accept 1-999", "ok 2-3 days", "yes 1-2-27", "yes 10-12.50"])
def test_what_only_looks_like_a_range_of_items_is_words(text):
    assert above(text).commands == (ReplyCommand("respond", words=text),)


def test_an_edit_keeps_lines_that_only_look_like_fields():
    words = "Subject: Hello\nbody:\nDear Dana,\n\nNote: it ships today.\nsubject: to change"
    assert edited_values(words, ["subject", "body"]) == {
        "subject": "Hello",
        "body": "Dear Dana,\n\nNote: it ships today.\nsubject: to change",
    }


WORDS = st.one_of(
    st.sampled_from(
        ["Excluding VAT", "amount: 50", "On Monday", "Friday", "50", "To: Omar", "👎", "Sent: later"]
    ),
    st.text(st.characters(categories=["L", "N", "P", "Zs"]), max_size=30).map("{}zq".format),
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(WORDS, st.sampled_from(["", "> ", "  "]), st.sampled_from(sorted(QUOTES)), st.booleans(), st.data())
def test_an_unknown_line_anywhere_in_a_reply_never_accepts(words, mark, quote, in_html, data):
    lines = f"Hi,\n\nYes\n\nThanks,\n{SIGNED}\n\n{QUOTES[quote]}\nSent from my iPhone".splitlines()
    plain = "\n".join(lines)
    lines.insert(data.draw(st.integers(0, len(lines))), mark + words)
    text, html = (plain, "<br>".join(map(escape, lines))) if in_html else ("\n".join(lines), None)
    assert accepts(read(plain, signature=SIGNATURE))
    assert not accepts(read(text, html, signature=SIGNATURE))


@pytest.mark.parametrize("unit", ["a", " ", "\n", "On ", "To: a\n", "ok ", "thanks ", "1 ", "a@", "> x\n"])
def test_a_megabyte_of_filler_cannot_hide_a_condition(unit):
    for size in (15_000, 1_000_000):
        assert not accepts(read(f"approve\n{unit * (size // len(unit))}\nbut half"))


def test_a_picture_is_unknown_until_that_very_picture_is_remembered():
    logo = read("Yes", picture=b"a logo")
    assert unknown(logo) == ["Picture: image.png"]
    assert accepts(read("Yes", picture=b"a logo", known=logo.unknown))
    assert not accepts(read("Yes", picture=b"half only", known=logo.unknown))


@pytest.mark.parametrize(
    ("tag", "lines"),
    [
        ('<img src="https://notes.test/a.png?v=2" width="100">', ["Picture: https://notes.test/a.png"]),
        ('<IMG SRC="data:image/png;base64,AAAA">', ["Picture: data:image/png"]),
        ('<img src="https://tracker.test/7" width="1" height="1">', []),
        ('<img data-emoji="👍" src="https://fonts.test/1f44d.png">', []),
    ],
)
def test_a_picture_in_the_html_counts_unless_it_can_hold_no_words(tag, lines):
    assert unknown(read(None, f"<p>Yes</p>{tag}")) == lines


def accepts_with(old, new):
    assert old in QUOTES["gmail"]
    return accepts(read(f"Yes\n{QUOTES['gmail'].replace(old, new)}"))


@pytest.mark.parametrize(
    "aside",
    [
        *("[200]", "[image: only half]", "https://docs.test/conditions", "<https://acme.test/only-half>"),
        *("www.half.test", "?", "~", "≤", "[half, automatically generated]"),
    ],
)
def test_nothing_hides_among_the_links_and_signs_of_the_quote(aside):
    assert not accepts_with("Amount: 400", f"Amount: 400 {aside}")
    assert not accepts_with("Amount: 400", "Amount: <400")


@pytest.mark.parametrize(
    "link",
    [
        "https://acme.test/help [1]",
        "https://acme.test/help<https://acme.test/help>",
        "https://eur01.safelinks.test/?url=https%3A%2F%2Facme.test%2Fhelp&data=05%7C02",
        "https://urldefense.test/v3/__https://acme.test/help__;!!Ab3$",
        "https://acme.test/help <https://url.gateway.test/s/x7Yq?domain=acme.test>",
    ],
)
def test_a_link_of_the_letter_may_be_spelled_out_or_wrapped(link):
    assert accepts_with("https://acme.test/help", link)
