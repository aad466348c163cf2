"""The ways that talking to another system fails, sorted by what may have happened there.

The message is shown to people: it names the cause and what to do, and holds no secret.
"""


class ConnectorError(Exception):
    """Any failure that a connector understands."""


class Unavailable(ConnectorError):
    """Nothing happened, and trying again later may work."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unauthorized(Unavailable):
    """Nothing happened, and nothing will until a person fixes a credential or a scope."""


class Rejected(ConnectorError):
    """Nothing happened, and the same request would be rejected again."""


class Uncertain(ConnectorError):
    """The request was handed over and no answer says whether it took effect."""


class ServerFailed(Uncertain):
    """A model's provider, or a gateway before it, is down. The model may have worked, or may work on."""
