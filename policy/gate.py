"""The gate: one pure function that judges every action."""

from typing import NamedTuple

from policy import rules
from policy.calls import Call
from policy.rules import Effect, Facts


class Verdict(NamedTuple):
    effect: Effect
    rules: list[str]


def judge(call: Call, facts: Facts) -> Verdict:
    """Put a call to every rule, and return the verdict.

    Block beats hold beats allow. A rule that raises blocks, and so does the lack of any rule.
    """
    deciding: dict[Effect, list[str]] = {Effect.BLOCK: [], Effect.HOLD: [], Effect.ALLOW: []}
    for name, effect, _, applies in rules.RULES:
        try:
            if applies(call, facts):
                deciding[effect].append(name)
        except Exception:  # noqa: BLE001 - failing closed is the point
            deciding[Effect.BLOCK].append(f"{name}:error")
    for effect, names in deciding.items():
        if names:
            return Verdict(effect, names)
    return Verdict(Effect.BLOCK, ["no_rule"])
