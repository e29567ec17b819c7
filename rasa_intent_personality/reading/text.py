"""Words and sentences, cut the same way in training and in serving."""

import re
from collections.abc import Iterator

from .tidying import tidy

MAX_CHARACTERS = 8000  # of one message, about 1,400 words; the rest is not read
MAX_WORDS = 128  # of one text given to a word-level network

_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_TOKEN = re.compile(r"[:;]-?[()dpDP](?!\w)|\w+(?:'\w+)*|[^\w\s]")
_SENTENCE_END = re.compile(
    r"(?=[.!?…。！？\n])"  # rules out most places before the slow tests of what comes before
    r"(?:(?<!\b[dm]r)(?<!\bmrs)(?<!\b(?:ms|st|vs))(?<!\b\w\.\w)[.!?…]+[\"')]*\s+|[。！？]+|\n+)",
    re.IGNORECASE,
)
_PUNCTUATION = re.compile(r"[^\w\s']")


def placed_tokens(tidied: str) -> Iterator[tuple[int, str]]:
    """Each word, punctuation mark, emoticon and emoji of a tidied text: where it starts, and its lower case."""
    for match in _TOKEN.finditer(tidied):
        token = match[0].lower()
        yield match.start(), token if token == match[0] else _STRETCHED.sub(r"\1\1", token)  # as in "Mmm"


def tokens(text: str) -> list[str]:
    """The words that a Reading of the text has, for callers that need nothing else of it."""
    return [token for _, token in placed_tokens(tidy(text).text)]


def is_word(token: str) -> bool:
    return token[0].isalnum()


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A piece with no letter or digit joins the sentence before it."""
    spans: list[tuple[int, int]] = []
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        piece = text[start:end]
        if piece.strip():
            first, last = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
            if spans and not any(map(str.isalnum, piece)):
                first = spans.pop()[0]
            spans.append((first, last))
        start = end
    return spans


def in_parts(text: str) -> Iterator[tuple[int, str]]:
    """A text of any length as parts that each fit in a message, with where each starts. They end with a sentence."""
    start = 0
    while len(text) - start > MAX_CHARACTERS:
        part = text[start : start + MAX_CHARACTERS]
        ends = [match.end() for match in _SENTENCE_END.finditer(part)]
        end = ends[-1] if ends else part.rfind(" ") + 1 or len(part)
        yield start, part[:end]
        start += end
    yield start, text[start:]


def bare(text: str) -> str:
    """The text as people often type it: lower case, no punctuation."""
    return " ".join(_PUNCTUATION.sub(" ", text.lower().replace("’", "'")).split())
