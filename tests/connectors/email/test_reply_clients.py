"""Replies in the shapes of phone and desktop clients, written by a model from its knowledge of them."""

import textwrap

import pytest

from connectors.email.decoding import html_text
from connectors.email.replies import Forwarded
from tests.connectors.email.answered import (
    HTML,
    LETTER,
    MARKED,
    QUOTES,
    SUBJECT,
    TOKEN,
    accepts,
    read,
    unknown,
)

FOOTERS = [
    "Sent from my iPad",
    "Sent from my Galaxy",
    "Sent from Outlook for Android<https://aka.ms/AAb9ysg>",
    "Sent from Yahoo Mail for iPhone",
    "Sent with Proton Mail secure email.",
    "Sent from my Verizon, Samsung Galaxy smartphone",
    "Sent from Gmail Mobile",
    "Sent via Superhuman ( https://sprh.mn/?vip=maya@acme.test )",
    "Von meinem iPhone gesendet",
    "Gesendet von Outlook für iOS<https://aka.ms/o0ukef>",
    "Envoyé à partir de Outlook pour iOS<https://aka.ms/o0ukef>",
    "Obtener Outlook para Android<https://aka.ms/AAb9ysg>",
    "iPhoneから送信",
    "发自我的iPhone",
    "Отправлено с iPhone",
    "Wysłane z iPhone'a",
    "Sent from my Android device with K-9 Mail. Please excuse my brevity.",
    "-- \nSent from my Android device with K-9 Mail. Please excuse my brevity.",
    "Sent from my phone, please excuse typos",
    "Sent from Mail<https://go.microsoft.com/fwlink/?LinkId=550986> for Windows",
    "Sent from [Proton Mail](https://proton.me/mail/home) for iOS",
    "Met vriendelijke groet,\nMaya",
    "MC",
    "Cheers,\nmaya",
    "Thanks all",
    "Thx - Maya",
]
SIGNATURES = [
    "Best,\nMaya\n\n*Maya Chen* (she/her)\nHead of operations\nm: +1 415 555 0100 | e: "
    "maya@acme.test\nwww.acme.test",
    "Maya Chen\nSenior finance manager\nAcme Ltd, 1 First Avenue, 3rd floor, London EC1A 1BB\n"
    "Registered in England and Wales No. 01234567",
    "-- \nMaya Chen\nCo-founder & CEO, Acme\nBook a meeting "
    "<https://calendly.com/maya?month=1>\n[image: Acme logo] <https://acme.test>",
    "Kind regards,\n\nMaya Chen\nOperations Lead\nT +44 (0)20 7946 0000\n\nPlease consider the "
    "environment before printing this email.",
    "Mit freundlichen Grüßen\n\nMaya Chen\nLeiterin Betrieb\n\nAcme GmbH\nHauptstraße 5, 10115 "
    "Berlin\nSitz der Gesellschaft: Berlin\nAmtsgericht Charlottenburg HRB 12345\n"
    "Geschäftsführer: Omar Ali",
    "Bien cordialement,\nMaya Chen\nResponsable des opérations\nTél. : 01 23 45 67 89",
    "Un saludo,\nMaya Chen\nDirectora de operaciones",
    "Thanks!\n\n--\n\nMaya Chen\n\nPronouns: she/her\n\nAcme, Inc.",
    "Maya\n\nCONFIDENTIALITY NOTICE: The contents of this email message and any attachments "
    "are intended solely for the addressee(s) and may contain confidential and/or "
    "privileged information.",
    "Maya\n\nIMPORTANT: The contents of this email are confidential. They are intended for "
    "the named recipient(s) only. If you have received this email by mistake, please "
    "notify the sender.",
    "Maya\n\nNOTICE: This e-mail is intended only for the addressee and may be privileged.\n\n"
    "If you have received it in error, please notify the sender and delete it.",
    "Maya\n\nCe message et ses pièces jointes sont confidentiels. Si vous n'êtes pas le "
    "destinataire, merci de le détruire.",
    "Maya Chen | Acme\nFollow us on LinkedIn | Twitter\n[A picture containing text, logo  "
    "Description automatically generated]",
]
INTRODUCTIONS = [
    "Am Sa., 2. Jan. 2027 um 09:00 Uhr schrieb <signoff@acme.test>:",
    "Le sam. 2 janv. 2027 à 09:00, <signoff@acme.test> a écrit :",
    "El sáb, 2 ene 2027 a las 9:00, <signoff@acme.test> escribió:",
    "Op za 2 jan 2027 om 09:00 schreef <signoff@acme.test>:",
    "<signoff@acme.test> 于2027年1月2日周六 09:00写道：",
    "сб, 2 янв. 2027 г. в 09:00, <signoff@acme.test>:",
    "On 1/2/27 09:00, signoff@acme.test wrote:",
    "signoff@acme.test wrote on 02.01.27 09:00:",
    "Il giorno sab 2 gen 2027 alle ore 09:00 <signoff@acme.test> ha\nscritto:",
    "Em sáb., 2 de jan. de 2027 às 09:00, <signoff@acme.test>\nescreveu:",
    "On January 2, 2027 9:00:00 AM GMT+01:00, signoff@acme.test wrote:",
    "2027년 1월 2일 (토) 오전 9:00, <signoff@acme.test>님이 작성:",
    "-------- Original Message --------\nOn Jan 2, 2027, 09:00, wrote:",
    "---- On Sat, 02 Jan 2027 09:00:00 +0000 signoff@acme.test wrote ---",
    "Quoting signoff@acme.test:",
    "signoff@acme.test writes:",
    "On Sat, Jan 02, 2027 at 9:00 AM, < signoff@acme.test > wrote:",
    "W dniu 2.01.2027 o 09:00, signoff@acme.test pisze:",
]
HEADINGS = [
    "Von: signoff@acme.test <signoff@acme.test>\nGesendet: Samstag, 2. Januar 2027 09:00\nAn: Maya\n"
    f"Betreff: {SUBJECT}",
    f"De : signoff@acme.test\nEnvoyé : samedi 2 janvier 2027 09:00\nÀ : Maya\nObjet : {SUBJECT}",
    "-------- Original message --------\nFrom: signoff@acme.test\nDate: 1/2/27 09:00 (GMT+01:00)\n"
    f"To: Maya Chen <maya@acme.test>\nSubject: {SUBJECT}",
    "-----Ursprüngliche Nachricht-----\nVon: signoff@acme.test\nGesendet: 2.1.2027\nAn: Maya\n"
    f"Betreff: {SUBJECT}",
    'On 02/01/2027, 09:00, "signoff@acme.test" <signoff@acme.test> wrote:',
    f"*From:* signoff@acme.test\n*Sent:* Saturday\n*To:* Maya\n*Subject:* Approve: Refund\n 400 [{TOKEN}]\n\n"
    "CAUTION: This email originated from outside of the organization. Do not click links or\n"
    "open attachments unless you recognize the sender and know the content is safe.",
    f"From: signoff@acme.test\nSent: 9:00\nTo: Maya\nReply-To: signoff+{TOKEN}@acme.test\n"
    f"Subject: {SUBJECT}\n\n"
    "You don't often get email from signoff@acme.test. Learn why this is "
    "important<https://aka.ms/LearnAboutSenderIdentification>",
    "------------------ 原始邮件 ------------------\n发件人: signoff@acme.test\n发送时间: 2027年1月2日\n"
    f"收件人: Maya\n主题: {SUBJECT}",
]
CONDITIONS = [
    "make it fifty",
    "Make It Fifty",
    "USE THE OLD ADDRESS",
    "Max 50",
    "Up to 50 EUR",
    "Friday",
    "Next Week",
    "Without the attachment",
    "cc Omar",
    "Nur die Hälfte",
    "Ohne Anhang",
    "si Omar est d'accord",
    "只付一半",
    "Sent from the wrong account, fix that",
    "Sent from support rather than sales",
    "Check With Omar",
    "ask the manager",
    "send to the finance manager",
    "Omar to confirm",
    "For Ana",
    "Maya says fifty",
    "50 max",
    "Refund 50",
    "Shorter Please",
    "Less Formal",
    "In German",
    "Under 100",
    "Manager approval missing",
]


def test_a_plain_yes_accepts_whatever_the_client_adds():
    replies = [
        *(f"Approve\n\n{footer}\n\n{QUOTES['gmail']}" for footer in FOOTERS),
        *(f"Approve\n\n{introduction}\n{MARKED}" for introduction in INTRODUCTIONS),
        *(f"Approve\n\n{heading}\n\n{LETTER}" for heading in HEADINGS),
    ]
    assert [reply.partition("Reply above")[0] for reply in replies if not accepts(read(reply))] == []


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_signature_accepts_once_the_lines_that_were_reported_are_remembered(signature):
    reported = unknown(read(f"Approve\n\n{signature}\n\n{QUOTES['gmail']}"))
    assert reported
    assert accepts(read(f"ok\n\n{signature}\n\n{QUOTES['outlook']}", signature=reported))


def test_an_introduction_in_another_language_is_reported():
    line = "signoff@acme.test, 2 Oca 2027 Cmt, 09:00 tarihinde şunu yazdı:"
    assert unknown(read(f"Approve\n\n{line}\n{MARKED}")) == [line]


def test_a_condition_is_found_wherever_it_is_typed():
    places = [
        "approve\n{}",
        "accept\n\n-- \nMaya Chen\n{}",
        "approve\nThanks,\n{}",
        f"approve\n\n{QUOTES['gmail']}\n{{}}",
        f"approve\n\n{HEADINGS[0]}\n{{}}\n\n{LETTER}",
        f"approve\n\n{HEADINGS[0]} {{}}\n\n{LETTER}",
        f"approve\n\n{HEADINGS[0]}\n\n{LETTER[:30]}\n{{}}",
        f"approve\n\n{HEADINGS[0]}\n\n{LETTER.strip()} {{}}",
    ]
    replies = [place.format(condition) for place in places for condition in CONDITIONS]
    assert [reply for reply in replies if accepts(read(reply))] == []


def test_a_quoted_letter_may_be_laid_out_anew_but_not_reworded():
    link = f"mailto:signoff@acme.test?subject=%5B{TOKEN}%5D"
    unmarked = [
        "\n".join(row for line in LETTER.splitlines() for row in textwrap.wrap(line, 50) or [""]),
        LETTER.replace("https://acme.test/help", "https://eur01.safelinks.test/?url=acme.test%2Fhelp"),
        LETTER.replace("ana@client.test", "ana@client.test<mailto:ana@client.test>"),
        html_text(HTML),
        html_text(HTML).replace("Accept", f"Accept<{link}>"),
        html_text(HTML).replace("Accept", f"Accept\n<{link[:30]}\n{link[30:]}>"),
    ]
    quotes = [f"{HEADINGS[0]}\n\n{each}" for each in unmarked]
    quotes += [textwrap.indent(each, "> ") for each in unmarked]
    for quote in quotes:
        assert accepts(read(f"approve\n\n{quote}")), quote
        for reworded in ("40", "400 is too much", "400 只付一半", "400 👎"):
            assert unknown(read(f"approve\n\n{quote}".replace("400", reworded)))


@pytest.mark.parametrize("quote", QUOTES.values())
def test_a_command_counts_only_above_the_quote(quote):
    assert not accepts(read(f"> approve\n{quote}"))
    assert not accepts(read(f"{quote or '>'}\napprove"))


def test_answers_among_quoted_lines_are_reported():
    reply = "approve\n\n> - Amount: 400\nHalf\n\n> - To: ana@client.test\nHer other address"
    assert {"Half", "Her other address"} <= set(unknown(read(reply)))


@pytest.mark.parametrize("line", ["Begin forwarded message:", "-------- Weitergeleitete Nachricht --------"])
def test_no_forward_accepts(line):
    assert read(f"approve\n\n{line}\n\n{HEADINGS[0]}\n\n{LETTER}") == Forwarded()


def test_markup_within_a_word_does_not_split_it():
    assert accepts(read(None, "<p><span>A</span><span lang=en>pprove</span></p>"))
