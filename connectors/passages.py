"""Cuts a help page into passages that are short enough to quote and know their heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference

SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".rst", ".html", ".htm", ".pdf", ".docx")

_BLOCKS = MarkdownIt().disable("inline")
_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
_LABEL = re.compile(r"\[([^][]{1,200})](?![(:])")
# Up to 1,200 characters that end with the section, or else with a paragraph, or else with a word.
_PIECE = re.compile(r"\S(?:.{0,1200}\Z|.{200,1200}(?=\n\n)|.{0,1200}(?=\s)|.{1200})", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Passage:
    source: str
    heading: str
    text: str


def passages(source: str, page: str) -> Iterator[Passage]:
    """Cut up a page's text. That of a web page or a Word document has headings as Markdown does."""
    found: dict[str, Any] = {}
    if source.lower().endswith((".txt", ".rst", ".pdf")):
        sections = [("", page)]
    else:
        sections = list(_sections(_FRONT_MATTER.sub(r"\1\n\n", page), found))
    for heading, text in sections:
        for piece in _PIECE.findall(text):
            yield Passage(source, heading, _with_links(piece.rstrip(), found.get("references", {})))


def _with_links(text: str, references: dict[str, dict[str, str]]) -> str:
    """Add the addresses of links like [the form][1], which Markdown keeps elsewhere on the page."""
    links = {label: references.get(normalizeReference(label)) for label in _LABEL.findall(text)}
    missing = {label: link["href"] for label, link in links.items() if link and link["href"] not in text}
    return "\n".join([text, *(f"[{label}]: {address}" for label, address in missing.items())])


def _sections(markdown: str, found: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each stretch of text, with the headings above it: "Refunds > After 30 days".

    The parser leaves the page's link references in `found`.
    """
    lines, tokens = markdown.split("\n"), _BLOCKS.parse(markdown, found)
    trail: dict[str, str] = {}
    start = 0
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            yield " > ".join(trail.values()), "\n".join(lines[start : token.map[0]])
            trail = {tag: title for tag, title in trail.items() if tag < token.tag}
            trail[token.tag], start = tokens[index + 1].content, token.map[1]
    yield " > ".join(trail.values()), "\n".join(lines[start:])
