"""Learns the bot's intents during `rasa train`, and reads each message in the light of the tracker."""

from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier as RasaIntentClassifier
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..reading.encoder import DEFAULT_ENCODER
from .base import Component, set_intent
from .classifying import fit_classifier, known_history, restore_classifier
from .story_context import StoryContext


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class ContextualIntentClassifier(Component, RasaIntentClassifier):
    option_types: ClassVar = {"encoder": (str,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"encoder": DEFAULT_ENCODER}

    @classmethod
    def story_digest(cls) -> str:
        return StoryContext.latest_digest

    def train(self, training_data: TrainingData) -> Resource:
        with self.storing() as folder:
            in_stories = StoryContext.transitions_in(training_data)
            fit_classifier(folder, self.config["encoder"], training_data.intent_examples, INTENT, in_stories)
        return self.resource

    def restore(self, folder: Path) -> None:
        self.classifier = restore_classifier(folder)

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        if self.classifier:
            for message in messages:
                set_intent(message, self.classifier.predict([message.get(TEXT) or ""], [known_history(tracker)])[0])
        return messages
