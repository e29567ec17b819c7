"""Context may choose among readings of a message. It may not make a yes of a refusal or a hesitation."""

from collections.abc import Callable, Sequence

import numpy as np

from ..dialogue import Turn
from ..reading.stance import stance_of
from .context import latest_text

_YESES = ("yes", "yes please", "yeah")
_NOES = ("no", "no thanks", "nope")
_LIKELY = 0.25


def yes_intents(chances_of: Callable[[str], np.ndarray]) -> np.ndarray:
    """True for each intent that means yes, whatever its name: a plain yes often gets it, and a plain no does not."""
    for_yes = np.array([chances_of(text) for text in _YESES])
    for_no = np.array([chances_of(text) for text in _NOES])
    is_likely = for_yes.max(axis=0) >= _LIKELY
    return is_likely & (for_no.mean(axis=0) < for_yes.mean(axis=0) / 2)


def respect_refusal(
    alone: np.ndarray, in_context: np.ndarray, is_yes: np.ndarray, text: str, history: Sequence[Turn] | None
) -> np.ndarray:
    """The chances in context, with no more for a yes than the words allow.

    Words that agree allow any chance, and words that decline allow none. Others allow what the message has alone.
    """
    stance = stance_of(text, latest_text(history or ()))
    yes = in_context[is_yes].sum()
    allowed = 0.0 if stance.declines else alone[is_yes].sum()
    if stance.agrees or yes <= allowed:
        return in_context
    # The other intents share what they had alone. What a refusal took from a yes goes to "none of these".
    others = alone[~is_yes].sum() / max(in_context[~is_yes].sum(), 1e-12)
    return in_context * np.where(is_yes, allowed / yes, max(others, 1.0))
