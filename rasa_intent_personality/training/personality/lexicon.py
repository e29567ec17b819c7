"""Word categories as document features: a LIWC dictionary that the user owns, or Empath."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...errors import InputError


def read_lexicon(path: Path) -> dict[str, list[str]]:
    """Each category's words. A `.dic` file is read as LIWC; any other as Empath's `category<TAB>word<TAB>...`."""
    lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    if path.suffix.lower() != ".dic":
        return {name: words for name, *words in (line.split("\t") for line in lines)}
    if lines.count("%") < 2:
        raise InputError(f"{path} is not a LIWC dictionary: its categories must stand between two lines of '%'.")
    first = lines.index("%") + 1
    last = lines.index("%", first)
    names = {line.split()[0]: line.split()[1] for line in lines[first:last]}
    lexicon: dict[str, list[str]] = {name: [] for name in names.values()}
    for line in lines[last + 1 :]:
        word, *numbers = re.split(r"\t+| +(?=\d)", line)
        for number in numbers:
            if number in names:
                lexicon[names[number]].append(word.lower())
    return lexicon


def category_table(lexicon: dict[str, list[str]], words: Sequence[str]) -> np.ndarray:
    """[1 + words, categories]: 1 where a vocabulary word is in a category. `happ*` matches as a prefix."""
    columns: dict[str, list[int]] = {}
    for column, entries in enumerate(lexicon.values()):
        for entry in entries:
            columns.setdefault(entry, []).append(column)
    table = np.zeros((len(words) + 1, len(lexicon)), np.uint8)
    for row, word in enumerate(words, start=1):
        for form in (word, *(word[:end] + "*" for end in range(1, len(word) + 1))):
            table[row, columns.get(form, [])] = 1
    return table
