"""Edits to a YAML file's text that leave every other value, comment and blank as it was.

Each edit is made twice: to the text, and to a copy of the parsed value. The new text must parse to that copy.
"""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import getitem
from typing import Any

from ruamel.yaml.error import YAMLError

from ..errors import InputError
from .yaml_tree import Node, anchored_values, dump, load, outline

Steps = tuple[Any, ...]  # the keys and list positions that lead from the top to a value


class YamlText:
    """A config or a domain. Each edit names a top-level key whose value is a list or a mapping."""

    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._value = _unshared(load(text, name))

    def get(self, key: str) -> Any:
        """A copy of the value under a top-level key, or None."""
        return _unshared(self._value.get(key))

    def insert(self, key: str, addition: list[Any] | dict[str, Any], place: int | None = None) -> None:
        """Add entries to a list, before the one at `place` or at the end, or new keys to a mapping."""
        if not addition:
            return
        old = self._value.get(key)
        if old and type(old) is not type(addition):
            raise InputError(f"{self.name}: `{key}` must be a {'list' if isinstance(addition, list) else 'mapping'}.")
        with self._checked(key) as wanted:
            if not old:
                self._set((), key, addition)
                wanted[key] = _unshared(addition)
            elif isinstance(addition, dict):
                self._add(self._own((key,)), addition)
                wanted[key].update(_unshared(addition))
            else:
                place = len(old) if place is None else place
                self._add(self._own((key,)), addition, place)
                wanted[key][place:place] = _unshared(addition)

    def remove(self, key: str, place: int) -> None:
        """Take an entry out of a list. Its comments stay."""
        with self._checked(key) as wanted:
            if len(wanted[key]) == 1:
                self._set((), key, [])
            else:
                self._spell_out_aliases_of(self._own((key,)).children[place])
                self._cut(self._own((key,)), place)
            del wanted[key][place]

    def set_option(self, key: str, entry: int | str, option: str, value: Any) -> None:
        """Set one option of an entry, as in `("pipeline", 2, "epochs", 5)` or `("slots", "day", "mappings", [])`."""
        if self._value[key][entry].get(option, object()) != value:
            with self._checked(key) as wanted:
                self._set((key, entry), option, value)
                wanted[key][entry][option] = _unshared(value)

    @contextmanager
    def _checked(self, key: str) -> Iterator[dict[Any, Any]]:
        """Yield a copy of the value, to be changed as the text should be. If the two then differ, nothing is kept."""
        before, wanted = self.text, _unshared(self._value)
        try:
            self._end_last_line()
            yield wanted
            is_as_wanted = load(self.text, self.name) == wanted
        except (InputError, YAMLError):
            is_as_wanted = False
        if not is_as_wanted:
            self.text = before
            raise InputError(
                f"{self.name}: `{key}` cannot be edited as it is laid out without changing something else, so nothing "
                "was written. Write it as plain indented YAML, or add the plugin by hand as docs/rasa.md shows."
            )
        self._value = wanted

    def _end_last_line(self) -> None:
        """A text block at the very end would gain the line break, unless its header says to strip it."""
        if self.text.endswith("\n") or not self.text.strip("\ufeff"):
            return
        last = [*outline(self.text)[0].walk()][-1] if self._value else None
        if last and last.is_block and last.end == len(self.text) and not str(last.text).endswith("\n"):
            block = re.sub(r"([|>]\d?)[+-]?", r"\1-", self.text[last.start :], count=1)
            self.text = self.text[: last.start] + block
        self.text += self._newline

    def _own(self, steps: Steps) -> Node:
        """The node of a value, once no other part of the document shares it through an anchor."""
        node = outline(self.text)[0]
        for depth, step in enumerate(steps, start=1):
            if isinstance(step, int):
                node = node.children[step]
            elif pair := node.pair(step):
                node = pair[1]
            else:  # it comes through `<<`
                self._add(node, {step: reduce(getitem, steps[:depth], self._value)})
                return self._own(steps)
            if node.kind == "alias":
                self._splice(node.start, node.end, dump(reduce(getitem, steps[:depth], self._value), flow=True))
                return self._own(steps)
            if node.anchor and self._spell_out({node.anchor}):
                return self._own(steps)
        return node

    def _spell_out_aliases_of(self, node: Node) -> None:
        self._spell_out({part.anchor for part in node.walk() if part.anchor and part.kind != "alias"})

    def _spell_out(self, anchors: set[str]) -> bool:
        """Put the value itself in place of each alias of these anchors. False if there was none."""
        nodes = outline(self.text)[0].walk() if anchors else []
        aliases = [node for node in nodes if node.kind == "alias" and node.anchor in anchors]
        values = anchored_values(self.text) if aliases else {}
        for alias in reversed(aliases):
            self._splice(alias.start, alias.end, dump(values[alias.anchor], flow=True))
        return bool(aliases)

    def _set(self, steps: Steps, key: str, value: Any) -> None:
        """In the mapping at `steps`."""
        if not self._value:
            self._splice(len(self.text), len(self.text), dump({key: value}))
            return
        mapping = self._own(steps)
        if pair := mapping.pair(key):
            self._spell_out_aliases_of(pair[1])
            self._replace_value(self._own(steps), key, value)
        elif not steps and mapping.is_block:
            self._add_section(mapping, {key: value})
        else:
            self._add(mapping, {key: value})

    def _replace_value(self, mapping: Node, key: str, value: Any) -> None:
        name, old = mapping.pair(key)  # type: ignore[misc]
        if not mapping.is_block:
            self._splice(name.end, old.end, f": {dump(value, flow=True)}")
            return
        is_inline = not value or not isinstance(value, (list, dict))
        indent, line_end = self._column(name.start), self._line_end(old.end)
        lines = self._comments(old, name.end, old.end, indent) + ("" if is_inline else _indented(value, indent + 2))
        self._splice(line_end, line_end, lines)
        self._splice(name.end, old.end, f": {dump(value, flow=True)}" if is_inline else ":")

    def _add_section(self, root: Node, section: dict[str, Any]) -> None:
        """At the end of the document, below any comments, and after a blank line that no text block would keep."""
        end, last = outline(self.text)[1], [*root.walk()][-1]
        keeps_blanks = last.is_block and re.search(r"[|>]\d?\+", self.text[last.start : self._line_end(last.start)])
        gap = "" if keeps_blanks or self.text[:end].endswith(self._newline * 2) else "\n"
        self._splice(end, end, gap + _indented(section, self._column(root.children[0].start)))

    def _add(self, node: Node, addition: list[Any] | dict[str, Any], place: int | None = None) -> None:
        before = node.children[place] if place is not None and place < len(node.children) else None
        if not node.is_block:
            entries = dump(addition, flow=True)[1:-1]
            if before or not node.children:
                at = before.start if before else node.end - 1
                self._splice(at, at, entries + ", " * bool(before))
            else:
                self._splice(node.children[-1].end, node.children[-1].end, f", {entries}")
            return
        first = self._dash(node, 0) if node.kind == "list" else node.children[0].start
        at = self._line_end(node.end) if before is None else self._top_of(node, place or 0)
        self._splice(at, at, _indented(addition, self._column(first)))

    def _cut(self, node: Node, place: int) -> None:
        entry = node.children[place]
        if node.is_block:
            dash = self._dash(node, place)
            start, end = dash - self._column(dash), self._line_end(entry.end)
            self._splice(start, end, self._comments(entry, start, end, self._column(dash)))
            return
        has_next = place + 1 < len(node.children)
        start = entry.start if has_next else node.children[place - 1].end
        end = node.children[place + 1].start if has_next else entry.end
        comments = self._comments(entry, start, end, self._column(entry.start))
        self._splice(start, end, f"\n{comments}{' ' * self._column(entry.start)}" if comments else "")

    def _dash(self, node: Node, place: int) -> int:
        """Where an entry of a block list starts. Its dash may stand on a line of its own."""
        after = self._line_end(node.children[place - 1].end) if place else node.start - self._column(node.start)
        return re.compile(r"^ *-(?=\s)", re.MULTILINE).search(self.text, after).end() - 1  # type: ignore[union-attr]

    def _top_of(self, node: Node, place: int) -> int:
        """The start of an entry's line, or of the comments that stand directly above it."""
        dash = self._dash(node, place)
        top, limit = dash - self._column(dash), node.children[place - 1].end if place else 0
        while (above := top - 1 - self._column(top - 1)) > limit and self.text[above:top].lstrip().startswith("#"):
            top = above
        return top

    def _comments(self, node: Node, start: int, end: int, indent: int) -> str:
        """Those in a stretch of text around `node`, each on a line of its own. A # inside a value is no comment."""
        scalars = [part for part in node.walk() if part.kind == "scalar" and part.start < part.end]
        edges = [start, *(edge for part in scalars for edge in (part.start, part.end)), end]
        gaps = (self.text[first:last] for first, last in zip(edges[::2], edges[1::2]))
        return "".join(f"{' ' * indent}{comment}\n" for gap in gaps for comment in re.findall(r"#[^\r\n]*", gap))

    def _column(self, place: int) -> int:
        return len(self.text[self.text.rfind("\n", 0, place) + 1 : place].lstrip("\ufeff"))

    def _line_end(self, place: int) -> int:
        """The start of the next line."""
        return self.text.index("\n", place) + 1

    def _splice(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new.replace("\n", self._newline) + self.text[end:]


def _indented(value: Any, indent: int) -> str:
    return textwrap.indent(textwrap.dedent(dump(value)), " " * indent)


def _unshared(value: Any) -> Any:
    """A deep copy in which what an alias repeats is a value of its own."""
    if isinstance(value, dict):
        return {key: _unshared(item) for key, item in value.items()}
    return list(map(_unshared, value)) if isinstance(value, list) else value
