"""A worker: a playbook of steps, or an agent with instructions and tools."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from bot.config.connections import ModelSettings
from bot.config.section import Section
from bot.config.triggers import Trigger
from bot.config.values import Count, Dollars, Expression, Identifier, Many, Template, TemplatedArguments, Text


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

    @model_validator(mode="after")
    def _works_in_one_way(self) -> Self:
        if bool(self.steps) == bool(self.instructions):
            raise ValueError("Give either `steps` (a playbook) or `instructions` (an agent).")
        if self.steps and self.tools:
            raise ValueError("A playbook's tools are those of its steps. Remove `tools`.")
        return self

    @property
    def tool_names(self) -> tuple[str, ...]:
        in_steps = (step.tool for step in self.steps if isinstance(step, ToolStep))
        return tuple(dict.fromkeys([*self.tools, *in_steps]))
