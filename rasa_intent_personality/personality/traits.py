"""What a profile holds."""

from dataclasses import dataclass
from typing import Any

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
LEVELS = ("low", "mid", "high")


@dataclass(frozen=True)
class Trait:
    score: float  # the share of chat users, with about as many words, who score lower
    level: str  # low, mid or high
    confidence: float  # how often a low or high call at this length agreed with held-out labels


@dataclass(frozen=True)
class Profile:
    """`traits` is empty until `words` reaches the minimum."""

    words: int
    traits: dict[str, Trait]

    def as_dict(self) -> dict[str, Any]:
        return {"words": self.words, "traits": {name: vars(trait).copy() for name, trait in self.traits.items()}}


@dataclass(frozen=True)
class Reason:
    """A sentence that weighed on a trait. `effect` is its pull, up or down, in standard deviations of the score."""

    sentence: str
    effect: float
    words: tuple[str, ...]
