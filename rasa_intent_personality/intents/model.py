"""A fitted intent model, and the chances that it gives. Its field names are part of the bundle format."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..dialogue import Turn
from ..reading.reader import Reader
from ..reading.reading import Reading
from .calibration import log_probabilities, none_score
from .context import HIGHEST, LOWEST, Context, known_action, latest_text
from .free_answers import FreeAnswers
from .kernel import KernelRidge
from .refused_actions import refused_intents
from .representation import Representation
from .spelling import Speller

LONG = 40  # word pieces; in a longer message, the rest may drown the request
_MOST_MENDED = 64  # word pieces; a longer message has enough sound words, and would be slow to read twice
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
    # A model of bundle format 1 has none of the following, and answers as it did then.
    speller: Speller | None = None
    takes_refusals: np.ndarray | None = None  # [intents]: true where the intent's own examples refuse its action
    free_answers: FreeAnswers | None = None

    def chances(
        self, reading: Reading, history: Sequence[Turn] | None, reader: Reader
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of each intent: from the message alone, and with its context."""
        request = self._as_meant(reading, reader)
        alone = self._without_refused(request.chances * request.weight, reading, reader)
        if history is None or not alone.any():
            return alone, alone
        factors = np.clip(self._factors(request, history, reader), LOWEST, HIGHEST)
        if self.free_answers and self.speller:
            alone = self.free_answers.chances(reading, self.speller.known, alone, latest_text(history), factors)
        moved = alone * factors
        return alone, moved * alone.sum() / moved.sum()  # context shares out the belief in some intent, and adds none

    def plain_chances(self, text: str, reader: Reader) -> np.ndarray:
        """From the sentence model alone."""
        request = self._request(reader.read(text))
        return request.chances * request.weight

    def _as_meant(self, reading: Reading, reader: Reader) -> Request:
        """The message with its typos mended, unless it is clearer as typed. Only a mended text is read again."""
        typed = self._request(reading)
        if not self.speller or not reader.encoder or len(reading.pieces) > _MOST_MENDED:
            return typed
        mended = self.speller.mend(reading.text, reader.encoder.has_word)
        if mended == reading.text:
            return typed
        return max(typed, self._request(reader.read(mended)), key=lambda one: one.chances.max() * one.weight)

    def _without_refused(self, chances: np.ndarray, reading: Reading, reader: Reader) -> np.ndarray:
        """What a refused action had goes to what the rest of the message asks for, or else to "none of these"."""
        if self.takes_refusals is None:
            return chances
        numbers, rest = refused_intents(reading.text, lambda text: self.plain_chances(text, reader))
        refused = np.isin(np.arange(len(chances)), list(numbers)) & ~self.takes_refusals
        if not refused.any():
            return chances
        gained = chances[refused].sum() * self.plain_chances(rest, reader)
        return (chances + gained) * ~refused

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
