"""A fitted intent model, and the chances that it gives. Its field names are part of the bundle format."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..dialogue import Turn
from ..reading.reader import Reader
from ..reading.reading import Reading
from .calibration import log_probabilities, none_score
from .context import HIGHEST, LOWEST, Context, known_action, latest_text
from .kernel import KernelRidge
from .representation import Representation

LONG = 40  # word pieces; in a longer message, the rest may drown the request
_SAME = 0.95  # the cosine between two texts that differ in little but punctuation
_FULL_SENTENCE = 8  # word pieces; a shorter sentence of a long message, such as "Hello" or "Thanks", counts for less


@dataclass(frozen=True)
class Scorer:
    """Rows to calibrated probabilities of the intents."""

    ridge: KernelRidge
    slopes: np.ndarray

    def chances(self, rows: np.ndarray, none: np.ndarray) -> np.ndarray:
        """[rows, intents]. `none` has the score that an intent must beat in each row."""
        return np.exp(log_probabilities(self.ridge.predict(rows), none, self.slopes))[..., :-1]


@dataclass(frozen=True)
class Paired:
    """Reads a message together with the turn before it. It takes many such pairs to learn, and then beats counts."""

    before: Representation
    scorer: Scorer

    @staticmethod
    def join(message: np.ndarray, before: np.ndarray) -> np.ndarray:
        return np.concatenate([message * 0.65**0.5, before * 0.35**0.5], axis=-1)


@dataclass(frozen=True)
class Request:
    """The part of a message that shows an intent most clearly, and what it shows without context."""

    row: np.ndarray
    none: np.ndarray
    chances: np.ndarray  # [intents]
    weight: float  # from 0 to 1: how far this part speaks for the message


@dataclass(frozen=True)
class IntentModel:
    """A sentence model, then a discourse step over the previous turns."""

    intents: list[str]
    representation: Representation
    familiar: np.ndarray  # encoder vectors of the examples, or of a sample of them
    sentence: Scorer
    context: Context
    paired: Paired | None

    def chances(
        self, reading: Reading, history: Sequence[Turn] | None, reader: Reader
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of each intent: from the message alone, and with its context."""
        request = self._request(reading)
        alone = request.chances * request.weight
        if history is None or not alone.any():
            return alone, alone
        moved = alone * np.clip(self._factors(request, history, reader), LOWEST, HIGHEST)
        return alone, moved * alone.sum() / moved.sum()  # context shares out the belief in some intent, and adds none

    def has_example_like(self, reading: Reading) -> bool:
        """Whether the message is an example, give or take its punctuation. A question is not like a statement."""
        return "?" not in reading.text and (self.familiar @ reading.vector).max() >= _SAME

    def _request(self, reading: Reading) -> Request:
        """The whole message or, in a long one, whichever of it and its sentences is surest of an intent."""
        sentences = reading.sentences if len(reading.pieces) > LONG and len(reading.sentence_spans) > 1 else []
        weights = [float(bool(reading.pieces)), *(min(len(one.pieces) / _FULL_SENTENCE, 1.0) for one in sentences)]
        rows = self.representation.rows(reading, sentences)
        vectors = np.array([passage.vector for passage in (reading, *sentences)])
        none = none_score((vectors @ self.familiar.T).max(axis=1))
        chances = self.sentence.chances(rows, none)
        best = (chances.max(axis=1) * weights).argmax()
        return Request(rows[best], none[best], chances[best], weights[best])

    def _factors(self, request: Request, history: Sequence[Turn], reader: Reader) -> np.ndarray:
        """How much likelier each intent is after this history."""
        if not self.paired or (history and known_action(history, self.context.actions)):
            return self.context.factors(history, reader)
        (before,) = self.paired.before.rows(reader.read(latest_text(history)))
        return self.paired.scorer.chances(Paired.join(request.row, before), request.none) / request.chances
