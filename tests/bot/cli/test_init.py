import json
import re
import stat
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from ruamel.yaml import YAML

from bot.config.errors import ConfigError
from bot.config.loading import load
from bot.setup import set_up
from tests.harness import signoff

MANIFEST = Path(__file__).parents[3] / "manifest.yml"


async def test_the_starter_works_as_written_and_with_every_section_switched_on(tmp_path):
    file, variables = tmp_path / "new" / "signoff.yml", tmp_path / "new" / ".env"
    written = await signoff("init", "--config", file, cwd=tmp_path)

    assert written.code == 0
    assert stat.S_IMODE(variables.stat().st_mode) == 0o600
    link = urlsplit(written.out.split()[-1])
    assert json.loads(parse_qs(link.query)["manifest_json"][0]) == YAML(typ="safe").load(MANIFEST)
    assert list(set_up(load(file, {})).policies) == ["todo"]

    file.write_text(re.sub(r"(?m)^( *)# ", r"\1", file.read_text()))
    with pytest.raises(ConfigError, match=r"slack\.bot_token: The variable SLACK_BOT_TOKEN is empty"):
        load(file, {})
    variables.write_text(variables.read_text().replace("=\n", "=filled-in\n"))
    config = set_up(load(file, {})).config
    assert config.slack and config.model and config.review_mailboxes == {"approvals"}
    assert list(config.workers) == ["todo", "support", "assistant", "coder"]
    assert "docs.search" in config.workers["support"].tools


async def test_init_overwrites_nothing(tmp_path):
    files = [tmp_path / "signoff.yml", tmp_path / ".env"]
    for file in files:
        file.write_text("mine")
    assert (await signoff("init", cwd=tmp_path)).out.count("Kept") == 2
    assert [file.read_text() for file in files] == ["mine", "mine"]
