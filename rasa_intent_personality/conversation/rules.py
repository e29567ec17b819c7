"""How one bot asks for consent and lets users forget, as its config and domain say."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .events import Event, payload_intent

OFFER = "utter_offer_personality"
ASK = "ask_personality"  # the intent that `init` answers with the offer
# A bot uses these for any yes. So they may fill the consent slot, but they do not stand for consent.
_ANY_YES = ("affirm", "yes", "confirm", "accept", "ok")


@dataclass(frozen=True)
class ConsentRules:
    slot: str | None = None  # the consent slot. Without one, everybody is profiled until they object
    initially_given: bool = True
    forget_intents: tuple[str, ...] = ()
    # Intents that the slot's mappings turn into true. None where any message might fill the slot.
    granting_intents: tuple[str, ...] | None = ()
    allow_intents: tuple[str, ...] = ()  # those of them that mean "profile me" and nothing else
    refuse_intents: tuple[str, ...] = ()  # intents that the mappings always turn into false

    @classmethod
    def of_bot(cls, options: Mapping[str, Any], slots: Mapping[str, Any]) -> "ConsentRules":
        """From the PersonalityTracker's options, and the domain's `slots` section."""
        name, forget_intents = options.get("consent_slot"), as_names(options.get("forget_intents"))
        if name is None:
            return cls(forget_intents=forget_intents)
        if name not in slots:  # nothing is known of how the slot is filled
            return cls(name, False, forget_intents, None)
        mappings = [mapping for mapping in slots[name].get("mappings") or [] if mapping.get("type") != "custom"]
        granting = [mapping for mapping in mappings if mapping.get("value") is not False]
        refusing = [mapping for mapping in mappings if mapping.get("value") is False]
        return cls(
            slot=name,
            initially_given=slots[name].get("initial_value") is True,
            forget_intents=forget_intents,
            granting_intents=_intents_of(granting) if all(mapping.get("intent") for mapping in granting) else None,
            allow_intents=tuple(intent for intent in _intents_of(_always(granting)) if intent not in _ANY_YES),
            refuse_intents=_intents_of(_always(refusing)),
        )

    def may_grant(self, intent: str | None) -> bool:
        """Whether Rasa might set the slot to true because a message has this intent."""
        return intent is not None and (self.granting_intents is None or intent in self.granting_intents)

    def is_offer(self, bot_event: Event) -> bool:
        """Whether a message of the bot asks for consent: by its name, or by a button that gives it."""
        response = str((bot_event.get("metadata") or {}).get("utter_action"))
        if response == OFFER or (response.startswith("utter_ask_") and response.endswith(f"_{self.slot}")):
            return True
        buttons = (bot_event.get("data") or {}).get("buttons") or []
        payloads = [str(button.get("payload")) for button in buttons if isinstance(button, Mapping)]
        # In a longer menu, a typed "yes" would not say which button is meant.
        return (
            len(payloads) <= 2
            and response != "action_default_ask_affirmation"
            and any(payload_intent(payload) in self.allow_intents for payload in payloads)
        )


def as_names(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """Rasa's files give one name, or a list of them."""
    return (names,) if isinstance(names, str) else tuple(names or ())


def _always(mappings: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    return [mapping for mapping in mappings if mapping.get("type") == "from_intent" and not mapping.get("conditions")]


def _intents_of(mappings: Iterable[Mapping[str, Any]]) -> tuple[str, ...]:
    return tuple(intent for mapping in mappings for intent in as_names(mapping.get("intent")))
