"""Check that what one section names, another defines."""

from collections.abc import Collection, Iterator

from bot.config.actions import action_problems
from bot.config.errors import Location, Problem, unknown
from bot.config.schema import Config
from bot.config.section import Section, walk
from bot.config.templates import names_in, names_in_expression, vars_needed
from bot.config.triggers import Trigger, WebhookTrigger
from bot.config.workers import AskStep, Worker
from bot.config.workspaces import Workspace
from policy.clock import Duration

RUN_NAMES = (
    "vars",
    "now",
    "today",
    "event",
    "events",
    "headers",
    "row",
    "result",
    "feedback",
    "task",
    "thread",
)
"""What a playbook's templates can see besides the results of its earlier steps."""

_NO_SLACK = "This needs Slack. Add a `slack` section with the app's tokens."
_NO_MODEL = "This needs a model. Add a `model` section, at the top or in the worker."


def reference_problems(config: Config) -> Iterator[Problem]:
    yield from _shared_identities(config)
    yield from _covers(config)
    yield from _shared_webhooks(config)
    yield from _shared_tokens(config)
    for name, action in config.actions.items():
        at = ("actions", name)
        yield from action_problems(action, at, config.sent_values) or _unknown_vars(config, action, at)
    for name, workspace in config.workspaces.items():
        yield from _workspace(config, workspace, ("workspaces", name))
    for name, worker in config.workers.items():
        yield from _worker(config, worker, ("workers", name))


def trigger_problems(
    config: Config, worker: Worker, trigger: Trigger, at: Location = ()
) -> Iterator[Problem]:
    """What stops `worker` from having this trigger."""
    if trigger.email:
        yield from _known("mailbox", trigger.email.mailbox, config.mailboxes, (*at, "email", "mailbox"))
    if trigger.slack and not config.slack:
        yield Problem((*at, "slack"), _NO_SLACK)
    if trigger.row:
        yield from _known("table", trigger.row.table, config.tables, (*at, "row", "table"))
    if trigger.condition and trigger.condition.ask and not worker.model:
        yield Problem((*at, "condition", "ask"), _NO_MODEL)
    if observe := trigger.observe:
        yield from _known("mailbox", observe.mailbox, config.mailboxes, (*at, "observe", observe.kind))
        if isinstance(observe.deadlines, str):
            yield from _known("table", observe.deadlines, config.tables, (*at, "observe", "deadlines"))
        if observe.stale_docs and not config.docs:
            yield Problem((*at, "observe"), "There are no docs to look at. Add `docs: FOLDER`.")
    if workspace := config.workspaces.get(worker.workspace):
        yield from _uncountable_hours(workspace, trigger, at)


def _known(what: str, name: str | None, defined: Collection[str], at: Location) -> Iterator[Problem]:
    if name is not None and name not in defined:
        yield Problem(at, unknown(what, name, defined))


def _shared_identities(config: Config) -> Iterator[Problem]:
    """Two names for one account would let one person give both of two approvals."""
    owners: dict[str, str] = {}
    for name, person in config.people.items():
        for key, account in (("slack", person.slack), ("email", person.email)):
            if account and (owner := owners.setdefault(account, name)) != name:
                yield Problem(("people", name, key), f"{owner} has this too. Give each person their own.")


def _covers(config: Config) -> Iterator[Problem]:
    for name, person in config.people.items():
        yield from _known("person", person.cover, config.people, ("people", name, "cover"))
        if person.cover == name:
            yield Problem(("people", name, "cover"), "Nobody can cover for themselves. Name someone else.")


def _shared_webhooks(config: Config) -> Iterator[Problem]:
    first: dict[str, WebhookTrigger] = {}
    for name, worker in config.workers.items():
        for index, trigger in enumerate(worker.triggers):
            if (hook := trigger.webhook) and first.setdefault(hook.name, hook) != hook:
                yield Problem(
                    ("workers", name, "triggers", index, "webhook"),
                    f"Another webhook named {hook.name!r} has a different secret or scheme. Rename one.",
                )


def _shared_tokens(config: Config) -> Iterator[Problem]:
    owners: dict[object, str] = {}
    for name, worker in config.workers.items():
        if worker.token and (owner := owners.setdefault(worker.token, name)) != name:
            yield Problem(("workers", name, "token"), f"{owner} has this too. Give each agent its own.")


def _workspace(config: Config, workspace: Workspace, at: Location) -> Iterator[Problem]:
    for location, value in walk(workspace, at):
        match location[len(at) :]:
            case (*_, "approvers" | "members" | "to", int()):
                yield from _known("person", str(value), config.people, location)
    yield from _known("mailbox", workspace.review.email, config.mailboxes, (*at, "review", "email"))
    if workspace.review.slack and not config.slack:
        yield Problem((*at, "review", "slack"), _NO_SLACK)
    yield from _uncountable_hours(workspace, workspace, at)


def _uncountable_hours(workspace: Workspace, section: Section, at: Location) -> Iterator[Problem]:
    for location, value in walk(section, at):
        if isinstance(value, Duration) and value.working and not workspace.working_hours:
            yield Problem(location, "This counts working hours. Add `working_hours` to the workspace.")


def _worker(config: Config, worker: Worker, at: Location) -> Iterator[Problem]:
    if worker.workspace:
        yield from _known("workspace", worker.workspace, config.workspaces, (*at, "workspace"))
    else:
        yield Problem(at, f"Add `workspace`, since there are several: {', '.join(config.workspaces)}.")
    if worker.instructions and not worker.model:
        yield Problem((*at, "instructions"), _NO_MODEL)
    for index, trigger in enumerate(worker.triggers):
        yield from trigger_problems(config, worker, trigger, (*at, "triggers", index))
    yield from _steps(worker, (*at, "steps"))
    yield from _unknown_vars(config, worker, at)


def _unknown_vars(config: Config, section: Section, at: Location) -> Iterator[Problem]:
    for location, value in walk(section, at):
        match location[len(at) :], value:
            case ("title",) | ("request", "query" | "json" | "form") | ("steps", _, "args" | "ask"), _:
                needed = vars_needed(value)
            case (
                ("steps" | "triggers", _, "when" | "group_by" | "until") | ("triggers", _, _, "if" | "where"),
                str(expression),
            ):
                needed = vars_needed(expression=expression)
            case _:
                continue
        for name in sorted(needed):
            yield from _known("var", name, config.vars, location)


def _steps(worker: Worker, at: Location) -> Iterator[Problem]:
    defined = list(RUN_NAMES)
    for index, step in enumerate(worker.steps):
        if isinstance(step, AskStep) and not worker.model:
            yield Problem((*at, index, "ask"), _NO_MODEL)
        used = {"ask": names_in(step.ask)} if isinstance(step, AskStep) else {"args": names_in(step.args)}
        used["when"] = names_in_expression(step.when) if step.when else set()
        for key, names in used.items():
            for name in sorted(names):
                yield from _known("value named", name, defined, (*at, index, key))
        if step.as_ in ("vars", "now", "today", "event", "events", "feedback"):
            yield Problem((*at, index, "as"), f"{step.as_!r} already has a meaning. Choose another name.")
        elif step.as_:
            defined.append(step.as_)
