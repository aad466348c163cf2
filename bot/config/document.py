"""Read a YAML file into plain values, remembering the line of every key."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scanner import Scanner

from bot.config.errors import ConfigError, Location, Problem

MOST_BYTES = 1_000_000
MOST_VALUES = 100_000
DEEPEST = 32

_TAG = "tag:yaml.org,2002:"
_HASH_WORD = re.compile(r" *:[ \t]+(#\w[\w-]*)[ \t]*\r?$", re.MULTILINE)
_LAST_TABS = re.compile(r"\t[ \t]*(?=[#\r\n\0])")
_NO_BREAK_SPACE = re.compile(r" *(?:- *)?(?:[\w.-]+:)?\xa0")
_TOO_DEEP = f"Values are nested more than {DEEPEST} deep. Flatten them."
_QUOTE = 'Put quotes around a value that has "{{", "${", "*" or ": " in it.'


@dataclass(frozen=True)
class Document:
    path: Path
    values: dict[str, Any]
    lines: Mapping[Location, int]

    def line(self, location: Location) -> int:
        """The line of a key, or of the nearest enclosing key when it is not written in the file."""
        while location and location not in self.lines:
            location = location[:-1]
        return self.lines.get(location, 1)

    def error(self, problems: Iterable[Problem]) -> ConfigError:
        ordered = sorted(dict.fromkeys(problems), key=lambda problem: self.line(problem.location))
        return ConfigError("\n".join(map(self._describe, ordered)))

    def _describe(self, problem: Problem) -> str:
        parts = (f"{self.path}, line {self.line(problem.location)}", problem.key, problem.message)
        return ": ".join(filter(None, parts))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"{path}: The file cannot be read: {error.strerror}.") from error
    if len(content) > MOST_BYTES:
        raise ConfigError(f"{path}: The file is larger than {MOST_BYTES:,} bytes. Is it the right one?")
    return content


def parse(path: Path, content: bytes | str) -> Document:
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner = _Scanner
    lines: dict[Location, int] = {}
    try:
        root = yaml.compose(content)
        if root is None:
            return Document(path, {}, lines)
        _survey(root, (), lines)
        values = yaml.constructor.construct_document(root)
    except MarkedYAMLError as error:
        raise ConfigError(f"{path}, line {error.problem_mark.line + 1}: {_explain(error)}") from error
    except ReaderError as error:
        raise ConfigError(
            f"{path}: Character {error.position + 1} is not text. Save the file as UTF-8."
        ) from error
    except RecursionError as error:
        raise ConfigError(f"{path}: {_TOO_DEEP}") from error
    except (YAMLError, ValueError) as error:
        raise ConfigError(f"{path}: This is not valid YAML: {error}") from error
    if not isinstance(values, dict | None):
        raise ConfigError(f"{path}, line 1: The file must consist of lines like `key: value`.")
    return Document(path, values or {}, lines)


def _explain(error: MarkedYAMLError) -> str:
    if isinstance(error, _Refused):
        return str(error.problem)
    if error.problem_mark.buffer[error.problem_mark.pointer] == "\t":
        return "This line has a tab, which YAML does not take there. Use spaces."
    opened = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
    return f"This is not valid YAML: {error.problem}{opened}. {_advice(error)}"


def _advice(error: MarkedYAMLError) -> str:
    """Text copied from a web page has spaces that only look plain, and they break a later line."""
    so_far = error.problem_mark.buffer.split("\n")[: error.problem_mark.line + 1]
    for number, line in enumerate(so_far, 1):
        if _NO_BREAK_SPACE.match(line):
            return f"Line {number} has a no-break space. Type a plain one in its place."
    return f"Indent evenly, with plain spaces. {_QUOTE}"


class _Scanner(Scanner):
    """YAML allows tabs at a line's end, where nobody sees them. The library's own scanner does not."""

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while tabs := _LAST_TABS.match(self.reader.buffer, self.reader.pointer):
            self.reader.forward(len(tabs[0]))
            super().scan_to_next_token()


class _Refused(MarkedYAMLError):
    """Well-formed YAML that no configuration can be."""

    def __init__(self, node: Node, message: str) -> None:
        super().__init__(problem=message, problem_mark=node.start_mark)


def _survey(node: Node, location: Location, lines: dict[Location, int]) -> None:
    """Note every key's line. Aliases are followed, so the limits hold for what they expand to."""
    if len(location) > DEEPEST:
        raise _Refused(node, _TOO_DEEP)
    if len(lines) > MOST_VALUES:
        raise _Refused(node, f"The file expands to more than {MOST_VALUES:,} values. Use fewer aliases.")
    if node.tag == _TAG + "timestamp":
        node.tag = _TAG + "str"  # Arguments are stored as JSON, which has no dates.
    for part, marker, child in _children(node):
        place = (*location, part)
        if place in lines:
            raise _Refused(marker, f"{part!r} is already set on line {lines[place]}. Merge the two.")
        _refuse_value_lost_to_a_comment(marker, child)
        lines[place] = marker.start_mark.line + 1
        _survey(child, place, lines)


def _refuse_value_lost_to_a_comment(key: Node, value: Node) -> None:
    """`slack: #ops` would silently mean no channel at all."""
    mark = key.end_mark
    if value.tag == _TAG + "null" and (lost := _HASH_WORD.match(mark.buffer, mark.pointer)):
        raise _Refused(
            key, f"YAML reads {lost[1]} as a comment. Put it in quotes, or give a channel by its ID."
        )


def _children(node: Node) -> list[tuple[str | int, Node, Node]]:
    """Each child's key or index, the node that marks its line, and the child."""
    if isinstance(node, SequenceNode):
        return [(index, item, item) for index, item in enumerate(node.value)]
    if isinstance(node, MappingNode):
        return [(_name(key), key, value) for key, value in node.value]
    return []


def _name(key: Node) -> str:
    if not isinstance(key, ScalarNode):
        raise _Refused(key, f"A value that starts with a brace is read as keys. {_QUOTE}")
    if key.tag != _TAG + "merge":
        key.tag = _TAG + "str"  # A key such as 404 or true is a name.
    return str(key.value)
