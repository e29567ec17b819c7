"""Edits to a project's `config.yml`: its pipeline, policies and importers."""

from pathlib import Path
from typing import Any

import rasa

from ..errors import InputError
from .yaml_edit import YamlText
from .yaml_tree import load

OURS = "rasa_intent_personality.components."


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


def rasa_defaults(key: str) -> list[dict[str, Any]]:
    """What Rasa uses where a config leaves `pipeline` or `policies` empty."""
    path = Path(rasa.__file__).parent / "engine/recipes/config_files/default_config.yml"
    return load(path.read_text("utf-8"), str(path))[key]


def add_importer(config: YamlText) -> bool:
    """Put our importer in place of Rasa's. False if the bot has only its own, as two would load all data twice."""
    found = names(config, "importers")
    if not found:
        config.insert("importers", [{"name": OURS + "StoryContextImporter"}])
    elif "StoryContextImporter" not in found and "RasaFileImporter" in found:
        config.set_option("importers", found.index("RasaFileImporter"), "name", OURS + "StoryContextImporter")
    return "StoryContextImporter" in names(config, "importers")
