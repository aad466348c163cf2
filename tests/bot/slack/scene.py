"""What these tests share: a bot with only Slack, and a worker that proposes a post."""

from bot.sandbox.waiting import until
from storage import incidents
from tests.harness import HELP, HOOK

POSTER = {
    "triggers": [HOOK],
    "steps": [{"tool": "slack.post", "args": {"channel": HELP, "text": "{{ event.text }}"}}],
}
MAY_POST = {"allow": {"channels": [HELP]}}


async def run(sandbox, workers, workspace=None, **options):
    await sandbox.run(workers, MAY_POST | (workspace or {}), **{"mailboxes": None, **options})


async def proposed(sandbox, text="We are back up."):
    await sandbox.hook({"text": text})
    return await sandbox.card(text[:40])


def shows(surface, words):
    return until(lambda: words in surface.words, f"{words!r} to be shown")


async def posted(sandbox, words, channel=None):
    found = await until(lambda: [post for post in sandbox.slack.posts(channel) if words in post.words], words)
    return found[-1]


async def home_of(person, words):
    await person.open_home()
    await until(lambda: person.home and words in person.home.words, f"App Home to show {words!r}")
    return person.home


async def open_incidents(sandbox):
    return " ".join(incident.text for incident in await sandbox.read(incidents.all_open))


def with_slack(sandbox, **settings):
    """The `slack` section, with some settings changed."""
    slack = sandbox.slack
    section = {
        "api_url": slack.api_url,
        "bot_token": slack.bot_token,
        "app_token": slack.app_token,
        **settings,
    }
    return {key: value for key, value in section.items() if value}


def read_first(sandbox):
    """Let the time pass that a person takes to read what has just appeared."""
    sandbox.ahead += 5
