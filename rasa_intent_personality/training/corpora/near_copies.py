"""Finding texts that are within one word of another, to keep training and test data apart."""

from collections.abc import Iterable, Iterator

from ...reading.text import bare


class NearCopies:
    """`text in NearCopies(texts)` says whether adding, dropping or changing at most one word gives one of `texts`.

    Case and punctuation do not count.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._keys = {key for text in set(texts) for key in _with_a_gap(text)}

    def __contains__(self, text: str) -> bool:
        return not self._keys.isdisjoint(_with_a_gap(text))


def _with_a_gap(text: str) -> Iterator[int]:
    """A hash of the text with a gap in place of each word, and with one before each word and after the last."""
    words = tuple(bare(text).replace("'", "").split())
    for place in range(len(words) + 1):
        yield hash((words[:place], words[place:]))
        yield hash((words[:place], words[place + 1 :]))
