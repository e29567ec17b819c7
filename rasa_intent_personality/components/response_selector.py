"""Picks the response of a retrieval intent, with the intent classifier's code and in Rasa's result format."""

import json
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY, INTENT_RESPONSE_KEY, RESPONSE_SELECTOR, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..dialogue import Label
from ..errors import check_known
from ..reading.encoder import DEFAULT_ENCODER
from .base import Component
from .classifying import fit_classifier, known_history, restore_classifier

_RANKED = 10


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class ContextualResponseSelector(Component):
    """One model serves all retrieval intents. Each gets its own best response, so none is answered from another."""

    option_types: ClassVar = {"encoder": (str,), "retrieval_intent": (str,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"encoder": DEFAULT_ENCODER, "retrieval_intent": None}

    def train(self, training_data: TrainingData) -> Resource:
        wanted, intents = self.config["retrieval_intent"], sorted(training_data.retrieval_intents)
        examples = [one for one in training_data.intent_examples if one.get(INTENT_RESPONSE_KEY)]
        with self.storing() as folder:
            check_known([wanted] if wanted and intents else [], intents, "retrieval_intent")
            own = [example for example in examples if wanted in (None, example.get(INTENT))]
            fit_classifier(folder, self.config["encoder"], own, INTENT_RESPONSE_KEY)
            (folder / "responses.json").write_text(
                json.dumps({"intents": intents, "responses": training_data.responses})
            )
        return self.resource

    def restore(self, folder: Path) -> None:
        self.classifier = restore_classifier(folder)
        stored = json.loads((folder / "responses.json").read_bytes())
        self.intents, self.responses = stored["intents"], stored["responses"]

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        for message in messages:
            result = message.get(RESPONSE_SELECTOR, {}) | {"all_retrieval_intents": self.intents}
            if self.classifier:
                (label,) = self.classifier.predict([message.get(TEXT) or ""], [known_history(tracker)])
                result |= self._selections(label, message)
            message.set(RESPONSE_SELECTOR, result, add_to_output=True)
        return messages

    def _selections(self, label: Label, message: Message) -> dict[str, Any]:
        """By retrieval intent. `default` repeats the one that the intent classifier ranks highest."""
        intents = dict.fromkeys(key.split("/")[0] for key, _ in label.ranking)
        selections = {intent: self._selection(label, intent) for intent in intents}
        if self.config["retrieval_intent"]:
            return selections
        ranked = [*(entry["name"] for entry in message.get(INTENT_RANKING_KEY) or []), *intents]
        return selections | {"default": next(selections[intent] for intent in ranked if intent in selections)}

    def _selection(self, label: Label, intent: str) -> dict[str, Any]:
        """Confidences take the intent as given: what the other retrieval intents got is shared out."""
        own = [(key, chance) for key, chance in label.ranking if key.startswith(f"{intent}/")]
        left = max(1 - sum(chance for _, chance in label.ranking) + sum(chance for _, chance in own), 1e-9)
        ranking = [{"confidence": min(chance / left, 1.0), INTENT_RESPONSE_KEY: key} for key, chance in own[:_RANKED]]
        action = f"utter_{own[0][0]}"
        responses = self.responses.get(action) or [{TEXT: own[0][0]}]
        return {"response": {"responses": responses, **ranking[0], "utter_action": action}, "ranking": ranking}
