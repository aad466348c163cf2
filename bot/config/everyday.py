"""The worker that a bot with Slack has until it is given workers of its own."""

from bot.config.schema import Config
from bot.config.workers import Worker

INSTRUCTIONS = (
    "You help a team in Slack. Answer the message briefly and plainly. "
    "Search the docs first if you can, and say so when you do not know."
)
WITHOUT_A_MODEL = (
    "I have no model yet, so I cannot answer questions. An admin can add one to signoff.yml, "
    "like `model: {name: PROVIDER:MODEL, api_key: ...}`, and restart me."
)


def everyday_worker(config: Config) -> Worker:
    """The default worker, which answers mentions and direct messages for the first workspace."""
    duty = {
        "description": "Answers mentions and direct messages.",
        "workspace": next(iter(config.workspaces)),
        "triggers": [{"slack": "mention"}, {"slack": "dm"}],
    }
    if config.model is None:
        step = {"tool": "slack.reply", "args": {"text": WITHOUT_A_MODEL}}
        return Worker.model_validate(duty | {"steps": [step]})
    tools = ["docs.search"] if config.docs else []
    tools += ["notify", "slack.reply", "remind", "reminder.list", "reminder.remove"]
    tools += ["task.list", "task.add", "task.done", *(["calendar.events"] if config.calendars else [])]
    return Worker.model_validate(duty | {"instructions": INSTRUCTIONS, "tools": tools})
