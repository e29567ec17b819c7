"""Words and sentences, cut the same way in training and in serving."""

import re
import unicodedata
from functools import lru_cache

MAX_CHARACTERS = 2000  # of one chat message; the rest is not read
MAX_WORDS = 128  # of one text given to a word-level network

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufe0f\ufeff]")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_TOKEN = re.compile(r"[:;]-?[()dp](?!\w)|\w+(?:'\w+)*|[^\w\s]")
_SENTENCE_END = re.compile(
    r"(?=[.!?…。！？\n])"  # rules out most places before the slow tests of what comes before
    r"(?:(?<!\b[dm]r)(?<!\bmrs)(?<!\b(?:ms|st|vs))(?<!\b\w\.\w)[.!?…]+[\"')]*\s+|[。！？]+|\n+)",
    re.IGNORECASE,
)
_PUNCTUATION = re.compile(r"[^\w\s']")


@lru_cache(maxsize=64)  # every component asks for the same message
def tidy(text: str) -> str:
    """Remove what carries no meaning: control characters, exotic letter forms, stretched letters, extra spaces."""
    text = unicodedata.normalize("NFKC", _UNPRINTABLE.sub(" ", text)).replace("’", "'")
    return " ".join(_STRETCHED.sub(r"\1\1", text).split())


def tokens(text: str) -> list[str]:
    """Lower-case words, punctuation marks, emoticons and emoji."""
    return _TOKEN.findall(tidy(text.lower()))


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


def bare(text: str) -> str:
    """The text as people often type it: lower case, no punctuation."""
    return " ".join(_PUNCTUATION.sub(" ", text.lower().replace("’", "'")).split())
