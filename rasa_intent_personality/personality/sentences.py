"""Which of a person's sentences count as evidence, and how they are grouped into blocks."""

import hashlib
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ..reading.text import is_word, sentence_spans, tokens

BLOCK_WORDS = 100
SENTENCE_WORDS = 40  # a longer run without a full stop is cut
MEMORY = 128  # how many of the latest sentences a repeat is looked for among
KNOWN_SHARE = 0.7  # of a sentence's words must be in the model's vocabulary

_PAYLOAD = re.compile(r"\s*/\S")
_NOT_PROSE = re.compile(r"[@=_{}<>\\|]|://|www\.|\w\.\w+/|\d.*[a-z].*\d|[a-z]\d|\d{5}", re.IGNORECASE)
_STREET = re.compile(
    r"\b\d+\w?,? (?:[\w.]+ ){1,3}(?:st|street|rd|road|ave|avenue|blvd|boulevard|lane|ln|drive|dr|way|court|square)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sentence:
    text: str
    words: int
    mark: str  # 24 bits of a hash: enough to notice a repeat, too few to recover the text
    foreign: bool


def read_sentences(text: str, known: Container[str] | None = None) -> Iterator[Sentence]:
    """The prose in a message, without payloads, codes, links, addresses and chanting."""
    if _PAYLOAD.match(text):
        return
    text = re.sub(r"```.*?(```|$)", " ", text, flags=re.DOTALL)
    for start, end in sentence_spans(text):
        whole = text[start:end].split()
        for first in range(0, len(whole), SENTENCE_WORDS):
            pieces = whole[first : first + SENTENCE_WORDS]
            prose = [piece for piece in pieces if len(piece) <= 30 and not _NOT_PROSE.search(piece)]
            sentence = " ".join(prose)
            words = [token for token in tokens(sentence) if is_word(token) and not token[0].isdigit()]
            pairs = list(pairwise(words))
            if len(words) <= len(pieces) / 2 or len(set(pairs)) < 0.6 * len(pairs) or _STREET.search(sentence):
                continue
            foreign = known is not None and sum(word in known for word in words) < KNOWN_SHARE * len(words)
            mark = hashlib.blake2s(" ".join(words).encode(), digest_size=3).hexdigest()
            yield Sentence(sentence, len(words), mark, foreign)


def unseen(sentences: Iterable[Sentence], marks: Sequence[str] = ()) -> tuple[list[Sentence], tuple[str, ...]]:
    """The sentences that are no repeats, and the marks to remember afterwards."""
    remembered, fresh = list(marks), []
    for sentence in sentences:
        if sentence.mark not in remembered[-MEMORY:]:
            remembered.append(sentence.mark)
            fresh.append(sentence)
    return fresh, tuple(remembered[-MEMORY:])


S = TypeVar("S", bound=Sentence)


def in_blocks(sentences: Iterable[S]) -> list[list[S]]:
    """Consecutive blocks, each closed by the sentence that takes it to BLOCK_WORDS."""
    blocks: list[list[S]] = []
    words = BLOCK_WORDS
    for sentence in sentences:
        if words >= BLOCK_WORDS:
            blocks.append([])
            words = 0
        blocks[-1].append(sentence)
        words += sentence.words
    return blocks
