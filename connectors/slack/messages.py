"""A Slack message as a typed value, whether it came as an event or from history."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from connectors.slack import blocks

POST_EVENT_TYPE = "signoff_post"

# Every other subtype is an edit, a deletion or housekeeping, such as someone joining.
_NEW_MESSAGE_SUBTYPES = {None, "bot_message", "file_share", "me_message", "thread_broadcast"}
_SYSTEM_USERS = ("USLACKBOT", "USLACK")
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


@dataclass(frozen=True)
class Identity:
    """Who the bot is in Slack, and what it was allowed."""

    user: str
    bot: str
    team: str
    team_name: str
    enterprise: str
    scopes: frozenset[str] | None


class SlackFile(NamedTuple):
    name: str
    media_type: str
    size: int
    id: str


@dataclass(frozen=True)
class SlackMessage:
    channel: str
    ts: str
    thread_ts: str
    """The thread's first message, which is this one if it is not a reply."""
    user: str
    text: str
    """As a person reads it, without Slack's markup."""
    direct: bool
    mentions_us: bool
    ours: bool
    automated: bool
    external: bool
    bot_name: str = ""
    files: tuple[SlackFile, ...] = ()
    latest_reply: str = ""

    @property
    def key(self) -> str:
        """The key by which the message is stored once.

        A mention arrives as two events with different ids, so only channel and ts identify it.
        """
        return f"slack:{self.channel}:{self.ts}"

    @property
    def is_reply(self) -> bool:
        return self.thread_ts != self.ts


def read_message(raw: Mapping[str, Any], channel: str, us: Identity) -> SlackMessage | None:
    """The message in an event or a history item, or None if nobody wrote anything new."""
    if raw.get("subtype") not in _NEW_MESSAGE_SUBTYPES or raw.get("hidden"):
        return None
    author = raw.get("user") or raw.get("bot_id")
    if not author or (raw.get("type") == "app_mention" and "edited" in raw):
        return None
    # Signoff's own blocks are cards, which hold what is for their approvers and not for every worker.
    own = raw.get("text") or "" if is_ours(raw, us) else _markup(raw)
    forwards = [blocks.of_forward(each) for each in raw.get("attachments") or () if _is_forward(each)]
    markup = "\n".join(filter(None, [own, *forwards]))
    author_team = raw.get("user_team") or raw.get("team")
    return SlackMessage(
        channel=channel,
        ts=raw["ts"],
        thread_ts=raw.get("thread_ts") or raw["ts"],
        user=author,
        text=readable(markup.replace(f"<@{us.user}>", "@Signoff")),
        direct=raw.get("channel_type") == "im" or channel.startswith("D"),
        mentions_us=re.search(rf"<@{us.user}[>|]", own) is not None,
        ours=is_ours(raw, us),
        automated=bool(raw.get("bot_id")) or raw.get("user") in _SYSTEM_USERS,
        external=bool(author_team and us.team) and author_team not in (us.team, us.enterprise),
        bot_name=raw.get("username") or raw.get("bot_profile", {}).get("name", ""),
        files=tuple(map(_file, raw.get("files", ()))),
        latest_reply=raw.get("latest_reply", ""),
    )


def is_ours(raw: Mapping[str, Any], us: Identity) -> bool:
    return raw.get("user") == us.user or raw.get("bot_id") == us.bot


def carries(raw: Mapping[str, Any], post_id: str) -> bool:
    """Whether a message bears this id, in its metadata or, should Slack drop that, on a block."""
    in_metadata = raw.get("metadata", {}).get("event_payload", {}).get("id")
    return post_id in (in_metadata, *(block.get("block_id") for block in raw.get("blocks", ())))


def readable(markup: str) -> str:
    """Text without Slack's angle-bracket markup. A link keeps its real address beside its label."""
    return unescaped(_MARKUP.sub(lambda match: _spelled(match[1], match[2]), markup))


def escaped(text: str) -> str:
    """Text with `&`, `<` and `>` escaped.

    Slack gives meaning to these three, and decodes no entity but theirs.
    """
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescaped(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _file(raw: Mapping[str, Any]) -> SlackFile:
    """In a channel that is shared with another organisation, Slack may give no more than the id."""
    return SlackFile(
        raw.get("name") or "a file", raw.get("mimetype", ""), raw.get("size", 0), raw.get("id", "")
    )


def _spelled(target: str, label: str | None) -> str:
    if target.startswith(("@", "#")):
        return target[0] + (label or target[1:])
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    address = target.removeprefix("mailto:")
    if not label or label in (address, address.partition("://")[2]):
        return label or address
    return f"{label} ({address})"


def _markup(raw: Mapping[str, Any]) -> str:
    """What the author said, without the previews that Slack adds to a person's links."""
    by_bot = bool(raw.get("bot_id"))
    attachments = [
        blocks.of_attachment(each)
        for each in raw.get("attachments") or ()
        if not _is_forward(each)
        and (by_bot or not each.keys() & {"from_url", "original_url", "is_app_unfurl"})
    ]
    text = blocks.of_message(raw.get("text") or "", raw.get("blocks") or (), typed=not by_bot)
    return "\n".join(filter(None, [text, *attachments]))


def _is_forward(attachment: Mapping[str, Any]) -> bool:
    return bool(attachment.get("is_share") or attachment.get("is_msg_unfurl"))
