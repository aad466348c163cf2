"""The people whom the bot knows."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.config.section import Section
from bot.config.values import EmailAddress, Many, Name, matching

Surface = Literal["slack", "email"]
SURFACES: tuple[Surface, ...] = ("slack", "email")
_MEMBER_ID = matching(r"[UW][A-Z0-9]+", "Give the member ID, like U0123ABCD: Profile, More, Copy member ID.")


class Person(Section):
    slack: Annotated[str, _MEMBER_ID] | None = None
    email: Annotated[EmailAddress, AfterValidator(str.lower)] | None = None
    admin: bool = False
    cover: Name | None = None
    via: Many[Surface] = Field(default_factory=lambda data: tuple(one for one in SURFACES if data.get(one)))

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        for surface in self.via:
            if getattr(self, surface) is None:
                raise ValueError(f"`via` names {surface}, which this person lacks. Add `{surface}:`.")
        return self
