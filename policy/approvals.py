"""Who must approve a call, and whether the votes so far are enough."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import product
from typing import Any, NamedTuple

from policy.text import listed


class Quorum(NamedTuple):
    approvers: tuple[str, ...]
    required: int = 1
    stand_ins: tuple[tuple[str, str], ...] = ()
    """Each approver who is away, with their cover."""

    def covered_by(self, covers: Mapping[str, str]) -> "Quorum":
        """The quorum, with a stand-in for each of its approvers who has one among these."""
        return self._replace(
            stand_ins=tuple((name, covers[name]) for name in self.approvers if name in covers)
        )

    def __str__(self) -> str:
        covers = dict(self.stand_ins)
        names = [
            f"{name} (away, covered by {covers[name]})" if name in covers else name for name in self.approvers
        ]
        if self.required == 1:
            return listed(names, "or")
        if self.required == len(names):
            return listed(names)
        return f"{self.required} of {listed(names)}"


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
    people = (name for one in quorums for name in (*one.approvers, *dict(one.stand_ins).values()))
    return list(dict.fromkeys(people))


def missing(quorums: Sequence[Quorum], votes: Iterable[str]) -> int:
    """How many more people must vote.

    A cover's vote is their own or that of one who is away, never both. If that person votes too, the two
    do not count as two of them.
    """
    stand_ins = [pair for quorum in quorums for pair in quorum.stand_ins]
    voices = [{voter, *(away for away, cover in stand_ins if cover == voter)} for voter in set(votes)]
    return min(_unfilled(quorums, choice) for choice in product(*voices))


def _unfilled(quorums: Iterable[Quorum], votes: Iterable[str]) -> int:
    """How many seats these approvers leave empty, when nobody fills two."""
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


def asked(quorums: Sequence[Quorum], votes: Sequence[str]) -> list[str]:
    """The awaited people who are to be called on: one who is away only if it cannot go on without them."""
    people = awaited(quorums, votes)
    away = {name for quorum in quorums for name, _ in quorum.stand_ins}
    present = [name for name in people if name not in away]
    return people if away and missing(quorums, [*votes, *present]) else present


def describe(quorums: Iterable[Quorum]) -> str:
    return ", and also ".join(map(str, quorums))
