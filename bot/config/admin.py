"""The admin policy file, which beats every other setting and takes effect without a restart."""

from pathlib import Path

from pydantic import ValidationError

from bot.config.document import parse, read_bytes
from bot.config.errors import ConfigError
from bot.config.section import Section, problems_in
from bot.config.values import Capability, ClockDelay, Count, Hours, Many
from policy.admin import AdminPolicy
from policy.clock import Duration


class AdminSettings(Section):
    """The file as it is written."""

    blocked: bool = False
    blocked_capabilities: Many[Capability] = ()
    review_only: bool = False
    min_poll_interval: ClockDelay = Duration(0)
    max_concurrent_runs: Count | None = None
    active_hours: Hours | None = None

    def policy(self, problem: str | None = None) -> AdminPolicy:
        return AdminPolicy(
            blocked=self.blocked,
            blocked_capabilities=frozenset(self.blocked_capabilities),
            review_only=self.review_only,
            min_poll_interval=self.min_poll_interval.seconds,
            max_concurrent_runs=self.max_concurrent_runs,
            active_hours=self.active_hours,
            problem=problem,
        )


class AdminPolicyFile:
    """The admin policy, kept in step with its file.

    A file that is named but cannot be used blocks everything.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        # One attribute, so that threads never see a version with another version's policy.
        self._known: tuple[object, AdminPolicy] = (None, AdminSettings().policy())

    def current(self) -> AdminPolicy:
        known_version, policy = self._known
        if self._path is None:
            return policy
        try:
            status = self._path.stat()
        except OSError as error:
            return _blocked(f"{self._path}: The file cannot be read: {error.strerror}.")
        version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if version != known_version:
            policy = _read(self._path)
            self._known = (version, policy)
        return policy


def _read(path: Path) -> AdminPolicy:
    try:
        content = read_bytes(path)
        # An editor empties a file before it writes it, and that instant must not lift a block.
        if not content:
            return _blocked(f"{path}: The file is empty. To restrict nothing, write `blocked: false`.")
        document = parse(path, content)
        return AdminSettings.model_validate(document.values).policy()
    except ValidationError as error:
        return _blocked(str(document.error(problems_in(error))))
    except ConfigError as error:
        return _blocked(str(error))


def _blocked(problem: str) -> AdminPolicy:
    return AdminSettings(blocked=True).policy(problem)
