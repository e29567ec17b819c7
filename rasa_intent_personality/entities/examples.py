"""More examples, made from the bot's own: with other values in them, values alone, and replies that hold none."""

import random
import re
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
_FRAMES = ("_.", "_!", "_ please", "maybe _", "It's _", "_, I think", "um, _", "let's say _", "make it _", "ok _ then")


@dataclass(frozen=True)
class Example:
    """`entities` are in order. `answers` is the kind that a made-up example is the answer to a question for."""

    text: str
    entities: Sequence[Entity]
    history: Sequence[Turn] | None = None
    answers: Kind | None = None


def made_up(
    examples: Sequence[Example], lookups: Mapping[str, Sequence[str]], settings: EntitySettings
) -> list[Example]:
    """A lookup table that is named after a type gives more values of it."""
    rng = random.Random(0)
    annotated = [example for example in examples if example.entities]
    values = _values(annotated, lookups, rng)
    rng.shuffle(annotated)
    copies = islice(cycle(annotated), min(settings.swapped, settings.swaps_each * len(annotated)))
    mixed = [_spliced(one, rng.choice(annotated), rng) if rng.random() < settings.spliced else one for one in copies]
    swapped = [_swapped(example, values, rng) for example in mixed]
    kinds = list(dict.fromkeys(entity.kind for example in annotated for entity in example.entities))
    rounds = min(settings.bare_rounds, max(4, settings.bare // len(kinds)))
    bare = [example for _ in range(rounds) for example in _bare(kinds, values, rng)]
    return [*swapped, *bare, *_no_answers(values)]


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


def _spliced(example: Example, other: Example, rng: random.Random) -> Example:
    """The example up to the end of one of its entities, and then the other from just before one of its own."""
    kept = example.entities[: rng.randint(1, len(example.entities))]
    first = rng.randrange(len(other.entities))
    earliest, start = other.entities[first - 1].end if first else 0, other.entities[first].start
    leads = [earliest + space.end() for space in re.finditer(r"\s+", other.text[earliest:start])]
    cut = rng.choice(leads[-3:] or [start])
    text = example.text[: kept[-1].end] + " "
    shift = len(text) - cut
    moved = [replace(entity, start=entity.start + shift, end=entity.end + shift) for entity in other.entities[first:]]
    return Example(text + other.text[cut:], [*kept, *moved])


def _bare(kinds: Sequence[Kind], values: Mapping[str, Sequence[str]], rng: random.Random) -> Iterator[Example]:
    """For each kind, an answer that is a value and little more.

    The same words answer every question that they could, so only the question can tell the kinds apart: a value goes
    to each role of its type, and a number to each type whose values often start with one.
    """
    for name, found in values.items():
        value = rng.choice(found)
        answers = _answers(value, [kind for kind in kinds if kind.entity == name], rng)
        yield from answers
        if answers[0].text == value and not is_number(value) and rng.random() < 0.4:
            yield replace(rng.choice(answers), answers=None)  # a value may also come unasked
    numbers = {name: _leading_numbers(found) for name, found in values.items()}
    if numeric := [name for name in values if 3 * len(numbers[name]) >= len(values[name])]:
        number = rng.choice(numbers[rng.choice(numeric)])
        yield from _answers(number, [kind for kind in kinds if kind.entity in numeric], rng)


def _answers(value: str, kinds: Sequence[Kind], rng: random.Random) -> list[Example]:
    before, after = rng.choice(_FRAMES).split("_") if rng.random() < 0.3 else ("", "")
    text, start = before + value + after, len(before)
    return [Example(text, [Entity(start, start + len(value), *kind)], answers=kind) for kind in kinds]


def _leading_numbers(values: Sequence[str]) -> list[str]:
    return [value[start:end] for value in values for start, end in word_spans(value)[:1] if is_number(value[start:end])]


def _no_answers(values: Mapping[str, Sequence[str]]) -> list[Example]:
    """Any reply that holds one of the bot's values is left out: "yes" or "cancel" may be an entity."""
    keys = {as_key(value) for found in values.values() for value in found}
    return [Example(text, []) for text in _NO_ANSWERS if keys.isdisjoint([as_key(text), *as_key(text).split()])]
