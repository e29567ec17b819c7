"""Remove from a text what carries no meaning, and keep track of where each remaining character came from."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufe0f\ufeff]")
_OTHER_SPACE = re.compile(r"[^\S ]")
# In each alternative the last group is surplus: a letter from its third time on, and outer or repeated spaces.
_SURPLUS = re.compile(r"([^\W\d])\1(\1+)|^( +)|( +)$| ( +)")


@dataclass(frozen=True)
class Tidied:
    """`text[i]` stands for the original's characters from `starts[i]` up to `ends[i]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def tidy(text: str) -> Tidied:
    """The text without control characters, exotic letter forms, stretched letters and extra spaces."""
    plain = _in_plain_forms(_UNPRINTABLE.sub(" ", text))
    return _without_surplus(Tidied(_OTHER_SPACE.sub(" ", plain.text).replace("’", "'"), plain.starts, plain.ends))


def _plain_form(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _in_plain_forms(text: str) -> Tidied:
    """Unicode's form NFKC, in which "ﬁ" is two letters, and "e" with a separate accent is one."""
    if _plain_form(text) == text:
        return Tidied(text, range(len(text)), range(1, len(text) + 1))
    found = [(character, start, end) for start, end in _clusters(text) for character in _plain_form(text[start:end])]
    characters, starts, ends = zip(*found)
    return Tidied("".join(characters), starts, ends)


def _clusters(text: str) -> Iterator[tuple[int, int]]:
    """The shortest stretches of a text that can each be put into plain form alone."""
    start = 0
    for place, character in enumerate(text[1:], start=1):
        if character.isascii() or not _joins(text[start:place], character):
            yield start, place
            start = place
    yield start, len(text)


def _joins(before: str, character: str) -> bool:
    form = _plain_form(character)
    return bool(unicodedata.combining(form[0])) or _plain_form(before + character) != _plain_form(before) + form


def _without_surplus(tidied: Tidied) -> Tidied:
    surplus = [match.span(match.lastindex or 0) for match in _SURPLUS.finditer(tidied.text)]
    if not surplus:
        return tidied
    kept, ends = [True] * len(tidied.text), list(tidied.ends)
    for start, end in surplus:
        kept[start:end] = [False] * (end - start)
        if tidied.text[start] != " ":  # the last "o" of "soo" stands for all that "sooooo" had after its first
            ends[start - 1] = ends[end - 1]
    return Tidied("".join(compress(tidied.text, kept)), list(compress(tidied.starts, kept)), list(compress(ends, kept)))
