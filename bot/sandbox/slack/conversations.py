"""The Web API's methods that look up people, channels and past messages."""

from collections import defaultdict

from bot.sandbox.slack.checks import JsonObject, SlackError
from bot.sandbox.slack.surfaces import BOT, BOT_USER, TEAM
from bot.sandbox.slack.workspace import SlackChannel, SlackWorkspace

_TYPES = {
    "public_channel": "channels:read",
    "private_channel": "groups:read",
    "im": "im:read",
    "mpim": "mpim:read",
}


def auth_test(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    names = {"url": "https://acme.slack.test/", "team": "Acme", "user": "signoff"}
    return {**names, "team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT, "is_enterprise_install": False}


def user_info(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    workspace.require("users:read")
    user = workspace.user(arguments["user"])
    names = {"name": user.name.lower(), "real_name": user.name, "profile": {"real_name": user.name}}
    return {"user": {"id": user.id, "team_id": user.team, "is_bot": bool(user.bot_id), **names}}


def info(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    channel = workspace.channel(arguments["channel"])
    workspace.require(channel.scope("read"))
    return {"channel": _described(channel)}


def list_joined(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    scopes = [_TYPES[kind] for kind in arguments.get("types", "public_channel").split(",")]
    for scope in scopes:
        workspace.require(scope)
    joined = (each for each in workspace.channels.values() if each.joined and each.scope("read") in scopes)
    return _page("channels", [_described(channel) for channel in joined], arguments)


def history(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    starts = [thread[0] for thread in _threads(workspace, arguments).values()]
    return _page("messages", _between(starts, arguments)[::-1], arguments)


def replies(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    if (thread := _threads(workspace, arguments).get(arguments["ts"])) is None:
        raise SlackError("thread_not_found")
    return _page("messages", [thread[0], *_between(thread[1:], arguments)], arguments)


def _threads(workspace: SlackWorkspace, arguments: JsonObject) -> dict[str, list[JsonObject]]:
    channel = workspace.joined(arguments["channel"])
    workspace.require(channel.scope("history"))
    with_metadata = arguments.get("include_all_metadata") in (True, "1", "true")
    threads = defaultdict(list)
    for message in channel.messages.values():
        if not message.only_for:
            threads[message.thread_ts or message.ts].append(message.wire(with_metadata=with_metadata))
    for start, *rest in threads.values():
        if rest:
            start.update(thread_ts=start["ts"], reply_count=len(rest), latest_reply=rest[-1]["ts"])
    return dict(threads)


def _between(messages: list[JsonObject], arguments: JsonObject) -> list[JsonObject]:
    oldest, latest = float(arguments.get("oldest") or 0), float(arguments.get("latest") or "inf")
    return [each for each in messages if oldest < float(each["ts"]) < latest]


def _page(name: str, items: list[JsonObject], arguments: JsonObject) -> JsonObject:
    start = int(arguments.get("cursor") or 0)
    end = start + min(int(arguments.get("limit", 100)), 999)
    more = end < len(items)
    return {
        name: items[start:end],
        "has_more": more,
        "response_metadata": {"next_cursor": str(end) if more else ""},
    }


def _described(channel: SlackChannel) -> JsonObject:
    if channel.direct_with:
        return {"id": channel.id, "is_im": True, "user": channel.direct_with}
    return {
        "id": channel.id,
        "name": channel.name,
        "is_im": False,
        "is_private": channel.private,
        "is_member": channel.joined,
        "is_shared": channel.shared,
        "is_ext_shared": channel.shared,
    }
