"""Keeps the plugin's slots right through a whole turn, by wrapping three methods of Rasa's message processor.

Parsing alone cannot do that. External intents and reminders skip it, the two-stage fallback replays a message without
it, a rewind brings old values back, and a new session replays every slot event of the last one. Nor can a policy,
as rules see a policy's events only a turn later. Rasa 3.6.21 is the last open-source release, and the package pins it.
A model without the plugin's components runs as it would otherwise.
"""

import copy
import logging
import time
from collections.abc import Collection, Mapping
from functools import cache, wraps
from itertools import takewhile
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.processor import MessageProcessor
from rasa.shared.core.events import AllSlotsReset, Event, SessionStarted, SlotSet, UserUtteranceReverted
from rasa.shared.core.trackers import DialogueStateTracker

from ..conversation.slots import OWN_WRITE

logger = logging.getLogger(__name__)


class SlotKeeper:
    """A component that owns slots. Each method is called at one point of a live turn."""

    def slot_names(self) -> Collection[str]:
        """The slots that it writes, where the domain declares them."""
        return ()

    def review(self, parse_data: dict[str, Any], tracker: DialogueStateTracker) -> None:
        """A message is parsed, and not yet in the tracker."""

    def heard(self, tracker: DialogueStateTracker) -> None:
        """The tracker has a new latest message: typed, from a button, external or replayed."""

    def mend(self, tracker: DialogueStateTracker) -> None:
        """The tracker may have new events of any kind."""

    def session_opened(self, tracker: DialogueStateTracker) -> None:
        """A new session has begun, with the latest value of each carried slot."""


def write_slots(tracker: DialogueStateTracker, values: Mapping[str, Any]) -> None:
    """Only slots that the domain declares, and only changes: Rasa reads every event again on every turn."""
    for name, value in values.items():
        if name in tracker.slots and tracker.slots[name].value != value:
            tracker.update(SlotSet(name, value, metadata={OWN_WRITE: True}))


def keepers_of(processor: MessageProcessor) -> list[SlotKeeper]:
    """Rasa has no public way to reach a loaded component."""
    nodes = processor.graph_runner._instantiated_nodes.values()
    return [node._component for node in nodes if isinstance(node._component, SlotKeeper)]


_log_message = MessageProcessor._handle_message_with_tracker
_extract_slots = MessageProcessor.run_action_extract_slots
_run_action = MessageProcessor._run_action


@wraps(_log_message)
async def log_message(processor: MessageProcessor, message: UserMessage, tracker: DialogueStateTracker) -> None:
    keepers, message = keepers_of(processor), copy.copy(message)
    message.parse_data = message.parse_data or await processor.parse_message(message, tracker)
    for keeper in keepers:
        keeper.review(message.parse_data, tracker)
    await _log_message(processor, message, tracker)
    for keeper in keepers:
        keeper.heard(tracker)


@wraps(_extract_slots)
async def extract_slots(
    processor: MessageProcessor, output_channel: OutputChannel, tracker: DialogueStateTracker
) -> DialogueStateTracker:
    """Rasa calls this after every user event, parsed or not."""
    keepers = keepers_of(processor)
    for keeper in keepers:
        keeper.heard(tracker)
    tracker = await _extract_slots(processor, output_channel, tracker)
    for keeper in keepers:
        keeper.mend(tracker)
    return tracker


@wraps(_run_action)
async def run_action(
    processor: MessageProcessor, action: Any, tracker: DialogueStateTracker, *args: Any, **kwargs: Any
) -> bool:
    keepers = keepers_of(processor)
    for keeper in keepers:
        keeper.mend(tracker)
    last, began = tracker.events[-1] if tracker.events else None, time.time()
    goes_on = await _run_action(processor, action, tracker, *args, **kwargs)
    added = list(takewhile(lambda event: event is not last, reversed(tracker.events)))[::-1]
    if any(isinstance(event, SessionStarted) for event in added):
        if last is None:
            _open_before_request(added, began)
        _drop_replayed_history(tracker, added, {name for keeper in keepers for name in keeper.slot_names()})
        for keeper in keepers:
            keeper.session_opened(tracker)
    # After a rewind, policies must first see the state that they saw before. The next action mends the slots.
    elif not any(isinstance(event, UserUtteranceReverted) for event in added):
        for keeper in keepers:
            keeper.mend(tracker)
    return goes_on


def _open_before_request(added: list[Event], began: float) -> None:
    """Date the start of a conversation a second back, so that consent given through the HTTP API is not lost.

    The API stamps the events that it is sent before it opens the first session, and a SQL store then hides them.
    """
    for event in added:
        event.timestamp = began - 1
        if isinstance(event, SessionStarted):
            break


def _drop_replayed_history(tracker: DialogueStateTracker, added: list[Event], names: Collection[str]) -> None:
    """Keep one event for each of these slots that has a value. `added` is not yet saved or sent to a broker.

    Otherwise each session would store all that the ones before it stored, forgotten profiles included.
    """
    for _ in added:
        tracker.events.pop()
    was_reset = _reset_since_last_set(tracker, names)
    for name in was_reset & tracker.slots.keys():
        tracker.slots[name].reset()
    latest = {event.key: event for event in added if isinstance(event, SlotSet)}

    def is_needed(event: Event) -> bool:
        if not isinstance(event, SlotSet) or event.key not in names:
            return True
        slot = tracker.slots.get(event.key)
        return slot is not None and event is latest[event.key] and slot.value != slot.initial_value

    tracker.events.extend(filter(is_needed, added))


def _reset_since_last_set(tracker: DialogueStateTracker, names: Collection[str]) -> set[str]:
    """Rasa's replay overlooks a reset of all slots, and would bring back the values from before it."""
    untouched = set(names)
    for event in takewhile(lambda event: not isinstance(event, SessionStarted), reversed(tracker.events)):
        if isinstance(event, AllSlotsReset):
            return untouched
        if isinstance(event, SlotSet):
            untouched.discard(event.key)
    return set()


class _WarnsOfNluEndpoint:
    """Stands in for the processor's `http_interpreter`, which Rasa sets at start-up, once the model has loaded."""

    def __set__(self, processor: MessageProcessor, interpreter: Any) -> None:
        vars(processor)["http_interpreter"] = interpreter
        if interpreter and keepers_of(processor):
            logger.warning(
                "rasa-intent-personality: an `nlu:` endpoint gets each message without its conversation, so intents "
                "and dialogue acts cannot use history. Remove `nlu:` from endpoints.yml to parse in this server."
            )


MessageProcessor._handle_message_with_tracker = log_message
MessageProcessor.run_action_extract_slots = extract_slots
MessageProcessor._run_action = run_action
MessageProcessor.http_interpreter = _WarnsOfNluEndpoint()
# On every turn Rasa searches all event classes for each stored event, which is half of the time of a late turn.
# Remembering the answers more than pays for the slot events that the plugin adds.
Event.resolve_by_type = staticmethod(cache(Event.resolve_by_type))
