"""Fit an entity model to a bot's examples, one step after another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from ..dialogue import BOT, Turn
from ..reading.reader import Reader
from ..reading.reading import Span
from .descent import Lesson, train_network
from .entity import Entity, Kind, Question
from .examples import Example, made_up
from .features import Patterns, as_key, spelling_features
from .model import EntityModel, numbered, scaled
from .questions import Questions, bot_turns
from .settings import EntitySettings
from .words import Affixes, word_spans, words_of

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
    examples = [*own, *made_up(own, lookups, settings)]
    features = _frequent_features(examples, affixes, settings.features)

    lessons = []
    for example, spans, vectors in _read(examples, affixes, reader):
        tags = _tags(spans, example.entities, kinds)
        lessons.append(
            Lesson(
                vectors=scaled(vectors).astype(np.float16),
                matches=patterns.matches(example.text, spans).astype(bool),
                features=numbered(spelling_features(example.text, spans), features),
                tags=tags,
                asked=_asked(example, kinds, known, reader),
                is_bare=bool(tags.any()) and sum(example.text[at].isalnum() for at, _ in np.array(spans)[tags == 0]) < 2,
            )
        )
    network = train_network(lessons, len(kinds), len(features) + 1, settings)
    return EntityModel([list(kind) for kind in kinds], affixes, patterns, features, known, network)


def _questions_in(examples: Iterable[Example]) -> Iterator[Question]:
    """The bot's last named turn and its last words before each example, with the kinds that the example holds."""
    for example in examples:
        turns = bot_turns(example.history or ())
        action = next((turn.action for turn in turns if turn.action), None)
        text = next((turn.text for turn in turns if turn.text), None)
        if action or text:
            yield Question(Turn(BOT, text, action), tuple(entity.kind for entity in example.entities))


def _frequent_features(examples: Iterable[Example], affixes: Affixes, limit: int) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for example in examples:
        spans = list(affixes.cut(example.text, word_spans(example.text)))
        counts.update(name for row in spelling_features(example.text, spans) for name in row if name)
    return {name: number for number, (name, _) in enumerate(counts.most_common(limit), start=1)}


def _read(
    examples: Sequence[Example], affixes: Affixes, reader: Reader
) -> Iterator[tuple[Example, list[Span], np.ndarray]]:
    """Each example that has words, with their spans and vectors."""
    for start in range(0, len(examples), _BATCH):
        some = examples[start : start + _BATCH]
        for example, reading in zip(some, reader.read_all([example.text for example in some])):
            spans, vectors = words_of(reading, affixes)
            if spans:
                yield example, spans, vectors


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
