"""Adds the dialogue act and the emotion to the parse result and to their slots."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, takewhile
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..acts.tagger import ACT, ActTagger
from ..conversation.events import is_typed
from ..conversation.slots import LABEL_TYPES
from ..dialogue import Label, Turn
from ..errors import InputError, check_known
from ..intents.context import latest_text
from ..reading.stance import Stance, stance_of
from ..storage.bundle import Bundle
from .base import Component, history_of, restore_tagger, set_intent, store_pretrained
from .live_slots import SlotKeeper, write_slots

_RASAS_OWN = ("text", "intent", "entities", "intent_ranking", "response_selector", "metadata")
_AGREEING = ("accept", "acknowledge", "agree", "yes_answer", "affirmative_answer")  # acts of the shipped models


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class DialogueActClassifier(Component, SlotKeeper):
    option_types: ClassVar = {"model": (str,), "encoder": (str,), "as_intent": (bool, dict), "min_confidence": (dict,)}

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"model": "chat", "encoder": None, "as_intent": False, "min_confidence": {}}

    @classmethod
    def slot_types(cls, options: dict[str, Any]) -> dict[str, tuple[str, ...]]:
        return dict.fromkeys(Bundle.open(options["model"], "acts").manifest["labels"], LABEL_TYPES)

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

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        for message in messages:
            if is_typed(text := message.get(TEXT)):
                history = history_of(tracker, self.tagger.history)
                labels = self.tagger.tag(text, history)
                for output, label in labels.items():
                    message.set(output, label.as_dict(top=len(label.ranking)), add_to_output=True)
                if self.config["as_intent"]:
                    self._set_intent(message, labels[ACT], history)
        return messages

    def slot_names(self) -> Collection[str]:
        return self.tagger.labels

    def heard(self, tracker: DialogueStateTracker) -> None:
        """A button or an external intent has no labels, and must not keep those of an earlier message."""
        parse_data = tracker.latest_message.parse_data
        write_slots(tracker, {output: self._slot_value(parse_data.get(output)) for output in self.tagger.labels})

    def session_opened(self, tracker: DialogueStateTracker) -> None:
        self.heard(tracker)

    def _slot_value(self, label: Any) -> str | None:
        if not isinstance(label, dict) or not self._is_sure(label.get("name"), label.get("confidence") or 0):
            return None
        return label.get("name")

    def _is_sure(self, name: str | None, confidence: float) -> bool:
        return confidence >= self.config["min_confidence"].get(name, 0)

    def _set_intent(self, message: Message, act: Label, history: Sequence[Turn]) -> None:
        """An act that the map leaves out, or that fails a guard, yields to an earlier classifier's intent."""
        names = {} if self.config["as_intent"] is True else self.config["as_intent"]
        earlier = (message.get(INTENT) or {}).get("name")
        if earlier and names and act.name not in names:
            return
        totals: dict[str, float] = Counter()  # type: ignore[assignment]
        for name, confidence in act.ranking:
            totals[str(names.get(name, name))] += confidence
        intent = Label.best_of(totals, totals.values())
        strongest = next(pair for pair in act.ranking if str(names.get(pair[0], pair[0])) == intent.name)
        stance = stance_of(message.get(TEXT), latest_text(history))
        # A message that already fell back becomes a yes only if it plainly is one.
        is_false_yes = strongest[0] in _AGREEING and (
            stance.declines
            or stance is Stance.DOUBTFUL
            or (earlier == DEFAULT_NLU_FALLBACK_INTENT_NAME and stance is not Stance.PLAIN_YES)
        )
        if self._is_sure(*strongest) and intent.confidence >= self._fallback_threshold() and not is_false_yes:
            set_intent(message, intent)
        elif not earlier:
            fallback = (DEFAULT_NLU_FALLBACK_INTENT_NAME, 1.0)
            set_intent(message, Label(*fallback, (fallback, *intent.ranking)))

    def _fallback_threshold(self) -> float:
        """That of a FallbackClassifier earlier in the pipeline, which does not see the intent that is set here."""
        earlier = takewhile(lambda item: item[0] != self.context.node_name, self.context.graph_schema.nodes.items())
        usual = FallbackClassifier.get_default_config()
        fallbacks = (usual | node.config for _, node in earlier if issubclass(node.uses, FallbackClassifier))
        return max((options["threshold"] for options in fallbacks), default=0.0)
