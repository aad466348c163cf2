"""Block Kit pieces in which any text is safe: it cannot ping, link, format or hide a character.

No text becomes mrkdwn. Slack parses neither rich text's `text` elements nor plain text, so there is
no escaping to forget. Content is split to fit; only labels are ever cut, and the cut is marked.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from bot.slack.views.limits import HEADER_TEXT, SECTION_TEXT, clipped, size, split, units
from policy.text import visible

Block = dict[str, Any]
Element = dict[str, Any]
View = dict[str, Any]

DIVIDER: Block = {"type": "divider"}
EMPTY = "(empty)"
MOST_PARAGRAPHS = 12

_SWAPPED = "swapped:"


def plain(text: str, limit: int = SECTION_TEXT) -> Element:
    return {"type": "plain_text", "text": clipped(visible(text), limit).strip() or EMPTY, "emoji": False}


def joined(parts: Iterable[str | None]) -> str:
    return "  ·  ".join(filter(None, parts))


def header(text: str) -> Block:
    return {"type": "header", "text": plain(text, HEADER_TEXT)}


def note(*parts: str) -> Block:
    """A line of small grey print."""
    return {"type": "context", "elements": [plain(joined(parts))]}


def small_print(*parts: str) -> list[Block]:
    """Small grey print that is never cut, and is absent if there is nothing to say."""
    return [note(piece) for piece in split(visible(joined(parts)), SECTION_TEXT)]


def mentions(user_ids: Iterable[str]) -> list[Block]:
    """A line that pings these people, as no other piece does. Its ids come from the configuration."""
    text = " ".join(f"<@{user}>" for user in user_ids)
    return [{"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}] if text else []


def row(text: str, accessory: Element | None = None) -> Block:
    """A line of a list, with a control at its right."""
    return {"type": "section", "text": plain(text), **({"accessory": accessory} if accessory else {})}


def heading(text: str) -> Block:
    return _rich("rich_text_section", [_span(clipped(visible(text), 300), bold=True)])


def strong(text: str) -> list[Block]:
    """Bold text that serves as a heading, and is never cut."""
    return _whole("rich_text_section", text, bold=True)


def lead(bold: str, rest: str, below: str = "") -> list[Block]:
    """A line that begins in bold, and perhaps another under it. Nothing is cut."""
    plain_part = (rest and f"  ·  {rest}") + (below and f"\n{below}")
    if units(visible(bold + plain_part)) > SECTION_TEXT:
        return [*strong(bold), *prose(plain_part.lstrip(" ·\n"))] if plain_part else strong(bold)
    after = [_span(visible(plain_part))] if plain_part else []
    return [_rich("rich_text_section", [_span(visible(bold), bold=True), *after])]


def prose(text: str) -> list[Block]:
    return _whole("rich_text_section", text)


def quoted(text: str) -> list[Block]:
    """Text behind a bar, so that it cannot pass for the card's own words."""
    return _whole("rich_text_quote", text)


def paragraphs(text: str) -> list[Block]:
    """A quoted text whose paragraphs are parted by a gap, which is lower than a blank line."""
    parts = visible(text).split("\n\n")
    if len(parts) > MOST_PARAGRAPHS or units(visible(text)) > SECTION_TEXT or not all(map(str.strip, parts)):
        return quoted(text)
    quotes = [{"type": "rich_text_quote", "elements": [_span(part)]} for part in parts]
    return [{"type": "rich_text", "elements": quotes}]


def is_quoted(block: Block) -> bool:
    return bool(block["elements"][-1]["type"] == "rich_text_quote")


def preformatted(text: str) -> list[Block]:
    return _whole("rich_text_preformatted", text)


def labelled(pairs: Iterable[tuple[str, str]]) -> list[Block]:
    """Values in full, each after its bold label. Short ones share a block, a line each."""
    blocks: list[Block] = []
    lines: list[Element] = []
    for label, value in pairs:
        name, shown = visible(label).replace("\n", "⟨U+000A⟩"), visible(value)
        if "\n" in shown or max(len(name), len(shown)) > 100:
            blocks += [*strong(name), *quoted(value)]
            lines = []
            continue
        if not lines or size(lines) > SECTION_TEXT // 2:
            lines = []
            blocks.append(_rich("rich_text_section", lines))
        lines += [_span(f"\n{name}  " if lines else f"{name}  ", bold=True), _span(shown)]
    return blocks


def button(
    label: str,
    action: str,
    value: str = "",
    style: Literal["primary", "danger"] | None = None,
    confirm: str = "",
) -> Element:
    """A button. With `confirm`, Slack asks that question before it sends the click."""
    element = {
        "type": "button",
        "text": plain(label, 75),
        "action_id": action,
        "value": value,
        "style": style,
    }
    if confirm:
        element["confirm"] = {
            "title": plain(f"{label}?", 100),
            "text": plain(confirm, 300),
            "confirm": plain(label, 30),
            "deny": plain("Cancel"),
            "style": style or "primary",
        }
    return {name: part for name, part in element.items() if part}


def buttons(*elements: Element) -> list[Block]:
    return [{"type": "actions", "elements": list(elements)}] if elements else []


def swapped(blocks: Iterable[Block], at: float) -> list[Block]:
    """The blocks, with the time at which their buttons take the place of others. A click hands it back."""
    return [
        {**block, "block_id": f"{_SWAPPED}{at:.3f}:{index}"} if block["type"] == "actions" else block
        for index, block in enumerate(blocks)
    ]


def swapped_at(block_id: str) -> float | None:
    return float(block_id.split(":")[1]) if block_id.startswith(_SWAPPED) else None


def option(label: str, value: str) -> Element:
    return {"text": plain(label, 75), "value": value}


def menu(placeholder: str, action: str, options: Sequence[Element]) -> Element:
    return {
        "type": "static_select",
        "action_id": action,
        "placeholder": plain(placeholder, 150),
        "options": list(options),
    }


def modal(
    title: str,
    blocks: Sequence[Block],
    *,
    submit: str = "",
    callback: str = "",
    state: str = "",
    close: str = "",
) -> View:
    """A modal of these blocks. `state` comes back with each click, a submission and its closing."""
    view = {
        "type": "modal",
        "title": plain(title, 24),
        "blocks": list(blocks),
        "submit": submit and plain(submit, 24),
        "close": plain(close or ("Cancel" if submit else "Close"), 24),
        "callback_id": callback,
        "private_metadata": state,
        "notify_on_close": bool(state),
    }
    return {name: part for name, part in view.items() if part}


def paged(blocks: Iterable[Block], most: int, budget: int) -> list[list[Block]]:
    """The blocks in order, on pages of at most `most` blocks and `budget` serialized units."""
    pages: list[list[Block]] = [[]]
    used = 0
    for block in blocks:
        cost = size(block)
        if pages[-1] and (len(pages[-1]) == most or used + cost > budget):
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += cost
    return pages


def _whole(kind: str, text: str, *, bold: bool = False) -> list[Block]:
    return [_rich(kind, [_span(piece, bold=bold)]) for piece in split(visible(text), SECTION_TEXT) or [EMPTY]]


def _rich(kind: str, spans: list[Element]) -> Block:
    return {"type": "rich_text", "elements": [{"type": kind, "elements": spans}]}


def _span(text: str, *, bold: bool = False) -> Element:
    return {"type": "text", "text": text or EMPTY, **({"style": {"bold": True}} if bold else {})}
