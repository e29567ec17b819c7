"""The intent that a typed message must have, so that the bot's reply is true of what happens to consent."""

import re

from .consent import OBJECTING, Signal, Standing, signal_of
from .events import Event, intent_of, is_deliberate
from .rules import ASK, ConsentRules
from .withdrawal import asks_to_go_on, asks_to_stop

FALLBACK = "nlu_fallback"
_SURE = 0.7


def fitting_intent(message: Event, standing: Standing, rules: ConsentRules) -> str | None:
    """The intent to put in place of the classifier's, or None where that one will do."""
    if is_deliberate(message):
        return None
    intent, signal = intent_of(message), signal_of(message, standing, rules)
    erasing = rules.forget_intents + rules.refuse_intents
    if signal is Signal.GRANT:
        return _first_unless_among(intent, rules.allow_intents or rules.granting_intents or ())
    if intent in erasing and not standing.offered and asks_to_go_on(message.get("text") or ""):
        return FALLBACK
    if signal in OBJECTING and erasing and not _has_other_business(message, standing, rules):
        return _first_unless_among(intent, erasing)
    will_be_given = standing.given and signal is not Signal.WITHDRAW
    return FALLBACK if intent in rules.allow_intents and not will_be_given else None


def _has_other_business(message: Event, standing: Standing, rules: ConsentRules) -> bool:
    """Whether a message that withdraws should keep its intent, as "Stop profiling me. What does it cost?" should."""
    if standing.offered:
        return standing.form_asks  # a form has mappings of its own for a no
    text, intent = message.get("text") or "", message["parse_data"].get("intent") or {}
    is_sure = (intent.get("confidence") or 0) >= _SURE and intent.get("name") not in (
        FALLBACK,
        ASK,
        *rules.allow_intents,
    )
    only_withdraws = asks_to_stop(text) and not re.search(r"\w[.!?,;]+\s+\w|\band\b", text)
    return is_sure and not only_withdraws


def _first_unless_among(intent: str | None, fitting: tuple[str, ...]) -> str | None:
    return fitting[0] if fitting and intent not in fitting else None
