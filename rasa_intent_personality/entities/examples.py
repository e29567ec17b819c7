"""More examples, made from the bot's own: with other values in them, values alone, and replies that hold none."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from ..dialogue import Turn
from .entity import Entity, Kind
from .features import as_key, is_number
from .settings import EntitySettings
from .words import word_spans

# Model-written. Without them, a bot whose examples all hold an entity would find one in any reply to a question.
_NO_ANSWERS = (
    "hello", "Hi there", "bye", "Goodbye!", "yes", "Sure.", "ok", "no", "Nope", "sorry", "Pardon?", "why?", "What?",
    "help", "Stop", "cancel", "wait", "Great!", "much appreciated", "Please", "hmm", "never mind", "I don't know",
    "I'm not sure yet", "Why do you need that?", "I'd rather not say", "can you repeat that", "That's wrong.",
    "let me think", "Who are you?",
)  # fmt: skip


@dataclass(frozen=True)
class Example:
    """`entities` are in order. `answers` is the kind that a made-up example is the answer to a question for."""

    text: str
    entities: Sequence[Entity]
    history: Sequence[Turn] | None = None
    answers: Kind | None = None


def made_up(examples: Sequence[Example], lookups: Mapping[str, Sequence[str]], settings: EntitySettings) -> list[Example]:
    """A lookup table that is named after a type gives more values of it."""
    rng = random.Random(0)
    annotated = [example for example in examples if example.entities]
    values = _values(annotated, lookups, rng)
    rng.shuffle(annotated)
    copies = islice(cycle(annotated), min(settings.swapped, settings.swaps_each * len(annotated)))
    swapped = [_swapped(example, values, rng) for example in copies]
    kinds = list(dict.fromkeys(entity.kind for example in annotated for entity in example.entities))
    count = max(6 * len(kinds), min(settings.bare, int(settings.bare_share * (len(examples) + len(swapped)))))
    return [*swapped, *islice(_bare(kinds, values, rng), count), *_no_answers(values)]


def _values(
    examples: Sequence[Example], lookups: Mapping[str, Sequence[str]], rng: random.Random
) -> dict[str, list[str]]:
    """The different values of each type, whatever their role. A lookup table gives at most as many again, or 20."""
    found: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        for entity in example.entities:
            found[entity.entity].add(example.text[entity.start : entity.end])
    for name, values in found.items():
        entries = lookups.get(name, [])
        values.update(rng.sample(entries, min(len(entries), max(20, len(values)))))
    return {name: sorted(values) for name, values in found.items()}


def _swapped(example: Example, values: Mapping[str, Sequence[str]], rng: random.Random) -> Example:
    text, entities, done = "", [], 0
    for entity in example.entities:
        text += example.text[done : entity.start]
        value = rng.choice(values[entity.entity])
        entities.append(replace(entity, start=len(text), end=len(text) + len(value)))
        text, done = text + value, entity.end
    return Example(text + example.text[done:], entities, example.history)


def _bare(kinds: Sequence[Kind], values: Mapping[str, Sequence[str]], rng: random.Random) -> Iterator[Example]:
    """Answers that are a value and no more. Types whose values start with numbers share them, as "4" may be any."""
    numbers = {name: _leading_numbers(found) for name, found in values.items()}
    numeric = [name for name in values if 3 * len(numbers[name]) >= len(values[name])]
    for kind in cycle(kinds):
        as_number = kind.entity in numeric and rng.random() < 0.4
        value = rng.choice(numbers[rng.choice(numeric)] if as_number else values[kind.entity])
        yield Example(value, [Entity(0, len(value), *kind)], answers=kind)


def _leading_numbers(values: Sequence[str]) -> list[str]:
    return [value[start:end] for value in values for start, end in word_spans(value)[:1] if is_number(value[start:end])]


def _no_answers(values: Mapping[str, Sequence[str]]) -> list[Example]:
    """Any reply that holds one of the bot's values is left out: "yes" or "cancel" may be an entity."""
    keys = {as_key(value) for found in values.values() for value in found}
    return [Example(text, []) for text in _NO_ANSWERS if keys.isdisjoint([as_key(text), *as_key(text).split()])]
