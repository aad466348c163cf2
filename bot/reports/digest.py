"""The digest: what happened since the last one and what waits, built from receipts with no model."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from bot.governance import attention, receipts, reminders, trust
from bot.reports import digest_periods, status
from bot.reports.digest_periods import DigestPeriod
from bot.reports.gists import gist
from bot.reports.scorecard import Scorecard, compile_scorecard
from bot.setup import Setup
from policy.actions import Action, Actor
from policy.approvals import awaited
from policy.attention import Route
from policy.budgets import dollars
from policy.clock import moment
from policy.receipts import ReceiptKind
from policy.text import counted, listed
from storage import actions, incidents, mutes, queue, reports, signals
from storage.incidents import Incident
from storage.mutes import Mute
from storage.notices import Notice, NoticeKind
from storage.queue import PageCursor, Queue
from storage.reports import ReceiptLine
from storage.transaction import Tx

MOST_WAITING = 15
MOST_LINES = 10
TREND_DAYS = 7


class LatestReceipts(NamedTuple):
    """The latest few receipts of a kind, oldest first, and how many there were."""

    shown: list[ReceiptLine]
    total: int


class Activity(NamedTuple):
    worker: str
    noticed: LatestReceipts
    said: LatestReceipts
    """Last words of runs, where those were what the run was for."""
    drafted: int
    done: LatestReceipts
    ignored: LatestReceipts
    expired: LatestReceipts
    withdrawn: LatestReceipts
    """Overtaken by events, or made void by a change."""
    cancelled: LatestReceipts
    nothing_to_do: LatestReceipts
    blocked: LatestReceipts
    failed: LatestReceipts
    spent: int
    tried: int

    def listed(self) -> dict[str, LatestReceipts]:
        """Its lines, by the label that a digest gives them."""
        return {
            "Noticed": self.noticed,
            "Said": self.said,
            "Done": self.done,
            "Ignored": self.ignored,
            "Expired": self.expired,
            "Withdrawn": self.withdrawn,
            "Cancelled": self.cancelled,
            "Nothing to do": self.nothing_to_do,
            "Blocked": self.blocked,
            "Failed": self.failed,
        }

    def figures(self) -> list[str]:
        counts = {
            "noticed": self.noticed.total,
            "drafted": self.drafted,
            "done": self.done.total,
            "ignored": self.ignored.total,
            "expired": self.expired.total,
            "withdrawn": self.withdrawn.total,
            "cancelled": self.cancelled.total,
            "with nothing to do": self.nothing_to_do.total,
            "blocked": self.blocked.total,
            "failed": self.failed.total,
        }
        said = [f"{count:,} {kind}" for kind, count in counts.items() if count]
        on_trials = f" ({dollars(self.tried)} of it on trials)" * bool(self.tried)
        return [*said, f"{dollars(self.spent)} model cost{on_trials}"] if self.spent else said


class Day(NamedTuple):
    day: date
    proposed: int
    accepted: int
    spent: int


class Waiting(NamedTuple):
    """A page of the queue, longest waiting first."""

    shown: list[Action]
    total: int
    rest_after: PageCursor | None
    """Where the next page starts, if there is one."""


class Digest(NamedTuple):
    workspace: str
    period: DigestPeriod
    incidents: list[Incident]
    waiting: Waiting
    elsewhere: int
    """How many more wait for others than its reader, or are snoozed."""
    muted: int
    """How many proposals its mutes hold back."""
    longest_wait: str
    """A sentence on the proposal that has waited longest, if any waits."""
    activity: list[Activity]
    actions: dict[str, Action]
    """The actions that its lines name, by id, unless they were cleared."""
    mutes: list[Mute]
    trend: list[Day]
    """Oldest first, and today last."""
    last_week: Scorecard | None = None
    """Gathered only for delivery, which keeps it off the writer."""

    @property
    def has_news(self) -> bool:
        return bool(self.incidents or self.waiting.total or self.activity or self.period.week)

    @property
    def dateline(self) -> str:
        today = self.trend[-1].day
        return f"{today:%A} {today.day} {today:%B}"

    @property
    def subject(self) -> str:
        return f"Digest for {self.workspace}: {headline(self.waiting.total).lower()}"

    def can_undo(self, line: ReceiptLine) -> bool:
        action = self.actions.get(line.proposal or "")
        return action is not None and action.can_be_undone


def headline(pending: int) -> str:
    return f"{counted(pending, 'proposal')} waiting" if pending else "Nothing is waiting"


def compile_digest(tx: Tx, workspace: str, period: DigestPeriod, reader: str = "") -> Digest:
    """Gather what a workspace's digest says about a period. With a reader, it lists only what is theirs.

    What waits is read as it stands now, so a digest that is delivered late asks nothing in vain.
    """
    notable = reports.notable(tx, workspace, period.first, period.last, MOST_LINES)
    found = (
        actions.get(tx, line.proposal or "") for line, _ in notable if line.kind in reports.ACTION_ENDINGS
    )
    named = {action.id: action for action in found if action}
    pending = queue.pending(tx).within([workspace])
    everyones = pending.on(queue.WAITING)
    own = pending.of_person(reader) if reader else everyones
    return Digest(
        workspace=workspace,
        period=period,
        incidents=[one for one in incidents.all_open(tx) if one.concerns([workspace], period.workers)],
        waiting=page_of(tx, own),
        elsewhere=everyones.total - own.total,
        muted=pending.on([Route.MUTED]).total,
        longest_wait=_longest_wait(tx, own),
        activity=_activity([(_worded(tx, line, named), total) for line, total in notable], period),
        actions=named,
        mutes=[mute for mute in mutes.active(tx) if mute.workspace == workspace],
        trend=_trend(tx, workspace),
    )


def page_of(tx: Tx, waiting: Queue, after: PageCursor = queue.START) -> Waiting:
    """The proposals that follow a place in a queue, as many as one message lists."""
    found = waiting.oldest(tx, MOST_WAITING + 1, after)
    shown = found[:MOST_WAITING]
    return Waiting(shown, waiting.total, queue.place(shown[-1]) if len(found) > len(shown) else None)


def so_far(tx: Tx, setup: Setup, workspace: str) -> Digest:
    """The digest of all since the last one."""
    workers = status.workers(setup, [workspace])
    earned = [(one.text, one.command) for one in trust.suggestions(tx, setup) if one.workspace == workspace]
    period = digest_periods.current(tx, workspace)._replace(workers=workers, suggestions=earned)
    return compile_digest(tx, workspace, period)


def send(tx: Tx, setup: Setup, workspace: str, actor: Actor | None = None) -> Digest | None:
    """Owe the digest of all since the last one. With nothing to say, nothing is sent."""
    digest = so_far(tx, setup, workspace)
    if not digest.has_news:
        return None
    period, config = digest.period, setup.config
    digest_periods.close(tx, workspace, period)
    people = attention.present(tx, config, workspace)
    attention.tell(tx, config, workspace, NoticeKind.DIGEST, people=people, payload=period._asdict())
    attention.caught_up(tx, workspace)
    reminders.still_held(tx, workspace)  # Where the cap never has room, nothing else would forget them.
    text = f"The digest covers receipts up to number {period.last}."
    receipts.leave(tx, ReceiptKind.DIGEST, text, actor=actor, workspace=workspace)
    return digest


def of_notice(tx: Tx, notice: Notice) -> Digest:
    reader = notice.address if notice.surface == "email" else ""
    period = DigestPeriod(**notice.payload or {})
    return with_last_week(tx, compile_digest(tx, notice.workspace, period, reader))


def with_last_week(tx: Tx, told: Digest) -> Digest:
    """The digest with the weekly report, if it is the one to have it."""
    if not told.period.week:
        return told
    days = digest_periods.week_from(date.fromisoformat(told.period.week))
    week = compile_scorecard(tx, days, [told.workspace])
    return told._replace(last_week=week if week.workers else None)


def _longest_wait(tx: Tx, waiting: Queue) -> str:
    if not (oldest := waiting.oldest(tx, 1)):
        return ""
    [action] = oldest
    who = listed(awaited(action.quorums, action.votes), "or")
    what = gist(action, signals.outline(tx, action.signal_id))
    return f"Waiting longest: {what} · since {moment(action.created_at, tx.zone)}, for {who}"


def _worded(tx: Tx, line: ReceiptLine, named: dict[str, Action]) -> ReceiptLine:
    """The line, saying which action it is about and who ended it, or why it ended."""
    action = named.get(line.proposal or "") if line.kind in reports.ACTION_ENDINGS else None
    if action is None:
        return line
    how = line.text
    if line.kind == ReceiptKind.IGNORED:
        how = f"by {line.person}" if line.person else how
    elif line.kind == ReceiptKind.EXECUTED and not _fell_short(action):
        how = f"accepted by {listed(action.votes)}" if action.votes else ""
    what = gist(action, signals.outline(tx, action.signal_id))
    return line._replace(text=" · ".join(filter(None, [what, how])))


def _fell_short(action: Action) -> bool:
    """Whether a mail was refused for some of its recipients, which only its outcome says."""
    return isinstance(action.result, dict) and bool(action.result.get("refused"))


def _activity(notable: list[tuple[ReceiptLine, int]], period: DigestPeriod) -> list[Activity]:
    def lines(worker: str, *kinds: ReceiptKind) -> LatestReceipts:
        found = [(line, total) for line, total in notable if line.worker == worker and line.kind in kinds]
        totals = {line.kind: total for line, total in found}
        return LatestReceipts([line for line, _ in found[-MOST_LINES:]], sum(totals.values()))

    return [
        Activity(
            worker=worker,
            noticed=lines(worker, ReceiptKind.NOTICED),
            said=lines(worker, ReceiptKind.SAID),
            drafted=period.drafted.get(worker, 0),
            done=lines(worker, ReceiptKind.EXECUTED),
            ignored=lines(worker, ReceiptKind.IGNORED),
            expired=lines(worker, ReceiptKind.EXPIRED),
            withdrawn=lines(worker, ReceiptKind.WITHDRAWN, ReceiptKind.VOID),
            cancelled=lines(worker, ReceiptKind.KILLED),
            nothing_to_do=lines(worker, ReceiptKind.NOTHING_TO_DO),
            blocked=lines(worker, ReceiptKind.BLOCKED),
            failed=lines(worker, ReceiptKind.FAILED),
            spent=period.spent.get(worker, 0),
            tried=(period.tried or {}).get(worker, 0),
        )
        for worker in sorted({*period.drafted, *period.spent, *(line.worker or "" for line, _ in notable)})
    ]


def _trend(tx: Tx, workspace: str) -> list[Day]:
    days = [date.fromisoformat(tx.today) - timedelta(days=back) for back in reversed(range(TREND_DAYS))]
    sums: Counter[tuple[str, str]] = Counter()
    for day, _, kind, count in reports.figures(tx, workspace, str(days[0])):
        sums[day, kind] += count
    kinds = ReceiptKind.PROPOSED, ReceiptKind.ACCEPTED, "spent"
    return [Day(day, *(sums[str(day), kind] for kind in kinds)) for day in days]
