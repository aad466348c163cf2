"""The sample company: its configuration, its agent and the mail that its customers send."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from pydantic import ValidationError

from bot.config.connections import ModelSettings, PriceSettings
from bot.config.schema import Config
from bot.config.section import problems_in
from bot.config.workers import Worker
from connectors.errors import Rejected
from connectors.hosts import is_loopback

FILE = Path(__file__).parent / "company" / "signoff.yml"


class SampleMail(NamedTuple):
    sender: str
    subject: str
    text: str
    to: str | None = None
    """By default, the first mailbox."""


ORDER = SampleMail(
    "Ana Silva <ana@customer.test>",
    "Where is my order?",
    "Hello, I ordered two bags of the Huila on Monday and have not seen a tracking link. Where is it?",
)
DAMAGE = SampleMail(
    "Ben Okafor <ben@customer.test>",
    "My grinder arrived damaged",
    "The box was crushed and the hopper is broken. What should I do?",
)
HOLIDAY = SampleMail(
    "Chloe Martin <chloe@customer.test>",
    "Can I pause my subscription?",
    "I am away for all of August. Can I pause until September?",
)
PITCH = SampleMail(
    "Rex Sterling <rex@growth.test>",
    "Quick call next week?",
    "Our platform triples revenue for brands like yours. Do you have 15 minutes?",
)
REFUND = SampleMail(
    "Dev Patel <dev@customer.test>",
    "Refund order 1042",
    "I was charged twice for this order. Please refund one of the payments.",
    "billing@acme.test",
)
OPENING_MAIL = (ORDER, DAMAGE, HOLIDAY)
"""Whoever opens the page is Maya, who can accept the reply to each of these, though not the refund."""

_INSTRUCTIONS = "Draft a short reply from the help pages. You work for Acme Coffee."
_REPLACED_BY_THE_AGENT = ("support", "answers")


def model_named(name: str, base_url: str | None) -> ModelSettings:
    """The settings for the model that the demo was asked to use.

    A model on this machine costs nothing. Raises Rejected for one that cannot be used.
    """
    from connectors import models  # It takes a second to import, and most demos have no model.

    try:
        model = ModelSettings(name=name, base_url=base_url)
    except ValidationError as error:
        raise Rejected(problems_in(error)[0].message) from None
    is_local = is_loopback(urlsplit(base_url).hostname or "") if base_url else name.startswith("ollama:")
    models.Model(name, base_url=base_url, price=(0, 0) if is_local else None)
    return model.model_copy(update={"price": PriceSettings(input=0, output=0)}) if is_local else model


def with_agent(config: Config, model: ModelSettings) -> Config:
    """The sample configuration with an agent, which takes over from the playbooks that could only quote a
    help page.
    """
    agent = Worker(
        description="Drafts answers to customers and to the team.",
        workspace="ops",
        model=model,
        triggers=tuple(
            trigger for name in _REPLACED_BY_THE_AGENT for trigger in config.workers[name].triggers
        ),
        instructions=_INSTRUCTIONS,
        tools=("docs.search", "email.reply", "slack.reply"),
    )
    others = {name: worker for name, worker in config.workers.items() if name not in _REPLACED_BY_THE_AGENT}
    return config.model_copy(update={"model": model, "workers": {"assistant": agent, **others}})
