"""The Rasa components. Each is a thin adapter over the core, and works without the others."""

from ..errors import require

require("rasa", "rasa")

from . import project_checks  # noqa: E402, F401 (importing it adds the checks to `rasa train`)
from .act_classifier import DialogueActClassifier  # noqa: E402
from .entity_extractor import ContextualEntityExtractor  # noqa: E402
from .featurizer import DialogueActFeaturizer  # noqa: E402
from .importer import StoryContextImporter  # noqa: E402
from .inspector import Inspector  # noqa: E402
from .intent_classifier import ContextualIntentClassifier  # noqa: E402
from .personality_tracker import PersonalityTracker  # noqa: E402
from .response_selector import ContextualResponseSelector  # noqa: E402

__all__ = [
    "ContextualEntityExtractor",
    "ContextualIntentClassifier",
    "ContextualResponseSelector",
    "DialogueActClassifier",
    "DialogueActFeaturizer",
    "Inspector",
    "PersonalityTracker",
    "StoryContextImporter",
]
