"""Adds the dialogue act and the emotion to the parse result and to their slots."""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..acts.tagger import ACT, ActTagger
from ..conversation.events import is_typed
from ..conversation.slots import LABEL_TYPES, check_types
from ..dialogue import Label
from ..errors import InputError, check_known
from .base import Component, history_of, restore_tagger, set_intent, store_pretrained
from .slot_writer import declared_types, write_slots

_RASAS_OWN = ("text", "intent", "entities", "intent_ranking", "response_selector", "metadata")


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class DialogueActClassifier(Component):
    option_types: ClassVar = {"model": (str,), "encoder": (str,), "as_intent": (bool, dict), "min_confidence": (dict,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"model": "chat", "encoder": None, "as_intent": False, "min_confidence": {}}

    def train(self, training_data: TrainingData) -> Resource:
        with self.storing() as folder:
            tagger = ActTagger.load(self.config["model"], self.config["encoder"])
            if clashes := sorted(set(tagger.labels).intersection(_RASAS_OWN)):
                raise InputError(
                    f"The model's output '{clashes[0]}' would replace Rasa's. Train it under another name."
                )
            if self.config["as_intent"]:
                check_known([ACT], tagger.labels, "model output")
            if isinstance(self.config["as_intent"], dict):
                check_known(self.config["as_intent"], tagger.labels[ACT], "act in as_intent")
            least = self.config["min_confidence"]
            check_known(least, chain(*tagger.labels.values()), "label in min_confidence")
            if not all(isinstance(value, (int, float)) for value in least.values()):
                raise InputError("`min_confidence` maps labels to numbers from 0 to 1.")
            store_pretrained(folder, tagger.bundle, tagger.encoder)
        return self.resource

    def restore(self, folder: Path) -> None:
        self.tagger = restore_tagger(folder)
        check_types(declared_types(self.trained_domain()), dict.fromkeys(self.tagger.labels, LABEL_TYPES))

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        for message in messages:
            if not is_typed(text := message.get(TEXT)):  # a button has no act, and must not keep the last message's
                write_slots(tracker, dict.fromkeys(self.tagger.labels))
                continue
            labels = self.tagger.tag(text, history_of(tracker, self.tagger.history))
            for output, label in labels.items():
                message.set(output, label.as_dict(top=len(label.ranking)), add_to_output=True)
            least = self.config["min_confidence"]
            write_slots(
                tracker, {o: x.name if x.confidence >= least.get(x.name, 0) else None for o, x in labels.items()}
            )
            if self.config["as_intent"]:
                self._set_intent(message, labels[ACT])
        return messages

    def _set_intent(self, message: Message, act: Label) -> None:
        """An act that the map leaves out yields to an earlier classifier's intent, or else keeps its own name."""
        names = self.config["as_intent"]
        if names is True:
            names = {}
        elif act.name not in names and (message.get(INTENT) or {}).get("name"):
            return
        totals: dict[str, float] = Counter()  # type: ignore[assignment]
        for name, confidence in act.ranking:
            totals[str(names.get(name, name))] += confidence
        set_intent(message, Label.best_of(totals, totals.values()))
