"""All that is remembered of a person: a few sums, and the sentences of the block that is still open."""

import math
from dataclasses import dataclass, field

from .sentences import Sentence


@dataclass(frozen=True)
class Evidence:
    closed_words: int = 0
    closed_sums: dict[str, float] = field(default_factory=dict)  # for each trait: block score x block words
    open: tuple[Sentence, ...] = ()
    marks: tuple[str, ...] = ()  # of the latest sentences, to notice repeats
    foreign_words: int = 0
    levels: dict[str, str] = field(default_factory=dict)  # as last published; a level is slow to change

    @property
    def words(self) -> int:
        return self.closed_words + sum(sentence.words for sentence in self.open)


@dataclass(frozen=True)
class Norms:
    """A figure for each trait at several lengths of text, read between them on a log scale."""

    words: list[int]
    values: dict[str, list[float]]

    def at(self, trait: str, words: int) -> float:
        values = self.values[trait]
        for i, (short, long) in enumerate(zip(self.words, self.words[1:])):
            if words <= long:
                share = math.log(max(words, short) / short) / math.log(long / short)
                return values[i] + share * (values[i + 1] - values[i])
        return values[-1]
