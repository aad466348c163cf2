"""The new values in a reply that says "edit"."""

import re
from collections.abc import Collection

from connectors.email.courtesies import Replier, is_courtesy, plain


def edited_values(words: str, names: Collection[str]) -> dict[str, str]:
    """Returns the values in an edit: each starts at a `name:` or `name=` and runs to the next."""
    known = {name.casefold(): name for name in names}
    values: dict[str, list[str]] = {}
    for line in words.splitlines():
        label = re.match(r"(\w+) ?[:=](.*)", line)
        if label and (name := known.pop(label[1].casefold(), None)):
            values[name] = [label[2]]
        elif values:
            values[next(reversed(values))].append(line)
        elif line.strip():
            break
    return {name: "\n".join(lines).strip() for name, lines in values.items()}


def without_signoff(value: str, writer: Replier) -> str:
    """Cuts a value at the first of its further lines that is only thanks or the writer's name."""
    lines = value.split("\n")
    signs = (n for n, line in enumerate(map(plain, lines)) if n and line and is_courtesy(line, writer))
    return "\n".join(lines[: next(signs, None)]).rstrip()
