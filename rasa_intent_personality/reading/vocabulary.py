"""Words to rows of a table of word features."""

import json
import re
import string
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from .text import MAX_WORDS

UNKNOWN = 0
_DIGIT = re.compile(r"\d")
_DOUBLED = re.compile(r"(.)\1")


def canonical(token: str) -> str:
    """All numbers of one length are one word."""
    return _DIGIT.sub("0", token)


class Vocabulary:
    """`words` are in order of frequency. Row 0 of `table` stands for unknown words."""

    def __init__(self, words: Sequence[str], table: np.ndarray) -> None:
        self.words, self.table = list(words), table
        self.rows = {word: row for row, word in enumerate(words, start=1)}
        self._nearest = lru_cache(maxsize=20_000)(self._respell)

    def __reduce__(self) -> tuple:
        return Vocabulary, (self.words, self.table)

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls(json.loads((folder / "words.json").read_bytes()), np.load(folder / "words.npy"))

    def save(self, folder: Path) -> None:
        (folder / "words.json").write_text(json.dumps(self.words))
        np.save(folder / "words.npy", self.table.astype(np.float16))

    def ids(self, words: Sequence[str]) -> list[int]:
        """At least one id, and of a long text its first and last words, where the act usually shows."""
        if len(words) > MAX_WORDS:
            words = [*words[: MAX_WORDS // 2], *words[-MAX_WORDS // 2 :]]
        return [self.rows.get(word) or self._nearest(word[:30]) for word in words] or [UNKNOWN]

    def features(self, words: Sequence[str]) -> np.ndarray:
        """[words, size]"""
        return self.table[self.ids(words)].astype(np.float32)

    def _respell(self, token: str) -> int:
        """The row of the word that was probably meant: unstretched, or else the commonest word one slip away."""
        if row := self.rows.get(canonical(token)):
            return row
        unstretched = [re.sub(r"(.)\1$", r"\1", token), _DOUBLED.sub(r"\1", token)]
        if rows := [self.rows[word] for word in unstretched if word in self.rows]:
            return rows[0]
        if not (4 <= len(token) <= 16 and token.isascii()):
            return UNKNOWN
        cuts = [(token[:i], token[i:]) for i in range(len(token) + 1)]
        near = [a + b[1:] for a, b in cuts] + [a + b[1:2] + b[:1] + b[2:] for a, b in cuts]
        near += [a + letter + b[skip:] for a, b in cuts for letter in string.ascii_lowercase + "'" for skip in (0, 1)]
        return min(filter(None, map(self.rows.get, near)), default=UNKNOWN)
