"""Fit an entity model to a bot's examples, one step after another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..dialogue import BOT, Turn
from ..reading.reader import Reader
from ..reading.reading import Span
from .descent import Lesson, train_network
from .entity import Entity, Kind, Question
from .examples import Example, made_up
from .features import Patterns, as_key, spelling_features
from .model import EntityModel, numbered
from .questions import Questions, bot_turns
from .settings import EntitySettings
from .words import Affixes, Words, words_of

_BATCH = 256  # texts that are read side by side


def fit_entities(
    own: Sequence[Example],
    questions: Iterable[Question],
    lookups: Mapping[str, Sequence[str]],
    regexes: dict[str, list[str]],
    reader: Reader,
    settings: EntitySettings,
) -> EntityModel:
    """The arguments are those of `EntityExtractor.fit`, checked. At least one example has an entity."""
    kinds = sorted({entity.kind for example in own for entity in example.entities}, key=repr)
    affixes = Affixes.fit([example.text for example in own], [example.entities for example in own])
    patterns = Patterns({name: sorted(set(map(as_key, entries))) for name, entries in lookups.items()}, regexes)
    known = Questions.fit([*_questions_in(own), *questions], kinds, reader)
    read = list(_read([*own, *made_up(own, lookups, settings)], affixes, reader))
    features = _frequent_features((words for _, words in read), settings.features)
    lessons = [
        Lesson(
            vectors=words.vectors,
            matches=patterns.matches(words.text, words.spans),
            features=numbered(spelling_features(words), features),
            tags=_tags(words.spans, example.entities, kinds),
            asked=_asked(example, kinds, known, reader),
            is_bare=bool(example.answers) or _is_bare(example),
        )
        for example, words in read
    ]
    network = train_network(lessons, kinds, len(features) + 1, settings)
    return EntityModel([list(kind) for kind in kinds], affixes, patterns, features, known, network)


def _questions_in(examples: Iterable[Example]) -> Iterator[Question]:
    """The bot's last named turn and its last words before each example, with the kinds that the example holds."""
    for example in examples:
        turns = bot_turns(example.history or ())
        action = next((turn.action for turn in turns if turn.action), None)
        text = next((turn.text for turn in turns if turn.text), None)
        if action or text:
            yield Question(Turn(BOT, text, action), tuple(entity.kind for entity in example.entities))


def _read(examples: Sequence[Example], affixes: Affixes, reader: Reader) -> Iterator[tuple[Example, Words]]:
    """Each example that has words, with them. Their vectors are kept in half the memory."""
    for start in range(0, len(examples), _BATCH):
        some = examples[start : start + _BATCH]
        for example, reading in zip(some, reader.read_all([example.text for example in some])):
            words = words_of(reading, affixes)
            if words.spans:
                yield example, replace(words, vectors=words.vectors.astype(np.float16))


def _frequent_features(messages: Iterable[Words], limit: int) -> dict[str, int]:
    counts = Counter(name for words in messages for row in spelling_features(words) for name in row if name)
    return {name: number for number, (name, _) in enumerate(counts.most_common(limit), start=1)}


def _is_bare(example: Example) -> bool:
    """Whether the example has entities, and at most one word outside them, as "for 4" has."""
    inside = sum(len(example.text[entity.start : entity.end].split()) for entity in example.entities)
    return bool(inside) and len(example.text.split()) - inside < 2


def _tags(spans: Sequence[Span], entities: Iterable[Entity], kinds: Sequence[Kind]) -> np.ndarray:
    """A word belongs to the first entity that touches it. The numbers are those of `chain`."""
    tags = np.zeros(len(spans), np.int32)
    for entity in entities:
        places = [at for at, (start, end) in enumerate(spans) if start < entity.end and entity.start < end]
        places = [place for place in places if not tags[place]]
        tags[places] = 2 * kinds.index(entity.kind) + 2
        tags[places[:1]] -= 1
    return tags


def _asked(example: Example, kinds: Sequence[Kind], questions: Questions, reader: Reader) -> np.ndarray | None:
    if example.answers:
        return np.array([kind == example.answers for kind in kinds], np.float32)
    return None if example.history is None else questions.asked(example.history, reader)
