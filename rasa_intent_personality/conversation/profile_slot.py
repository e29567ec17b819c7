"""The value of the `personality_profile` slot: versioned, small, and free of the user's text."""

import math
from dataclasses import dataclass
from typing import Any

from ..personality.evidence import Evidence
from ..personality.sentences import MEMORY
from ..personality.traits import LEVELS, Profile

VERSION = 1
_MARK = 6  # characters


@dataclass(frozen=True)
class Stored:
    evidence: Evidence
    model: str  # the start of the checksum of the model whose scores the sums hold
    since: float  # when the person was last forgotten; 0 if never
    scores: dict[str, float]


def to_slot(profile: Profile, evidence: Evidence, sums: dict[str, float], model: str, since: float) -> dict[str, Any]:
    carried = {
        "model": model,
        "since": since,
        "sums": {trait: round(total, 4) for trait, total in sums.items()},
        "foreign_words": evidence.foreign_words,
        "marks": "".join(evidence.marks),
    }
    return {"version": VERSION, **profile.as_dict(), "evidence": carried}


def is_newer(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("version"), int) and value["version"] > VERSION


def from_slot(value: Any) -> Stored | None:
    """None for anything that this release did not write: a slot can be set from outside."""
    try:
        carried = value["evidence"]
        sums = {str(trait): float(total) for trait, total in carried["sums"].items()}
        words, foreign, since = int(value["words"]), int(carried["foreign_words"]), float(carried["since"])
        levels = {name: trait["level"] for name, trait in value["traits"].items() if trait["level"] in LEVELS}
        scores = {name: float(trait["score"]) for name, trait in value["traits"].items()}
        marks = carried["marks"][-MEMORY * _MARK :] + ""
        sound = (
            all(map(math.isfinite, [since, *sums.values(), *scores.values()]))
            and 0 <= words < 10**9
            and 0 <= foreign < 10**9
        )
        if value["version"] != VERSION or not sound:
            return None
        split = tuple(marks[i : i + _MARK] for i in range(0, len(marks), _MARK))
        return Stored(Evidence(words, sums, (), split, foreign, levels), str(carried["model"]), since, scores)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        return None
