"""Refuse training data that cannot be learnt from, and say which example is at fault."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from numbers import Integral

from ..dialogue import Turn, as_texts
from ..errors import InputError
from ..reading.text import MAX_CHARACTERS
from .entity import Entity, Kind, Question
from .examples import Example

MAX_EXAMPLES = 100_000
MAX_KINDS = 200
MAX_PATTERNS = 200  # names of lookup tables and regexes together


def checked_histories(histories: Iterable[Sequence[Turn] | None] | None, count: int) -> list[Sequence[Turn] | None]:
    if histories is None:
        return [None] * count
    given = list(histories)
    if len(given) == count and all(history is None or _is_list_of(history, Turn) for history in given):
        return given
    raise InputError(f"`histories` takes one list of turns for each of the {count} texts.")


def checked_examples(
    texts: Iterable[str], entities: Iterable[Sequence[Entity]], histories: Iterable[Sequence[Turn] | None] | None
) -> list[Example]:
    texts, entities = as_texts(texts, "texts"), list(entities)
    if not texts or len(texts) != len(entities) or not all(_is_list_of(found, Entity) for found in entities):
        raise InputError(
            "Give at least one text, and for each a list of Entity values, which may be empty: "
            f"got {len(texts)} texts, {len(entities)} items in `entities`."
        )
    examples = [
        Example(text[:MAX_CHARACTERS], _checked_entities(text, found), history)
        for text, found, history in zip(texts, entities, checked_histories(histories, len(texts)))
    ]
    if len(texts) > MAX_EXAMPLES or len({one.kind for example in examples for one in example.entities}) > MAX_KINDS:
        raise InputError(f"The limits are {MAX_EXAMPLES:,} examples and {MAX_KINDS} mixes of type, role and group.")
    return examples


def _is_list_of(items: object, kind: type) -> bool:
    return isinstance(items, (list, tuple)) and all(isinstance(item, kind) for item in items)


def _checked_entities(text: str, entities: Iterable[Entity]) -> list[Entity]:
    """In order, each once, and without spaces at their ends."""
    found = sorted(dict.fromkeys(_checked_entity(text, entity) for entity in entities), key=lambda one: one.start)
    for one, other in pairwise(found):
        if other.start < one.end:
            raise _refusal(text, one, f"overlaps '{other.entity}' at {other.start}:{other.end}. Keep one of the two")
    return found


def _checked_entity(text: str, entity: Entity) -> Entity:
    if not entity.entity or not all(name is None or isinstance(name, str) for name in entity.kind):
        raise _refusal(text, entity, "needs a name as its type, and a name or None as its role and group")
    start, end = entity.start, entity.end
    if not (isinstance(start, Integral) and isinstance(end, Integral) and 0 <= start < end <= len(text)):
        raise _refusal(text, entity, f"needs whole numbers with 0 <= start < end <= {len(text)}, the text's length")
    if end > MAX_CHARACTERS:
        raise _refusal(text, entity, f"lies beyond the {MAX_CHARACTERS:,} characters that are read. Shorten the text")
    value = text[start:end]
    if not value.strip():
        raise _refusal(text, entity, "holds only spaces. Correct its start and end")
    return replace(entity, start=end - len(value.lstrip()), end=start + len(value.rstrip()))


def _refusal(text: str, entity: Entity, fault: str) -> InputError:
    return InputError(f"In the example {text[:80]!r}, '{entity.entity}' at {entity.start}:{entity.end} {fault}.")


def checked_questions(questions: Iterable[Question]) -> list[Question]:
    given = list(questions)
    if all(isinstance(one, Question) and _is_list_of(one.kinds, Kind) and one.count > 0 for one in given):
        return given
    raise InputError("`questions` takes Question values, each with a tuple of Kind values and a count above 0.")


def checked_patterns(
    lookups: Mapping[str, Iterable[str]], regexes: Mapping[str, str | Iterable[str]]
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    if len(lookups) + len(regexes) > MAX_PATTERNS:
        raise InputError(f"The limit is {MAX_PATTERNS} names of lookup tables and regexes together.")
    tables = {
        name: [entry.strip() for entry in as_texts(entries, f"lookups[{name!r}]") if entry.strip()]
        for name, entries in lookups.items()
    }
    listed = {
        name: as_texts([given] if isinstance(given, str) else given, f"regexes[{name!r}]")
        for name, given in regexes.items()
    }
    for name, patterns in listed.items():
        for pattern in patterns:
            try:
                re.compile(pattern)
            except re.error as error:
                raise InputError(f"The regex {pattern!r} of '{name}' is not valid: {error}.") from None
    return tables, listed
