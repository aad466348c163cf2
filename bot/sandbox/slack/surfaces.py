"""Messages and views, as Slack stores them and as a person sees them."""

import html
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.sandbox.slack.checks import JsonObject, controls_in

TEAM, APP, BOT, BOT_USER = "T0ACME", "A0SIGNOFF", "B0SIGNOFF", "U0SIGNOFF"

_MENTION = re.compile(r"<(@\w+|!(?:channel|here|everyone|subteam\^\w+))[|>]")
_BARE_MENTION = re.compile(r"(?<!\w)@(channel|here|everyone)\b")


@dataclass(kw_only=True)
class Drawn:
    blocks: list[JsonObject] = field(default_factory=list)

    @property
    def controls(self) -> list[tuple[JsonObject, JsonObject]]:
        """Each button, menu and field, after the block that holds it."""
        return [(block, control) for block in self.blocks for control in controls_in(block)]

    @property
    def buttons(self) -> list[str]:
        return [control["text"]["text"] for _, control in self.controls if control["type"] == "button"]

    @property
    def words(self) -> str:
        """All the text on show, in lines as Slack breaks them."""
        return "\n".join(map(_shown, self.blocks))


@dataclass(kw_only=True)
class PostedMessage(Drawn):
    channel: str
    ts: str
    user: str
    text: str
    thread_ts: str | None = None
    bot_id: str | None = None
    team: str = TEAM
    metadata: JsonObject | None = None
    files: list[JsonObject] = field(default_factory=list)
    only_for: str | None = None
    """The one user who sees an ephemeral message."""

    @property
    def words(self) -> str:
        return super().words if self.blocks else html.unescape(self.text)

    @property
    def pings(self) -> set[str]:
        """Whom this would alert, such as `@U0MAYA` or `!channel`."""
        found = set(_MENTION.findall(self.text))
        for piece in _texts(self.blocks):
            if piece["type"] == "mrkdwn":
                found.update(_MENTION.findall(piece["text"]))
                if not piece.get("verbatim"):
                    found.update(f"!{name}" for name in _BARE_MENTION.findall(piece["text"]))
        return found

    def wire(self, *, with_metadata: bool = True) -> JsonObject:
        optional = {
            "blocks": self.blocks,
            "thread_ts": self.thread_ts,
            "bot_id": self.bot_id,
            "files": self.files,
            "subtype": self.files and "file_share",
            "metadata": with_metadata and self.metadata,
        }
        required = {"type": "message", "ts": self.ts, "user": self.user, "text": self.text, "team": self.team}
        return required | {name: value for name, value in optional.items() if value}


@dataclass(kw_only=True)
class OpenView(Drawn):
    id: str = field(default_factory=lambda: f"V{secrets.token_hex(5).upper()}")
    hash: str = ""
    definition: JsonObject = field(default_factory=dict)
    state: dict[str, dict[str, JsonObject]] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    touched: set[str] = field(default_factory=set)
    """The blocks that a person has typed in."""
    _updated: bool = False
    _held: dict[str, dict[str, JsonObject]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return str(self.definition["title"]["text"])

    @property
    def inputs(self) -> dict[str, JsonObject]:
        """The input blocks, by label."""
        return {block["label"]["text"]: block for block in self.blocks if block["type"] == "input"}

    def show(self, definition: JsonObject) -> "OpenView":
        """Draw the view from a new definition.

        As in Slack, a field whose ids this view has had keeps its value, whatever its new initial one.
        """
        self._updated = bool(self.definition)
        self.definition, self.blocks = definition, definition["blocks"]
        self.hash, self.errors = secrets.token_hex(8), {}
        self._held, self.state = self._held | self.state, {}
        for block, control in self.controls:
            if control["type"] != "button":
                kept = self._held.get(block["block_id"], {}).get(control["action_id"])
                self.state.setdefault(block["block_id"], {})[control["action_id"]] = kept or _initial(control)
        return self

    def wire(self) -> JsonObject:
        ids = {"id": self.id, "hash": self.hash, "team_id": TEAM, "app_id": APP, "bot_id": BOT}
        return {**self.definition, **ids, "state": {"values": self.state}}

    def submitted(self) -> JsonObject:
        """The view as a submission carries it.

        As has been reported of Slack: once a view is updated, fields that nobody touched come as null.
        """
        untouched = {
            block["block_id"]: {control["action_id"]: holding(control, None)}
            for block, control in self.controls
            if self._updated and block["type"] == "input" and block["block_id"] not in self.touched
        }
        return self.wire() | {"state": {"values": self.state | untouched}}


def holding(control: JsonObject, value: str | None) -> JsonObject:
    """A control's state once it holds this text, or the option with this label or value."""
    if "options" not in control:
        return {"type": control["type"], "value": value or None}
    options = {
        name: option for option in control["options"] for name in (option["text"]["text"], option["value"])
    }
    return {"type": control["type"], "selected_option": options[value] if value else None}


def _initial(control: JsonObject) -> JsonObject:
    return holding(control, control.get("initial_option", {}).get("value") or control.get("initial_value"))


def _shown(part: JsonObject) -> str:
    match part["type"]:
        case "mrkdwn":
            return html.unescape(part["text"])
        case "plain_text" | "text":
            return str(part["text"])
        case "rich_text_section" | "rich_text_quote" | "rich_text_preformatted":
            return "".join(map(_shown, part["elements"]))
        case "actions":
            return " ".join(f"[{_shown(control)}]" for control in part["elements"])
    slots = ("label", "text", "placeholder", "accessory", "hint")
    inner = [*(part[slot] for slot in slots if slot in part), *part.get("elements", ())]
    return "\n".join(map(_shown, inner))


def _texts(node: Any) -> Iterator[JsonObject]:
    if isinstance(node, list):
        for child in node:
            yield from _texts(child)
    elif isinstance(node, dict) and isinstance(node.get("text"), str):
        yield node
    elif isinstance(node, dict):
        yield from _texts([child for name, child in node.items() if name != "confirm"])
