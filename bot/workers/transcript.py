"""Signals and threads, written out for a model as a person would see them.

Every line of an outsider's text is quoted, so nothing in it can pass for the prompt's own words.
"""

from datetime import datetime
from typing import Any

from bot.governance.conversations import CONTEXT
from bot.tools.inbox.envelope import Envelope
from connectors.email.message import CHARSET_GUESSED
from policy.signals import Signal
from policy.text import excerpt
from storage.schema import to_json

LONGEST_TEXT = 60_000
"""Characters of a signal or a tool's result that a model is shown."""


def reply_tool(signal: Signal) -> str | None:
    """The tool that would answer this signal. None unless it is a mail or a Slack message."""
    if Envelope.in_origin(signal.origin):
        return "email.reply"
    return "slack.reply" if signal.source in ("slack", CONTEXT) else None


def for_model(value: Any, limit: int = LONGEST_TEXT) -> str:
    """A value as text, cut to a length."""
    text = value if isinstance(value, str) else to_json(value)
    if len(text) > limit:
        text = f"{text[:limit]}\n[Cut: {limit:,} of {len(text):,} characters shown.]"
    # Local servers read `<|im_start|>` and its kin as the start of another speaker's turn.
    return text.replace("<|", "< |")


def quoted(value: Any, limit: int = LONGEST_TEXT) -> str:
    """A value with `>` before each line, whichever character broke the line."""
    return "\n".join(f"> {line}".rstrip() for line in for_model(value, limit).splitlines() or [""])


def written_out(signal: Signal, event: Any, limit: int = LONGEST_TEXT) -> str:
    """An event of the same kind as the signal, under a line that says where it is from."""
    match reply_tool(signal) if isinstance(event, dict) and "text" in event else None:
        case "email.reply":
            return _mail(event, limit)
        case "slack.reply":
            return _slack_message(event, limit)
    return f"Event:\n{quoted(event, limit)}"


def _mail(event: dict[str, Any], limit: int) -> str:
    name, address = event.get("sender"), event.get("address")
    headers = {
        "From": address if name == address else f"{name} <{address}>",
        "Reply-To": event.get("reply_to") != address and event.get("reply_to"),
        "To": ", ".join(event.get("to", ())),
        "Date": event.get("date") and f"{datetime.fromisoformat(event['date']):%a %d %b %Y, %H:%M}",
        "Subject": event.get("subject"),
    }
    lines = [f"{label}: {' '.join(value.split())}" for label, value in headers.items() if value]
    kind = "Automated mail" if event.get("automated") else "Bulk mail" if event.get("bulk") else "Mail"
    text = quoted("\n".join([*lines, "", event["text"]]), limit)
    cut = "\n[Cut: only the start of this mail is shown.]" * bool(event.get("truncated"))
    guess = f"\n[{CHARSET_GUESSED}]" * bool(event.get("charset_guessed"))
    files = _attachments(event, limit)
    return f"{kind} {event.get('id')} in the mailbox {event.get('mailbox')}:\n{text}{cut}{guess}{files}"


def _slack_message(event: dict[str, Any], limit: int) -> str:
    place = f"in the Slack channel {event.get('channel')}"
    files = _attachments(event, limit)
    if event.get("person") and not event.get("automated"):
        return f"{event['person']}, of your team, wrote {place}:\n{for_model(event['text'], limit)}{files}"
    who = "A bot" if event.get("automated") else "Someone who is not of your team"
    text = quoted(f"From: {event.get('sender')}\n\n{event['text']}", limit)
    return f"{who} wrote {place}:\n{text}{files}"


def _attachments(event: dict[str, Any], limit: int) -> str:
    """Each file's name and text, quoted whoever shared it, and what of it was not read."""
    lines = [""]
    for file in event.get("attachments", ()):
        lines.append(quoted(f"Attachment: {excerpt(file['name'], 200)}\n{file.get('text', '')}", limit))
        if "text" not in file:
            lines.append("[Not opened.]")
        elif file["problem"]:
            lines.append(f"[Not read{' in full' * bool(file['text'])}: {file['problem']}.]")
    return "\n".join(lines)
