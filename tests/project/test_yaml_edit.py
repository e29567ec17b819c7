"""Edits to YAML in any layout change what they are meant to, as Rasa reads it, and nothing else."""

import json
import random
import re

import pytest
from rasa.shared.utils.io import read_yaml

from rasa_intent_personality.errors import InputError
from rasa_intent_personality.project.yaml_edit import YamlText

SCALARS = ["no", "yes", "1e-3", "007", '"why?"', "'a # b'", '"x: y"', "é", "null", "true", "${BIKES}"]
BLOCKS = [["See you", "#bikes"], ["- a", "", "b: c"], ["one"]]
MAPPINGS = [{"type": "from_intent", "intent": "yes", "value": True}, {"type": "custom"}]


class Layout:
    """Writes a random document, as differently as people do."""

    def __init__(self, seed):
        self.random, self.anchors, self.mappings, self.count = random.Random(seed), [], [], 0
        self.step = self.random.choice([2, 4])

    def often(self, chance=0.2):
        return self.random.random() < chance

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def comment(self):
        return f"  # {self.name('note')} - x" if self.often() else ""

    def between(self, indent):
        return self.random.choice(["", "", "", "\n", f"{' ' * indent}# {self.name('note')} - x\n"])

    def scalar(self, flow=False):
        if self.anchors and self.often():
            return f"*{self.random.choice(self.anchors)} "
        text = self.random.choice(SCALARS[: -1 if flow else None])
        if self.often():
            self.anchors.append(self.name("a"))
            return f"&{self.anchors[-1]} {text}"
        return text

    def option(self, key, indent):
        if self.often():
            lines = "".join(f"{' ' * (indent + 2)}{line}".rstrip() + "\n" for line in self.random.choice(BLOCKS))
            return f"{key}: {self.random.choice(['|', '|-', '|+', '>'])}\n{lines}"
        if self.often():
            return f"{key}:{self.comment()}\n{' ' * indent}- {self.scalar()}{self.comment()}\n"
        return f"{key}: {'' if self.often(0.1) else self.scalar()}{self.comment()}\n"

    def entry(self, indent, flow=False, own_line=True):
        """What follows a dash or a slot's name."""
        if self.mappings and self.often(0.1):
            return f" *{self.random.choice(self.mappings)} " + "\n" * (not flow)
        anchor = self.name("m") if self.often(0.3) else None
        merge = [f"<<: *{self.random.choice(self.mappings)} "] if self.mappings and self.often() else []
        keys = ["name", *self.random.sample(["mappings", "epochs"], self.random.randrange(3))]
        if flow or self.often():
            text = " {" + ", ".join([*merge, *(f"{key}: {self.scalar(True)}" for key in keys)]) + "}"
            text += "" if flow else self.comment() + "\n"
        else:
            lines = [*(line + "\n" for line in merge), *(self.option(key, indent) for key in keys)]
            text = (f"\n{' ' * indent}" if own_line or anchor or self.often() else " ") + (" " * indent).join(lines)
        self.mappings += [anchor] if anchor else []
        return (f" &{anchor}" if anchor else "") + text

    def section(self, key):
        count, is_list = self.random.randrange(1, 4), key != "slots"
        if self.often():
            return self.random.choice(["", f"{key}:{self.comment()}\n", f"{key}: null\n", f"{key}: []\n" * is_list])
        if self.often():
            items = [("" if is_list else f"s{n}:") + self.entry(0, flow=True) for n in range(count)]
            body = self.random.choice([", ", ",\n  "]).join(items) + self.random.choice(["", ","])
            return f"{key}: {f'[{body}]' if is_list else f'{{{body}}}'}{self.comment()}\n"
        indent = 0 if is_list and self.often(0.4) else self.step
        return f"{key}:{self.comment()}\n" + "".join(
            f"{self.between(indent)}{' ' * indent}{'-' if is_list else f's{n}:'}"
            + self.entry(indent + 2, own_line=not is_list)
            for n in range(count)
        )

    def document(self):
        keys = self.random.sample(["pipeline", "policies", "slots"], 3)
        text = "---\n" * self.often() + "language: en\n" + "".join(self.section(key) + self.between(0) for key in keys)
        text = text.rstrip("\n") if self.often(0.3) else text + "...\n" * self.often(0.1)
        return text.replace("\n", "\r\n") if self.often() else text


def read(text):
    """Through JSON, so that no two parts are one object."""
    return json.loads(json.dumps(read_yaml(text)))


def edit_at_random(choose, edited, wanted):
    key = choose(["pipeline", "policies", "slots"])
    entries = wanted.get(key) or ({} if key == "slots" else [])
    places = list(entries) if key == "slots" else list(range(len(entries)))
    operation = choose(["insert", "set", "remove"] if places else ["insert"])
    if operation == "insert" and key == "slots":
        new = {f"new{len(entries)}": {"mappings": MAPPINGS.copy()}}
        edited.insert(key, new)
        entries |= new
    elif operation == "insert":
        place = choose([*places, None])
        edited.insert(key, [{"name": "no"}], place)
        entries.insert(len(entries) if place is None else place, {"name": "no"})
    elif operation == "remove" and key != "slots":
        edited.remove(key, place := choose(places))
        del entries[place]
    else:
        place, option, value = choose(places), choose(["name", "mappings"]), choose([False, "a: b", MAPPINGS, []])
        edited.set_option(key, place, option, value)
        entries[place][option] = value
    wanted[key] = entries


@pytest.mark.parametrize("seed", range(120))
def test_any_edit_of_any_layout_changes_nothing_else(seed, monkeypatch):
    monkeypatch.setenv("BIKES", "a secret")
    layout = Layout(seed)
    text = layout.document()
    edited, wanted = YamlText(text, "config.yml"), read(text)
    for _ in range(3):
        edit_at_random(layout.random.choice, edited, wanted)
    assert read(edited.text) == wanted and "a secret" not in edited.text
    assert set(re.findall(r"# note\d+", edited.text)) == set(re.findall(r"# note\d+", text))
    assert edited.text.count("\r") == (edited.text.count("\n") if "\r" in text else 0)


def test_an_edit_that_would_change_something_else_is_refused():
    """Without the entry between them, the text block would take in the comment."""
    text = "pipeline:\n- name: |\n    a\n- name: b\n      # deep\n- name: c\n"
    edited = YamlText(text, "config.yml")
    with pytest.raises(InputError, match="nothing was written"):
        edited.remove("pipeline", 1)
    assert edited.text == text


def test_a_further_entry_is_one_more_line():
    config = YamlText("policies:\n- name: RulePolicy  # ours\n\nlanguage: en\n", "config.yml")
    config.insert("policies", [{"name": "my.Policy"}])
    assert config.text == "policies:\n- name: RulePolicy  # ours\n- name: my.Policy\n\nlanguage: en\n"
