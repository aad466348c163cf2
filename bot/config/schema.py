"""The whole configuration."""

from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, PrivateAttr

from bot.config import credentials
from bot.config.actions import HttpAction
from bot.config.connections import MailboxSettings, ModelSettings, SlackSettings
from bot.config.document import Document
from bot.config.errors import ConfigError, Location, Problem
from bot.config.essentials import DEFAULT_DATABASE, database_url, time_zone
from bot.config.people import Person
from bot.config.section import Section, walk
from bot.config.systems import Calendar, McpServer, Table, Web, with_named_devices
from bot.config.values import LocalPath, Name, PositiveDelay, WebUrl, folder_of, matching
from bot.config.variables import Filled
from bot.config.workers import Worker
from bot.config.workspaces import Workspace
from policy import clock
from policy.clock import Duration
from policy.secrets import SHORTEST, SHORTEST_PIN, Commonplace

ToolName = Annotated[str, matching(r"[A-Za-z][A-Za-z0-9_-]{0,63}", "Use letters, digits, '_' and '-'.")]


def _host_and_port(text: str) -> tuple[str, int]:
    address = urlsplit(f"//{text}")
    if not address.hostname or address.port is None:
        raise ValueError("Write a host and a port, like 127.0.0.1:8040.")
    return address.hostname, address.port


def _listen(value: object) -> str:
    _host_and_port(str(value))
    return str(value)


class Config(Section):
    timezone: Annotated[str, AfterValidator(lambda name: time_zone(name).key)] = "UTC"
    database: Annotated[str, AfterValidator(lambda url, info: database_url(url, folder_of(info)))] = Field(
        default=DEFAULT_DATABASE, validate_default=True, repr=False
    )
    listen: Annotated[str, BeforeValidator(_listen)] = "127.0.0.1:8040"
    public_url: WebUrl | None = None
    admin_policy: LocalPath | None = None
    retention: PositiveDelay = Duration.parse("90d")
    vars: dict[str, JsonValue] = Field(default_factory=dict)
    model: ModelSettings | None = None
    people: Annotated[dict[Name, Person], Field(min_length=1)]
    slack: SlackSettings | None = None
    mailboxes: dict[Name, MailboxSettings] = Field(default_factory=dict)
    docs: LocalPath | None = None
    files: LocalPath | None = None
    tables: dict[Name, Table] = Field(default_factory=dict)
    calendars: dict[Name, Calendar] = Field(default_factory=dict)
    web: Web = Field(default_factory=Web)
    actions: dict[ToolName, HttpAction] = Field(default_factory=dict)
    mcp: Annotated[dict[ToolName, McpServer], BeforeValidator(with_named_devices)] = Field(
        default_factory=dict
    )
    workspaces: Annotated[dict[Name, Workspace], Field(min_length=1)]
    workers: dict[Name, Worker] = Field(default_factory=dict)

    _document: Document = PrivateAttr()
    _sent: list[Filled] = PrivateAttr()

    def remember_source(self, document: Document, filled: list[Filled]) -> None:
        """Note the file that this was read from, and what variables put into it. Only the loader calls it."""
        self._document, self._sent = document, list(filter(credentials.is_sent, filled))

    def error(self, location: Location, message: str) -> ConfigError:
        """A mistake that a later layer found, with the line where it was made."""
        return self._document.error([Problem(location, message)])

    @property
    def path(self) -> Path:
        return self._document.path

    @property
    def fingerprint(self) -> str:
        """A hash of what the file says, without its comments or the values of its variables."""
        return sha256(repr(self._document.values).encode()).hexdigest()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def listen_address(self) -> tuple[str, int]:
        return _host_and_port(self.listen)

    @property
    def admins(self) -> tuple[str, ...]:
        return tuple(name for name, person in self.people.items() if person.admin)

    @property
    def review_mailboxes(self) -> frozenset[str]:
        """The mailboxes that carry decisions. No worker may use them."""
        return frozenset(space.review.email for space in self.workspaces.values() if space.review.email)

    @property
    def review_channels(self) -> frozenset[str]:
        return frozenset(space.review.slack for space in self.workspaces.values() if space.review.slack)

    def after(self, workspace: str, start: float, duration: Duration) -> float:
        """When a duration has passed, by the workspace's own working hours."""
        return clock.after(start, duration, self.workspaces[workspace].working_hours, self.zone)

    def workspace_of(self, worker: str) -> Workspace:
        return self.workspaces[self.workers[worker].workspace]

    def belongs_to(self, person: str) -> list[str]:
        """The names of the person's workspaces, with those where they are someone's cover."""
        spaces = self.workspaces.items()
        return [name for name, space in spaces if person in (*space.members, *self.deciders_and_covers(name))]

    def deciders_and_covers(self, workspace: str) -> list[str]:
        """Everyone who may come to decide on a workspace's proposals, if only while another is away."""
        deciders = self.workspaces[workspace].deciders
        covers = (self.people[name].cover for name in deciders if name in self.people)
        return list(dict.fromkeys([*deciders, *filter(None, covers)]))

    def decides_in(self, person: str) -> list[str]:
        """The names of the workspaces where the person may be asked to decide."""
        return [name for name, space in self.workspaces.items() if person in space.deciders]

    @cached_property
    def secrets(self) -> frozenset[str]:
        """Every value that must never be shown or stored, and those that may be a weak password."""
        found = [
            *(credentials.written_at(location, value) for location, value in walk(self)),
            *map(credentials.in_variable, self._sent),
        ]
        known = {secret for each in found for secret in each if secret}
        doubtful = {filled.value for filled in self._sent if credentials.is_doubtful(filled)} - known
        return frozenset(
            Commonplace(secret) if secret in doubtful or len(secret) < SHORTEST else secret
            for secret in known | doubtful
        )

    @cached_property
    def sent_values(self) -> frozenset[str]:
        """What variables put into requests and servers' settings, secret or not."""
        return frozenset(filled.value for filled in self._sent)

    def ordinary_variables(self, *section: str) -> list[str]:
        """The variables of an action or a server that hold no secret, as NAME=value.

        They tell which account it reaches.
        """
        shown = (each for each in self._sent_by(section) if not self._is_withheld(each))
        return list(dict.fromkeys(f"{each.name}={each.value}" for each in shown))

    def withheld_values(self, *section: str) -> list[str]:
        """What the other variables hold, longest first. Some are too short or too plain to mask in data."""
        values = {each.value for each in self._sent_by(section) if self._is_withheld(each)}
        return sorted((value for value in values if len(value) >= SHORTEST_PIN), key=len, reverse=True)

    def _sent_by(self, section: tuple[str, ...]) -> list[Filled]:
        return [each for each in self._sent if each.location[: len(section)] == section]

    def _is_withheld(self, filled: Filled) -> bool:
        certain = (secret for secret in self.secrets if not isinstance(secret, Commonplace))
        return filled.value in self.secrets or any(secret in filled.value for secret in certain)
