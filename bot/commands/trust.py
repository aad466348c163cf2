"""Seeing each worker's record, and giving or taking trust."""

from typing import Annotated, Any

import typer

from bot.commands.caller import Caller, sees, visible_workers
from bot.commands.reply import Listing, Misused, Refused, Reply, iso, table, when
from bot.config.errors import unknown
from bot.governance import judge
from bot.governance import trust as governed
from policy.clock import DAY
from policy.ladder import RUNGS
from policy.scopes import ScopeKind, name_in
from policy.text import excerpt
from policy.trust import ACCEPTS_TO_SUGGEST, DAYS, GRANT_SECONDS, Grant
from policy.workers import WorkerPolicy
from storage.transaction import Tx

GrantId = Annotated[str, typer.Argument(metavar="ID", help="As `trust` lists it.")]
WorkerName = Annotated[str, typer.Argument(metavar="WORKER")]


def trust(caller: Caller) -> Listing:
    """Show each worker's record, grants and suggestions."""
    setup, most = caller.setup, caller.most_rows
    with caller.database.reading() as tx:
        policies = [setup.policies[name] for name in visible_workers(caller)]
        grants = [grant for grant in governed.current_grants(tx, setup) if sees(caller, grant.workspace)]
        suggested = [one for one in governed.suggestions(tx, setup) if sees(caller, one.workspace)]
        records = [
            (p.worker, judge.rung_of(tx, p), str(governed.track_record(tx, p.worker))) for p in policies
        ]
        data = [_as_data(tx, policy, grants) for policy in policies]
    given = (
        (
            grant.id,
            grant.worker,
            governed.describe(grant),
            grant.given_by or "",
            when(grant.expires_at, tx.zone),
        )
        for grant in grants
        if grant.expires_at and grant.is_active(tx.now)
    )
    sections = [
        *table("", ("Worker", "Rung", f"The last {DAYS} days"), records, most),
        *table("Grants", ("ID", "Worker", "May do unasked", "Given by", "Until"), given, most),
        *table(
            "Suggestions", ("Because", "An admin can say"), ((s.text, s.command) for s in suggested), most
        ),
    ]
    return Listing("" if policies else "There are no workers.", sections=sections, data=data)


def grant(caller: Caller, grant_id: GrantId) -> Reply:
    """Let a worker do one suggested thing unasked."""

    def give(tx: Tx) -> Grant:
        found = _find(tx, caller, grant_id)
        if found.is_active(tx.now):
            raise Refused(f"{found.given_by} has given that grant already.")
        if not found.is_suggested(tx.now):
            raise Refused(
                f"It has {found.accepts} of the {ACCEPTS_TO_SUGGEST} unedited accepts that it needs."
            )
        governed.give(tx, caller.actor, found)
        return found

    given = caller.write(give)
    return Reply(
        f"After {given.accepts} unedited accepts, {given.worker} may do {governed.describe(given)} "
        f"unasked for {GRANT_SECONDS // DAY} days.{_overruled(caller)} "
        f"To end that: trust revoke {given.id}"
    )


def revoke(caller: Caller, grant_id: GrantId) -> Reply:
    """End a grant, or dismiss the suggestion of one."""

    def end(tx: Tx) -> Grant:
        found = _find(tx, caller, grant_id)
        governed.end(tx, caller.actor, found, f"{caller.actor.name} revoked it.")
        return found

    ended = caller.write(end)
    return Reply(f"{ended.worker} has no grant for {governed.describe(ended)} now.")


def promote(caller: Caller, worker: WorkerName) -> Reply:
    """Move a worker one rung up the ladder."""
    return Reply(caller.write(_move, caller, worker, 1) + _overruled(caller))


def demote(caller: Caller, worker: WorkerName) -> Reply:
    """Move a worker one rung down the ladder."""
    return Reply(caller.write(_move, caller, worker, -1))


def _move(tx: Tx, caller: Caller, worker: str, rungs: int) -> str:
    policy = caller.setup.policies.get(name_in(worker, ScopeKind.WORKER) or worker)
    if policy is None:
        raise Misused(unknown("worker", excerpt(worker, 40), caller.setup.policies))
    rung = judge.rung_of(tx, policy)
    if not 0 <= rung.height + rungs < len(RUNGS):
        raise Refused(f"{policy.worker} is on the {rung} rung, and there is none beyond it.")
    unearned = rungs > 0 and governed.promotion(tx, policy) is None
    text = governed.set_rung(tx, caller.actor, policy, RUNGS[rung.height + rungs])
    return f"{text} That record alone did not suggest it." if unearned else text


def _find(tx: Tx, caller: Caller, grant_id: str) -> Grant:
    for found in governed.current_grants(tx, caller.setup):
        if found.id == grant_id.lower():
            return found
    raise Refused(f"There is no grant or suggestion {excerpt(grant_id, 40)}. To list them: trust")


def _overruled(caller: Caller) -> str:
    return " The admin policy still sends everything to a person." if caller.setup.admin.review_only else ""


def _as_data(tx: Tx, policy: WorkerPolicy, grants: list[Grant]) -> dict[str, Any]:
    own = [grant for grant in grants if grant.worker == policy.worker]

    def fields(grant: Grant) -> dict[str, Any]:
        return grant._asdict() | {"expires_at": iso(grant.expires_at, tx.zone)}

    return {
        "worker": policy.worker,
        "workspace": policy.workspace,
        "rung": judge.rung_of(tx, policy),
        "record": governed.track_record(tx, policy.worker)._asdict(),
        "promotion_suggested": governed.promotion(tx, policy) is not None,
        "grants": [fields(grant) for grant in own if grant.is_active(tx.now)],
        "suggestions": [fields(grant) for grant in own if grant.is_suggested(tx.now)],
    }
