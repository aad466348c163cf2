"""The ladder: how far each rung of autonomy lets each class of risk go."""

from enum import StrEnum

from policy.calls import HARMLESS, Risk


class Rung(StrEnum):
    NOTIFY = "notify"
    PROPOSE = "propose"
    ASSIST = "assist"
    ACT = "act"

    @property
    def height(self) -> int:
        return RUNGS.index(self)


RUNGS = tuple(Rung)


class Reach(StrEnum):
    ALLOW = "allow"
    GRANT = "grant"
    GRANT_OR_PREAPPROVED = "grant or preapproved"
    HOLD = "hold"
    BLOCK = "block"


_EARNED = {
    (Risk.STAGE, Rung.PROPOSE): Reach.GRANT,
    (Risk.STAGE, Rung.ASSIST): Reach.ALLOW,
    (Risk.STAGE, Rung.ACT): Reach.ALLOW,
    (Risk.EXECUTE_LOW_RISK, Rung.PROPOSE): Reach.GRANT,
    (Risk.EXECUTE_LOW_RISK, Rung.ASSIST): Reach.GRANT,
    (Risk.EXECUTE_LOW_RISK, Rung.ACT): Reach.GRANT_OR_PREAPPROVED,
}


def reach(risk: Risk, rung: Rung) -> Reach:
    if risk in HARMLESS:
        return Reach.ALLOW
    if rung is Rung.NOTIFY:
        return Reach.BLOCK
    return _EARNED.get((risk, rung), Reach.HOLD)
