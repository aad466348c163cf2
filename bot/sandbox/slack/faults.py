"""Switches that make the next calls of a Web API method go wrong."""

from collections import defaultdict
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    error: str = ""
    status: int = 200
    retry_after: int = 0
    drops_link: bool = False


class SlackFaults:
    def __init__(self) -> None:
        self._coming: defaultdict[str, list[Fault]] = defaultdict(list)

    def refuse(self, method: str, error: str, times: int = 1, status: int = 200) -> None:
        self._coming[method] += [Fault(error, status)] * times

    def rate_limit(self, method: str, times: int = 1, retry_after: int = 1) -> None:
        self._coming[method] += [Fault("ratelimited", 429, retry_after)] * times

    def drop_after(self, method: str, times: int = 1) -> None:
        """Do what was asked, then cut the connection instead of answering."""
        self._coming[method] += [Fault(drops_link=True)] * times

    def clear(self) -> None:
        self._coming.clear()

    def take(self, method: str) -> Fault:
        return self._coming[method].pop(0) if self._coming[method] else Fault()
