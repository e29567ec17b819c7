"""A name or a code that answers the bot's question. To an encoder, an unfamiliar one looks like keyboard noise."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

import numpy as np

from ..reading.reading import Reading

_FAMILIAR_NAMES = ("Sarah", "John", "Emma", "David Miller")
_CODE = re.compile(r"\b(?:[A-Z]{5,}|\d{4,}|(?=\w*\d)(?=\w*[A-Za-z])\w{5,})\b")
_ASKS_NAME = re.compile(r"\b(?:name|surname|call you|who)\b", re.IGNORECASE)
_ASKS_CODE = re.compile(r"\b(?:code|reference|number|id)\b", re.IGNORECASE)
_MOST_WORDS = 4
_AWAITED = 2.0  # the factor by which context must favour an intent
_CONFIDENCE = 0.95


@dataclass(frozen=True)
class FreeAnswers:
    takes_names: np.ndarray  # [intents], true or false
    takes_codes: np.ndarray

    @classmethod
    def fit(cls, texts: Sequence[str], labels: np.ndarray, chances_of: Callable[[str], np.ndarray]) -> "FreeAnswers":
        """An intent takes names if familiar ones get it, and codes if a third of its examples hold one."""
        for_names = np.mean([chances_of(name) for name in _FAMILIAR_NAMES], axis=0)
        has_code = [_CODE.search(text) is not None and not (text.isupper() and " " in text) for text in texts]
        with_code = np.bincount(labels, has_code, len(for_names))
        return cls(for_names >= 0.4, with_code >= np.maximum(np.bincount(labels, minlength=len(for_names)) / 3, 1))

    def chances(
        self, reading: Reading, known: Container[str], alone: np.ndarray, question: str, factors: np.ndarray
    ) -> np.ndarray:
        """`alone`, unless the message is a few words that the bot has never seen, just where such words are awaited."""
        words = [word for word in reading.words if word[0].isalnum()]
        is_free = self.takes_names | self.takes_codes
        is_bare = 0 < len(words) <= _MOST_WORDS and "?" not in reading.text and not any(word in known for word in words)
        if not is_bare or alone[~is_free].max(initial=0) >= 0.5:
            return alone
        asks_name, asks_code = (bool(pattern.search(question)) for pattern in (_ASKS_NAME, _ASKS_CODE))
        awaited = (self.takes_names & asks_name) | (self.takes_codes & asks_code)
        if not awaited.any():
            awaited = is_free & (factors >= _AWAITED)
        return _CONFIDENCE * awaited / awaited.sum() if awaited.any() else alone
