"""A bundle's word-level network, which sums up a run of words in one vector."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from .runtime import open_graph
from .vocabulary import Vocabulary

CACHED_SENTENCES = 4096


class SentenceModel:
    """Its results are kept: a message comes again as history, and a sentence each time that its block is scored."""

    def __init__(self, folder: Path) -> None:
        self.vocabulary = Vocabulary.load(folder)
        self._graph = open_graph(folder / "sentence.onnx")
        self._cached = lru_cache(CACHED_SENTENCES)(self._run)

    def of_words(self, words: Sequence[str]) -> np.ndarray:
        """[size], from the words of a Passage."""
        return self.of_ids(self.vocabulary.ids(words))

    def of_ids(self, ids: Sequence[int]) -> np.ndarray:
        """[size], from rows of the vocabulary."""
        return self._cached(tuple(ids))

    def _run(self, ids: tuple[int, ...]) -> np.ndarray:
        features = self.vocabulary.table[list(ids)].astype(np.float32)
        return self._graph.run(None, {"words": features[None]})[0][0]
