"""The slots that the components write, and the types that a domain may give them."""

from collections.abc import Mapping

from ..errors import InputError
from ..personality.traits import TRAITS

PROFILE_SLOT = "personality_profile"
OWN_WRITE = "intent_personality"  # a key in the metadata of the slot events that the components write
WITHDRAWN = "withdrawn"  # its value in the event that carries a refusal, where a bot has no consent slot
FORGOTTEN = "personality_forgotten"  # marks the parse result of a turn that erased the profile, whatever its intent
LABEL_TYPES = ("categorical", "text", "any")


def level_slot(trait: str) -> str:
    return f"personality_{trait}"


def score_slot(trait: str) -> str:
    return f"personality_{trait}_score"


ACT_SLOTS = dict.fromkeys(("dialogue_act", "emotion", "predicator"), LABEL_TYPES)
PERSONALITY_SLOTS = {
    **{level_slot(trait): LABEL_TYPES for trait in TRAITS},
    **{score_slot(trait): ("float", "any") for trait in TRAITS},
    PROFILE_SLOT: ("any",),
}


def check_types(declared: Mapping[str, str], allowed: Mapping[str, tuple[str, ...]]) -> None:
    for name, kinds in allowed.items():
        if declared.get(name, kinds[0]) not in kinds:
            raise InputError(f"The slot '{name}' has type {declared[name]} in the domain. Declare it as {kinds[0]}.")
