"""The local Slack and mail server, set up with the people, channels and mailboxes of a configuration."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config.schema import Config
from bot.sandbox.confinement import confined
from bot.sandbox.mail.server import Carried, MailServer
from bot.sandbox.sample import SampleMail
from bot.sandbox.slack.person import SlackPerson
from bot.sandbox.slack.server import SlackServer
from bot.setup import Setup


@dataclass(frozen=True)
class Servers:
    slack: SlackServer
    mail: MailServer
    setup: Setup
    scratch: Path

    @property
    def address(self) -> str:
        """Where customers write: the first mailbox that is not for review mail."""
        config = self.setup.config
        public = (
            box.address for name, box in config.mailboxes.items() if name not in config.review_mailboxes
        )
        return next(public, "")

    @property
    def command(self) -> str:
        assert self.setup.config.slack
        return self.setup.config.slack.command

    def person(self, name: str) -> SlackPerson:
        return self.slack.person(self.setup.config.people[name].slack or "")

    async def receive(self, letter: SampleMail) -> Carried:
        return await self.mail.write(letter.sender, letter.to or self.address, letter.subject, letter.text)


@asynccontextmanager
async def servers_for(config: Config) -> AsyncIterator[Servers]:
    """Run a local Slack and mail server for a configuration while the block lasts.

    Raises ConfigError. Nothing is left behind.
    """
    addresses = {mailbox.address.lower() for mailbox in config.mailboxes.values()}
    with TemporaryDirectory(prefix="signoff-demo-") as folder:
        scratch = Path(folder)
        async with SlackServer() as slack, MailServer(addresses) as mail:
            setup = confined(config, slack, mail, scratch)
            for name, person in setup.config.people.items():
                slack.add_person(person.slack or "", name.title())
            for channel, name in _channels(setup.config).items():
                slack.add_channel(channel, name)
            yield Servers(slack, mail, setup, scratch)


def _channels(config: Config) -> dict[str, str]:
    """A configuration knows only ids, so a review channel is named after its workspace."""
    reviews = {space.review.slack: name for name, space in config.workspaces.items() if space.review.slack}
    allowed = [channel for space in config.workspaces.values() for channel in space.allow.channels]
    watched = [
        each.slack.channel for worker in config.workers.values() for each in worker.triggers if each.slack
    ]
    others = [channel for channel in (*allowed, *watched) if channel and channel not in reviews]
    return reviews | {channel: re.sub(r"^[CG]0?", "", channel).lower() for channel in others}
