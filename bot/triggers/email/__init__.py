"""The `email` trigger: one watcher for each mailbox that workers may read."""

from functools import partial

from bot.governance import judging
from bot.governance.node import Node, Services
from bot.governance.setup import Setup
from bot.tools.inbox import targets
from bot.triggers.email import arrivals
from bot.triggers.email.following import Stance, follow
from storage import controls
from storage.transaction import Tx


def services(node: Node) -> Services:
    """A mailbox that wakes nobody is watched too, for its bounces and for which threads are answered."""
    found: Services = {}
    for name in targets.readable(node.config):
        found |= follow(
            node,
            name,
            partial(arrivals.received, mailbox=name),
            take_sent=partial(arrivals.sent, mailbox=name),
            stance=partial(_stance, mailbox=name),
            miss=partial(arrivals.missed, mailbox=name),
        )
    return found


def _stance(tx: Tx, setup: Setup, mailbox: str) -> Stance:
    if setup.admin.blocked:
        return Stance.WAIT
    may_read = controls.current(tx).enabled and any(
        judging.is_usable(tx, setup, policy, "inbox")
        and policy.allows("connectors", "email")
        and policy.allows("accounts", mailbox)
        for policy in setup.policies.values()
    )
    return Stance.READ if may_read else Stance.PASS_OVER
