"""The fixed lines that mail apps and gateways add to a message. Any other word makes a line someone's own."""

import re

# None of these reads past the next opening bracket, or a run of brackets would take quadratic time.
_SPELLED_LINK = r"[<(\[] ?(?:mailto|https?|tel):[^\s<>(\[]* ?[>)\]]"
_LINK = re.compile(rf"{_SPELLED_LINK}|(?:https?://|www\.)\S+")
_PICTURE = re.compile(r"\[(?:image:|cid:|[^][]{0,300}automatically generated)[^][]*]")
_ADDED = re.compile(rf"{_SPELLED_LINK}|\[cid:[^\s\][]*]")
_WEB_LINK = re.compile(r"[<(\[] ?(https?:[^\s<>(\[]*) ?[>)\]]")
# Where footers and banners link to. A gateway may have wrapped the address in one of its own.
_VENDOR = re.compile(
    r"(?://|%2F%2F)(?:[\w-]{1,30}\.){0,3}(?:aka\.ms|go\.microsoft\.com|proton\.me|protonmail\.com|sprh\.mn"
    r"|superhuman\.com|yahoo\.com|onelink\.me|aol\.com|apps\.apple\.com|play\.google\.com|sparkmailapp\.com"
    r"|zoho\.com)(?![\w.-])",
    re.IGNORECASE,
)
_BRAND = (
    r"(?:i(?:phone|pad|os)(?:'a)?|android|galaxy|samsung|pixel|huawei|blackberry|windows(?: 1[01])?|mac"
    r"|outlook|gmail|yahoo|aol|proton|zoho|k-9|thunderbird|spark|superhuman|verizon|t-mobile)"
)
_DEVICE = r"(?:(?:smart|cell)?phone|mobile|device|tablet)"
_APP = rf"(?:{_BRAND}|{_DEVICE}|app|e?mail)"
# "Sent with secure email" and "Sent via phone" name no app, and could be instructions.
_FOOTER = re.compile(
    r"(?:sent (?:via|with|using) (?:proton ?mail(?: secure email)?|zoho mail|spark|superhuman|blackberry)"
    r"|(?:sent|get|obtener|obter|télécharger|envoyé|enviado|inviato|verzonden|verstuurd|sendt|skickat"
    r"|gesendet|wysłane|отправлено|von)"
    r"(?: (?:from|my|de|depuis|mon|à partir|desde|mi|do|meu|dal?|mio|met|vanaf|mijn|fra|från"
    r"|min|von|mit|meinem|z|\u0441))*"
    rf" (?:{_BRAND}|(?<!get ){_DEVICE}|mail(?= for )))"
    rf"(?:,? (?:(?:for|on|with|pour|para|per|für|voor) )?{_APP})*(?: gesendet)?"
    r"(?:[.,] please excuse (?:my brevity|(?:any )?typos))?\.?"
    r"|(?:发自我的|從我的)i(?:phone|pad)(?: ?傳送)?|i(?:phone|pad)から送信"
)
# Microsoft 365 puts these above a letter, and Yahoo Mail the letter's style sheet.
_BANNER = re.compile(
    r"(?:caution: )?this e-?mail originated from outside (?:of )?(?:the|your|our) organi[sz]ation\."
    r"(?: do not click links or open attachments unless you recogni[sz]e the sender"
    r" and know the content is safe\.)?"
    r"|\[?you don['\u2019]t often get email from \S+@\S+ learn why this is important(?: at \S+ ?])?"
    r"|(?:#yiv\d+ )*a(?:\[x-apple-data-detectors]| \.\w+)? ?{[\w\s:;!-]*}"
)


def without_links(text: str) -> str:
    """Removes every link and picture, which clients rewrite when they quote a letter."""
    return _LINK.sub("", _PICTURE.sub("", text)).strip()


def links_in(text: str) -> list[str]:
    """The links and pictures that `without_links` removes."""
    return _PICTURE.findall(text) + _LINK.findall(text)


def as_typed(line: str) -> str:
    """Removes the addresses that a client spells out behind a link's words when it turns HTML into text."""
    return _ADDED.sub("", line)


def has_own_link(line: str) -> bool:
    """Whether a line has a web address in brackets, other than those in mail apps' footers and banners."""
    return not all(map(_VENDOR.search, _WEB_LINK.findall(line)))


def is_footer(line: str) -> bool:
    """Whether the line is a mail app's own, such as "Sent from my iPhone"."""
    return bool(_FOOTER.fullmatch(re.sub(r"[\[\]]", "", line.casefold())))


def is_banner(line: str) -> bool:
    return bool(_BANNER.fullmatch(line.casefold()))
