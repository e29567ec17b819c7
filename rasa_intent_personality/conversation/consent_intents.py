"""The intent that a typed message must have, so that the bot's reply is true of what happens to consent."""

from .consent import Signal, Standing, signal_of
from .events import Event, intent_of, is_deliberate
from .rules import ConsentRules

FALLBACK = "nlu_fallback"
_SURE = 0.7  # a classifier that is this sure of another intent keeps it, as in "Stop profiling me. What does it cost?"


def fitting_intent(message: Event, standing: Standing, rules: ConsentRules) -> str | None:
    """The intent to put in place of the classifier's, or None where that one will do."""
    if is_deliberate(message):
        return None
    intent, signal = intent_of(message), signal_of(message, standing, rules)
    if signal is Signal.GRANT:
        return _first_unless_among(intent, rules.allow_intents or rules.granting_intents or ())
    if signal in (Signal.WITHDRAW, Signal.FORGET):
        confidence = (message["parse_data"].get("intent") or {}).get("confidence") or 0
        answers_offer = standing.offered and not standing.form_asks  # a form has mappings of its own for a no
        if intent in (FALLBACK, *rules.allow_intents) or confidence < _SURE or answers_offer:
            fitting = rules.forget_intents + rules.refuse_intents
            if fitting:
                return _first_unless_among(intent, fitting)
    will_be_given = standing.given and signal is not Signal.WITHDRAW
    return FALLBACK if intent in rules.allow_intents and not will_be_given else None


def _first_unless_among(intent: str | None, fitting: tuple[str, ...]) -> str | None:
    return fitting[0] if fitting and intent not in fitting else None
