"""Parameters that were declared as a JSON Schema.

They are checked against what a model chose, so a check's time is limited.
"""

import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import regex

from bot.tools.parameters import MOST_PROBLEMS, BadArguments
from connectors import aside, hurry
from policy.hashing import fingerprint
from policy.text import excerpt

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

MOST_SECONDS = 0.25
SLOW_SECONDS = 0.02
MOST_REMEMBERED = 32
"""The outcomes of slow checks, so that one is not made again at each step of its call."""

Keyword = Callable[[Any, Any, Any, Any], Any]
"""Is given the validator, the keyword's value, the instance and the schema. Yields the errors."""

_deadline: ContextVar[float] = ContextVar("deadline")


class Declared:
    def __init__(self, schema: dict[str, Any]) -> None:
        self.schema = schema
        self._remembered: dict[str, dict[str, str]] = {}

    def check(self, args: dict[str, Any]) -> dict[str, Any]:
        errors = self._remembered.get(fingerprint(args)) if self._remembered else None
        if errors is None:
            errors = aside.worked_out(["schema", self.schema, args], partial(self._checked, args))
        if errors:
            raise BadArguments(errors)
        return args

    def _checked(self, args: dict[str, Any]) -> dict[str, str]:
        slow = hurry.TimeLimit(SLOW_SECONDS)
        errors = self._errors(args)
        if slow.has_passed():  # Replaced whole, since several threads check.
            latest = [*self._remembered.items(), (fingerprint(args), errors)]
            self._remembered = dict(latest[-MOST_REMEMBERED:])
        return errors

    def _errors(self, args: dict[str, Any]) -> dict[str, str]:
        seconds = min(MOST_SECONDS, hurry.seconds_left())
        try:
            validator = self._validator
            _deadline.set(time.thread_time() + seconds)
            problems = list(islice(validator.iter_errors(args), MOST_PROBLEMS))
        except TimeoutError:
            if seconds < MOST_SECONDS:
                raise hurry.Overdue from None
            return {"": "The arguments take too long to check. Send less at once."}
        except Exception as error:  # A schema from outside can be wrong in any way.
            raise BadArguments({"": "The tool's own definition is not a usable JSON Schema."}) from error
        return {str(next(iter(p.path), "")): excerpt(p.message, 300) for p in problems}

    @cached_property
    def _validator(self) -> "Validator":
        from jsonschema.validators import Draft202012Validator, validator_for
        from referencing import Registry

        draft = _with_deadline(validator_for(self.schema, Draft202012Validator))
        # With an empty registry, a `$ref` to a URL is an error and not a request.
        return draft(_without_drafts(self.schema), registry=Registry())


def _without_drafts(schema: Any) -> Any:
    """Removes each `$schema`, since a part that has one would go back to that draft's own validator."""
    if isinstance(schema, list):
        return list(map(_without_drafts, schema))
    if not isinstance(schema, dict):
        return schema
    return {k: _without_drafts(v) for k, v in schema.items() if not (k == "$schema" and isinstance(v, str))}


@cache
def _with_deadline(draft: type["Validator"]) -> type["Validator"]:
    """A draft's validator that watches the clock, with its own version of each keyword that could not."""
    from jsonschema.validators import extend

    keywords: dict[str, Any] = draft.VALIDATORS | {
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": partial(_additional_properties, draft.VALIDATORS["additionalProperties"]),
        "uniqueItems": _unique_items,
        "multipleOf": _multiple_of,
        # These cannot be interrupted, and their cost grows with the square. The server checks them itself.
        **dict.fromkeys(("unevaluatedProperties", "unevaluatedItems"), lambda *_: ()),
    }
    timed: type[Validator] = extend(draft, {name: partial(_in_time, each) for name, each in keywords.items()})  # type: ignore[no-untyped-call]
    return timed


def _seconds_left() -> float:
    if (left := _deadline.get() - time.thread_time()) <= 0:
        raise TimeoutError
    return left


def _in_time(keyword: Keyword, *args: Any) -> Any:
    _seconds_left()
    return keyword(*args)


def _matches(pattern: str, text: str) -> bool:
    return bool(regex.search(pattern, text, timeout=_seconds_left()))


def _pattern(_: "Validator", pattern: str, instance: Any, schema: Any) -> Iterator["ValidationError"]:
    from jsonschema import ValidationError

    if isinstance(instance, str) and not _matches(pattern, instance):
        yield ValidationError(f"{excerpt(instance, 100)!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, patterns: Any, instance: Any, _: Any) -> Iterator["ValidationError"]:
    for name, value in instance.items() if isinstance(instance, dict) else ():
        for pattern, schema in patterns.items():
            if _matches(pattern, name):
                yield from validator.descend(value, schema, path=name)


def _additional_properties(usual: Keyword, validator: Any, allowed: Any, instance: Any, schema: Any) -> Any:
    if isinstance(instance, dict) and (patterns := schema.get("patternProperties")):
        instance = {name: v for name, v in instance.items() if not any(_matches(p, name) for p in patterns)}
    return usual(validator, allowed, instance, {"properties": schema.get("properties", {})})


def _unique_items(_: "Validator", unique: bool, instance: Any, schema: Any) -> Iterator["ValidationError"]:
    """The usual check compares each object with every other."""
    from jsonschema import ValidationError

    if unique and isinstance(instance, list) and len(set(map(fingerprint, instance))) < len(instance):
        yield ValidationError("Some of its items are the same.")


def _multiple_of(validator: Any, step: Any, instance: Any, _: Any) -> Iterator["ValidationError"]:
    """The usual check divides floats, by which 19.99 is no multiple of 0.01."""
    from jsonschema import ValidationError

    if validator.is_type(instance, "number") and Fraction(str(instance)) % Fraction(str(step)):
        yield ValidationError(f"{instance} is not a multiple of {step}")
