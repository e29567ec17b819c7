"""The fold of each live conversation, resumed where this process left it, so that a turn's cost stays flat."""

from collections.abc import Hashable
from dataclasses import dataclass

from cachetools import LRUCache
from rasa.shared.core.events import Event, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from ..conversation.tracking import State, Tracking

CACHED_SENDERS = 2000


@dataclass
class _Place:
    """Two points of a fold. Within a turn Rasa keeps its events; for the next turn it builds them anew."""

    last_event: Event | None
    after_last_event: State
    last_message: Hashable
    after_last_message: State


class LiveStates:
    def __init__(self, tracking: Tracking) -> None:
        self.tracking = tracking
        self.places: LRUCache = LRUCache(CACHED_SENDERS)  # by sender

    def of(self, tracker: DialogueStateTracker) -> State:
        """The state after all of the tracker's events."""
        state = self.tracking.start()
        place = self.places.get(tracker.sender_id) or _Place(None, state, None, state)
        newer = []
        for event in reversed(tracker.events):
            if event is place.last_event:
                state = place.after_last_event
                break
            if isinstance(event, UserUttered) and _identity(event) == place.last_message:
                state = place.after_last_message
                break
            newer.append(event)
        for event in reversed(newer):
            state = self.tracking.step(state, event.as_dict())
            place.last_event, place.after_last_event = event, state
            if isinstance(event, UserUttered):
                place.last_message, place.after_last_message = _identity(event), state
        self.places[tracker.sender_id] = place
        return self.tracking.opened(state)


def _identity(event: UserUttered) -> Hashable:
    return event.timestamp, event.message_id, hash(event.text)
