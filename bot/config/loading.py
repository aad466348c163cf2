"""Turn the configuration file into a checked `Config`."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from bot.config.document import Document, parse, read_bytes
from bot.config.essentials import absolute
from bot.config.everyday import everyday_worker
from bot.config.isolation import isolation_problems
from bot.config.references import reference_problems
from bot.config.schema import Config
from bot.config.section import problems_in
from bot.config.variables import Expansion, variables_for
from bot.config.workers import Worker


def load(path: Path, environment: Mapping[str, str] | None = None) -> Config:
    """Read and check the configuration file.

    Raises `ConfigError`, which lists every problem that could be found.
    """
    document = parse(path.absolute(), read_bytes(path))
    variables = variables_for(document.path, environment)
    config = _with_defaults(_validate(document, Expansion(variables)))
    if policy := variables.get("SIGNOFF_ADMIN_POLICY"):
        config = config.model_copy(update={"admin_policy": absolute(policy, document.path.parent)})
    if problems := [*reference_problems(config), *isolation_problems(config)]:
        raise document.error(problems)
    return config


def _validate(document: Document, expansion: Expansion) -> Config:
    values = expansion.expand(document.values)
    try:
        config = Config.model_validate(values, context=document)
    except ValidationError as error:
        unfilled = {problem.location for problem in expansion.unset}
        empty = expansion.if_empty()
        others = [empty.get(one.location, one) for one in problems_in(error) if one.location not in unfilled]
        raise document.error([*expansion.unset, *others]) from None
    if expansion.unset:
        raise document.error(expansion.unset)
    config.remember_source(document, expansion.filled)
    return config


def _with_defaults(config: Config) -> Config:
    workers = config.workers or ({"everyday": everyday_worker(config)} if config.slack else {})
    return config.model_copy(
        update={"workers": {name: _placed(config, one) for name, one in workers.items()}}
    )


def _placed(config: Config, worker: Worker) -> Worker:
    only = next(iter(config.workspaces)) if len(config.workspaces) == 1 else ""
    return worker.model_copy(
        update={"workspace": worker.workspace or only, "model": worker.model or config.model}
    )
