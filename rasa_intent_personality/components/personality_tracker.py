"""Writes the Big Five traits of what the user has written so far to slots."""

import logging
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import SlotSet
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..conversation.consent import Standing
from ..conversation.consent_intents import fitting_intent
from ..conversation.profile_slot import is_newer
from ..conversation.rules import ConsentRules, as_names
from ..conversation.slots import (
    FORGOTTEN,
    OWN_WRITE,
    PERSONALITY_SLOTS,
    PROFILE_SLOT,
    WITHDRAWN,
    check_types,
    level_slot,
    score_slot,
)
from ..conversation.tracking import State, Tracking
from ..errors import check_known
from ..personality.profiler import MIN_WORDS, PersonalityProfiler
from .base import Component, store_pretrained
from .live_slots import SlotKeeper, write_slots
from .live_states import LiveStates

logger = logging.getLogger(__name__)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class PersonalityTracker(Component, SlotKeeper):
    """Its slots are a function of the tracker's events, so it works after parsing, when the intent is final."""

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

    @classmethod
    def slot_types(cls, options: dict[str, Any]) -> dict[str, tuple[str, ...]]:
        return PERSONALITY_SLOTS

    @classmethod
    def check_domain(cls, options: dict[str, Any], domain: Domain) -> None:
        check_known(as_names(options["forget_intents"]), domain.intents, "intent in forget_intents")
        if consent_slot := options["consent_slot"]:
            declared = {slot.name: slot.type_name for slot in domain.slots}
            check_known([consent_slot], declared, "consent_slot")
            check_types(declared, {consent_slot: ("bool", "any")})

    def train(self, training_data: TrainingData) -> Resource:
        with self.storing() as folder:
            profiler = PersonalityProfiler.load(self.config["model"], self.config["encoder"])
            store_pretrained(folder, profiler.bundle, profiler.encoder)
        return self.resource

    def restore(self, folder: Path) -> None:
        profiler = PersonalityProfiler.load(folder / "model", folder / "encoder", self.config["min_words"])
        declared = self.trained_domain().as_dict().get("slots") or {}
        self.rules = ConsentRules.of_bot(self.config, declared)
        self.tracking = Tracking(profiler, self.rules)
        self.states = LiveStates(self.tracking)
        self._declared = [name for name in PERSONALITY_SLOTS if name in declared]

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        return messages

    def slot_names(self) -> Collection[str]:
        return [*PERSONALITY_SLOTS, *as_names(self.rules.slot)]

    def review(self, parse_data: dict[str, Any], tracker: DialogueStateTracker) -> None:
        """Give the message an intent whose reply is true of what happens to consent."""
        if self._declared:
            event = {"event": "user", "text": parse_data.get("text"), "parse_data": parse_data}
            if name := fitting_intent(event, self.states.of(tracker).standing, self.rules):
                others = [one for one in parse_data.get(INTENT_RANKING_KEY) or [] if one.get("name") != name]
                parse_data[INTENT] = {"name": name, "confidence": 1.0}
                parse_data[INTENT_RANKING_KEY] = [parse_data[INTENT].copy(), *others]

    def heard(self, tracker: DialogueStateTracker) -> None:
        """A message that erased the profile is marked, so that a log can be read without the bot's settings."""
        if self._declared and self.states.of(tracker).forgot_at == tracker.latest_message.timestamp:
            tracker.latest_message.parse_data[FORGOTTEN] = True
        self.mend(tracker)

    def mend(self, tracker: DialogueStateTracker) -> None:
        if self._declared and tracker.events:
            state = self.states.of(tracker)
            write_slots(tracker, self._consent_value(state.standing, tracker) | _profile_values(state))

    def session_opened(self, tracker: DialogueStateTracker) -> None:
        """A server may see nothing of the sessions before, so a refusal is written into each, even with no slot."""
        self.mend(tracker)
        if self._declared and not self.rules.slot and not self.states.of(tracker).standing.given:
            tracker.update(SlotSet(self._declared[0], None, metadata={OWN_WRITE: WITHDRAWN}))

    def _consent_value(self, standing: Standing, tracker: DialogueStateTracker) -> dict[str, bool | None]:
        name = self.rules.slot
        if name is None or name not in tracker.slots:
            return {}
        if standing.given or standing.refused:
            return {name: standing.given}
        return {name: None} if tracker.get_slot(name) is True else {}


def _profile_values(state: State) -> dict[str, Any]:
    if is_newer(state.stored):
        _report_newer_profile()
        return {}
    values: dict[str, Any] = dict.fromkeys(PERSONALITY_SLOTS) | {PROFILE_SLOT: state.stored}
    for name, trait in state.profile.traits.items():
        values |= {level_slot(name): trait.level, score_slot(name): trait.score}
    return values


@cache
def _report_newer_profile() -> None:
    logger.error("%s was written by a newer release, and is left as it is. Upgrade this server.", PROFILE_SLOT)
