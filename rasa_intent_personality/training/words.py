"""A vocabulary and its vectors, from the training texts and pretrained word vectors."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.utils import open as open_maybe_zipped

from ..errors import InputError
from ..reading.text import tokens
from ..reading.vocabulary import Vocabulary, canonical

_READ = 200_000  # rows of a vectors file; they come in order of frequency
_FASTTEXT_MAGIC = b"\xba\x16\x4f\x2f"


def load_vectors(source: str) -> KeyedVectors:
    """A GloVe, word2vec or fastText file, or a name for gensim's downloader such as glove-wiki-gigaword-100."""
    path = Path(source).expanduser()
    try:
        if not path.is_file():
            import gensim.downloader

            return gensim.downloader.load(source)
        with open_maybe_zipped(str(path), "rb") as file:
            if file.read(4) == _FASTTEXT_MAGIC:
                return load_facebook_vectors(str(path))
        if ".bin" in path.suffixes:
            return KeyedVectors.load_word2vec_format(str(path), binary=True, limit=_READ)
        return KeyedVectors.load(str(path)) if path.suffix == ".kv" else _read_text(path)
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"Cannot load word vectors from '{source}': {error}") from error


def _read_text(path: Path) -> KeyedVectors:
    """gensim's own text reader fails on GloVe's tokens that hold spaces, so count the numbers from the right."""
    rows: dict[str, np.ndarray] = {}
    with open_maybe_zipped(str(path), "r", encoding="utf-8-sig", newline="\n") as file:
        first = file.readline().split()
        header = len(first) == 2 and all(map(str.isdigit, first))
        size = int(first[1]) if header else len(first) - 1
        if not header:
            rows[first[0]] = np.array(first[1:], dtype=np.float32)
        for number, line in zip(range(2, _READ), file):
            if line.strip():
                word, *numbers = line.rstrip().rsplit(" ", size)
                if len(numbers) != size:
                    raise ValueError(f"line {number} has {len(numbers)} numbers, not {size}")
                rows.setdefault(word, np.array(numbers, dtype=np.float32))
    vectors = KeyedVectors(size)
    vectors.add_vectors(list(rows), np.array(list(rows.values())))
    return vectors


def build_vocabulary(texts: Iterable[str], vectors: str | None, size: int, limit: int) -> Vocabulary:
    """The training words by frequency, then the commonest pretrained words, so that new words have vectors too.

    Pretrained vectors are reduced to their first `size` principal components. Other words start at random.
    """
    counts = Counter(canonical(token) for text in texts for token in tokens(text))
    rng = np.random.default_rng(0)
    if vectors is None:
        words = [word for word, _ in counts.most_common(limit)]
        return Vocabulary(words, rng.normal(0, 0.3, (len(words) + 1, size)).astype(np.float32))

    pretrained = load_vectors(vectors)
    common = [word for word in pretrained.index_to_key[:limit] if re.fullmatch("[a-z]+", word)]
    own = [word for word, count in counts.most_common() if count >= 5 or (count >= 2 and word in pretrained)]
    words = list(dict.fromkeys([*own[: limit * 3 // 4], *common, *own]))[:limit]
    found: dict[int, np.ndarray] = {}
    for row, word in enumerate(words, start=1):
        parts = [word] if word in pretrained else [p for p in re.split(r"(n't|'\w+)", word) if p and p in pretrained]
        if parts:
            found[row] = np.mean([pretrained[part] for part in parts], axis=0)
    known = np.array(list(found.values()))
    known -= known.mean(axis=0)
    reduced = known @ np.linalg.eigh(known.T @ known)[1][:, ::-1][:, :size]
    table = rng.normal(0, 0.1, (len(words) + 1, reduced.shape[1])).astype(np.float32)
    table[list(found)] = 0.5 * reduced / reduced.std()
    return Vocabulary(words, table)
