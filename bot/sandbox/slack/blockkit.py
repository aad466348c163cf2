"""The part of Block Kit that Signoff uses, with the limits that Slack publishes."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

BlockId = Annotated[str, Field(min_length=1, max_length=255)]


class BlockKitObject(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Plain(BlockKitObject):
    type: Literal["plain_text"]
    text: str = Field(min_length=1, max_length=3000)
    emoji: bool = True


class Mrkdwn(BlockKitObject):
    type: Literal["mrkdwn"]
    text: str = Field(min_length=1, max_length=3000)
    verbatim: bool = False


TextObject = Annotated[Plain | Mrkdwn, Field(discriminator="type")]


def at_most(limit: int) -> AfterValidator:
    def check(text: Plain | Mrkdwn) -> Plain | Mrkdwn:
        if len(text.text) > limit:
            raise ValueError(f"must be less than {limit + 1} characters")
        return text

    return AfterValidator(check)


def distinct(ids: list[str | None], name: str) -> None:
    given = list(filter(None, ids))
    if len(set(given)) < len(given):
        raise ValueError(f"{name} must be unique")


class Confirm(BlockKitObject):
    title: Annotated[Plain, at_most(100)]
    text: Annotated[TextObject, at_most(300)]
    confirm: Annotated[Plain, at_most(30)]
    deny: Annotated[Plain, at_most(30)]
    style: Literal["primary", "danger"] | None = None


class Option(BlockKitObject):
    text: Annotated[TextObject, at_most(75)]
    value: str = Field(min_length=1, max_length=150)


class ControlElement(BlockKitObject):
    action_id: BlockId | None = None
    confirm: Confirm | None = None


class ButtonElement(ControlElement):
    type: Literal["button"]
    text: Annotated[Plain, at_most(75)]
    value: str | None = Field(None, min_length=1, max_length=2000)
    style: Literal["primary", "danger"] | None = None


class Select(ControlElement):
    type: Literal["static_select"]
    options: list[Option] = Field(min_length=1, max_length=100)
    initial_option: Option | None = None
    placeholder: Annotated[Plain, at_most(150)] | None = None


class TextEntry(BlockKitObject):
    type: Literal["plain_text_input"]
    action_id: BlockId | None = None
    initial_value: str | None = Field(None, max_length=3000)
    focus_on_load: bool = False
    multiline: bool = False
    max_length: int = Field(3000, ge=1, le=3000)


Interactive = Annotated[ButtonElement | Select, Field(discriminator="type")]


class Style(BlockKitObject):
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False


class Span(BlockKitObject):
    type: Literal["text"]
    text: str = Field(min_length=1)
    style: Style | None = None


class RichTextSection(BlockKitObject):
    type: Literal["rich_text_section", "rich_text_quote", "rich_text_preformatted"]
    elements: list[Span]


class RichTextList(BlockKitObject):
    type: Literal["rich_text_list"]
    style: Literal["bullet", "ordered"]
    indent: int = Field(0, ge=0, le=8)
    offset: int = Field(0, ge=0)
    elements: list[RichTextSection] = Field(min_length=1)


class LayoutBlock(BlockKitObject):
    block_id: BlockId | None = None


class Divider(LayoutBlock):
    type: Literal["divider"]


class Header(LayoutBlock):
    type: Literal["header"]
    text: Annotated[Plain, at_most(150)]


class SectionBlock(LayoutBlock):
    type: Literal["section"]
    text: TextObject
    accessory: Interactive | None = None


class Context(LayoutBlock):
    type: Literal["context"]
    elements: list[TextObject] = Field(min_length=1, max_length=10)


class Actions(LayoutBlock):
    type: Literal["actions"]
    elements: list[Interactive] = Field(min_length=1, max_length=25)

    @model_validator(mode="after")
    def _has_distinct_ids(self) -> Self:
        distinct([element.action_id for element in self.elements], "action_id")
        return self


class RichText(LayoutBlock):
    type: Literal["rich_text"]
    elements: list[RichTextSection | RichTextList] = Field(min_length=1)


class Input(LayoutBlock):
    type: Literal["input"]
    label: Annotated[Plain, at_most(2000)]
    element: TextEntry | Select = Field(discriminator="type")
    hint: Annotated[Plain, at_most(2000)] | None = None
    optional: bool = False


AnyBlock = Annotated[
    Divider | Header | SectionBlock | Context | Actions | RichText | Input, Field(discriminator="type")
]
