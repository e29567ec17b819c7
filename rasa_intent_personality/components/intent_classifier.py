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

from ..intents.classifier import IntentClassifier
from ..intents.context import DEPTH, Transition
from ..reading.encoder import DEFAULT_ENCODER
from .base import Component, history_of, set_intent
from .examples import turns_before
from .story_context import StoryContext


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class ContextualIntentClassifier(Component, RasaIntentClassifier):
    option_types: ClassVar = {"encoder": (str,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"encoder": DEFAULT_ENCODER}

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str | None:
        addon = super().fingerprint_addon(config)
        return addon and addon + StoryContext.latest_digest

    def train(self, training_data: TrainingData) -> Resource:
        """Fitting takes seconds, so `--finetune` fits afresh too."""
        examples = [example for example in training_data.intent_examples if example.get(TEXT)]
        with self.storing() as folder:
            named = [Transition((turn,), example.get(INTENT)) for example in examples for turn in turns_before(example)]
            (folder / "examples.txt").write_text(str(len(examples)))  # Rasa's cache drops an empty resource
            if examples:
                classifier = IntentClassifier(self.config["encoder"]).fit(
                    [example.get(TEXT) for example in examples],
                    [example.get(INTENT) for example in examples],
                    transitions=[*named, *StoryContext.transitions_in(training_data)],
                )
                classifier.save(folder / "model")
                classifier.encoder.copy_to(folder / "encoder")
        return self.resource

    def restore(self, folder: Path) -> None:
        trained = (folder / "examples.txt").read_text() != "0"
        self.classifier = IntentClassifier.load(folder / "model", folder / "encoder") if trained else None

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        if self.classifier:
            # Rasa's test tools pass a tracker without events, which is not the same as a conversation's start.
            history = history_of(tracker, DEPTH) if tracker and tracker.events else None
            for message in messages:
                set_intent(message, self.classifier.predict([message.get(TEXT) or ""], [history])[0])
        return messages
