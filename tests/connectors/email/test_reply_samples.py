"""Replies from real mail clients, with their new text replaced."""

from pathlib import Path

import pytest

from connectors.email.replies import Forwarded, Said
from tests.connectors.email.answered import ACCEPT, accepts, read

SAMPLES = Path(__file__).parents[4] / "shared" / "mail-samples"

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public mail samples are not here")


def remainders():
    """What follows the new text, in each sample that starts with it. The samples say which text is new."""
    for path in sorted((SAMPLES / "discourse" / "emails").iterdir()):
        whole = path.read_text().lstrip()
        new = (SAMPLES / "discourse" / "trimmed" / path.name).read_text().strip()
        if whole.startswith(new) and not path.name.startswith("forwarded"):
            yield path.name, whole.removeprefix(new)


def bodies():
    paths = [*(SAMPLES / "discourse" / "emails").iterdir(), *(SAMPLES / "github").glob("email*.txt")]
    return [(path.name, path.read_text()) for path in sorted(paths)]


def test_a_top_posted_approve_is_read_as_one_whatever_follows_it():
    readings = [read(f"approve{rest}") for _, rest in remainders()]
    assert len(readings) > 50
    assert {reading.commands for reading in readings} == {ACCEPT.commands}


@pytest.mark.parametrize(
    "new",
    ["", "approve if it is under 50", "Yes, but half", "approve\nas long as Omar agrees", "ok\n\nOn Monday"],
)
def test_no_reply_accepts_with_its_new_text_removed_or_made_conditional(new):
    assert [name for name, rest in remainders() if accepts(read(new + rest))] == []


def test_no_quoted_approve_accepts():
    for name, rest in remainders():
        quoted = "\n".join("> approve" if line.startswith(">") else line for line in rest.splitlines())
        assert not accepts(read(quoted)), name


def test_an_approve_above_answers_among_quoted_lines_is_asked_again():
    inline = {"email_1_2.txt", "email_1_8.txt", "embedded_email_7.txt", "embedded_email_quote_text.txt"}
    readings = [read(f"approve\n\n{body}") for name, body in bodies() if name in inline]
    assert [isinstance(each, Said) and bool(each.unknown) for each in readings] == [True] * len(inline)


def test_no_forward_accepts():
    forwards = [body for name, body in bodies() if name.startswith("forwarded")]
    notes = ("This email has been forwarded from Apple Mail.", "This email has been forwarded from Gmail.")
    readings = [read("approve\n" + body.replace(notes[0], "").replace(notes[1], "")) for body in forwards]
    assert readings == [Forwarded()] * 3
