"""A worker: a playbook of steps, an agent with instructions and tools, or an outside agent with a token."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator

from bot.config.connections import ModelSettings
from bot.config.section import Section
from bot.config.triggers import Trigger
from bot.config.values import Count, Dollars, Expression, Identifier, Many, Template, TemplatedArguments, Text
from policy.calls import Risk

SHORTEST_TOKEN = 32
_NEED_A_RUN_OF_OURS = ("delegate", "trigger.create")


class ToolStep(Section):
    tool: Text
    args: TemplatedArguments = Field(default_factory=dict)
    when: Expression | None = None
    as_: Identifier | None = None
    urgent: bool = False


class AskStep(Section):
    ask: Template
    choices: Many[Text] = ()
    when: Expression | None = None
    as_: Identifier | None = None


def _step(data: object) -> ToolStep | AskStep:
    """Tell the kind first, so that a mistake is reported once and not for each kind."""
    asks = isinstance(data, AskStep) or (isinstance(data, dict) and ("ask" in data or "choices" in data))
    return (AskStep if asks else ToolStep).model_validate(data)


class WorkerBudget(Section):
    run: Dollars = 1.0
    daily: Dollars | None = None
    monthly: Dollars | None = None


class Limits(Section):
    steps: Count = 20
    identical_calls: Count = 3
    retries: Annotated[int, Field(ge=0)] = 3
    delegation_depth: Annotated[int, Field(ge=0)] = 2
    runs_per_hour: Count = 600
    error_streak: Count = 5
    calls_per_minute: Count = 1200
    open_proposals: Count = 100


def _token(token: SecretStr) -> SecretStr:
    if not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", token.get_secret_value()):
        raise ValueError(
            f"A token needs {SHORTEST_TOKEN} or more ASCII characters, and no spaces."
            " To make one: openssl rand -hex 32"
        )
    return token


class Worker(Section):
    """One worker's settings. The loader fills in `workspace` and `model` where they are left out."""

    description: Text | None = None
    workspace: str = ""
    model: ModelSettings | None = None
    autonomy: Literal["notify", "propose"] = "propose"
    deliver: Literal["now", "queue", "digest"] = "now"
    budget: WorkerBudget = Field(default_factory=WorkerBudget)
    limits: Limits = Field(default_factory=Limits)
    triggers: Many[Trigger] = ()
    instructions: Text | None = None
    tools: Many[Text] = ()
    steps: Many[Annotated[ToolStep | AskStep, BeforeValidator(_step)]] = ()
    token: Annotated[SecretStr, AfterValidator(_token)] | None = None
    own_tools: dict[Text, Risk] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _works_in_one_way(self) -> Self:
        if sum(map(bool, (self.steps, self.instructions, self.token))) != 1:
            raise ValueError(
                "Give either `steps` (a playbook) or `instructions` (an agent),"
                " or `token` (an outside agent)."
            )
        if self.steps and self.tools:
            raise ValueError("A playbook's tools are those of its steps. Remove `tools`.")
        return self

    @model_validator(mode="after")
    def _has_what_an_outside_agent_can_use(self) -> Self:
        if not self.is_outside:
            if self.own_tools:
                raise ValueError("Only an outside agent, which has a `token`, has `own_tools`.")
        elif self.triggers:
            raise ValueError("An outside agent wakes itself. Remove `triggers`.")
        elif unusable := next((name for name in self.tools if name in _NEED_A_RUN_OF_OURS), None):
            raise ValueError(f"An outside agent cannot use {unusable}. Remove it from `tools`.")
        elif not (self.tools or self.own_tools):
            raise ValueError("Give an outside agent `tools`, `own_tools` or both.")
        return self

    @property
    def is_outside(self) -> bool:
        return self.token is not None

    @property
    def tool_names(self) -> tuple[str, ...]:
        in_steps = (step.tool for step in self.steps if isinstance(step, ToolStep))
        return tuple(dict.fromkeys([*self.tools, *in_steps]))
