"""Dialogue acts, context-aware intents and Big Five profiles, for Rasa or on their own."""

import importlib
from typing import TYPE_CHECKING, Any

from .dialogue import Label, Turn
from .entities.entity import Entity
from .errors import InputError

if TYPE_CHECKING:
    from .acts.tagger import ActTagger
    from .entities.extractor import EntityExtractor
    from .intents.classifier import IntentClassifier
    from .personality.profiler import PersonalityProfiler

__all__ = [
    "ActTagger",
    "Entity",
    "EntityExtractor",
    "InputError",
    "IntentClassifier",
    "Label",
    "PersonalityProfiler",
    "Turn",
]

# Imported on first use, so that the command's --help does not wait for the numeric libraries.
_HOMES = {
    "ActTagger": "acts.tagger",
    "EntityExtractor": "entities.extractor",
    "IntentClassifier": "intents.classifier",
    "PersonalityProfiler": "personality.profiler",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
