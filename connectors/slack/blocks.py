"""The words in a message's blocks and attachments, as Slack's markup."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

ReceivedBlock = Mapping[str, Any]

_MENTIONS = {
    "user": ("@", "user_id"),
    "channel": ("#", "channel_id"),
    "usergroup": ("!subteam^", "usergroup_id"),
    "broadcast": ("!", "range"),
}


def of_blocks(blocks: Iterable[ReceivedBlock]) -> str:
    return _lines(map(_words, blocks))


def of_attachment(attachment: ReceivedBlock) -> str:
    """What an attachment shows. Its fallback is for a client that can show none of the rest."""
    title, link = attachment.get("title"), attachment.get("title_link")
    fields = ((field.get("title"), field.get("value")) for field in attachment.get("fields") or ())
    parts = [
        attachment.get("pretext"),
        attachment.get("author_name"),
        f"<{link}|{title}>" if title and link else title,
        attachment.get("text"),
        *(": ".join(str(part) for part in field if part not in (None, "")) for field in fields),
        of_blocks(attachment.get("blocks") or ()),
    ]
    return _lines([_lines(parts) or attachment.get("fallback"), attachment.get("footer")])


def of_forward(attachment: ReceivedBlock) -> str:
    """A message that was forwarded or linked to, marked as a quotation."""
    blocks = [
        block
        for each in attachment.get("message_blocks") or ()
        for block in each.get("message", {}).get("blocks", ())
    ]
    words = of_message(attachment.get("text") or "", [*blocks, *(attachment.get("blocks") or ())])
    files = [f"[{file.get('name') or 'a file'}]" for file in attachment.get("files") or ()]
    author = attachment.get("author_name") or attachment.get("author_subname") or "someone"
    lines = (_lines([words, *files]) or attachment.get("fallback", "")).splitlines()
    return _lines([f"Forwarded message from {author}:", *(f"&gt; {line}" for line in lines)])


def of_message(text: str, blocks: Iterable[ReceivedBlock], *, typed: bool = True) -> str:
    """A message's text and blocks. Where a person `typed` it, the text already holds all of its rich text."""
    shown = of_blocks(each for each in blocks if not (typed and text and each.get("type") == "rich_text"))
    if _bare(text) in _bare(shown):
        return shown or text
    return text if _bare(shown) in _bare(text) else _lines([text, shown])


def _words(node: ReceivedBlock | None) -> str:
    match node or {}:
        case {"type": "mrkdwn" | "plain_text", "text": str(text)}:
            return text
        case {"type": "text" | "raw_text" | "markdown", "text": str(text)}:
            return escape(text, quote=False)
        case {"type": "link", "url": url} as link:
            return f"<{url}|{escape(link.get('text', ''), quote=False)}>"
        case {"type": "button", "text": label} as button:
            return f"<{button['url']}|{_words(label)}>" if button.get("url") else f"[{_words(label)}]"
        case {"type": kind} as mention if kind in _MENTIONS:
            sigil, name = _MENTIONS[kind]
            return f"<{sigil}{mention.get(name, '')}>"
        case {"type": "emoji", "name": name}:
            return f":{name}:"
    return _laid_out(node) if node else ""


def _laid_out(node: ReceivedBlock) -> str:
    inner = [_words(each) for each in node.get("elements") or ()]
    match node.get("type"):
        case "rich_text_section" | "rich_text_preformatted":
            return "".join(inner).rstrip("\n")
        case "rich_text_quote":
            return _lines(f"&gt; {line}" for line in "".join(inner).splitlines())
        case "rich_text_list":
            return _lines(f"• {item}" for item in inner)
        case "context" | "actions":
            return " ".join(filter(None, inner))
        case "table":
            return _lines(" | ".join(map(_words, row)) for row in node.get("rows", ()))
    # Any other block, also of a kind that Slack adds later, is read by the names that the kinds share.
    named = (node.get(name) for name in ("title", "label", "text", "description", "body"))
    parts = [*named, *(node.get("fields") or ()), node.get("accessory")]
    texts = [_words(part) if isinstance(part, Mapping) else part for part in parts]
    return _lines([*texts, *inner]) or str(node.get("alt_text") or node.get("fallback") or "")


def _lines(parts: Iterable[object]) -> str:
    return "\n".join(str(part) for part in parts if part)


def _bare(markup: str) -> str:
    return "".join(filter(str.isalnum, markup))
