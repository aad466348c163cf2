"""What a mail client writes above a quote: "On DATE, NAME wrote:", a divider, or a block of headers."""

import re
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

import quotequail

LONGEST_INTRODUCTION = 4

_WROTE = (
    "wrote|writes|quoting|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|napisał|pisze"
    "|kirjoitti|napsal|написал|пишет|写道|님이|작성"
)
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d\d?[./]\d\d?[./]\d\d")
_TIME = re.compile(r"\d[:.]\d\d(?!\d)")
_AUTHOR = (re.compile(r"\w@\w"), re.compile(_WROTE, re.IGNORECASE))
# Gmail's form in languages for which it has no sentence: a date, then a time with its zone or an address.
_BARE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d? (?:\d\d?:\d\d GMT[+-]|.*<\S+@\S+>$)")
_FORWARD = re.compile(
    r"forwarded|weitergeleitet|transféré|réexpédié|reenviado|encaminhad|inoltrato|doorgestuurd"
    r"|vidarebefordrat|videresendt|пересылаемое|转发|転送",
    re.IGNORECASE,
)
_LABELS = {
    "from": (
        "from|von|de|da|van|från|fra|od|от|від|από|lähettäjä|kimden|feladó|差出人|发件人|寄件者|보낸 사람"
    ),
    "date": (
        "sent|date|gesendet|datum|envoyé|enviado(?: el)?|enviada em|fecha|data|inviato|verzonden|skickat"
        "|sendt|dato|wysłane|lähetetty|gönderildi|отправлено|送信日時|发送时间"
    ),
    "to": "to|an|à|para|a|aan|till|til|do|vastaanottaja|kime|кому|宛先|收件人",
    "reply-to": "reply[- ]to|antwort an|répondre à",
    "subject": (
        "subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|aihe|konu|тема|件名|主题"
    ),
}
_HEADER = re.compile(r"(\w[\w -]{0,20}?) ?[:\uff1a](.*)")
_MONTHS = """
    january januar janvier enero janeiro gennaio januari января stycznia tammik
    february februar février febrero fevereiro febbraio februari февраля lutego helmik
    march märz mars marzo março maart mrt marts марта marca maalisk
    april avril abril aprile апреля kwietnia huhtik
    may mai mayo maio maggio mei maj мая maja toukok
    june juni juin junio junho giugno июня czerwca kesäk
    july juli juillet julio julho luglio июля lipca heinäk
    august août agosto augustus augusti августа sierpnia elok
    september septembre septiembre setembro settembre сентября września syysk
    october oktober octobre octubre outubro ottobre октября października lokak
    november novembre noviembre novembro ноября listopada marrask
    december dezember décembre diciembre dezembro dicembre desember декабря grudnia jouluk
""".strip().splitlines()
_WEEKDAYS = """
    monday montag lundi lunes segunda lunedì maandag mandag måndag poniedziałek
    tuesday dienstag mardi martes terça martedì dinsdag tirsdag tisdag
    wednesday mittwoch mercredi miércoles quarta mercoledì woensdag onsdag
    thursday donnerstag jeudi jueves quinta giovedì donderdag torsdag czwartek
    friday freitag vendredi viernes sexta venerdì vrijdag fredag
    saturday samstag samedi sábado sabato zaterdag lørdag lördag sobota
    sunday sonntag dimanche domingo domenica zondag søndag söndag niedziela
""".strip().splitlines()
_FILLERS = """
    on at am pm gmt utc cet cest bst est edt cst cdt mst mdt pst pdt st nd rd th um uhr le à a el las la p m
    em às de il giorno alle ore ha op om het volgende heeft den kl w dniu o mo di mi do fr sa so ma wo vr za
    zo wt śr pt ti to pe su ke klo po út čt ne v odesílatel aest aedt acst acdt awst nzst nzdt ist jst
    sgt hkt eet eest msk sast brt akst akdt hst mez mesz пн вт \u0441\u0440 чт пт \u0441\u0431 вс \u0433 в
"""
_OF_ANY_DATE = frozenset({*_FILLERS.split(), "feira", *_WROTE.split("|")})
_CLOCK = re.compile(
    r"(?:gmt|utc)[+-]\d\d?(?::?\d\d)?|[+-][01]\d:?[0-4][05](?!\d)"
    r"|(?<!\d)(?:[01]?\d|2[0-3])[:.][0-5]\d(?:[:.][0-5]\d)?(?!\d)"
)
_WORD = re.compile(r"""[^\W\d_]+|\d+|[^\w\s<>()\[\].,:;/@+"'\uff08\uff09\uff0c\uff1a-]""")
_DATE_SIGNS = re.compile("[年月日火水木金土于周星期一二三四五六上下午前後년월일화수목금토오전후]")


def opening(lines: Sequence[str]) -> int:
    """Returns how many of these lines introduce a quote: none if the first is still the writer's own."""
    if is_divider(lines[0]) or starts_headers(lines):
        return 1
    return introduction(lines)


def introduction(lines: Sequence[str]) -> int:
    """Returns how many of these lines are a client's "On DATE, NAME wrote:", in any language."""
    return next((n for n in range(1, LONGEST_INTRODUCTION + 1) if _introduces(lines[:n])), 0)


def is_divider(line: str) -> bool:
    """Whether the line is one such as "-----Original Message-----". A bare rule could be the writer's own."""
    if re.fullmatch(r"-+ 原始邮件 -+", line):
        return True
    known = quotequail.unwrap(line.strip("_")) if line.endswith(("-", "_", ":")) else None
    return forwards(line) or bool(known and known["type"] == "forward" and len(known) == 1)


def forwards(line: str) -> bool:
    return line.endswith(("--", ":")) and bool(_FORWARD.search(line))


def starts_headers(lines: Sequence[str]) -> bool:
    first = [header(line)[0] for line in lines[:2]]
    opens = first[0] == "from" or first == ["date", "from"]  # GMX and web.de put the date first.
    return opens and sum(bool(_HEADER.match(line)) for line in lines) >= 3


def header(line: str) -> tuple[str | None, str]:
    """Returns the English name and the value of a quoted header, or None and the line."""
    if found := _HEADER.match(line):
        for name, labels in _LABELS.items():
            if re.fullmatch(labels, found[1], re.IGNORECASE):
                return name, found[2].strip()
    return None, line


def words_in(text: str) -> set[str]:
    """Returns the words, numbers and signs of a heading, without the punctuation that clients choose."""
    return set(_WORD.findall(text.casefold()))


def strange_words(text: str, names: Collection[str], sent_at: float | None) -> set[str]:
    """Returns what is neither a time, the letter's date, nor among the `names` of the two who correspond."""
    words = words_in(_DATE_SIGNS.sub(" ", _CLOCK.sub(" ", text.casefold()))).difference(names, _OF_ANY_DATE)
    if sent_at is None:
        return {word for word in words if not word.isdecimal()} - _spellings(*_MONTHS, *_WEEKDAYS)
    for hours in (-12, 0, 15):  # The client names the day in its own time zone.
        day = datetime.fromtimestamp(sent_at, UTC) + timedelta(hours=hours)
        words -= {*f"{day:%Y %y %m %d} {day.month} {day.day}".split()}
        words -= _spellings(_MONTHS[day.month - 1], _WEEKDAYS[day.weekday()])
    return words


def _spellings(*rows: str) -> set[str]:
    return {name[:n] for row in rows for name in row.split() for n in (3, 4, 5, None)}


def _introduces(lines: Sequence[str]) -> bool:
    """Whether the lines are an introduction, perhaps wrapped.

    quotequail takes any line that starts with "On" above one that ends in "wrote:", and so loses "On second
    thought, no". Here a line belongs only if the introduction would be incomplete without it.
    """
    joined = " ".join(lines).strip("- ")
    if not all(lines):
        return False
    if not joined.endswith((":", "\uff1a", "wrote")):
        return len(lines) == 1 and bool(_BARE.match(joined))
    if len(lines) == 1:
        return _parts(joined) >= 2 and any(part.search(joined) for part in _AUTHOR)
    return _parts(joined) >= 3 > _parts(" ".join(lines[1:])) and all(map(_parts, lines))


def _parts(text: str) -> int:
    return sum(bool(part.search(text)) for part in (_DATE, _TIME, *_AUTHOR))
