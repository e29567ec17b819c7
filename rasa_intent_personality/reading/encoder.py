"""The frozen sentence encoder that all models share: loaded once in a process, and cached by text."""

import shutil
import threading
import weakref
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import ClassVar

import numpy as np
from cachetools import LRUCache, cachedmethod
from tokenizers import Tokenizer

from ..errors import InputError
from .encoder_files import TOKENIZER, EncoderFiles, candidates, locate
from .keywords import unit
from .runtime import open_graph, threads
from .text import MAX_CHARACTERS, sentence_spans, tidy

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_PIECES = 128  # of one pass
END_PIECES = 32  # read at each end of a longer text
MAX_SENTENCES = 20  # of one message
MESSAGE_PIECES = 320  # of its sentences together
CACHE_BYTES = 16 << 20


@dataclass(frozen=True)
class Encoding:
    """A text as the encoder reads it. Arrays are shared through the cache: do not change them."""

    vector: np.ndarray  # [size], unit length
    pieces: list[str]
    piece_vectors: np.ndarray  # [pieces, size], float16


class Encoder:
    _loaded: ClassVar["weakref.WeakValueDictionary[str, Encoder]"] = weakref.WeakValueDictionary()

    def __init__(self, files: EncoderFiles) -> None:
        self.checksum, self._files = files.checksum, files
        try:
            self._graph = open_graph(files.graph)
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
        except Exception as error:  # neither library has an error class of its own to catch
            raise InputError(f"The encoder '{files.name}' is damaged. Copy or download it again.") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._cut = lru_cache(256)(self._tokenize)
        self._inputs = [node.name for node in self._graph.get_inputs()]
        self._cache: LRUCache = LRUCache(CACHE_BYTES, lambda read: read.piece_vectors.nbytes + 3000)
        self._lock = threading.Lock()
        self.passes = 0  # texts that went through the network
        self.size = len(self.encode("").vector)

    @classmethod
    def load(cls, name: str | Path = DEFAULT_ENCODER) -> "Encoder":
        """Load from a folder, or from Hugging Face as `repository` or `repository@revision`."""
        return cls._shared(locate(name))

    @classmethod
    def for_model(cls, wanted: Mapping[str, str], name: str | Path | None = None) -> "Encoder":
        """The very encoder that a model was trained with, from `name` if given."""
        for files in candidates(name or wanted["name"]):
            if files.checksum == wanted["checksum"]:
                return cls._shared(files)
        raise InputError(
            f"The encoder at '{files.name}' is not the one that this model was trained with ({wanted['name']}). "
            "Set `encoder` to a folder with that one or to its `name@revision`, or train the model again."
        )

    @classmethod
    def _shared(cls, files: EncoderFiles) -> "Encoder":
        """Equal files give one and the same object."""
        encoder = cls._loaded[files.checksum] = cls._loaded.get(files.checksum) or cls(files)
        encoder._files = files  # an earlier copy may be gone by now
        return encoder

    def reference(self, name: str | Path) -> dict[str, str]:
        """How a bundle names this encoder. The caller gives the name: equal files share one object."""
        return {"name": locate(name).name, "checksum": self.checksum}

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._files.graph, folder / "model.onnx")
        shutil.copyfile(self._files.tokenizer, folder / TOKENIZER)

    def encode(self, text: str) -> Encoding:
        return self._encode(tidy(text[:MAX_CHARACTERS]))

    def encode_all(self, texts: Sequence[str]) -> list[Encoding]:
        """Side by side, each text in a pass of its own: in a batch, its int8 scales would depend on the others."""
        texts = [tidy(text[:MAX_CHARACTERS]) for text in texts]
        new = sum(text not in self._cache for text in texts)
        if new < 2 or threads() < 2:
            return list(map(self._encode, texts))
        with ThreadPoolExecutor(min(new, threads())) as pool:  # a pool that was kept would hang after a fork
            return list(pool.map(self._encode, texts))

    def sentence_means(self, texts: Sequence[str]) -> np.ndarray:
        """[texts, size]: the mean of each text's sentences, at unit length.

        It tells acts as well as a pass over the whole text does, from passes that segments and profiles need anyway.
        Intents lose about half a point by it.
        """
        split = [[text[start:end] for start, end in spans_read(text, self)] or [""] for text in texts]
        distinct = list(dict.fromkeys(chain(*split)))
        read = dict(zip(distinct, self.encode_all(distinct)))
        sums = [sum(read[sentence].vector for sentence in sentences) for sentences in split]
        return unit(np.array(sums).reshape(len(texts), self.size))

    def length(self, text: str) -> int:
        """The word pieces that a pass over the text takes."""
        return len(self._cut(tidy(text[:MAX_CHARACTERS])))

    def _tokenize(self, text: str) -> list[tuple[int, str, int]]:
        """(id, piece, whether it is a marker). A long text's request is usually at one end, and the rest drowns it."""
        cut = self._tokenizer.encode(text)
        pieces = list(zip(cut.ids, cut.tokens, cut.special_tokens_mask))
        return pieces if len(pieces) <= MAX_PIECES else pieces[:END_PIECES] + pieces[-END_PIECES:]

    @cachedmethod(lambda self: self._cache, key=lambda self, text: text, lock=lambda self: self._lock)
    def _encode(self, text: str) -> Encoding:
        self.passes += 1
        cut = self._cut(text)
        ids = np.array([[number for number, _, _ in cut]], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._graph.run(None, {name: feed[name] for name in self._inputs})[0][0]
        total = states.sum(axis=0)
        real = [place for place, (_, _, marker) in enumerate(cut) if not marker]
        return Encoding(total / (total @ total) ** 0.5, [cut[i][1] for i in real], states[real].astype(np.float16))


def spans_read(text: str, encoder: Encoder | None) -> list[tuple[int, int]]:
    """The sentences of a message that are within the limits. Each costs an encoder pass."""
    spans = sentence_spans(text[:MAX_CHARACTERS])[:MAX_SENTENCES]
    if encoder is None or len(spans) < 2:
        return spans
    totals = accumulate(encoder.length(text[start:end]) for start, end in spans)
    return [span for span, total in zip(spans, totals) if total <= MESSAGE_PIECES]
