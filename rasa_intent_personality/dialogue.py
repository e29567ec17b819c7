"""The plain values that every part of the package exchanges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .errors import InputError

USER = "user"
BOT = "bot"
HISTORY = 30  # turns before a labelled one; more than any model reads


@dataclass(frozen=True)
class Turn:
    """One message. `action` names the Rasa response or action behind a bot's turn, which may have no text."""

    speaker: str
    text: str | None
    action: str | None = None


@dataclass(frozen=True)
class Segment:
    """The label of the sentence at `text[start:end]`."""

    start: int
    end: int
    name: str
    confidence: float


@dataclass(frozen=True)
class Label:
    """A prediction. `ranking` holds (name, confidence) for every label, best first."""

    name: str
    confidence: float
    ranking: tuple[tuple[str, float], ...]
    segments: tuple[Segment, ...] | None = None

    @classmethod
    def best_of(cls, names: Iterable[str], confidences: Iterable[float]) -> "Label":
        ranking = sorted(zip(names, map(float, confidences)), key=lambda pair: -pair[1])
        return cls(*ranking[0], tuple(ranking))

    def as_dict(self, top: int = 10) -> dict[str, Any]:
        """The form that stands in Rasa's parse result: JSON types only."""
        ranking = [{"name": name, "confidence": confidence} for name, confidence in self.ranking[:top]]
        result = {"name": self.name, "confidence": self.confidence, "ranking": ranking}
        if self.segments is not None:
            result["segments"] = [vars(segment).copy() for segment in self.segments]
        return result


@dataclass(frozen=True)
class LabelledTurn:
    """A turn with its labels. `history` is None for a lone example: what came before it is not known."""

    turn: Turn
    labels: Mapping[str, tuple[str, ...]]
    history: list[Turn] | None
    labels_before: Mapping[str, tuple[str, ...]]  # of the turn just before it


@dataclass
class Dialogue:
    """A labelled conversation.

    `labels[i][output]` holds the labels that turn i may have: usually one, several where the corpus does not tell
    them apart. An output that is left out is not known for that turn.
    """

    id: str
    turns: list[Turn] = field(default_factory=list)
    labels: list[Mapping[str, tuple[str, ...]]] = field(default_factory=list)
    source: str = ""

    def add(self, turn: Turn, **labels: str | Sequence[str] | None) -> "Dialogue":
        self.turns.append(turn)
        self.labels.append({out: (v,) if isinstance(v, str) else tuple(v) for out, v in labels.items() if v})
        return self

    def labelled_turns(self) -> Iterator[LabelledTurn]:
        """Each turn that has a label, with the turns before it, for training and for scoring alike."""
        for place, (turn, labels) in enumerate(zip(self.turns, self.labels)):
            if labels:
                history = self.turns[max(0, place - HISTORY) : place]
                before = self.labels[place - 1] if place else {}
                yield LabelledTurn(turn, labels, history if len(self.turns) > 1 else None, before)


@dataclass
class Person:
    """What one person wrote, with their trait labels and any numeric columns about them."""

    id: str
    texts: list[str]
    traits: dict[str, float]
    features: dict[str, float] = field(default_factory=dict)


def as_texts(texts: Iterable[str], argument: str) -> list[str]:
    """Refuse a lone string, which would be read letter by letter, and items that are not text."""
    if isinstance(texts, str):
        raise InputError(f"`{argument}` takes a list of strings. Put the one string in a list.")
    items = list(texts)
    for index, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(f"`{argument}[{index}]` is {type(item).__name__}, not a string.")
    return items
