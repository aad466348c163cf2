"""`signoff init`: a starter configuration, and the link that creates the Slack app."""

import os
import secrets
from pathlib import Path
from urllib.parse import quote

import orjson
from ruamel.yaml import YAML

from bot.cli.terminal import Terminal
from bot.commands.reply import Refused, Reply
from bot.config.essentials import named_path

STARTER = Path(__file__).with_name("starter")
MANIFEST = Path(__file__).parents[2] / "manifest.yml"
"""Beside the packages, in a wheel as in a checkout."""

_NEXT_STEPS = """\
Next:
  1. To use Slack, create the app with the link below, install it, and put its two tokens in .env.
  2. Edit {name}: its comments say how to add Slack, mail, a model and workers.
  3. signoff doctor      checks every connection and worker
  4. signoff try WORKER  shows what it would do, with no effects
  5. signoff enable      shows what it may touch, and switches it on
  6. signoff run

{link}"""


def init(terminal: Terminal) -> Reply:
    """Write a starter configuration and its .env."""
    path = named_path(terminal.config_option)
    made = {name: secrets.token_urlsafe() for name in ("webhook_secret", "coder_token")}
    files = {
        path: _starter("signoff.yml"),
        path.with_name(".env"): _starter("variables.txt").format(**made),
    }
    said = [_write(file, text) for file, text in files.items()]
    return Reply("\n".join([*said, "", _NEXT_STEPS.format(name=path.name, link=slack_link())]))


def slack_link() -> str:
    manifest = orjson.dumps(YAML(typ="safe").load(MANIFEST))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(manifest, safe='')}"


def _starter(name: str) -> str:
    return (STARTER / name).read_text(encoding="utf-8")


def _write(file: Path, text: str) -> str:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        if file.is_file():
            return f"Kept {file}, which was already there."
        raise Refused(f"Cannot write {file}: {error.strerror}.") from error
    with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
        stream.write(text)
    return f"Wrote {file}."
