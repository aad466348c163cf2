"""One line that tells an action from others like it, for lists. Its text is raw."""

from policy.actions import Action
from policy.signals import Signal
from policy.text import excerpt, listed

LONGEST_VALUE = 40
MOST_VALUES = 4


def gist(action: Action, signal: Signal) -> str:
    """What an action is, with its short arguments, and what woke its run. Nothing is said twice."""
    title = excerpt(action.preview.title, 150)
    if signal.is_direct and not action.route:  # No card has shown its values, and lists are read by all.
        return f"{action.call.tool} · {signal.public_headline}"
    if action.is_question:
        return " · ".join(filter(None, [title, excerpt(signal.sender, 80)]))
    values = [
        f"{name.replace('_', ' ')}: {value}"
        for name, value in action.call.args.items()
        if _is_short(value) and str(value) not in title.split()
    ]
    what = f"{title} ({', '.join(values[:MOST_VALUES])})" if values else title
    names_sender = any(one in signal.sender and one in title for one in action.call.destination)
    about = excerpt(signal.title if names_sender and not signal.is_direct else signal.public_headline, 120)
    objects = [one for one in action.call.affected if one not in what and signal.title not in one]
    return " · ".join(filter(None, [what, excerpt(listed(objects), 120) if objects else "", about]))


def _is_short(value: object) -> bool:
    text = str(value)
    return isinstance(value, str | int | float) and 0 < len(text) <= LONGEST_VALUE and "\n" not in text
