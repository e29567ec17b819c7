"""The intent classifier: a sentence model, then a discourse step over the previous turns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..dialogue import Label, Turn, as_texts
from ..errors import InputError
from ..reading.encoder import DEFAULT_ENCODER, Encoder, Encoding
from ..reading.runtime import one_blas_thread
from ..storage.bundle import Bundle, write_bundle
from .calibration import fit_slopes, log_probabilities, noise_texts, none_score
from .context import HIGHEST, LOWEST, Context, Transition, known_action, latest_text
from .kernel import KernelRidge
from .landmarks import near_borders, sample
from .refusal import respect_refusal, yes_intents
from .representation import KEYWORDS, Representation
from .storage import flatten, rebuild

MAX_EXAMPLES = 200_000
MAX_INTENTS = 2_000
_LANDMARKS = 3000
_BATCH = 256
_PAIRS = 300  # different earlier turns that the examples must have for a model of pairs
_BALANCE = 0.5  # an example of an intent with n examples weighs n ** -_BALANCE


@dataclass(frozen=True)
class _Scorer:
    """Rows to calibrated probabilities of the intents."""

    ridge: KernelRidge
    slopes: np.ndarray

    @classmethod
    def fit(
        cls, rows: np.ndarray, labels: np.ndarray, importance: np.ndarray, classes: int, none: np.ndarray
    ) -> "_Scorer":
        """`none` has a score for each of the first rows, which are the bot's own and so fit to calibrate on."""
        targets = np.eye(classes, dtype=np.float32)[labels]
        landmarks = near_borders(rows, targets, importance**2, _LANDMARKS)  # so that rare intents get their share
        ridge, left_out = KernelRidge.fit(rows, targets, importance, landmarks, sharpness=1.0, ridge=0.08)
        # An only example, left out, tells nothing.
        judged = np.flatnonzero(np.bincount(labels)[labels[: len(none)]] > 2)
        return cls(ridge, fit_slopes(left_out[judged], none[judged], labels[judged]))

    def chances(self, row: np.ndarray, none: np.ndarray) -> np.ndarray:
        return np.exp(log_probabilities(self.ridge.predict(row), none, self.slopes))[:-1]


@dataclass(frozen=True)
class _Paired:
    """Reads a message together with the turn before it. It takes many such pairs to learn, and then beats counts."""

    before: Representation
    scorer: _Scorer

    @staticmethod
    def join(message: np.ndarray, before: np.ndarray) -> np.ndarray:
        return np.concatenate([message * 0.65**0.5, before * 0.35**0.5], axis=-1)


@dataclass(frozen=True)
class _Fitted:
    intents: list[str]
    representation: Representation
    familiar: np.ndarray  # encoder vectors of the examples, or of a sample of them
    sentence: _Scorer
    context: Context
    paired: _Paired | None


class IntentClassifier:
    _yes_intents: np.ndarray | None = None  # found on first use

    def __init__(self, encoder: str | Path = DEFAULT_ENCODER, keywords: int = KEYWORDS) -> None:
        self.encoder = Encoder.load(encoder)
        self._reference = self.encoder.reference(encoder)
        self.keywords = keywords
        self._fitted: _Fitted | None = None

    @property
    def intents(self) -> list[str]:
        return self._model.intents

    def fit(
        self,
        texts: Iterable[str],
        intents: Iterable[str],
        histories: Iterable[Sequence[Turn] | None] | None = None,
        transitions: Iterable[Transition] = (),
    ) -> "IntentClassifier":
        """`histories` holds the turns before each text: [] at a conversation's start, None where they are not known.

        `transitions` is context that has no example, as in stories.
        """
        texts, given = as_texts(texts, "texts"), as_texts(intents, "intents")
        names = sorted(set(map(str, given)))
        histories = _one_each(histories, texts)
        if not texts or len(texts) != len(given):
            raise InputError(
                f"Give one intent for each text, and at least one: got {len(texts)} texts, {len(given)} intents."
            )
        if len(texts) > MAX_EXAMPLES or len(names) > MAX_INTENTS:
            raise InputError(f"The limits are {MAX_EXAMPLES:,} examples and {MAX_INTENTS:,} intents.")

        # An intent's name is one more example of it. Noise is one more class.
        noise = noise_texts()
        number = {name: place for place, name in enumerate(names)}
        labels = np.array([*map(number.get, given), *number.values(), *[len(names)] * len(noise)])
        encodings = self.encoder.encode_all([*texts, *map(_in_words, names), *noise])
        representation, rows = Representation.fit(encodings, labels, self.keywords)
        sizes = np.bincount(labels)
        importance = (sizes / np.median(sizes[:-1]))[labels] ** -_BALANCE
        familiar, nearest = _familiar(encodings[: -len(noise)], importance[: -len(noise)])
        none = none_score(nearest[: len(texts)])
        sentence = _Scorer.fit(rows, labels, importance, len(sizes), none)

        paired, told = None, np.flatnonzero([history is not None for history in histories])
        before = [latest_text(histories[i] or ()) for i in told]
        if len(set(before)) >= _PAIRS:
            reader, earlier = Representation.fit(self.encoder.encode_all(before), labels[told], self.keywords // 4)
            pairs = _Paired.join(rows[told], earlier)
            paired = _Paired(reader, _Scorer.fit(pairs, labels[told], importance[told], len(sizes), none[told]))
        seen = [Transition(tuple(histories[i] or ()), given[i]) for i in told]
        if paired:  # it has the texts, which leaves the actions to be counted
            seen = [replace(one, history=tuple(replace(turn, text=None) for turn in one.history[-1:])) for one in seen]
        prior = np.bincount(labels, importance)[:-1]
        context = Context.fit([*seen, *transitions], names, prior / prior.sum(), self.encoder)
        self._fitted = _Fitted(names, representation, familiar, sentence, context, paired)
        self._yes_intents = None
        return self

    def predict(self, texts: Iterable[str], histories: Iterable[Sequence[Turn] | None] | None = None) -> list[Label]:
        """Confidences sum to less than 1: the rest is the chance that the text is none of the intents."""
        texts = as_texts(texts, "texts")
        histories = _one_each(histories, texts)
        labels: list[Label] = []
        for start in range(0, len(texts), _BATCH):
            batch = slice(start, start + _BATCH)
            encodings = self.encoder.encode_all(texts[batch])
            with one_blas_thread():
                labels += map(self._predict, texts[batch], encodings, histories[batch])
        return labels

    def _predict(self, text: str, encoding: Encoding, history: Sequence[Turn] | None) -> Label:
        alone, in_context = self._chances(encoding, history)
        if self._yes_intents is None:
            self._yes_intents = yes_intents(lambda probe: self._chances(self.encoder.encode(probe), None)[0])
        chances = respect_refusal(alone, in_context, self._yes_intents, text, history)
        return Label.best_of(self._model.intents, chances.tolist())

    def _chances(self, encoding: Encoding, history: Sequence[Turn] | None) -> tuple[np.ndarray, np.ndarray]:
        """Of each intent: from the message alone, and with its context."""
        model = self._model
        row, none = model.representation.row(encoding), none_score((model.familiar @ encoding.vector).max())
        chances = alone = model.sentence.chances(row, none) * bool(encoding.pieces)
        if history is not None and chances.any():
            if model.paired and not (history and known_action(history, model.context.actions)):
                before = model.paired.before.row(self.encoder.encode(latest_text(history)))
                factors = model.paired.scorer.chances(_Paired.join(row, before), none) / chances
            else:
                factors = model.context.factors(history, self.encoder)
            moved = chances * np.clip(factors, LOWEST, HIGHEST)
            chances = moved * chances.sum() / moved.sum()  # context shares out the belief in some intent, and adds none
        return alone, chances

    @property
    def _model(self) -> _Fitted:
        if self._fitted is None:
            raise InputError("The classifier is not trained. Call fit() or load() first.")
        return self._fitted

    def save(self, folder: str | Path) -> None:
        """Write a bundle."""
        arrays: dict[str, Any] = {}
        manifest = {
            "labels": self.intents,
            "encoder": self._reference,
            "settings": {"keywords": self.keywords},
            "model": flatten(self._model, "model", arrays),
        }
        with write_bundle(Path(folder), "intents", manifest) as draft:
            np.savez(draft / "arrays.npz", **arrays)
            (draft / "card.md").write_text(f"# Intent classifier\n\nIntents: {', '.join(self.intents)}.\n", "utf-8")

    @classmethod
    def load(cls, folder: str | Path, encoder: str | Path | None = None) -> "IntentClassifier":
        bundle = Bundle.open(folder, "intents")
        classifier = cls.__new__(cls)
        classifier._reference = bundle.manifest["encoder"]
        classifier.encoder = Encoder.for_model(classifier._reference, encoder)
        classifier.keywords = bundle.manifest["settings"]["keywords"]
        with np.load(bundle.folder / "arrays.npz") as arrays:
            classifier._fitted = rebuild(_Fitted, bundle.manifest["model"], "model", arrays)
        return classifier


def _familiar(encodings: Sequence[Encoding], importance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The vectors to keep, and each example's cosine to the nearest of them that is not its own."""
    vectors, kept = np.array([encoding.vector for encoding in encodings]), sample(importance**2, _LANDMARKS)
    nearest = []
    for rows in np.array_split(np.arange(len(vectors)), 1 + len(vectors) // 2000):
        nearest.append((vectors[rows] @ vectors[kept].T).max(axis=1, initial=0, where=rows[:, None] != kept))
    return vectors[kept], np.concatenate(nearest)


def _in_words(intent: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", intent)


def _one_each(histories: Iterable[Sequence[Turn] | None] | None, texts: Sequence[str]) -> list[Sequence[Turn] | None]:
    given = list([None] * len(texts) if histories is None else histories)
    if len(given) != len(texts) or any(isinstance(history, (Turn, str)) for history in given):
        raise InputError(f"`histories` takes one list of turns for each of the {len(texts)} texts.")
    return given
