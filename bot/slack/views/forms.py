"""A form made from a tool's JSON Schema, and the arguments read back from its submission."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.reports.cards import label_of
from bot.slack.views.blocks import Block, Element, option, plain
from bot.slack.views.fields import FieldSchema, Kind, kind_of
from bot.slack.views.limits import INPUT_TEXT, LABEL_TEXT, split, units
from bot.tools.tool import CODE
from policy.text import visible, with_edges_of

INPUT = "value"
PART = INPUT_TEXT - 500
"""A long text is spread over inputs with room left in each to type."""
REMOVED = "(none)"
START, END = "⟦", "⟧"
"""A client may trim an input, so code with a space or a line break at either end stands between these."""


class Field(NamedTuple):
    name: str
    block_id: str
    kind: Kind
    required: bool
    description: str
    text: str
    parts: list[str]
    """The text as it is pre-filled, one part to an input."""
    in_place: bool
    is_code: bool

    def block_ids(self) -> list[str]:
        return [self.block_id, *(f"{self.block_id}:{index}" for index in range(1, len(self.parts)))]


class Form:
    """The inputs for a tool's arguments.

    A form that takes the place of another view has a `mark` of its own, and two differences.

    Slack keeps what was typed under a block id for as long as the modal is open, so its ids have the mark.
    And Slack may send an untouched input of it as null, so one that is pre-filled cannot be left empty.
    """

    def __init__(self, schema: FieldSchema, args: Mapping[str, Any], mark: str = "") -> None:
        names = dict.fromkeys([*schema.get("properties", ()), *args])
        self._fields = [
            _field(f"field{index}{mark}", name, schema, args, in_place=bool(mark))
            for index, name in enumerate(names)
        ]

    @property
    def has_whole_labels(self) -> bool:
        return all(units(visible(field.name)) <= LABEL_TEXT // 2 for field in self._fields)

    def blocks(self) -> list[Block]:
        return [_input(field, index) for field in self._fields for index in range(len(field.parts))]

    def read(self, values: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
        """The arguments that were changed, with None for one emptied; and what is wrong, by name."""
        changes: dict[str, Any] = {}
        problems = {}
        for field in self._fields:
            try:
                if (text := _typed(field, values)) != field.text:
                    changes[field.name] = field.kind.read(text) if text.strip() or field.is_code else None
            except ValueError as error:
                problems[field.name] = str(error)
        return changes, problems

    def errors(self, problems: Mapping[str, str]) -> dict[str, str]:
        """Problems by block id, as Slack wants them. One that names no field goes beside the first."""
        ids = {field.name: field.block_id for field in self._fields}
        return {ids.get(name, self._fields[0].block_id): visible(text) for name, text in problems.items()}


def text_input(
    block_id: str, label: str, element: Element, hint: str = "", *, optional: bool = False
) -> Block:
    return {
        "type": "input",
        "block_id": block_id,
        "label": plain(label, LABEL_TEXT),
        "element": {"type": "plain_text_input", "action_id": INPUT, **element},
        "optional": optional,
        **({"hint": plain(hint, LABEL_TEXT)} if hint else {}),
    }


def entered(values: Mapping[str, Any], block_id: str) -> str:
    return values.get(block_id, {}).get(INPUT, {}).get("value") or ""


def typed_into(view: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The text of each input of a submitted form that was typed in, after its label."""
    inputs = (block for block in view["blocks"] if block["type"] == "input")
    texts = ((block, entered(view["state"]["values"], block["block_id"])) for block in inputs)
    return [
        (block["label"]["text"], text)
        for block, text in texts
        if text.strip() not in ("", block["element"].get("initial_value", "").strip())
    ]


def _field(block_id: str, name: str, root: FieldSchema, args: Mapping[str, Any], *, in_place: bool) -> Field:
    schema = root.get("properties", {}).get(name)
    schema = schema if isinstance(schema, Mapping) else {}
    value = args.get(name)
    kind = kind_of(schema, root, value)
    text = "" if value is None else kind.show(value)
    required = name in root.get("required", ())
    parts = split(visible(text), PART) or [""]
    description = schema.get("description", "")
    return Field(name, block_id, kind, required, description, text, parts, in_place, schema == CODE)


def _input(field: Field, index: int) -> Block:
    label = label_of(field.name)
    if len(field.parts) > 1:
        label += f", part {index + 1} of {len(field.parts)}"
    hint = f"{field.description} {field.kind.hint}".strip() if index == len(field.parts) - 1 else ""
    if _shown(field, field.parts[index]) != field.parts[index]:
        hint = f"Write between {START} and {END}, so that the spaces at each end are kept."
    optional = index > 0 or not field.required or not field.text.strip()
    if field.in_place and field.parts[index].strip():
        if optional and not field.kind.choices:
            hint = f"{hint} To remove this, write: {REMOVED}".strip()
        optional = False
    return text_input(field.block_ids()[index], label, _element(field, index), hint, optional=optional)


def _element(field: Field, index: int) -> Element:
    if choices := field.kind.choices:
        options = [option(label, str(number)) for number, label in enumerate(choices)]
        chosen = {"initial_option": options[choices.index(field.text)]} if field.text else {}
        return {"type": "static_select", "options": options, **chosen}
    part = _shown(field, field.parts[index])
    roomy = (
        field.kind.multiline or "\n" in field.text or len(field.text) > 80 or field.name in ("body", "text")
    )
    return {"multiline": roomy, "max_length": INPUT_TEXT, **({"initial_value": part} if part else {})}


def _shown(field: Field, part: str) -> str:
    return START + part + END if field.is_code and part != part.strip() else part


def _typed(field: Field, values: Mapping[str, Any]) -> str:
    """An input that the submission leaves out was not changed."""
    if field.kind.choices and field.block_id in values:
        chosen = values[field.block_id].get(INPUT, {}).get("selected_option")
        return field.kind.choices[int(chosen["value"])] if chosen else field.text if field.in_place else ""
    inputs = zip(field.block_ids(), field.parts, strict=True)
    typed = [_typed_part(field, values, block_id, _shown(field, part)) for block_id, part in inputs]
    text = "".join(map(_as_written if field.is_code else _with_edges, field.parts, typed))
    if text == "".join(field.parts):
        return field.text
    # What the form spelled out, such as the joiner that Persian needs, becomes that character again.
    for character in set(field.text):
        text = text.replace(visible(character), character)
    return text


def _typed_part(field: Field, values: Mapping[str, Any], block_id: str, shown: str) -> str:
    typed = entered(values, block_id)
    if block_id not in values or (field.in_place and not typed):
        return shown
    return "" if field.in_place and typed.strip() == REMOVED != shown.strip() else typed


def _with_edges(shown: str, typed: str) -> str:
    """A client may trim an input or change its line ends, and the space between two parts matters."""
    if _unix(typed).strip() == _unix(shown).strip():
        return shown
    return with_edges_of(shown, typed) if typed.strip() else ""


def _as_written(part: str, typed: str) -> str:
    """Code as it stands between the marks, with the line ends that it had. Raises ValueError."""
    is_marked = part != part.strip()
    if typed.lstrip().startswith(START) and (is_marked or not part.startswith(START)):
        typed = typed.partition(START)[2]
    if typed.rstrip().endswith(END) and (is_marked or not part.endswith(END)):
        typed = typed.rpartition(END)[0]
    if any(typed.count(mark) > part.count(mark) for mark in (START, END)):
        raise ValueError(f"Put all of the text between {START} and {END}.")
    if _unix(typed) == _unix(part):
        return part
    return _unix(typed).replace("\n", "\r\n" if "\r\n" in part else "\n")


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n")
