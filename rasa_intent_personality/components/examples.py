"""The context that training examples carry in their metadata."""

from rasa.shared.nlu.constants import INTENT, METADATA, METADATA_EXAMPLE, METADATA_INTENT
from rasa.shared.nlu.training_data.message import Message

from ..dialogue import Turn
from ..files.rasa_files import turns_after


def turns_before(example: Message) -> list[Turn]:
    """Each bot turn that `after` names. The example's own `after` wins over its intent's."""
    metadata = example.get(METADATA) or {}
    return turns_after(example.get(INTENT), metadata.get(METADATA_EXAMPLE), metadata.get(METADATA_INTENT))
