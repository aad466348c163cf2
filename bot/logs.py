"""The log of `signoff run`: one event a line on standard error, with no secrets and no message bodies.

Libraries put payloads in their messages, and exceptions quote their input. Nothing can tell which do, so of
both only the kind and the place in the code are kept.
"""

import logging
import sys
import threading
import traceback
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import structlog
from structlog.typing import EventDict

from policy.secrets import redact, spellings

DEEPEST = 12


def configure(secrets: Collection[str] = ()) -> None:
    """Write the log as JSON, or as columns on a terminal.

    The standard handler carries on when the disk is full.
    """
    render = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    formatter = structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=[_without_words],
        processors=[
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            _outline_exception,
            partial(_without_secrets, spellings(secrets)),
            render,
        ],
    )
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # It would print the record that could not be written.
    own = logging.getLogger("signoff")
    own.setLevel(logging.INFO)
    structlog.configure([structlog.stdlib.ProcessorFormatter.wrap_for_formatter], logger_factory=lambda: own)
    threading.excepthook = lambda raised: _uncaught(raised.exc_value)
    sys.unraisablehook = lambda raised: _uncaught(raised.exc_value)


def _uncaught(error: BaseException | None) -> None:
    structlog.get_logger().error("uncaught fault", exc_info=error)


def _without_words(_: Any, __: str, event: EventDict) -> EventDict:
    record: logging.LogRecord = event["_record"]
    event.pop("stack_info", None)
    place = _place(record.pathname, record.lineno, record.funcName)
    return {**event, "event": "library complained", "logger": record.name, "at": place}


def _outline_exception(_: Any, __: str, event: EventDict) -> EventDict:
    raised = event.pop("exc_info", None)
    error = sys.exception() if raised is True else raised[1] if isinstance(raised, tuple) else raised
    if error:
        event["errors"] = list(_outline(error, set()))
    return event


def _outline(error: BaseException, seen: set[int]) -> Iterator[dict[str, Any]]:
    """An exception, those that it groups, and what led to each."""
    seen.add(id(error))
    frames = traceback.extract_tb(error.__traceback__, limit=-DEEPEST)
    yield {"type": type(error).__name__, "at": [_place(f.filename, f.lineno, f.name) for f in frames]}
    grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for inner in (*grouped, error.__cause__ or error.__context__):
        if inner and id(inner) not in seen:
            yield from _outline(inner, seen)


def _place(file: str, line: int | None, function: str) -> str:
    return f"{'/'.join(Path(file).parts[-3:])}:{line} {function}"


def _without_secrets(secrets: Collection[str], _: Any, __: str, event: EventDict) -> EventDict:
    hidden: EventDict = redact(event, secrets)
    return hidden
