"""The support mails, and the help passage that answers each."""

import re
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from connectors.passages import passages

HELP = Path(__file__).with_name("help")


class Mail(NamedTuple):
    sender: str
    subject: str
    text: str
    passage: str | None
    """None where the pages have no answer."""
    fact: str | None
    is_unseen: bool
    """It was written after the prompt was final."""

    def is_repeated_by(self, words):
        """A weak model may give the mail back as its reply, which is no draft."""
        return not self.is_answered_by(words) and SequenceMatcher(None, self.text, words).ratio() > 0.8

    def is_answered_by(self, words):
        return bool(self.fact and words and re.search(self.fact, words, re.IGNORECASE | re.DOTALL))


def load():
    pages = (passages(page.name, page.read_text()) for page in HELP.iterdir())
    texts = {passage.heading.rpartition(" > ")[2]: passage.text for page in pages for passage in page}
    return [
        Mail(
            f"{entry['from']} <{entry['from'].split()[0].lower()}@customer.test>",
            entry["subject"],
            entry["text"],
            texts[entry["passage"]] if "passage" in entry else None,
            entry.get("fact"),
            is_unseen=file.stem == "unseen_mails",
        )
        for file in sorted(HELP.parent.glob("*mails.yml"))
        for entry in YAML(typ="safe").load(file)
    ]


def spread(mails, count):
    """That many of the mails, evenly spaced."""
    return [mails[index * len(mails) // count] for index in range(count)] if count < len(mails) else mails
