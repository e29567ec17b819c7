"""Carries what the stories say of context from the importer to the intent classifier and the entity extractor."""

import hashlib
from collections.abc import Sequence
from typing import ClassVar

from rasa.shared.nlu.training_data.training_data import TrainingData

from ..entities.entity import Question
from ..intents.context import Transition

_KEY = "story_context"


class StoryContext:
    """It travels in the first example. Rasa hashes each example into every NLU component's cache key, so it shows Rasa
    a constant: a new story or a reworded response then retrains only those that add the true hash of their part.
    """

    latest_digest: ClassVar[str] = ""  # Rasa imports a project's data just before it computes the keys
    latest_questions_digest: ClassVar[str] = ""

    def __init__(self, transitions: Sequence[Transition], questions: Sequence[Question]) -> None:
        self.transitions, self.questions = transitions, questions

    def fingerprint(self) -> str:
        return _KEY

    def attach_to(self, data: TrainingData) -> None:
        StoryContext.latest_digest = _digest(self.transitions)
        StoryContext.latest_questions_digest = _digest(self.questions)
        for example in data.intent_examples[:1]:
            example.set(_KEY, self)

    @staticmethod
    def transitions_in(data: TrainingData) -> list[Transition]:
        return [transition for context in _carried(data) for transition in context.transitions]

    @staticmethod
    def questions_in(data: TrainingData) -> list[Question]:
        return [question for context in _carried(data) for question in context.questions]


def _carried(data: TrainingData) -> list[StoryContext]:
    return [context for example in data.intent_examples if (context := example.get(_KEY))]


def _digest(values: Sequence[object]) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()
