"""Carries what the stories say of context from the importer to the intent classifier."""

import hashlib
from collections.abc import Sequence
from typing import ClassVar

from rasa.shared.nlu.training_data.training_data import TrainingData

from ..intents.context import Transition

_KEY = "story_context"


class StoryContext:
    """It travels in the first example. Rasa hashes each example into every NLU component's cache key, so it shows Rasa
    a constant: a new story or a reworded response then retrains the intent classifier alone, which adds the true hash.
    """

    latest_digest: ClassVar[str] = ""  # Rasa imports a project's data just before it computes the keys

    def __init__(self, transitions: Sequence[Transition]) -> None:
        self.transitions = transitions

    def fingerprint(self) -> str:
        return _KEY

    def attach_to(self, data: TrainingData) -> None:
        StoryContext.latest_digest = hashlib.sha256(ascii(self.transitions).encode()).hexdigest()
        for example in data.intent_examples[:1]:
            example.set(_KEY, self)

    @staticmethod
    def transitions_in(data: TrainingData) -> list[Transition]:
        carriers = (example.get(_KEY) for example in data.intent_examples)
        return [transition for carrier in carriers if carrier for transition in carrier.transitions]
