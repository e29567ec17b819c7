"""Context may choose among readings of a message. It may not make a yes of a refusal or a hesitation."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..reading.stance import Stance

_YESES = ("yes", "yes please", "yeah")
_NOES = ("no", "no thanks", "nope")
_LIKELY = 0.25
_AWAITED = 1.5  # the factor by which context must raise a yes
_DOUBT = 0.25  # the share of its confidence that a doubtful yes keeps, which is below Rasa's usual fallback threshold


@dataclass(frozen=True)
class YesAndNo:
    """Marks the intents that mean yes and those that mean no, whatever their names."""

    is_yes: np.ndarray
    is_no: np.ndarray

    @classmethod
    def find(cls, chances_of: Callable[[str], np.ndarray]) -> "YesAndNo":
        """An intent means yes if a plain yes often gets it and a plain no does not, and the other way round."""
        for_yes, for_no = (np.array([chances_of(text) for text in texts]) for texts in (_YESES, _NOES))

        def favoured(by: np.ndarray, over: np.ndarray) -> np.ndarray:
            return (by.max(axis=0) >= _LIKELY) & (over.mean(axis=0) < by.mean(axis=0) / 2)

        return cls(favoured(for_yes, for_no), favoured(for_no, for_yes))

    def respect(self, stance: Stance, alone: np.ndarray, in_context: np.ndarray) -> np.ndarray:
        """The chances in context, with no more for a yes than the words allow, and none for a no after a plain yes."""
        if stance is Stance.YES:
            return in_context
        if stance.agrees:
            return self._agreed(alone, in_context, ~self.is_yes if stance is Stance.ECHO else self.is_no)
        yes, allowed = in_context[self.is_yes].sum(), alone[self.is_yes].sum()
        allowed *= 0.0 if stance.declines else _DOUBT if stance is Stance.DOUBTFUL else 1.0
        if yes <= allowed:
            return in_context
        # The other intents share what they had alone. What the words took from a yes goes to "none of these".
        others = alone[~self.is_yes].sum() / max(in_context[~self.is_yes].sum(), 1e-12)
        return in_context * np.where(self.is_yes, allowed / yes, max(others, 1.0))

    def _agreed(self, alone: np.ndarray, in_context: np.ndarray, yielding: np.ndarray) -> np.ndarray:
        """Where the context awaits a yes, it gets what went to the `yielding` intents or to "none of these".

        The sentence model hardly tells "delete it" from "don't delete it", takes "book it" for a new request, and may
        not know "k".
        """
        yes = in_context[self.is_yes].sum()
        if yes <= _AWAITED * alone[self.is_yes].sum():
            return in_context
        gained = in_context[yielding].sum() + 1 - in_context.sum()
        return in_context * np.where(self.is_yes, 1 + gained / yes, ~yielding)
