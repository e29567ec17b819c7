"""Consent and forgetting, as one table of states and signals.

`step` reads a Rasa event as a signal, and looks up the next state. The table is the truth, and Rasa's consent slot
only follows it: Rasa fills that slot from a classifier's guess, and a rewind brings back its old values.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from ..reading.stance import Stance, begins_with_no, stance_of
from .events import REQUESTED_SLOT, Event, intent_of, is_deliberate
from .rules import ConsentRules
from .slots import FORGOTTEN, OWN_WRITE, PROFILE_SLOT, WITHDRAWN
from .withdrawal import asks_to_forget, asks_to_stop


class Consent(Enum):
    UNASKED = auto()
    GIVEN = auto()  # the only state in which text counts
    REFUSED = auto()
    GUESSED = auto()  # unasked, but Rasa's slot may say true
    IGNORED = auto()  # refused, but Rasa's slot may say true


class Signal(Enum):
    GRANT = auto()  # a button, the application, or a plain yes directly after the offer
    GUESS = auto()  # the slot was set to true from the intent of a typed message
    CARRY = auto()  # a new session opens with the slot true
    FRESH = auto()  # a new session opens without the slot
    WITHDRAW = auto()  # clear words, a no after the offer, or the slot set to false
    CLEAR = auto()  # the slot was set to null
    FORGET = auto()  # clear words, a forget intent, or the profile slot set to null
    UNDO = auto()  # a rewind took back the turn in which the user last decided
    RESET = auto()  # a restart, or a reset of all slots


UNASKED, GIVEN, REFUSED, GUESSED, IGNORED = Consent
INITIAL = None  # in the table: the state in which the bot's conversations begin

# fmt: off
TABLE: dict[Signal, tuple[Consent | None, ...]] = {
    #                 UNASKED  GIVEN    REFUSED  GUESSED  IGNORED
    Signal.GRANT:    (GIVEN,   GIVEN,   GIVEN,   GIVEN,   GIVEN),
    Signal.GUESS:    (GUESSED, GIVEN,   IGNORED, GUESSED, IGNORED),
    Signal.CARRY:    (GIVEN,   GIVEN,   GIVEN,   GUESSED, IGNORED),
    Signal.FRESH:    (INITIAL, INITIAL, REFUSED, INITIAL, REFUSED),
    Signal.WITHDRAW: (REFUSED, REFUSED, REFUSED, REFUSED, REFUSED),
    Signal.CLEAR:    (UNASKED, UNASKED, UNASKED, UNASKED, UNASKED),
    Signal.FORGET:   (UNASKED, GIVEN,   REFUSED, GUESSED, IGNORED),
    Signal.UNDO:     (UNASKED, UNASKED, IGNORED, GUESSED, IGNORED),
    Signal.RESET:    (INITIAL, INITIAL, REFUSED, INITIAL, REFUSED),
}
# fmt: on
ERASING = (Signal.WITHDRAW, Signal.CLEAR, Signal.FORGET, Signal.UNDO, Signal.RESET)
OBJECTING = (Signal.WITHDRAW, Signal.FORGET)  # the person refused, or asked to be forgotten


@dataclass(frozen=True)
class Standing:
    """The state of consent, and what is needed of the latest events to read the next one."""

    consent: Consent
    offered: bool = False  # the bot's latest message asks for consent
    form_asks: bool = False  # a form requested the consent slot in this turn
    guessing: bool = False  # Rasa is filling slots from a typed message
    turns_since: int | None = None  # user turns since the latest decision; None if no rewind can reach it
    opening: Signal | None = None  # while slots are carried into a new session: what they say so far

    @classmethod
    def start(cls, rules: ConsentRules) -> "Standing":
        return cls(GIVEN if rules.initially_given else UNASKED)

    @property
    def given(self) -> bool:
        return self.consent is GIVEN

    @property
    def refused(self) -> bool:
        return self.consent in (REFUSED, IGNORED)


def step(standing: Standing, event: Event, rules: ConsentRules) -> tuple[Standing, Signal | None]:
    """The standing after one event, and the signal that the event gave, if any."""
    if event.get("event") == "session_started":
        return Standing(opened(standing, rules).consent, opening=Signal.FRESH), None
    if ends_opening(event):
        standing = opened(standing, rules)
    signal = signal_of(event, standing, rules)
    if standing.opening:  # Rasa replays every past value, and only the last one counts
        if event.get("event") == "slot" and signal not in (None, Signal.FORGET):
            return replace(standing, opening=Signal.CARRY if signal is Signal.GRANT else signal), None
        return _noting(standing, event, rules), None
    standing = _noting(standing, event, rules)
    return (_after(standing, signal, rules) if signal else standing), signal


def ends_opening(event: Event) -> bool:
    return event.get("event") == "user" or (event.get("event"), event.get("name")) == ("action", "action_listen")


def opened(standing: Standing, rules: ConsentRules) -> Standing:
    """The standing once a new session has all of its carried slots."""
    if standing.opening is None:
        return standing
    return replace(_after(standing, standing.opening, rules), turns_since=None, opening=None)


def signal_of(event: Event, standing: Standing, rules: ConsentRules) -> Signal | None:
    match event.get("event"):
        case "user":
            return _signal_of_message(event, standing, rules)
        case "slot":
            return _signal_of_slot(event, standing, rules)
        case "rewind" if standing.turns_since == 0:
            return Signal.UNDO
        case "restart" | "reset_slots":
            return Signal.RESET
    return None


def has_objected(events: Iterable[Event], rules: ConsentRules) -> bool:
    """Whether the person ever refused consent or asked to be forgotten."""
    standing = Standing.start(rules)
    for event in events:
        standing, signal = step(standing, event, rules)
        if signal in OBJECTING or standing.refused or standing.opening is Signal.WITHDRAW:
            return True
    return False


def _signal_of_message(event: Event, standing: Standing, rules: ConsentRules) -> Signal | None:
    text, intent = "" if is_deliberate(event) else event.get("text") or "", intent_of(event)
    answer = stance_of(text) if standing.offered else None
    if answer is Stance.PLAIN_YES:
        return Signal.GRANT
    says_no = answer is Stance.PLAIN_NO or (standing.offered and begins_with_no(text))
    if says_no or intent in rules.refuse_intents or asks_to_stop(text):
        return Signal.WITHDRAW
    if intent in rules.forget_intents or (event.get("parse_data") or {}).get(FORGOTTEN) or asks_to_forget(text):
        return Signal.FORGET
    return None


def _signal_of_slot(event: Event, standing: Standing, rules: ConsentRules) -> Signal | None:
    name, value = event.get("name"), event.get("value")
    own: Any = (event.get("metadata") or {}).get(OWN_WRITE)
    if own == WITHDRAWN:
        return Signal.WITHDRAW
    if name == PROFILE_SLOT:
        return Signal.FORGET if value is None and not own else None
    if name != rules.slot:
        return None
    if value is True:
        return Signal.GUESS if standing.guessing and not own else Signal.GRANT
    return Signal.WITHDRAW if value is False else Signal.CLEAR


def _after(standing: Standing, signal: Signal, rules: ConsentRules) -> Standing:
    consent = TABLE[signal][list(Consent).index(standing.consent)] or Standing.start(rules).consent
    after = replace(standing, consent=consent)
    if signal in (Signal.UNDO, Signal.RESET):
        return replace(after, turns_since=None)
    has_decided = (after.given, after.refused) != (standing.given, standing.refused)
    return replace(after, turns_since=0) if has_decided else after


def _noting(standing: Standing, event: Event, rules: ConsentRules) -> Standing:
    """Keep track of the offer, of slot filling and of turns."""
    turns = standing.turns_since
    match event.get("event"):
        case "user":
            guessing = not is_deliberate(event) and rules.may_grant(intent_of(event))
            return Standing(standing.consent, guessing=guessing, turns_since=None if turns is None else turns + 1)
        case "action" if standing.guessing:
            return replace(standing, guessing=False)
        case "bot":
            return replace(standing, offered=standing.form_asks or rules.is_offer(event))
        case "slot" if event.get("name") == REQUESTED_SLOT and not standing.opening:
            return replace(standing, form_asks=rules.slot is not None and event.get("value") == rules.slot)
        case "rewind" if turns:
            return replace(standing, turns_since=turns - 1)
    return standing
