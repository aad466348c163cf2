"""The Web API's `views` methods, and what the answer to a submission does."""

from bot.sandbox.slack.checks import JsonObject, SlackError, checked_view
from bot.sandbox.slack.surfaces import OpenView
from bot.sandbox.slack.workspace import SlackWorkspace


def open_modal(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    view = OpenView().show(checked_view(arguments["view"], "modal"))
    workspace.modals[workspace.exchange_trigger(arguments["trigger_id"])] = view
    return {"view": view.wire()}


def update(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    open_views = {view.id: view for view in workspace.modals.values()}
    if (view := open_views.get(arguments["view_id"])) is None:
        raise SlackError("not_found")
    return {"view": view.show(checked_view(arguments["view"], "modal")).wire()}


def publish(workspace: SlackWorkspace, arguments: JsonObject) -> JsonObject:
    definition = checked_view(arguments["view"], "home")
    view = workspace.homes.setdefault(workspace.user(arguments["user_id"]).id, OpenView())
    return {"view": view.show(definition).wire()}


def answer_submission(workspace: SlackWorkspace, user: str, view: OpenView, answer: JsonObject) -> None:
    match answer.get("response_action"):
        case "errors":
            if answer["errors"].keys() - {block["block_id"] for block in view.inputs.values()}:
                raise SlackError("errors_name_no_input_block", errors=answer["errors"])
            view.errors = answer["errors"]
        case "update":
            view.show(checked_view(answer["view"], "modal"))
        case None:
            if workspace.modals.get(user) is view:
                del workspace.modals[user]
        case other:
            raise SlackError("unknown_response_action", response_action=other)
