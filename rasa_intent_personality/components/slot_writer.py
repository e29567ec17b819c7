"""Slots set during parsing, which is the only way that rules and responses see them in the same turn."""

from collections.abc import Mapping
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import SlotSet
from rasa.shared.core.trackers import DialogueStateTracker


def declared_types(domain: Domain) -> dict[str, str]:
    return {slot.name: slot.type_name for slot in domain.slots}


def write_slots(tracker: DialogueStateTracker | None, values: Mapping[str, Any]) -> None:
    """Only slots that the domain declares, and only changes: each new session replays every past SlotSet."""
    for name, value in values.items():
        if tracker and name in tracker.slots and tracker.slots[name].value != value:
            tracker.update(SlotSet(name, value))
