"""Edits to a project's `config.yml`: its pipeline, policies and importers."""

from pathlib import Path
from typing import Any

import rasa

from ..errors import InputError
from .yaml_edit import YamlText
from .yaml_tree import load

OURS = "rasa_intent_personality.components."
_CLASSIFIERS = ("DIETClassifier", "SklearnIntentClassifier", "MitieIntentClassifier", "KeywordIntentClassifier",
                "LogisticRegressionClassifier")  # fmt: skip
_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def check_config(config: YamlText) -> None:
    """Refuse a config that the components cannot join."""
    if (recipe := config.get("recipe")) not in (None, "default.v1"):
        raise InputError(f"{config.name} uses the recipe {recipe}. The components need default.v1.")
    for key in ("pipeline", "policies", "importers"):
        entries = config.get(key) or []
        if not isinstance(entries, list) or not all(isinstance(entry, dict) and "name" in entry for entry in entries):
            raise InputError(f"{config.name}: each entry of `{key}` needs a name.")


def names(config: YamlText, key: str) -> list[str]:
    """The class names of the entries under `pipeline`, `policies` or `importers`, without their modules."""
    return [str(entry["name"]).split(".")[-1] for entry in config.get(key) or []]


def _rasa_defaults(key: str) -> list[dict[str, Any]]:
    path = Path(rasa.__file__).parent / "engine/recipes/config_files/default_config.yml"
    return load(path.read_text("utf-8"), str(path))[key]


def take_over_intents(config: YamlText, has_entities: bool, english: bool) -> None:
    """Put our intent classifier in place of the bot's. DIET stays if it has entities to extract."""
    if not config.get("pipeline"):
        config.insert("pipeline", _rasa_defaults("pipeline"))
    for place, (name, entry) in reversed(list(enumerate(zip(names(config, "pipeline"), config.get("pipeline"))))):
        if name == "DIETClassifier" and has_entities and entry.get("entity_recognition", True):
            config.set_option("pipeline", place, "intent_classification", False)
        elif name in _CLASSIFIERS:
            config.remove("pipeline", place)
    ours = {"name": OURS + "ContextualIntentClassifier"} | ({} if english else {"encoder": _MULTILINGUAL})
    readers = ("FallbackClassifier", "PersonalityTracker")  # of the intent
    first_reader = next((place for place, name in enumerate(names(config, "pipeline")) if name in readers), None)
    config.insert("pipeline", [ours], first_reader)


def has_own_importer(config: YamlText) -> bool:
    """Whether the bot may load data from elsewhere than its data folder."""
    return bool(set(names(config, "importers")) - {"RasaFileImporter", "StoryContextImporter"})


def add_importer(config: YamlText) -> bool:
    """Put our importer in place of Rasa's. False if the bot has only its own, as two would load all data twice."""
    found = names(config, "importers")
    if not found:
        config.insert("importers", [{"name": OURS + "StoryContextImporter"}])
    elif "StoryContextImporter" not in found and "RasaFileImporter" in found:
        config.set_option("importers", found.index("RasaFileImporter"), "name", OURS + "StoryContextImporter")
    return "StoryContextImporter" in names(config, "importers")
