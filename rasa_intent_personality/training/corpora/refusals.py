"""Turning a request into its refusal, by rule: "book a taxi" into "please don't book a taxi"."""

import random
import re

_VERBS = (
    "add|book|buy|call|cancel|change|charge|check|clear|close|create|delete|disable|email|find|freeze|give|lock|make|"
    "move|open|order|pay|play|post|put|remind|remove|renew|report|reserve|reset|return|schedule|send|set|share|show|"
    "start|switch|tell|text|transfer|turn|update|upgrade|use|wake"
)
_REQUEST = re.compile(
    rf"(?i)^(?:please |(?:can|could|would) you (?:please )?|i(?: want| need| would like|'d like) (?:you )?to )?"
    rf"((?:{_VERBS}) [^.?!,]+?)(?: please)?[.?!]?$"
)
_REFUSALS = (
    "don't {}", "do not {}", "dont {}", "please don't {}", "please do not {}", "I don't want to {}", "never {}",
    "I do not want you to {}", "no need to {}", "I'd rather not {}", "you must not {}", "I no longer want to {}",
    "I didn't ask you to {}", "let's not {}", "no, don't {}", "don't {} yet", "I don't need to {}",
)  # fmt: skip


def refusal(request: str, rng: random.Random) -> str | None:
    """A refusal of what `request` asks for, or None if it is not a plain request."""
    asked = _REQUEST.match(request)
    return rng.choice(_REFUSALS).format(asked[1].lower()) if asked else None
