"""Why an outside agent's request is not taken."""

from enum import Enum, auto

from policy.actions import Action


class Objection(Enum):
    MALFORMED = auto()
    UNAUTHORIZED = auto()
    NO_SUCH_ACTION = auto()
    CONFLICT = auto()
    TOO_LARGE = auto()
    TOO_MANY = auto()
    UNAVAILABLE = auto()


class NotTaken(Exception):
    """A request is refused. Its message is for the agent.

    A transaction returns one, since raising it would roll back the other writes in its commit.
    """

    def __init__(
        self,
        objection: Objection,
        text: str,
        *,
        field: str | None = None,
        action: Action | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(text)
        self.objection = objection
        self.field = field
        self.action = action
        self.retry_after = retry_after
        """In seconds, if the same request may work later."""


def malformed(field: str, why: str) -> NotTaken:
    return NotTaken(Objection.MALFORMED, f"{field}: {why}", field=field)
