"""Writes the Big Five traits of what the user has written so far to slots."""

import logging
import re
import time
from collections.abc import Hashable
from pathlib import Path
from typing import Any, ClassVar

from cachetools import LRUCache
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.core.events import Restarted, SessionStarted, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..conversation.events import is_typed, payload_intent
from ..conversation.profile_slot import is_newer
from ..conversation.slots import PERSONALITY_SLOTS, PROFILE_SLOT, check_types, level_slot, score_slot
from ..conversation.tracking import FORGOTTEN, State, Tracking
from ..errors import InputError, check_known
from ..personality.profiler import MIN_WORDS, PersonalityProfiler
from .base import Component, as_list, store_pretrained
from .slot_writer import clear_for_good, declared_types, write_slots

logger = logging.getLogger(__name__)
CACHED_SENDERS = 2000


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class PersonalityTracker(Component):
    option_types: ClassVar = {
        "model": (str,),
        "encoder": (str,),
        "min_words": (int,),
        "forget_intents": (list, str),
        "consent_slot": (str,),
    }

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {
            "model": "personality",
            "encoder": None,
            "min_words": MIN_WORDS,
            "forget_intents": [],
            "consent_slot": None,
        }

    @property
    def forget_intents(self) -> list[str]:
        return as_list(self.config["forget_intents"])

    def train(self, training_data: TrainingData) -> Resource:
        with self.storing() as folder:
            self._check_order()
            profiler = PersonalityProfiler.load(self.config["model"], self.config["encoder"])
            store_pretrained(folder, profiler.bundle, profiler.encoder)
        return self.resource

    def _check_order(self) -> None:
        """A typed request to forget can only be seen once the intent is known."""
        places = {True: [-1], False: [-1]}  # of this component, and of the intent classifiers
        for name, node in self.context.graph_schema.nodes.items():
            sets_intent = issubclass(node.uses, IntentClassifier) or node.config.get("as_intent")
            own = name == self.context.node_name
            if (own or sets_intent) and node.uses is not FallbackClassifier:
                places[own].append(int(re.findall(r"\d+", name)[-1]))
        if self.forget_intents and max(places[False]) > max(places[True]) >= 0:
            raise InputError(
                "`forget_intents` needs the message's intent. Move this component after the intent classifier."
            )

    def restore(self, folder: Path) -> None:
        profiler = PersonalityProfiler.load(folder / "model", folder / "encoder", self.config["min_words"])
        domain, consent = self.trained_domain(), self.config["consent_slot"]
        declared = declared_types(domain)
        check_types(declared, PERSONALITY_SLOTS | ({consent: ("bool", "any")} if consent else {}))
        if not domain.is_empty():
            check_known(self.forget_intents, domain.intents, "intent in forget_intents")
            check_known(filter(None, [consent]), declared, "consent_slot")
        slots = [slot for slot in domain.slots if slot.name == consent]
        given = any(slot.initial_value is True for slot in slots)
        # Rasa fills slots after parsing, so an intent that withdraws consent is acted on here, a step ahead of it.
        self.withdrawals = [
            intent
            for slot in slots
            for mapping in slot.mappings
            if mapping["type"] == "from_intent" and mapping["value"] is False and not mapping.get("conditions")
            for intent in as_list(mapping.get("intent"))
        ]
        self.tracking = Tracking(profiler, self.forget_intents, consent, given)
        self.states: LRUCache = LRUCache(CACHED_SENDERS)  # sender: (their latest message, the state after it)

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        if tracker is not None and not tracker.slots.keys().isdisjoint(PERSONALITY_SLOTS):
            for message in messages:
                self._track(message, tracker)
        return messages

    def _track(self, message: Message, tracker: DialogueStateTracker) -> None:
        text = message.get(TEXT)
        intent = (message.get(INTENT) or {}).get("name") if is_typed(text) else payload_intent(text)
        forget = intent in self.forget_intents or intent in self.withdrawals
        saved = tracker.slots[PROFILE_SLOT].value if PROFILE_SLOT in tracker.slots else None
        state = self.state_of(tracker)
        if is_newer(saved) and state.consent and not forget:
            logger.error("%s was written by a newer release, and is left as it is. Upgrade this server.", PROFILE_SLOT)
            return
        if forget:
            clear_for_good(tracker, PERSONALITY_SLOTS)
        if PROFILE_SLOT in tracker.slots and (forget or state.must_clear or (saved is not None and not state.stored)):
            cleared = SlotSet(PROFILE_SLOT, None)  # even if it is empty: later turns read the forgetting from it
            tracker.update(cleared)
            state = self.tracking.step(state, cleared.as_dict())
        if forget:
            message.set(FORGOTTEN, True, add_to_output=True)
        state = self.tracking.message(state, text, forget, time.time())

        values: dict[str, Any] = dict.fromkeys(PERSONALITY_SLOTS) | {PROFILE_SLOT: state.stored}
        for name, trait in state.profile.traits.items():
            values |= {level_slot(name): trait.level, score_slot(name): trait.score}
        write_slots(tracker, values)

    def state_of(self, tracker: DialogueStateTracker) -> State:
        """Fold the events since the last message that this process saw, or else since the session began."""
        seen, cached = self.states.get(tracker.sender_id, (None, None))
        state, newer, spoke, sessions = self.tracking.start(), [], False, 0
        for event in reversed(tracker.events):
            if isinstance(event, UserUttered) and _identity(event) == seen:
                state = cached
                break
            newer.append(event)
            spoke |= isinstance(event, UserUttered)
            sessions += isinstance(event, SessionStarted)
            # A session's first turn also reads the session before: the carried profile may be a forgotten one.
            if isinstance(event, Restarted) or (isinstance(event, SessionStarted) and (spoke or sessions > 1)):
                break
        for event in reversed(newer):
            state = self.tracking.step(state, event.as_dict())
            if isinstance(event, UserUttered):
                self.states[tracker.sender_id] = (_identity(event), state)
        return self.tracking.opened(state) if state.opening else state


def _identity(event: UserUttered) -> Hashable:
    return event.timestamp, event.message_id, hash(event.text)
