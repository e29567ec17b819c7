"""The frozen sentence encoder that all models share: loaded once in a process, and cached by text."""

import hashlib
import shutil
import threading
import weakref
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
from cachetools import LRUCache, cachedmethod
from tokenizers import Tokenizer

from .bundle import checksum
from .errors import InputError
from .runtime import open_graph
from .text import MAX_CHARACTERS, tidy

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_PIECES = 128
CACHE_BYTES = 16 << 20
_TOKENIZER = "tokenizer.json"
_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "onnx/model.onnx", "model.onnx")  # best first


@dataclass(frozen=True)
class Encoding:
    """A text as the encoder reads it. Arrays are shared through the cache: do not change them."""

    vector: np.ndarray  # [size], unit length
    pieces: list[str]
    piece_vectors: np.ndarray  # [pieces, size], float16


class Encoder:
    _loaded: ClassVar["weakref.WeakValueDictionary[str, Encoder]"] = weakref.WeakValueDictionary()

    def __init__(self, name: str, graph: Path, tokenizer: Path, digest: str) -> None:
        self.checksum = digest
        self._files = {"model.onnx": graph, _TOKENIZER: tokenizer}
        try:
            self._graph = open_graph(graph)
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # neither library has an error class of its own to catch
            raise InputError(f"The encoder '{name}' is damaged. Copy or download it again.") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_PIECES)
        self._inputs = [node.name for node in self._graph.get_inputs()]
        self._cache: LRUCache = LRUCache(CACHE_BYTES, lambda read: read.piece_vectors.nbytes + 3000)
        self._lock = threading.Lock()
        self.passes = 0  # texts that went through the network
        self.size = len(self.encode("").vector)

    @classmethod
    def load(cls, name: str | Path = DEFAULT_ENCODER) -> "Encoder":
        """Load from a folder, or by its name on Hugging Face. Equal files give one and the same object."""
        graph, tokenizer, digest = locate(name)
        encoder = cls._loaded.get(digest) or cls(str(name), graph, tokenizer, digest)
        encoder._files = {"model.onnx": graph, _TOKENIZER: tokenizer}  # an earlier copy may be gone by now
        cls._loaded[digest] = encoder
        return encoder

    @classmethod
    def for_model(cls, wanted: Mapping[str, str], name: str | Path | None = None) -> "Encoder":
        """The very encoder that a model was trained with, from `name` if given."""
        encoder = cls.load(name or wanted["name"])
        if encoder.checksum != wanted["checksum"]:
            raise InputError(
                f"The encoder at '{name or wanted['name']}' is not the one that this model was trained with "
                f"({wanted['name']}). Point `encoder` at a copy of that one, or train the model again."
            )
        return encoder

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, path in self._files.items():
            shutil.copyfile(path, folder / name)

    def encode(self, text: str) -> Encoding:
        return self._encode(tidy(text[:MAX_CHARACTERS]))

    def encode_all(self, texts: Sequence[str]) -> list[Encoding]:
        """Encode on every core. Texts still go one at a time: in a batch, int8 scales would depend on the others."""
        from joblib import cpu_count

        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(self.encode, texts))

    @cachedmethod(lambda self: self._cache, lock=lambda self: self._lock)
    def _encode(self, text: str) -> Encoding:
        self.passes += 1
        cut = self._tokenizer.encode(text)
        ids = np.array([cut.ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._graph.run(None, {name: feed[name] for name in self._inputs})[0][0]
        mean = states.mean(axis=0)
        real = np.flatnonzero(np.array(cut.special_tokens_mask) == 0)
        pieces = cut.tokens
        return Encoding(mean / np.linalg.norm(mean), [pieces[i] for i in real], states[real].astype(np.float16))


def reference(name: str | Path) -> dict[str, str]:
    """How a bundle names its encoder. The object cannot say: it is shared by everyone who loaded the same files."""
    folder = Path(name).expanduser()
    return {"name": str(folder.resolve() if folder.is_dir() else name), "checksum": locate(name)[2]}


def locate(name: str | Path) -> tuple[Path, Path, str]:
    """An encoder's graph, its tokenizer, and one checksum of both."""
    folder = Path(name).expanduser()
    graph, tokenizer = _files_in(folder) if folder.is_dir() else _download(str(name))
    return graph, tokenizer, hashlib.sha256((checksum(graph) + checksum(tokenizer)).encode()).hexdigest()


def _files_in(folder: Path) -> tuple[Path, Path]:
    graphs = [folder / name for name in _GRAPHS if (folder / name).is_file()]
    if not graphs or not (folder / _TOKENIZER).is_file():
        raise InputError(f"The encoder folder '{folder}' needs a {_TOKENIZER} and one of: {', '.join(_GRAPHS)}.")
    return graphs[0], folder / _TOKENIZER


def _download(name: str) -> tuple[Path, Path]:
    """Fetch the tokenizer and one graph. Once they are in Hugging Face's cache, no request is made."""
    import huggingface_hub as hub

    try:
        cached = [hub.try_to_load_from_cache(name, file) for file in (_TOKENIZER, *_GRAPHS)]
        graphs = [path for path in cached[1:] if isinstance(path, str)]
        if isinstance(cached[0], str) and graphs:
            return Path(graphs[0]), Path(cached[0])
        offered = hub.list_repo_files(name)
        found = [file for file in _GRAPHS if file in offered][:1]
        paths = [Path(hub.hf_hub_download(name, file)) for file in (*found, _TOKENIZER)]
    except Exception as error:  # the hub's client raises its HTTP library's errors, which differ by version
        raise InputError(
            f"The encoder '{name}' is not a folder and could not be fetched from Hugging Face "
            f"({type(error).__name__}). Check the name and the network, or set `encoder` to a folder that holds it."
        ) from error
    if not found:
        raise InputError(f"The encoder '{name}' has no ONNX graph. Name one that has, or export it to a folder.")
    return paths[0], paths[1]
