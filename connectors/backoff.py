"""How long to wait before trying again."""

from connectors.errors import Unavailable


def backoff(failures: int, error: object = None, *, first: float = 1, longest: float = 300) -> float:
    """The seconds to wait after this many failures in a row: `first`, doubling up to `longest`.

    A wait that the other side asked for takes their place.
    """
    if isinstance(error, Unavailable) and error.retry_after:
        return error.retry_after
    return min(first * 2.0 ** min(failures - 1, 64), longest)  # A float overflows in a long outage.
