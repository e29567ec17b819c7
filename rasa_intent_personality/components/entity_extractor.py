"""Learns the bot's entities during `rasa train`, and finds them in the light of what the bot just asked."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.constants import TOKENS_NAMES
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.nlu.utils.pattern_utils import read_lookup_table_file
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import ENTITIES, EXTRACTOR, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..dialogue import Turn
from ..entities.entity import Entity, Question
from ..entities.extractor import EntityExtractor
from ..entities.words import word_spans
from ..reading.encoder import DEFAULT_ENCODER
from ..reading.text import MAX_CHARACTERS
from .base import Component, history_of
from .examples import kind_of, turns_before
from .story_context import StoryContext

logger = logging.getLogger(__name__)
_DEPTH = 4  # turns with text that are looked through for the bot's question
Reported = dict[str, Any]  # an entity as it stands in Rasa's parse result


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class ContextualEntityExtractor(Component, EntityExtractorMixin):
    """Adds to a message's `entities`, in DIET's format. It needs no tokenizer and no featurizer."""

    option_types: ClassVar = {"encoder": (str,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"encoder": DEFAULT_ENCODER}

    @classmethod
    def story_digest(cls) -> str:
        return StoryContext.latest_questions_digest

    def train(self, training_data: TrainingData) -> Resource:
        """Fitting takes seconds, so `--finetune` fits afresh too."""
        examples = [example for example in training_data.nlu_examples if example.get(TEXT)]
        entities = [self._annotations(example) for example in examples]
        with self.storing() as folder:
            (folder / "annotations.txt").write_text(str(sum(map(len, entities))))  # the cache drops an empty resource
            if any(entities):
                named = [
                    Question(turn, tuple(entity.kind for entity in found))
                    for example, found in zip(examples, entities)
                    for turn in turns_before(example)
                ]
                extractor = EntityExtractor(self.config["encoder"]).fit(
                    [example.get(TEXT) for example in examples],
                    entities,
                    questions=[*named, *StoryContext.questions_in(training_data)],
                    lookups=_lookups(training_data),
                    regexes=_regexes(training_data),
                )
                extractor.save(folder / "model")
                extractor.encoder.copy_to(folder / "encoder")
        return self.resource

    def _annotations(self, example: Message) -> list[Entity]:
        """Rasa's format lets words have several entities. A word gets one tag here, so the first is learnt."""
        kept: list[Reported] = []
        for one in example.get(ENTITIES) or []:
            if any(_overlap(one, other) for other in kept):
                logger.warning(f"{self.name}: entities overlap in {example.get(TEXT)!r}. Only the first is learnt.")
            else:
                kept.append(one)
        return [Entity(one["start"], one["end"], *kind_of(one)) for one in kept]

    def restore(self, folder: Path) -> None:
        trained = (folder / "model").exists()
        self.extractor = EntityExtractor.load(folder / "model", folder / "encoder") if trained else None

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        if self.extractor:
            history = history_of(tracker, _DEPTH)
            for message in messages:
                self._extract(self.extractor, message, history)
        return messages

    def _extract(self, extractor: EntityExtractor, message: Message, history: Sequence[Turn]) -> None:
        text, entities = message.get(TEXT) or "", list(message.get(ENTITIES) or [])
        asked = extractor.asked_for(history) if entities else []
        for entity in extractor.predict([text], [history])[0]:
            reported = _reported(entity, text) | {EXTRACTOR: self.name}
            entities = _joined(entities, reported, entity.kind in asked, extractor.entities)
        message.set(ENTITIES, entities, add_to_output=True)
        if not message.get(TOKENS_NAMES[TEXT]):  # `rasa test nlu` scores entities token by token
            spans = word_spans(text[:MAX_CHARACTERS])
            message.set(TOKENS_NAMES[TEXT], [Token(text[start:end], start) for start, end in spans])


def _lookups(data: TrainingData) -> dict[str, list[str]]:
    """The lookup tables. The synonyms of a type's annotated values join the table that has the type's name."""
    tables: dict[str, list[str]] = defaultdict(list)
    for table in data.lookup_tables:
        entries = table["elements"]
        tables[table["name"]] += map(str, entries) if isinstance(entries, list) else read_lookup_table_file(entries)
    types: dict[str, set[str]] = defaultdict(set)
    for example in data.entity_examples:
        for entity in example.get(ENTITIES):
            value = str(entity.get("value"))
            types[str(data.entity_synonyms.get(value, value)).lower()].add(entity["entity"])
    for wording, value in data.entity_synonyms.items():
        for name in sorted(types[str(value).lower()]):
            tables[name] += [str(wording), str(value)]
    return tables


def _regexes(data: TrainingData) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = defaultdict(list)
    for regex in data.regex_features:
        patterns[regex["name"]].append(regex["pattern"])
    return patterns


def _reported(entity: Entity, text: str) -> Reported:
    reported = {
        "entity": entity.entity,
        "start": entity.start,
        "end": entity.end,
        "confidence_entity": entity.confidence,
        "role": entity.role,
        "confidence_role": entity.role_confidence,
        "group": entity.group,
        "confidence_group": entity.group_confidence,
        "value": text[entity.start : entity.end],
    }
    return {key: value for key, value in reported.items() if value is not None}


def _overlap(one: Reported, other: Reported) -> bool:
    """Some extractors, such as those of custom components, give no offsets."""
    return (one.get("start") or 0) < (other.get("end") or 0) and (other.get("start") or 0) < (one.get("end") or 0)


def _joined(earlier: list[Reported], ours: Reported, was_asked_for: bool, types: Collection[str]) -> list[Reported]:
    """Add an entity to those of earlier extractors, so that no span is there twice.

    A type that the bot's examples do not have, such as Duckling's `number`, is another fact about the words, and stays.
    """
    met = [other for other in earlier if _overlap(ours, other)]
    rivals = [other for other in met if other["entity"] != ours["entity"] and other["entity"] in types]
    rivals = [other for other in rivals if (other["start"], other["end"]) == (ours["start"], ours["end"])]
    if was_asked_for:
        earlier = [other for other in earlier if other not in rivals]
    if same := next((other for other in met if other["entity"] == ours["entity"]), None):
        roles = {key: value for key, value in ours.items() if key.endswith(("role", "group"))}
        return [roles | other if other is same else other for other in earlier]
    return earlier if rivals and not was_asked_for else [*earlier, ours]
