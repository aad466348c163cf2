"""A mail's text and HTML as a person's client writes them: their words, their signature, then the quote."""

from html import escape
from typing import NamedTuple

_QUOTE_STYLE = "margin:0 0 0 .8ex;border-left:1px solid #ccc;padding-left:1ex"


class Bodies(NamedTuple):
    text: str
    html: str


def bodies(words: str, signature: str = "", quote: str = "") -> Bodies:
    """Lay out a mail. The first line of `quote` says who wrote the rest of it, and when."""
    own = "\n\n".join(filter(None, [words.rstrip(), signature]))
    if not quote:
        return Bodies(own, _as_html(own))
    introduction, _, quoted = quote.partition("\n")
    marked = "\n".join(f"> {line}".rstrip() for line in quoted.splitlines())
    # Gmail folds a quote away by its class, and Apple Mail and Thunderbird by its type.
    return Bodies(
        f"{own}\n\n{introduction}\n{marked}",
        f'{_as_html(own)}<br><div class="gmail_quote">{_as_html(introduction)}'
        f'<blockquote type="cite" style="{_QUOTE_STYLE}">{_as_html(quoted)}</blockquote></div>',
    )


def _as_html(text: str) -> str:
    lines = "<br>".join(escape(line, quote=False) for line in text.splitlines())
    return f'<div dir="auto" style="white-space:pre-wrap">{lines}</div>'
