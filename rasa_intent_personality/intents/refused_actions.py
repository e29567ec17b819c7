"""Keep "don't cancel my card" from getting the intent that "cancel my card" has."""

import re
from collections.abc import Callable

import numpy as np

from ..reading.stance import plain_words

_SURE = 0.5  # that the action without its negation must be of an intent
_MOST_CLAUSES = 3  # that are refused in one message, as each costs a pass of the encoder
_LEAD = r"(?:(?:please|pls|no|ok|okay|and|just|so|oh|wait|actually|i said|whatever you do) )*"
_I_DO_NOT = r"(?:(?:i|we) )?(?:really |just )?(?:dont|do not) (?:want|wanna|need|wish)"
_REFUSING = [
    rf"{_I_DO_NOT}(?: you)? to ",
    rf"{_I_DO_NOT} (?=(?:a|an|any) )",
    r"i dont wanna |no need to |(?:id|i would) rather (?:not|you didnt) |(?:can|could) you (?:please )?not ",
    r"(?:i|we) (?:wont|will not|no longer (?:want|wish|need) to|(?:have )?decided (?:against|not to)) ",
    r"(?:im|i am|we are|were) not (?:going|trying|asking(?: you)?) to ",
    r"(?:i|we) (?:never|didnt|did not) (?:ask|want|mean|meant|tell|told)(?:ed)?(?: you)? to ",
    r"(?:you )?(?:must not|mustnt|should not|shouldnt) |(?:dont|do not|never)(?: ever)? ",
]
_REFUSAL = re.compile(rf"{_LEAD}(?:{'|'.join(_REFUSING)})(?P<action>.+)")
_PASSIVE = re.compile(r"(?P<thing>.+) (?:(?:should|must) not|shouldnt|mustnt|is not to) be (?P<verb>\w+ed)")
_EMPHASIS = re.compile(r",? (?:under any circumstances|on any account|for any reason|i repeat),?")
# These report a state, as in "don't know my PIN", or ask for an end, as in "I don't want to use it any more".
_NO_REFUSAL = re.compile(
    r"^(?:forget|know|understand|have|see|get|got|think|remember|recall|recogni[sz]e|want|need|like|mind|be|been|seem"
    r"|had|\w+ed)\b|\b(?:any ?more|any longer)\b"
)


def refused_intents(text: str, chances_of: Callable[[str], np.ndarray]) -> tuple[set[int], str]:
    """The numbers of the intents whose action the text refuses and does not also ask for, and the rest of the text."""
    words = _EMPHASIS.sub("", plain_words(text))
    clauses = [" ".join(clause.split()) for clause in re.split(r"[.,!?;]| - | but ", words)]
    actions = {clause: action for clause in clauses if (action := _refused_action(clause))}
    if not actions:
        return set(), text
    rest = ", ".join(clause for clause in clauses if clause and clause not in actions)
    refused = set().union(*(_sure_of(chances_of(action)) for action in list(actions.values())[:_MOST_CLAUSES]))
    return refused - (_sure_of(chances_of(rest)) if rest and refused else set()), rest


def _refused_action(clause: str) -> str | None:
    if passive := _PASSIVE.fullmatch(clause):
        return f"{passive['verb']} {passive['thing']}"
    found = _REFUSAL.fullmatch(clause)
    return found["action"] if found and not _NO_REFUSAL.search(found["action"]) else None


def _sure_of(chances: np.ndarray) -> set[int]:
    return set(np.flatnonzero(chances >= _SURE).tolist())
