"""Numbering the versions of each worker's definition, as a node starts to work by them."""

from bot.setup import Setup, defining_settings
from policy.hashing import fingerprint
from storage import receipts
from storage.transaction import Tx
from storage.versions import HISTORY, WorkerVersion


def record(tx: Tx, setup: Setup) -> None:
    """Note each worker whose definition is not the one that it last worked by."""
    histories, after = HISTORY.all(tx), receipts.head(tx)[0] + len(tx.receipts)
    for name, policy in setup.policies.items():
        history = histories.get(name, ())
        if history and history[-1].definition == policy.definition:
            continue
        numbers = {version.definition: version.number for version in history}
        number = numbers.get(policy.definition, len(numbers) + 1)
        settings = defining_settings(setup.config.workers[name])
        parts = {key: fingerprint(value)[:8] for key, value in settings.items()}
        HISTORY.put(tx, name, [*history, WorkerVersion(number, policy.definition, tx.now, after, parts)])
