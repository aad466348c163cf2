"""The Web API's `chat` methods, and what a response URL does."""

import time

from bot.sandbox.slack.checks import JsonObject, SlackError, checked_blocks
from bot.sandbox.slack.surfaces import BOT_USER, PostedMessage
from bot.sandbox.slack.workspace import ResponseUrl, SlackChannel, SlackWorkspace

POST_CHARACTERS = 40_000
UPDATE_CHARACTERS = 4_000


def post_message(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    workspace.require("chat:write")
    message = _post(workspace, _addressed(workspace, arguments["channel"]), arguments)
    return {"channel": message.channel, "ts": message.ts, "message": message.wire()}


def post_ephemeral(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    workspace.require("chat:write")
    channel = _addressed(workspace, arguments["channel"])
    if arguments["user"] not in workspace.users:
        raise SlackError("user_not_in_channel")
    return {"message_ts": _post(workspace, channel, arguments, only_for=arguments["user"]).ts}


def update(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    workspace.require("chat:write")
    message = workspace.channel(arguments["channel"]).messages.get(arguments["ts"])
    if message is None or message.only_for:
        raise SlackError("message_not_found")
    if message.user != BOT_USER:
        raise SlackError("cant_update_message")
    if len(arguments.get("text", "")) > UPDATE_CHARACTERS:
        raise SlackError("msg_too_long")
    _rewrite(workspace, message, arguments)
    return {"channel": message.channel, "ts": message.ts, "text": message.text, "message": message.wire()}


def use_response_url(workspace: SlackWorkspace, key: str, answer: JsonObject) -> None:
    url = workspace.response_urls.get(key)
    if url is None or time.monotonic() > url.expires:
        raise SlackError("expired_url")
    if not url.uses_left:
        raise SlackError("used_url")
    url.uses_left -= 1
    respond(workspace, url, answer)


def respond(workspace: SlackWorkspace, url: ResponseUrl, answer: JsonObject) -> None:
    """Answer a click or a command. As in Slack, a clicked message is replaced by default."""
    if url.clicked and answer.get("replace_original", True):
        _rewrite(workspace, url.clicked, answer)
    else:
        only_for = None if answer.get("response_type") == "in_channel" else url.user
        _post(workspace, workspace.channels[url.channel], answer, only_for)


def _post(
    workspace: SlackWorkspace, channel: SlackChannel, arguments: JsonObject, only_for: str | None = None
) -> PostedMessage:
    text, blocks = _content(arguments)
    parent = channel.messages.get(arguments.get("thread_ts", ""))
    message = workspace.add(
        channel,
        BOT_USER,
        text=text,
        blocks=blocks,
        thread_ts=parent and (parent.thread_ts or parent.ts),
        metadata=arguments.get("metadata"),
        only_for=only_for,
    )
    if not only_for:
        workspace.announce(channel, message.wire())
    return message


def _rewrite(workspace: SlackWorkspace, message: PostedMessage, arguments: JsonObject) -> None:
    before = message.wire()
    message.text, message.blocks = _content(arguments)
    if not message.only_for:
        change = {"type": "message", "subtype": "message_changed", "hidden": True, "ts": workspace.next_ts()}
        versions = {"message": message.wire(), "previous_message": before}
        workspace.announce(workspace.channels[message.channel], change | versions)


def _content(arguments: JsonObject) -> tuple[str, list[JsonObject]]:
    if not (arguments.get("text") or arguments.get("blocks")):
        raise SlackError("no_text")
    return arguments.get("text", "")[:POST_CHARACTERS], checked_blocks(arguments.get("blocks", []))


def _addressed(workspace: SlackWorkspace, channel: str) -> SlackChannel:
    return workspace.direct(channel) if channel in workspace.users else workspace.joined(channel)
