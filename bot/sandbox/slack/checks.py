"""Whether Slack would take a message's blocks or a view, and the error it gives if not."""

import secrets
from typing import Annotated, Any, Literal, Self

import orjson
from pydantic import Field, ValidationError, model_validator

from bot.sandbox.slack.blockkit import AnyBlock, BlockKitObject, Input, Plain, at_most, distinct

JsonObject = dict[str, Any]

MESSAGE_CHARACTERS = 13_000
"""Slack documents no total for a message's blocks; apps report `msg_blocks_too_long` near this size."""
VIEW_BYTES = 250_000


class SlackError(Exception):
    """A refusal by Slack, which becomes an answer with `ok: false`."""

    def __init__(self, error: str, **details: Any) -> None:
        super().__init__(error, details)
        self.answer = {"ok": False, "error": error, **details}


class _Surface(BlockKitObject):
    blocks: list[AnyBlock] = Field(max_length=100)

    @model_validator(mode="after")
    def _has_distinct_ids(self) -> Self:
        distinct([block.block_id for block in self.blocks], "block_id")
        return self


class _Message(_Surface):
    blocks: list[AnyBlock] = Field(max_length=50)


class _View(_Surface):
    callback_id: str = Field("", max_length=255)
    private_metadata: str = Field("", max_length=3000)


class _Home(_View):
    type: Literal["home"]


class _Modal(_View):
    type: Literal["modal"]
    title: Annotated[Plain, at_most(24)]
    submit: Annotated[Plain, at_most(24)] | None = None
    close: Annotated[Plain, at_most(24)] | None = None
    notify_on_close: bool = False

    @model_validator(mode="after")
    def _can_be_submitted(self) -> Self:
        if self.submit is None and any(isinstance(block, Input) for block in self.blocks):
            raise ValueError("must define `submit` to use an input block in modals")
        return self


def checked_blocks(blocks: list[JsonObject]) -> list[JsonObject]:
    _check(_Message, {"blocks": blocks}, "invalid_blocks")
    if len(orjson.dumps(blocks).decode()) > MESSAGE_CHARACTERS:
        raise SlackError("msg_blocks_too_long")
    return _named(blocks)


def checked_view(view: JsonObject, kind: Literal["home", "modal"]) -> JsonObject:
    _check(_Home if kind == "home" else _Modal, view, "invalid_arguments")
    if len(orjson.dumps(view)) > VIEW_BYTES:
        raise SlackError("view_too_large")
    return {"callback_id": "", "private_metadata": "", **view, "blocks": _named(view["blocks"])}


def controls_in(block: JsonObject) -> list[JsonObject]:
    """The buttons, menus and fields of a block."""
    if block["type"] == "actions":
        return list(block["elements"])
    return [block[slot] for slot in ("accessory", "element") if slot in block]


def _check(surface: type[_Surface], given: JsonObject, error: str) -> None:
    try:
        surface.model_validate(given)
    except ValidationError as invalid:
        messages = [
            f"[ERROR] {problem['msg']} [json-pointer:/{'/'.join(map(str, problem['loc']))}]"
            for problem in invalid.errors()
        ]
        raise SlackError(error, response_metadata={"messages": messages}) from None


def _named(blocks: list[JsonObject]) -> list[JsonObject]:
    """Slack makes up an id for every block and control that comes without one."""
    for block in blocks:
        block.setdefault("block_id", secrets.token_urlsafe(4))
        for control in controls_in(block):
            control.setdefault("action_id", secrets.token_urlsafe(4))
    return blocks
