"""Edits to a YAML file's text that leave every other line, comment and blank as it was."""

import re
import textwrap
from typing import Any

import yaml

from ..errors import InputError


def _dump(value: Any) -> str:
    class Indented(yaml.SafeDumper):
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, False)

        def ignore_aliases(self, data: Any) -> bool:
            return True

    return yaml.dump(value, Dumper=Indented, sort_keys=False, allow_unicode=True, width=120)


class YamlText:
    """Each edit names a top-level key whose value is a list or a mapping."""

    def __init__(self, text: str, name: str) -> None:
        self.name, self.newline = name, "\r\n" if "\r\n" in text else "\n"
        self._original, self._edited = text, False
        self._lines = (
            [line + "\n" for line in text.replace("\r\n", "\n").removesuffix("\n").split("\n")] if text else []
        )

    @property
    def text(self) -> str:
        return "".join(self._lines).replace("\n", self.newline) if self._edited else self._original

    def get(self, key: str) -> Any:
        return (yaml.safe_load("".join(self._lines)) or {}).get(key)

    def insert(self, key: str, addition: list[Any] | dict[str, Any], place: int | None = None) -> None:
        """Add entries before the one at `place`, or at the end."""
        if not addition:
            return
        spans, indent = self._entries(key)
        at = spans[place][0] if place is not None and place < len(spans) - 1 else spans[-1][0]
        while place is not None and self._lines[at - 1].lstrip().startswith("#") and at != spans[-1][0]:
            at -= 1  # a comment stays with the entry under it
        self._replace(at, at, textwrap.indent(_dump(addition), " " * indent))

    def remove(self, key: str, place: int) -> None:
        start, end = self._entries(key)[0][place]
        self._replace(start, end, "".join(line for line in self._lines[start:end] if line.lstrip().startswith("#")))

    def set_option(self, key: str, place: int, option: str, value: Any) -> None:
        """In the mapping at `place` of a list."""
        spans, indent = self._entries(key)
        (start, end), entry = spans[place], self._node(key)[1].value[place]
        setting = _dump({option: value})
        if entry.flow_style:
            self._replace(start, end, textwrap.indent(_dump([self.get(key)[place] | {option: value}]), " " * indent))
        elif old := next((node for name, node in entry.value if name.value == option), None):
            row, first, last = old.start_mark.line, old.start_mark.column, old.end_mark.column
            self._replace(
                row, row + 1, self._lines[row][:first] + setting.split(": ", 1)[1].strip() + self._lines[row][last:]
            )
        else:
            self._replace(end, end, " " * entry.start_mark.column + setting)

    def _replace(self, start: int, end: int, text: str) -> None:
        self._lines[start:end] = text.splitlines(keepends=True)
        self._edited = True

    def _node(self, key: str) -> Any:
        root = yaml.compose("".join(self._lines))
        if isinstance(root, yaml.CollectionNode) and root.flow_style:
            raise InputError(f"{self.name} is written as one {{...}}. Write its top level as indented YAML.")
        return next((pair for pair in root.value if pair[0].value == key), None) if root else None

    def _entries(self, key: str) -> tuple[list[tuple[int, int]], int]:
        """The lines of each entry, then an empty span where a new last entry goes; and the entries' indentation."""
        if self._node(key) is None:
            self._replace(len(self._lines), len(self._lines), ("\n" if self._lines else "") + f"{key}:\n")
        name, node = self._node(key)
        row = name.start_mark.line
        if isinstance(node, yaml.ScalarNode) or node.flow_style:  # nothing, null, [] or [a, b]: make it a block
            value, last = self.get(key), max(row, node.end_mark.line)
            comment = re.search(r"\s+#.*", self._lines[last][node.end_mark.column :])
            block = textwrap.indent(_dump(value), "  ") if value else ""
            self._replace(row, last + 1, f"{key}:{comment[0] if comment else ''}\n{block}")
            return self._entries(key) if value else ([(row + 1, row + 1)], 2)
        starts = [(entry[0] if isinstance(entry, tuple) else entry).start_mark.line for entry in node.value]
        while isinstance(node, yaml.SequenceNode) and any(
            late := [not self._lines[s].lstrip().startswith("-") for s in starts]
        ):
            starts = [start - below for start, below in zip(starts, late)]  # a dash may stand on a line of its own
        spans = []
        for start, end in zip(starts, [*starts[1:], node.end_mark.line]):
            while not self._lines[end - 1].strip() or self._lines[end - 1].lstrip().startswith("#"):
                end -= 1
            spans.append((start, end))
        first = self._lines[starts[0]]
        return [*spans, (spans[-1][1], spans[-1][1])], len(first) - len(first.lstrip())
