"""A YAML text as Rasa reads it: its value, and where each part of it stands in the text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rasa.shared.utils.io import YAML_VERSION
from ruamel.yaml import YAML, events
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.representer import SafeRepresenter

from ..errors import InputError

_VARIABLE = "!env_var"  # the tag that Rasa gives to ${NAME}
_NO_WRAPPING: Any = 1 << 20
_NO_VALUE = re.compile(r"([ \t]*:)?")


@dataclass(frozen=True)
class Variable:
    """A value with `${NAME}` in it, left unexpanded: it need not be set here, and must not be written out."""

    text: str


class _Constructor(SafeConstructor):
    pass


class _Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def on_one_line(self, text: str) -> Any:
        """Inside brackets, Rasa's parser takes no `?` or `:` without quotes."""
        needs_quotes = not text.isprintable() or (self.default_flow_style and re.search(r"[?:]", text))
        return self.represent_scalar("tag:yaml.org,2002:str", text, style='"' if needs_quotes else None)


_Constructor.add_constructor(_VARIABLE, lambda _, node: Variable(node.value))
_Representer.add_representer(str, _Representer.on_one_line)
_Representer.add_representer(Variable, lambda to, variable: to.represent_scalar(_VARIABLE, variable.text))


def _yaml(pure: bool = True) -> YAML:
    """YAML 1.2, in which `no` is a word and `1e-3` a number. Rasa reads with the parser that is not `pure` Python."""
    yaml = YAML(typ="safe", pure=pure)
    yaml.Constructor, yaml.Representer, yaml.version = _Constructor, _Representer, YAML_VERSION
    return yaml


def load(text: str, name: str) -> dict[Any, Any]:
    """The keys and values of a config or a domain."""
    try:
        content = _yaml(pure=False).load(text) or {}
    except (YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML.") from None
    if not isinstance(content, dict):
        raise InputError(f"{name}: expected keys and values at the top level.")
    return content


def anchored_values(text: str) -> dict[str | None, Any]:
    """What each anchor of a valid document stands for."""
    yaml = _yaml()
    nodes, anchored = [yaml.compose(text)], {}
    while nodes:
        node = nodes.pop()
        anchored[node.anchor] = node
        if not isinstance(node.value, str):
            nodes += [part for item in node.value for part in (item if isinstance(item, tuple) else [item])]
    return {anchor: yaml.constructor.construct_document(node) for anchor, node in anchored.items() if anchor}


def dump(value: Any, flow: bool = False) -> str:
    """A list or a mapping as indented lines, or with `flow` any value on one line."""
    if flow and isinstance(value, dict):  # the library would leave the braces off a single pair
        return "{" + ", ".join(f"{dump(key, flow)}: {dump(item, flow)}" for key, item in value.items()) + "}"
    if flow and isinstance(value, list):
        return "[" + ", ".join(dump(item, flow) for item in value) + "]"
    yaml, out = _yaml(), io.StringIO()
    yaml.version, yaml.default_flow_style, yaml.width = None, flow, _NO_WRAPPING
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump([value] if flow else value, out)
    return out.getvalue().strip()[1:-1] if flow else out.getvalue()


@dataclass
class Node:
    """The part of a document at `text[start:end]`. A mapping's children are its keys and values in turn."""

    kind: str  # scalar, alias, list or mapping
    start: int
    end: int
    anchor: str | None = None  # the one it defines, or for an alias the one it uses
    text: str | None = None  # of a scalar
    is_block: bool = False  # an indented collection, or a scalar after | or >
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order of the text."""
        yield self
        for child in self.children:
            yield from child.walk()

    def pair(self, key: str) -> tuple["Node", "Node"] | None:
        """A mapping's own key and value. One that it has through `<<` stands elsewhere."""
        return next((pair for pair in zip(self.children[::2], self.children[1::2]) if pair[0].text == key), None)


def outline(text: str) -> tuple[Node, int]:
    """The top node of a valid document, and the place where the document ends, after any comments."""
    stack, end = [Node("list", 0, 0)], len(text)
    for event in _yaml().parse(text):
        start, stop = event.start_mark.index, event.end_mark.index
        if isinstance(event, events.AliasEvent):
            stack[-1].children.append(Node("alias", start, stop, event.anchor))
        elif isinstance(event, events.ScalarEvent):
            is_block = event.style in ("|", ">")
            stop = _end_of_block_scalar(text, stop, event.value) if is_block else stop
            if start == stop and stack[-1].children:  # no value: the parser places it at whatever comes next
                start = stop = _NO_VALUE.match(text, stack[-1].children[-1].end).end()  # type: ignore[union-attr]
            stack[-1].children.append(Node("scalar", start, stop, event.anchor, event.value, is_block))
        elif isinstance(event, events.CollectionStartEvent):
            kind = "mapping" if isinstance(event, events.MappingStartEvent) else "list"
            stack.append(Node(kind, start, stop, event.anchor, is_block=not event.flow_style))
            stack[-2].children.append(stack[-1])
        elif isinstance(event, events.CollectionEndEvent):
            node = stack.pop()
            node.end = node.children[-1].end if node.is_block else stop
        elif isinstance(event, events.DocumentEndEvent):
            end = start
    return stack[0].children[0], end


def _end_of_block_scalar(text: str, stop: int, value: str) -> int:
    """The parser stops after the blank lines that follow. They are the scalar's own only if its value keeps them."""
    if value.endswith("\n\n"):
        return len(text[:stop].removesuffix("\n").removesuffix("\r"))
    return len(text[:stop].rstrip("\r\n"))
