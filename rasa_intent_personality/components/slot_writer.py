"""Slots set during parsing, which is the only way that rules and responses see them in the same turn."""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, ActionReverted, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

from ..conversation.slots import OWN_WRITE


def declared_types(domain: Domain) -> dict[str, str]:
    return {slot.name: slot.type_name for slot in domain.slots}


def write_slots(tracker: DialogueStateTracker | None, values: Mapping[str, Any]) -> None:
    """Only slots that the domain declares, and only changes: each new session replays every past SlotSet."""
    for name, value in values.items():
        if tracker and name in tracker.slots and tracker.slots[name].value != value:
            tracker.update(SlotSet(name, value, metadata={OWN_WRITE: True}))


def clear_for_good(tracker: DialogueStateTracker, names: Collection[str]) -> None:
    """Empty slots where a fallback cannot bring them back.

    A rewind undoes everything back to the `action_listen` before the message. So that action is taken back and put
    after the clearing, with any other slots set since. Policies see the same turns as before.
    """
    filled = [name for name in names if name in tracker.slots and tracker.get_slot(name) is not None]
    since = list(takewhile(lambda event: isinstance(event, SlotSet), reversed(tracker.events)))[::-1]
    last = tracker.events[-len(since) - 1] if len(since) < len(tracker.events) else None
    if filled and isinstance(last, ActionExecuted) and last.action_name == "action_listen":
        events = [  # made in this order, as SQL stores sort events by their time
            ActionReverted(),
            *map(SlotSet, filled),
            ActionExecuted(last.action_name, last.policy, last.confidence, hide_rule_turn=last.hide_rule_turn),
            *(SlotSet(event.key, event.value, metadata=event.metadata) for event in since if event.key not in names),
        ]
        for event in events:
            tracker.update(event)
