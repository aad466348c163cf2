"""A tool's JSON Schema in a form that every provider takes.

It only guides the model and may allow more than the original, against which each call is still checked.
"""

import re
from typing import Any

Schema = dict[str, Any]

_COMBINATORS = ("allOf", "anyOf", "oneOf")
_REFUSED_AT_ROOT = (*_COMBINATORS, "$ref", "not", "enum", "const")
_BY_NAME = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_DATA = ("const", "default", "enum", "examples")
_UNPORTABLE = re.compile(r"\\[pP]|\(\?<?[=!]")
"""OpenAI refuses a pattern with a Unicode class or a lookaround."""
_LONGEST_COUNTED = 1_000
"""llama.cpp spells a length out in a grammar, and a call's arguments are lost if that is too large."""
_MOST_BRANCHES = 200


def portable(schema: Schema) -> Schema:
    """Rewrite a JSON Schema so that every provider takes it.

    That means one plain object at the root, no limit that a provider trips over, and `items` for every array.
    """
    plain: Schema = _plain(_one_object(schema))
    return plain


def _one_object(root: Schema) -> Schema:
    """Gather the properties of every branch. Only what all calls need stays required."""
    choices: dict[str, list[Any]] = {}
    required: list[str] = []
    branches = [(root, True)]
    for branch, always in branches:
        for name, each in _part(branch, "properties", dict).items():
            if each not in choices.setdefault(name, []):
                choices[name].append(each)
        if always:
            required += [name for name in _part(branch, "required", list) if name not in required]
        inner = [
            (each, always and key == "allOf") for key in _COMBINATORS for each in _part(branch, key, list)
        ]
        inner.append((_referred(root, _part(branch, "$ref", str)), always))
        if len(branches) < _MOST_BRANCHES:  # A reference may lead back to itself.
            branches += [pair for pair in inner if isinstance(pair[0], dict)]
    kept = {key: value for key, value in root.items() if key not in _REFUSED_AT_ROOT}
    properties = {name: each[0] if len(each) == 1 else {"anyOf": each} for name, each in choices.items()}
    return kept | {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _referred(root: Schema, reference: str) -> Any:
    section, _, name = reference.removeprefix("#/").partition("/")
    return _part(root, section, dict).get(name)


def _part(schema: Schema, key: str, kind: type[Any]) -> Any:
    """A schema from outside can hold anything under any key."""
    return schema[key] if isinstance(schema.get(key), kind) else kind()


def _plain(node: Any) -> Any:
    if isinstance(node, list):
        return [_plain(each) for each in node]
    if not isinstance(node, dict):
        return node
    plain: Schema = {"items": {}} if node.get("type") == "array" else {}
    for key, value in node.items():
        if key in _BY_NAME and isinstance(value, dict):
            plain[key] = {name: _plain(each) for name, each in value.items() if not _UNPORTABLE.search(name)}
        elif _is_portable(key, value):
            plain[key] = value if key in _DATA else _plain(value)
    return plain


def _is_portable(key: str, value: Any) -> bool:
    if key == "maxLength":
        return isinstance(value, int) and value <= _LONGEST_COUNTED
    return not (key == "pattern" and _UNPORTABLE.search(str(value)))
