"""Setting a proposal's timers: its reminder, its escalation and the earliest of them all."""

from functools import partial

from bot.config.schema import Config
from policy.actions import Action
from policy.attention import Route


def with_nudges(config: Config, now: float, action: Action) -> Action:
    """The action, with the reminder and the escalation that its route calls for, counted from now."""
    space, after = config.workspaces[action.workspace], partial(config.after, action.workspace, now)
    is_shown, is_muted = action.route in (Route.NOW, Route.QUEUE), action.route == Route.MUTED
    return with_next_timer(
        action._replace(
            remind_at=after(space.remind_after) if space.remind_after and is_shown else None,
            escalate_at=after(space.escalate.after) if space.escalate and not is_muted else None,
        )
    )


def with_next_timer(action: Action) -> Action:
    """The action, set to wake at its earliest timer.

    A snooze puts off the reminder and the escalation, but not the expiry.
    """
    timers = [action.snoozed_until] if action.snoozed_until else [action.remind_at, action.escalate_at]
    return action._replace(wake_at=min(filter(None, [*timers, action.expires_at]), default=None))
