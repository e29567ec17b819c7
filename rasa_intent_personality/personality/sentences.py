"""Which of a person's sentences count as evidence, and how they are grouped into blocks."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

import numpy as np

from ..reading.reader import Reader
from ..reading.reading import Passage, Reading
from ..reading.text import in_parts, is_word

BLOCK_WORDS = 100
SENTENCE_WORDS = 40  # a longer run without a full stop is cut
MEMORY = 128  # how many of the latest sentences a repeat is looked for among
KNOWN_SHARE = 0.7  # of a sentence's words must be in the model's vocabulary

_PAYLOAD = re.compile(r"\s*/\S")
_CODE = re.compile(r"```.*?(```|$)", re.DOTALL)
_CHUNK = re.compile(r"\S+")
_NOT_PROSE = re.compile(r"[@=_{}<>\\|]|://|www\.|\w\.\w+/|\d.*[a-z].*\d|[a-z]\d|\d{5}", re.IGNORECASE)
_STREET = re.compile(
    r"\b\d+\w?,? (?:[\w.]+ ){1,3}(?:st|street|rd|road|ave|avenue|blvd|boulevard|lane|ln|drive|dr|way|court|square)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sentence:
    """A sentence that counts as prose, with what the networks need of its Reading."""

    text: str
    words: int
    mark: str  # 24 bits of a hash: enough to notice a repeat, too few to recover the text
    foreign: bool
    tokens: tuple[str, ...]  # its words, numbers and punctuation
    vector: np.ndarray = field(compare=False, repr=False)


def read_sentences(text: str, reader: Reader, known: Container[str] | None = None) -> Iterator[Sentence]:
    """The prose in a text of any length, without payloads, codes, links, addresses and chanting."""
    if _PAYLOAD.match(text):
        return
    code = [edge for block in _CODE.finditer(text) for edge in block.span()]
    for offset, part in in_parts(text):
        reading = reader.read(part)
        for sentence in reading.sentences:
            # A place is inside a block of code when an odd number of the blocks' edges come before it.
            chunks = _CHUNK.finditer(part, sentence.start, sentence.end)
            outside = [chunk for chunk in chunks if not bisect_right(code, offset + chunk.start()) % 2]
            for first in range(0, len(outside), SENTENCE_WORDS):
                if prose := _as_prose(reading, sentence, outside[first : first + SENTENCE_WORDS], known):
                    yield prose


def _as_prose(
    reading: Reading, sentence: Passage, chunks: Sequence[re.Match], known: Container[str] | None
) -> Sentence | None:
    """`chunks` are what stands between a sentence's spaces, or a run of them. None unless most are plain words."""
    prose = [chunk for chunk in chunks if len(chunk[0]) <= 30 and not _NOT_PROSE.search(chunk[0])]
    if not prose:
        return None
    is_whole = len(prose) == len(reading.original[sentence.start : sentence.end].split())
    passage = sentence if is_whole else reading.passage([chunk.span() for chunk in prose])
    text = " ".join(chunk[0] for chunk in prose)
    words = [token for token in passage.words if is_word(token) and not token[0].isdigit()]
    pairs = list(pairwise(words))
    if len(words) <= len(chunks) / 2 or len(set(pairs)) < 0.6 * len(pairs) or _STREET.search(text):
        return None
    foreign = known is not None and sum(word in known for word in words) < KNOWN_SHARE * len(words)
    mark = hashlib.blake2s(" ".join(words).encode(), digest_size=3).hexdigest()
    return Sentence(text, len(words), mark, foreign, passage.words, passage.vector)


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
