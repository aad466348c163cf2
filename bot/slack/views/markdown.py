"""A worker's Markdown as Slack's rich text.

It is made only of `text` elements, which Slack does not parse, so it can mention nobody. A link is written
out as its label and its address.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as MarkdownNode

from bot.slack.views.blocks import DIVIDER, Block, Element, prose
from bot.slack.views.limits import SECTION_TEXT, size
from policy.text import visible

LARGEST_BLOCK = 2 * SECTION_TEXT
"""Serialized. A longer paragraph or list is shown as it was written, since plain text can be split."""
LONGEST_FORMATTED = 40_000
"""Characters. A longer text fits no message however it is drawn, and could take seconds to parse."""
DEEPEST_LIST = 8
DEEPEST_MARKUP = 30

_STYLES = {"strong": "bold", "heading": "bold", "em": "italic", "s": "strike", "code_inline": "code"}
_LISTS = {"bullet_list": "bullet", "ordered_list": "ordered"}
_CONTAINERS = {*_LISTS, "list_item", "blockquote", "table", "thead", "tbody", "tr"}
_PARSER = MarkdownIt("js-default").disable("reference")  # A reference's line would vanish.


def formatted(text: str) -> list[Block]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    nodes = _parsed(text) if len(text) <= LONGEST_FORMATTED else []
    return [block for node in nodes for block in _blocks(node, lines)] or prose(text)


def unformatted(text: str) -> str:
    """The words without their markup, for a notification."""
    return "".join(span["text"] for span in _lines(_parsed(text))) or text


def _parsed(text: str) -> list[MarkdownNode]:
    """Nothing if it nests so deeply that the parser would drop words, or its tree overflow the stack."""
    tokens = _PARSER.parse(text)
    levels = (each.level for token in tokens for each in (token, *(token.children or ())))
    return MarkdownNode(tokens).children if max(levels, default=0) <= DEEPEST_MARKUP else []


def _blocks(node: MarkdownNode, lines: list[str]) -> list[Block]:
    assert node.map
    written = "\n".join(lines[slice(*node.map)]).strip("\n")
    match node.type:
        case "hr":
            return [DIVIDER]
        case "bullet_list" | "ordered_list":
            parts = list(_list(node))
        case "table":  # Only a fixed width keeps its columns.
            parts = [_part("rich_text_preformatted", _span(written))]
        case "fence" | "code_block":
            parts = [_part("rich_text_preformatted", _span(node.content.rstrip("\n")))]
        case "blockquote":
            parts = [_part("rich_text_quote", _lines(node.children))]
        case _:
            parts = [_part("rich_text_section", _spans(node))]
    block = {"type": "rich_text", "elements": parts}
    return [block] if size(block) <= LARGEST_BLOCK else prose(written)


def _list(node: MarkdownNode, depth: int = 0) -> Iterator[Element]:
    """Slack's lists do not nest. An inner one follows its item, indented, and the outer one then goes on."""
    items: list[Element] = []
    before = max(int(node.attrs.get("start", 1)) - 1, 0)
    for item in node.children:
        inner = [child for child in item.children if child.type in _LISTS]
        items.append(_part("rich_text_section", _lines([one for one in item.children if one not in inner])))
        if inner or item is node.children[-1]:
            layout = {"style": _LISTS[node.type], "indent": min(depth, DEEPEST_LIST), "offset": before}
            yield {"type": "rich_text_list", **layout, "elements": items}
            items, before = [], before + len(items)
        for each in inner:
            yield from _list(each, depth + 1)


def _lines(nodes: Sequence[MarkdownNode]) -> list[Element]:
    return [span for node in nodes for span in (*_span("\n"), *_spans(node))][1:]


def _spans(node: MarkdownNode, styles: Sequence[str] = ()) -> list[Element]:
    if node.type in ("softbreak", "hardbreak"):
        return _span("\n", styles)
    if node.type in _STYLES:
        styles = [*styles, _STYLES[node.type]]
    if not node.children and node.token:
        spans = _span(node.content, styles)
    elif node.type in _CONTAINERS:
        spans = _lines(node.children)
    else:
        spans = [span for child in node.children for span in _spans(child, styles)]
    if node.type in ("link", "image"):
        address = str(node.attrs.get("href") or node.attrs.get("src", ""))
        if address.removeprefix("mailto:") != "".join(span["text"] for span in spans):
            spans += _span(f" ({address})", styles)
    return spans


def _span(text: str, styles: Sequence[str] = ()) -> list[Element]:
    style = {"style": dict.fromkeys(styles, True)} if styles else {}
    return [{"type": "text", "text": visible(text), **style}] if text else []


def _part(kind: str, spans: list[Element]) -> Element:
    """Slack refuses an empty one. Neighbours of one style are joined, to keep a message small."""
    joined = [
        alike[0] | {"text": "".join(span["text"] for span in alike)}
        for alike in (list(group) for _, group in groupby(spans, lambda span: span.get("style")))
    ]
    return {"type": kind, "elements": joined or _span(" ")}
