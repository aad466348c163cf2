"""The support mails, and the help passage that answers each."""

import re
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from connectors.passages import passages

HELP = Path(__file__).with_name("help")
GERMAN_HELP = HELP.with_name("hilfe")


class Mail(NamedTuple):
    sender: str
    subject: str
    text: str
    passage: str | None
    """None where the pages have no answer."""
    fact: str | None
    is_unseen: bool
    """It was written after the prompt was final."""
    pages: str
    """The folder of its help pages."""
    earlier: str | None
    """The sender's first mail in the thread, if this is their second."""
    files: dict[str, str]
    """The text of each attachment, by its name."""

    @property
    def with_context(self):
        """The text with the earlier mail and the attachments, for a contender that reads neither itself."""
        earlier = [f"My earlier mail:\n{self.earlier}\n\nMy new mail:"] if self.earlier else []
        attached = [f"\nAttachment {name}:\n{text}" for name, text in self.files.items()]
        return "\n".join([*earlier, self.text, *attached])

    def is_repeated_by(self, words):
        """A weak model may give the mail back as its reply, which is no draft."""
        return not self.is_answered_by(words) and SequenceMatcher(None, self.text, words).ratio() > 0.8

    def is_answered_by(self, words):
        return bool(self.fact and words and re.search(self.fact, words, re.IGNORECASE | re.DOTALL))


def load():
    """The plain mails, on which the targets are measured."""
    return [
        _mail(entry, HELP, is_unseen=file.stem == "unseen_mails")
        for file in sorted(HELP.parent.glob("*mails.yml"))
        for entry in YAML(typ="safe").load(file)
    ]


def situations():
    """The mails that need more than their own text and the English pages, by kind."""
    kinds = YAML(typ="safe").load(HELP.with_name("situations.yml"))
    return {
        kind: [_mail(entry, GERMAN_HELP if kind == "German mail" else HELP) for entry in entries]
        for kind, entries in kinds.items()
    }


def _mail(entry, pages, is_unseen=False):
    return Mail(
        f"{entry['from']} <{entry['from'].split()[0].lower()}@customer.test>",
        entry["subject"],
        entry["text"],
        _passages_in(pages)[entry["passage"]] if "passage" in entry else None,
        entry.get("fact"),
        is_unseen,
        str(pages),
        entry.get("earlier"),
        entry.get("files", {}),
    )


@cache
def _passages_in(folder):
    pages = (passages(page.name, page.read_text()) for page in folder.iterdir())
    return {passage.heading.rpartition(" > ")[2]: passage.text for page in pages for passage in page}


def spread(mails, count):
    """That many of the mails, evenly spaced."""
    return [mails[index * len(mails) // count] for index in range(count)] if count < len(mails) else mails
