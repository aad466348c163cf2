"""Who must approve a call, and whether the votes so far are enough."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from policy.text import listed


class Quorum(NamedTuple):
    approvers: tuple[str, ...]
    required: int = 1

    def __str__(self) -> str:
        if self.required == 1:
            return listed(self.approvers, "or")
        if self.required == len(self.approvers):
            return listed(self.approvers)
        return f"{self.required} of {listed(self.approvers)}"


@dataclass(frozen=True)
class ApprovalRule:
    tool: str
    quorum: Quorum
    when: Callable[[dict[str, Any], float], object] | None = None
    """A test of the arguments, at a moment."""

    def matches(self, tool: str, args: dict[str, Any], now: float) -> bool:
        if not fnmatchcase(tool, self.tool):
            return False
        try:
            return self.when is None or bool(self.when(args, now))
        except Exception:  # noqa: BLE001 - a rule that cannot be evaluated demands its approval
            return True


def requirement(
    rules: Iterable[ApprovalRule], default: Quorum, tool: str, versions: Sequence[dict[str, Any]], now: float
) -> list[Quorum]:
    """The quorums for a call whose arguments went through these versions, the current one last.

    A rule that matched any version still applies, so an edit never lowers the requirement.
    """
    matched = [rule for rule in rules if any(rule.matches(tool, args, now) for args in versions)]
    quorums = [rule.quorum for rule in matched]
    if any(rule.matches(tool, versions[-1], now) for rule in matched):
        return quorums
    # The earlier rules stand in for the workspace's approvers only if they are drawn from among them.
    if any(set(quorum.approvers) <= set(default.approvers) for quorum in quorums):
        return quorums
    return [*quorums, default]


def eligible(quorums: Iterable[Quorum]) -> list[str]:
    return list(dict.fromkeys(person for quorum in quorums for person in quorum.approvers))


def missing(quorums: Iterable[Quorum], votes: Iterable[str]) -> int:
    """How many more people must vote, when nobody fills two seats."""
    seats = [quorum.approvers for quorum in quorums for _ in range(quorum.required)]
    seated: dict[int, str] = {}

    def seat(person: str, tried: set[int]) -> bool:
        """Find the person a seat, moving others along if that frees one."""
        for index, approvers in enumerate(seats):
            if person in approvers and index not in tried:
                tried.add(index)
                if index not in seated or seat(seated[index], tried):
                    seated[index] = person
                    return True
        return False

    return len(seats) - sum(seat(person, set()) for person in dict.fromkeys(votes))


def awaited(quorums: Sequence[Quorum], votes: Sequence[str]) -> list[str]:
    """The people whose vote would bring the call closer to running."""
    if not votes:
        return eligible(quorums)
    short = missing(quorums, votes)
    return [person for person in eligible(quorums) if missing(quorums, [*votes, person]) < short]


def describe(quorums: Iterable[Quorum]) -> str:
    return ", and also ".join(map(str, quorums))
