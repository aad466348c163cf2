"""A model that is down: one incident for all its workers, whose failed runs go on once it answers again."""

from collections.abc import Collection, Mapping

from bot.config.schema import Config
from bot.governance import incidents, undo_retry
from bot.governance.judge import Wait, wait_reason
from bot.setup import Setup
from connectors.errors import ServerFailed, Unavailable
from policy.clock import is_ahead
from policy.runs import Run
from policy.scopes import worker_scope, workspace_scope
from storage import runs, stranded
from storage.incidents import Incident
from storage.marks import Mark
from storage.stranded import Stranded
from storage.transaction import Tx

RESUMED_AT_ONCE = 10
"""In each sweep, so that a model that was busy is not swamped again."""
MOST_RESUMPTIONS = 3
"""A run that is still turned away while others are answered has a fault of its own."""
FIRST_PROBE_SECONDS = (10, 60, 300)
"""By how often the run was already resumed: a model may answer a probe and still be too busy for work."""
LONGEST_PROBE_SECONDS = 300
MOST_CHARGED_RUNS = 2
"""In one outage. A single run may be what the server fails on, so one holds nobody back."""
BLIP_SECONDS = 45
"""How long nobody is told of an HTTP 500, which is not repeated. The first probe comes sooner."""
TRIAL_SECONDS = 60
"""How long the next probe waits for the one run that goes on first after a costly outage."""

_LAST_FAILED = Mark[float]("model_outages")
_CHARGED = Mark[int]("model_charges")
_ON_TRIAL = Mark[bool]("model_trials")
_PROBED = Mark[tuple[float, float]]("model_probes", tuple)
"""For each outage, when the wait for its next probe began, and how long that wait is."""


def run_failed(
    tx: Tx, config: Config, run: Run, why: str, model_fault: Unavailable | ServerFailed | None
) -> Run | None:
    """Put a run's failure down to a model's outage, so that it goes on when that ends.

    Returns None if no outage is to blame, for this run's own model or for its delegate's. An outage is named
    after the model's first worker, so that it outlasts a corrected key or address.
    """
    progress = run.progress or {}
    if model_fault:
        _ON_TRIAL.remove(tx, _users(config, run.worker)[0])
    if (times := progress.get("outages", 0)) >= MOST_RESUMPTIONS:
        return None
    if model_fault:
        may_be_blip = isinstance(model_fault, ServerFailed) and not times
        outage = _report(tx, config, run, why, grace=BLIP_SECONDS if may_be_blip else 0)
        since, wait = _PROBED.get(tx, outage) or (tx.now, 0)
        _PROBED.put(tx, outage, (since, max(wait, FIRST_PROBE_SECONDS[times])))
    elif (foreseen := stranded.get(tx, run.id)) and foreseen.turn == run.turn:
        outage = foreseen.outage
    else:
        return None
    stranded.remove(tx, run.id)
    if not run.parent_id:
        stranded.put(tx, Stranded(run.id, run.turn, outage, run.cause.scopes))
    elif parent := runs.get(tx, run.parent_id):  # If this fails the parent too, that one delegates afresh.
        stranded.put(tx, Stranded(parent.id, parent.turn + 1, outage, parent.cause.scopes))
    return run._replace(progress=run.progress and progress | {"outages": times + 1})


def recover(tx: Tx, config: Config, answered_at: Mapping[str, float]) -> None:
    """End each outage whose model has answered again.

    `answered_at` is when each worker's model last answered this node.
    """
    for outage, failed_at in _LAST_FAILED.all(tx).items() if answered_at else ():
        users = _users(config, outage) if outage in config.workers else []
        has_answered = any(answered_at.get(user, 0) > failed_at for user in users)
        if not users or has_answered or is_ahead(failed_at, tx.now):
            _resume_some(tx, outage)


def is_down(tx: Tx, config: Config, worker: str) -> bool:
    return worker in config.workers and _LAST_FAILED.get(tx, _users(config, worker)[0]) is not None


def count_charge(tx: Tx, config: Config, worker: str) -> None:
    """Record that a run has paid for a call that the outage left unanswered."""
    if is_down(tx, config, worker):
        outage = _users(config, worker)[0]
        _CHARGED.put(tx, outage, (_CHARGED.get(tx, outage) or 0) + 1)


def holding_back(tx: Tx, config: Config, run: Run) -> Wait | None:
    """Keep new work from a server whose failures are charged, or its outage would use up the budget.

    A run that is retried after failing in an outage goes through.
    """
    charged = _CHARGED.all(tx)
    if not charged or (run.progress or {}).get("outages"):
        return None
    return Wait("its model is down") if _is_costly(charged.get(_users(config, run.worker)[0])) else None


def probes_due(tx: Tx) -> dict[str, float]:
    """The outages whose model is to be tried now, each with how long it has waited for that."""
    waits = {outage: _PROBED.get(tx, outage) or (0, 0) for outage in _LAST_FAILED.all(tx)}
    return {outage: wait for outage, (since, wait) in waits.items() if abs(tx.now - since) >= wait}


def claim_probes(tx: Tx, setup: Setup, with_model: Collection[str]) -> list[list[str]]:
    """Claim each probe that is due. Returns, for each, the workers that are not stopped and can pay."""
    claimed = []
    for outage, wait in probes_due(tx).items():
        longer = min(max(2 * wait, FIRST_PROBE_SECONDS[0]), LONGEST_PROBE_SECONDS)
        _PROBED.put(tx, outage, (tx.now, longer))
        users = _users(setup.config, outage) if outage in setup.config.workers else []
        claimed.append([user for user in users if user in with_model and _may_work(tx, setup, user)])
    return claimed


def _is_costly(charged_runs: int | None) -> bool:
    return (charged_runs or 0) >= MOST_CHARGED_RUNS


def _may_work(tx: Tx, setup: Setup, worker: str) -> bool:
    scopes = [worker_scope(worker), workspace_scope(setup.policies[worker].workspace)]
    return not wait_reason(tx, setup, scopes)


def _report(tx: Tx, config: Config, run: Run, why: str, grace: float) -> str:
    users = _users(config, run.worker)
    workspaces = {config.workers[user].workspace for user in users}
    incident = Incident(
        _key(users[0]),
        f"A run of {run.worker} failed because its model is down. {why}",
        f"Signoff keeps trying the model, and such runs go on by themselves once it answers."
        f" To try it now: retry {run.parent_id or run.id}",
        run.workspace if len(workspaces) == 1 else None,
        capped=True,
    )
    incidents.report(tx, incident, grace)
    _LAST_FAILED.put(tx, users[0], tx.now)
    return users[0]


def _resume_some(tx: Tx, outage: str) -> None:
    waiting = [each for each in stranded.oldest_first(tx) if each.outage == outage]
    # A server can answer a probe and still fail at real work, which it would charge every run for.
    is_trial = waiting and _is_costly(_CHARGED.get(tx, outage)) and not _ON_TRIAL.get(tx, outage)
    for each in waiting[: 1 if is_trial else RESUMED_AT_ONCE]:
        stranded.remove(tx, each.run_id)
        run = runs.get(tx, each.run_id)
        if run and run.failed_at and run.turn == each.turn and not _storm_is_over(tx, run):
            undo_retry.resume_failed(tx, run, None)
    if is_trial:
        _ON_TRIAL.put(tx, outage, True)
        _LAST_FAILED.put(tx, outage, tx.now)
        _PROBED.put(tx, outage, (tx.now, TRIAL_SECONDS))
    elif len(waiting) <= RESUMED_AT_ONCE:
        for mark in (_LAST_FAILED, _PROBED, _CHARGED, _ON_TRIAL):
            mark.remove(tx, outage)
        runs.release(tx)
        incidents.clear(tx, _key(outage), "The model is working again, and the runs that had failed go on.")


def _storm_is_over(tx: Tx, run: Run) -> bool:
    latest = runs.latest_of_group(tx, run.group_key) if run.group_key else None
    return latest is not None and latest.group_until is None


def _users(config: Config, worker: str) -> list[str]:
    """The workers that reach the same model, at the same address and with the same key, as this one."""
    reach = {
        name: each.model and (each.model.name, each.model.base_url, each.model.api_key)
        for name, each in config.workers.items()
    }
    return [name for name in reach if reach[name] == reach[worker]]


def _key(outage: str) -> str:
    return f"model:{outage}"
