"""Setting up a trigger by conversation. It wakes the worker that asked for it, and gives it nothing new."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal

from pydantic import Field, ValidationError

from bot.config import simple_expressions
from bot.config.errors import Problem, unknown
from bot.config.section import problems_in
from bot.config.templates import has_template
from bot.config.triggers import ConditionTrigger, Trigger
from bot.tools import forecast
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.side_effects import PrivateNote, SideEffect, StoredChange
from bot.tools.tool import NEEDS_ADMIN, Job, Resolution, ResolveContext, Result, Tool
from policy.calls import Risk
from storage import triggers
from storage.transaction import Tx
from storage.triggers import CreatedTrigger

Find = Callable[[Tx, Iterable[str]], list[Tool]]

_SETTINGS = {"schedule": (), "webhook": ("scheme", "if"), "tool": ("args", "every", "if", "ask", "key")}
"""The argument that chooses each kind of trigger, with those that may go with it."""
_CRON_FIELDS = 5
"""A sixth would count seconds, and its worst day would take long to count."""
_NO_TEMPLATE = "Write plain values, with no {{ or {% in them. Nothing here is filled in."


class CreateArguments(Arguments):
    task: str = Field(
        min_length=1, max_length=4000, description="What you will do each time, and how you will report it."
    )
    schedule: str | None = Field(
        None, max_length=200, description="A cron line in the team's time zone: 0 9 * * fri"
    )
    webhook: str | None = Field(
        None, pattern=r"^[A-Za-z0-9_-]{1,48}$", description="A name for an address that another system calls."
    )
    scheme: Literal["bearer", "github", "standard", "hmac"] | None = Field(
        None, description="How the webhook's caller proves itself. The default is bearer."
    )
    tool: str | None = Field(None, description="One of your own read tools, to look at again and again.")
    args: dict[str, Any] | None = Field(None, description="The arguments of that tool, as plain values.")
    every: str | None = Field(None, max_length=50, description="How often to look: 15m, 1h, 1d.")
    ask: str | None = Field(
        None, max_length=4000, description="A yes/no question about the tool's result. Yes fires."
    )
    if_: str | None = Field(
        None,
        alias="if",
        description="Instead, a Jinja test of the tool's `result` or the webhook's `event`. It may use only "
        f"{simple_expressions.DESCRIPTION}.",
    )
    key: str | None = Field(
        None, max_length=200, description="A field that names each item of the result, to fire per item."
    )


def _definition(args: dict[str, Any], suffix: str = "", secret: str = "whsec_") -> dict[str, Any]:
    """The trigger as it would stand in the configuration. Nothing here can say `urgent` or `preapproved`."""
    kinds = [kind for kind in _SETTINGS if kind in args]
    if len(kinds) != 1:
        raise BadArguments({"": "Give exactly one of schedule, webhook and tool."})
    if strays := args.keys() - {"task", kinds[0], *_SETTINGS[kinds[0]]}:
        raise BadArguments(dict.fromkeys(sorted(strays), f"This does not go with {kinds[0]}."))
    if "schedule" in args:
        return {"schedule": args["schedule"]}
    if "webhook" in args:
        hook = {"name": args["webhook"] + suffix, "scheme": args.get("scheme", "bearer"), "secret": secret}
        return {"webhook": hook, "when": args.get("if")}
    return {"condition": {name: value for name, value in args.items() if name != "task"}}


def _checked(args: dict[str, Any]) -> Trigger:
    """A model wrote the arguments, so nothing in them is compiled until it is known to be simple."""
    if templated := [name for name in ("args", "ask") if has_template(args.get(name))]:
        raise BadArguments(dict.fromkeys(templated, _NO_TEMPLATE))
    if "if" in args and (why := simple_expressions.objection(args["if"])):
        raise BadArguments({"if": why})
    if len(args.get("schedule", "").split()) > _CRON_FIELDS:
        raise BadArguments({"schedule": "Write five fields: minute, hour, day, month and weekday."})
    try:
        return Trigger.model_validate(_definition(args))
    except ValidationError as error:
        raise BadArguments({_argument(problem): problem.message for problem in problems_in(error)}) from None


def _argument(problem: Problem) -> str:
    """The argument that a mistake in the definition came from, so that a form can show it there."""
    match problem.location:
        case ("schedule", *_):
            return "schedule"
        case ("when",):
            return "if"
        case ("condition", str(name), *_):
            return name
    return ""


def _own_tool(find: Find, context: ResolveContext, alias: str) -> Tool:
    """Models know their tools by alias."""
    names = context.config.workers[context.worker].tool_names
    own = {spelling: tool for tool in find(context.tx, names) for spelling in (tool.alias, tool.name)}
    reads = {spelling: tool for spelling, tool in own.items() if tool.risk is Risk.READ}
    if alias not in reads:
        raise BadArguments({"tool": f"Only a read tool of your own will do. {unknown('tool', alias, reads)}"})
    return reads[alias]


def _check_poll(tool: Tool, condition: ConditionTrigger) -> None:
    try:
        tool.parameters.check(condition.args)
    except BadArguments as error:
        raise BadArguments({"args": str(error)}) from None


def _resolve(find: Find, args: dict[str, Any], context: ResolveContext) -> Resolution:
    config, trigger = context.config, _checked(args)
    unasked = _is_unasked(context)
    bound: dict[str, Any] = {NEEDS_ADMIN: unasked}
    if trigger.condition:
        tool = _own_tool(find, context, trigger.condition.tool)
        _check_poll(tool, trigger.condition)
        bound["tool"] = tool.name
        trigger = _checked(args | {"tool": tool.name})
    return Resolution(
        f"Give {context.worker} a standing task",
        facts={
            "When": forecast.describe(trigger, config),
            "Next": forecast.next_firings(trigger, config, context.tx.now),
            "Model cost": forecast.daily_cost(trigger, config, context.worker, context.tx.now),
            "Authority": f"{context.worker} keeps the tools and the need for approval that it has now.",
            "To end it": "The command `triggers` lists it and can remove it.",
        },
        warnings=["No admin asked for this."] * unasked,
        destination=[context.worker],
        bound=bound,
    )


def _is_unasked(context: ResolveContext) -> bool:
    """Standing tasks are for admins to set up, so one that no admin asked for needs an admin's consent."""
    config = context.config
    if (context.signal.answer_to or {}).get("person") in config.admins:
        return False
    if set(config.admins).isdisjoint(config.workspace_of(context.worker).approvers):
        raise BadArguments({"": "Only an admin can ask for a trigger in this workspace."})
    return True


def _owner(job: Job) -> str:
    """Who hears from the trigger: the member who asked for it, or else the one who approved it."""
    asker = (job.signal.answer_to or {}).get("person", "")
    members = (*job.config.workspace_of(job.worker).people, *job.config.admins)
    return asker if asker in members else job.approved_by or ""


async def _create(job: Job) -> Result:
    args, short = job.call.args, job.key[:8]
    if "tool" in args:
        args = args | {"tool": job.call.bound["tool"]}
    secret = f"whsec_{secrets.token_hex(24)}"  # Hex is also base64, which the standard scheme needs.
    definition = _definition(args, f"-{short}", secret)
    trigger = Trigger.model_validate(definition)
    person = job.approved_by or ""

    def add(tx: Tx) -> None:
        row = (short, job.worker, trigger.kind, definition, args["task"], job.tainted, _owner(job), tx.now)
        triggers.add(tx, CreatedTrigger(*row))

    side_effects: list[SideEffect] = [StoredChange(add)]
    outcome = f"The trigger {short} is live."
    if trigger.webhook:
        side_effects.append(PrivateNote(person, forecast.how_to_call(trigger.webhook, job.config)))
        outcome += f" Its address and secret are for {person} alone."
    return Result(None, outcome, {"trigger": short}, side_effects=side_effects)


def tools(matching: Find) -> list[Tool]:
    return [
        Tool(
            "trigger.create",
            "Give yourself a standing task: on a `schedule`, when a `webhook` is called, or when the result"
            " of a `tool` meets a test. Give exactly one of these three. A person confirms it.",
            Typed(CreateArguments),
            Risk.EXECUTE_SENSITIVE,
            partial(_resolve, matching),
            _create,
            capability="automations",
            internal=True,
        )
    ]
