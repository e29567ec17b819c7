"""The context that training examples carry in their metadata."""

from typing import Any

from rasa.shared.nlu.constants import INTENT, METADATA, METADATA_EXAMPLE, METADATA_INTENT
from rasa.shared.nlu.training_data.message import Message

from ..dialogue import Turn
from ..errors import InputError
from ..files.rasa_files import named_turn


def turns_before(example: Message) -> list[Turn]:
    """Each bot turn that `after` names. The example's own `after` wins over its intent's."""
    metadata = example.get(METADATA) or {}
    levels = [metadata.get(level) for level in (METADATA_EXAMPLE, METADATA_INTENT)]
    after: Any = next((level["after"] for level in levels if isinstance(level, dict) and "after" in level), [])
    names = after if isinstance(after, list) else [after]
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(
            f"`after` in the intent '{example.get(INTENT)}' must be a text, a response name or a list of them."
        )
    return list(map(named_turn, names))
