"""What `init --personality` adds so that a user can agree to profiling, and withdraw."""

from pathlib import Path
from typing import Any

from ..conversation.rules import ASK, OFFER

CONSENT, ALLOW, FORGET = "personality_consent", "allow_personality", "forget_personality"
INTENTS = [ASK, ALLOW, FORGET]
TRACKER_OPTIONS = {"consent_slot": CONSENT, "forget_intents": [FORGET]}
MAPPINGS: list[dict[str, Any]] = [
    {"type": "from_intent", "intent": intent, "value": intent == ALLOW} for intent in (ALLOW, FORGET)
]
RESPONSES = {
    OFFER: [{
        "text": "May I adapt my replies to the way you write?",
        "buttons": [{"title": "Yes", "payload": f"/{ALLOW}"}, {"title": "No", "payload": f"/{FORGET}"}],
    }],
    "utter_personality_allowed": [{"text": "I'll adapt to the way you write. Say \"stop profiling me\" at any time."}],
    "utter_personality_forgotten": [{"text": "I've forgotten my impression of you, and won't form a new one."}],
}  # fmt: skip


def examples_and_rules() -> str:
    """The text of the training data file."""
    return Path(__file__).with_name("consent.yml").read_text("utf-8")
