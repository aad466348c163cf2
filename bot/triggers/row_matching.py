"""Whether a row is one that a `row` trigger asks for, and which of its cells the work on it rests on."""

from functools import lru_cache
from typing import Any

from bot.config.operators import Negative
from bot.config.templates import TemplateError, fields_read, is_true
from bot.config.triggers import RowTrigger
from bot.config.workers import AskStep
from bot.governance.setup import Setup
from connectors.sheets.names import column_name, keyword
from policy.hashing import fingerprint
from storage.rows import Cells

_ROW_NAMES = ("row", "event", "events", "thread")


def matches(settings: RowTrigger, cells: Cells, around: dict[str, Any]) -> bool:
    """Raises TemplateError, unless a blank cell is the likely cause: a blank is not over 100, nor under."""
    if keyword(cells.get("blocked_by")):
        return False
    status = cells.get(column_name(settings.column))
    if settings.status is not None and keyword(status) != keyword(settings.status):
        return False
    if settings.where is None:
        return True
    read = _columns_tested(settings.where)
    row = cells | {name: Negative(cells[name]) for name in read if keyword(cells.get(name)) == "no"}
    try:
        return is_true(settings.where, around | {"row": row, "event": row})
    except TemplateError:
        if any(cell is None and column in read for column, cell in cells.items()):
            return False
        raise


def basis(setup: Setup, worker: str, cells: Cells) -> str:
    """Differs once a cell that the worker reads has changed."""
    named = _columns_named(setup, worker)
    read = named if named.issubset(cells) else set(cells)
    return fingerprint({column: cells[column] for column in read if cells[column] is not None})[:16]


@lru_cache
def _columns_named(setup: Setup, worker: str) -> set[str]:
    """By a playbook's steps. A name that is no column, such as the empty one, stands for the whole row."""
    settings = setup.config.workers[worker]
    if not settings.steps or "delegate" in settings.tool_names:
        return {""}
    templates = [step.ask if isinstance(step, AskStep) else step.args for step in settings.steps]
    return fields_read(_ROW_NAMES, templates, [step.when for step in settings.steps if step.when])


@lru_cache
def _columns_tested(where: str) -> set[str]:
    return fields_read(_ROW_NAMES, expressions=[where])
