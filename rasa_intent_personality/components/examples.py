"""What training examples carry: the context in their metadata, and the kinds of their entities."""

from collections.abc import Mapping
from typing import Any

from rasa.shared.nlu.constants import INTENT, METADATA, METADATA_EXAMPLE, METADATA_INTENT
from rasa.shared.nlu.training_data.message import Message

from ..dialogue import Turn
from ..entities.entity import Kind
from ..files.rasa_files import turns_after


def turns_before(example: Message) -> list[Turn]:
    """Each bot turn that `after` names. The example's own `after` wins over its intent's."""
    metadata = example.get(METADATA) or {}
    return turns_after(example.get(INTENT), metadata.get(METADATA_EXAMPLE), metadata.get(METADATA_INTENT))


def kind_of(entity: Mapping[str, Any]) -> Kind:
    """Of an annotation, an entity in a story or a slot's mapping. YAML reads `group: 1` as a number."""
    role, group = (None if entity.get(key) is None else str(entity[key]) for key in ("role", "group"))
    return Kind(str(entity.get("entity")), role, group)
