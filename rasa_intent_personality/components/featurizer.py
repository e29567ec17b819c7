"""Dense features from the act model, for DIET, LogisticRegressionClassifier, TED and others to train on."""

import json
import random
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, TOKENS_NAMES
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.nlu.tokenizers.tokenizer import Tokenizer
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, FEATURE_TYPE_SEQUENCE, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..acts.tagger import ActTagger
from ..dialogue import BOT, Turn
from ..intents.context import DEPTH, known_action, latest_text
from ..reading.reader import Reader
from ..reading.text import tokens
from .base import Component, history_of, restore_tagger, store_pretrained
from .examples import turns_before

_SCALE = 4.0  # a unit vector's parts are too small for a classifier with the usual regularization
_DROPPED = 0.15  # of the examples' histories in training, so that a classifier also learns to do without
_MAX_TOKENS = 400  # later tokens get zeros


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class DialogueActFeaturizer(Component, DenseFeaturizer):
    """Each token: its word vector and its similarity to each act. The sentence: the encoder's vector, the
    probabilities of each output and, only if the examples carry it, the bot's last turn."""

    option_types: ClassVar = {"model": (str,), "encoder": (str,), "alias": (str,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"model": "chat", "encoder": None, "alias": None}

    @classmethod
    def required_components(cls) -> list[type]:
        return [Tokenizer]

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        cls.checked(config)

    def train(self, training_data: TrainingData) -> Resource:
        with self.storing() as folder:
            tagger = ActTagger.load(self.config["model"], self.config["encoder"])
            store_pretrained(folder, tagger.bundle, tagger.encoder)
            before = [turn for example in training_data.intent_examples for turn in turns_before(example)]
            carried = {"actions": sorted({t.action for t in before if t.action}), "texts": any(t.text for t in before)}
            (folder / "history.json").write_text(json.dumps(carried))
        return self.resource

    def restore(self, folder: Path) -> None:
        self.tagger = restore_tagger(folder)
        self.reader = Reader(self.tagger.encoder)
        self._word = lru_cache(4096)(lambda word: self.tagger.vocabulary.features(tokens(word)).mean(axis=0))
        self.carried = json.loads((folder / "history.json").read_bytes())

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        rng = random.Random(0)
        for example in training_data.training_examples:
            before = turns_before(example)
            self._featurize(example, [rng.choice(before)] if before and rng.random() > _DROPPED else [])
        return training_data

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        history = history_of(tracker, DEPTH) if any(self.carried.values()) else []
        for message in messages:
            self._featurize(message, history)
        return messages

    def _featurize(self, message: Message, history: Sequence[Turn]) -> None:
        origin = self.config["alias"] or self.context.node_name
        for attribute in DENSE_FEATURIZABLE_ATTRIBUTES:
            if cut := message.get(TOKENS_NAMES[attribute]):
                sequence = np.zeros((len(cut), self.tagger.vocabulary.table.shape[1]), np.float32)
                sequence[:_MAX_TOKENS] = [self._word(token.text[:40]) for token in cut[:_MAX_TOKENS]]
                sentence = self._sentence(message.get(attribute), history if attribute == TEXT else [])
                message.add_features(Features(sequence, FEATURE_TYPE_SEQUENCE, attribute, origin))
                message.add_features(Features(sentence[None], FEATURE_TYPE_SENTENCE, attribute, origin))

    def _sentence(self, text: str, history: Sequence[Turn]) -> np.ndarray:
        """The bot's turn is shown as training showed it: by its action if examples named that, else by its text."""
        action = known_action(history, self.carried["actions"])
        said = latest_text(history) if self.carried["texts"] and not action else ""
        labels = self.tagger.tag(text, [Turn(BOT, said)], segments=False)
        parts: list[Any] = [[confidence for _, confidence in sorted(label.ranking)] for label in labels.values()]
        parts.append([_SCALE / 2 * (name == action) for name in self.carried["actions"]])
        if self.reader.encoder:
            parts.append(_SCALE * self.reader.read(text).vector)
            if self.carried["texts"]:
                parts.append(_SCALE * self.reader.read(said).vector * bool(said))
        return np.concatenate(parts).astype(np.float32)
