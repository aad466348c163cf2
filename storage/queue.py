"""The queue: pending proposals, longest waiting first. Only a page of them is ever loaded.

Proposals with the same worker, route, quorums and votes form a lane, and wait for the same people. There
are few lanes however much waits, so whose they are is worked out once for each.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import orjson
from sqlalchemy import Integer, Text, bindparam, case, func, or_, select, text, tuple_, type_coerce

from policy.actions import Action
from policy.approvals import awaited
from policy.attention import Route
from storage.actions import IS_PENDING, actions, as_quorums, get
from storage.transaction import Tx

PageCursor = tuple[float, str]
"""Where a proposal comes in the order of age: its time and its id."""
START: PageCursor = (0, "")
WAITING = (Route.NOW, Route.QUEUE, Route.DIGEST)
"""The routes of what counts as waiting, which a muted proposal does not."""

_lane = (
    actions.c.workspace,
    actions.c.worker,
    actions.c.route,
    type_coerce(actions.c.quorums, Text),
    type_coerce(actions.c.votes, Text),
)
_age = actions.c.created_at, actions.c.id
_LANES = (
    select(*_lane, func.count(), func.count(case((actions.c.snoozed_until > bindparam("now"), text("1")))))
    .where(IS_PENDING)
    .group_by(*_lane)
)
_LANE_NAMES = ("workspace", "worker", "route", "quorums", "votes")
_OF_LANE = (
    select(*_age)
    .where(
        IS_PENDING,
        *(column == bindparam(name) for column, name in zip(_lane, _LANE_NAMES, strict=True)),
        tuple_(*_age) > tuple_(bindparam("at", type_=actions.c.created_at.type), bindparam("id", type_=Text)),
        or_(actions.c.snoozed_until.is_(None), actions.c.snoozed_until <= bindparam("awake_by")),
    )
    .order_by(*_age)
    .limit(bindparam("most", type_=Integer))
)


class Lane(NamedTuple):
    workspace: str
    worker: str
    route: str
    quorums: str
    votes: str
    """Both as they are stored, since the lane's proposals are found by them."""
    total: int
    snoozed: int

    @property
    def people(self) -> list[str]:
        """Those whom its proposals wait for."""
        return awaited(as_quorums(orjson.loads(self.quorums)), orjson.loads(self.votes))


@dataclass(frozen=True)
class Queue:
    """Some of the pending proposals: all of them at first, and fewer with each narrowing."""

    lanes: Sequence[Lane]
    with_snoozed: bool = True

    def within(self, workspaces: Collection[str]) -> "Queue":
        return self._of([lane for lane in self.lanes if lane.workspace in workspaces])

    def on(self, routes: Collection[str]) -> "Queue":
        return self._of([lane for lane in self.lanes if lane.route in routes])

    def of_worker(self, worker: str) -> "Queue":
        """Those of one worker, or with no name, of all."""
        return self._of([lane for lane in self.lanes if worker in ("", lane.worker)])

    def awake(self) -> "Queue":
        """Those that nobody has snoozed."""
        return Queue(self.lanes, with_snoozed=False)

    def of_person(self, person: str) -> "Queue":
        """Those that a person's decision would move on, and that are neither snoozed nor muted."""
        return self._of([lane for lane in self.lanes if person in lane.people]).on(WAITING).awake()

    @property
    def total(self) -> int:
        return sum(map(self._count, self.lanes))

    @property
    def snoozed(self) -> int:
        """How many of its lanes' proposals are snoozed, whether or not they are counted."""
        return sum(lane.snoozed for lane in self.lanes)

    def by_worker(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for lane in self.lanes:
            counts[lane.worker] += self._count(lane)
        return dict(sorted((+counts).items()))

    def by_person(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for lane in self.lanes:
            counts.update(dict.fromkeys(lane.people, self._count(lane)))
        return dict(sorted((+counts).items()))

    def places(self, tx: Tx, most: int, after: PageCursor = START, skip: int = 0) -> list[PageCursor]:
        """The places of the oldest few that come after a place."""
        terms = {
            "at": after[0],
            "id": after[1],
            "most": skip + most,
            "awake_by": float("inf") if self.with_snoozed else tx.now,
        }
        lanes = (
            tx.all(_OF_LANE, **dict(zip(_LANE_NAMES, lane, strict=False)), **terms) for lane in self.lanes
        )
        merged = heapq.merge(*(((at, action_id) for at, action_id in rows) for rows in lanes))
        return list(islice(merged, skip, skip + most))

    def oldest(self, tx: Tx, most: int, after: PageCursor = START, skip: int = 0) -> list[Action]:
        """The oldest few that come after a place."""
        found = (get(tx, action_id) for _, action_id in self.places(tx, most, after, skip))
        return [action for action in found if action]

    def _of(self, lanes: list[Lane]) -> "Queue":
        return Queue(lanes, self.with_snoozed)

    def _count(self, lane: Lane) -> int:
        return lane.total if self.with_snoozed else lane.total - lane.snoozed


def pending(tx: Tx) -> Queue:
    """Every pending proposal, the muted ones too."""
    return Queue([Lane._make(row) for row in tx.all(_LANES, now=tx.now)])


def waiting(tx: Tx, workspace: str) -> Queue:
    """What counts as waiting in a workspace."""
    return pending(tx).within([workspace]).on(WAITING)


def place(action: Action) -> PageCursor:
    return action.created_at, action.id
