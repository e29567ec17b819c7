"""The shared encoder's vectors for a corpus. It is frozen, so one pass, kept on disk, serves every epoch and run."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..personality.sentences import read_sentences
from ..reading.reader import Reader

_BATCH = 100  # texts


def encode_corpus(reader: Reader, texts: Sequence[str], work: Path) -> np.ndarray:
    """[texts, size] in float16: the vector of each text's Reading. Without an encoder there are no columns."""
    return _stored("messages", lambda batch: [[one.vector] for one in reader.read_all(batch)], reader, texts, work)


def encode_prose(reader: Reader, texts: Sequence[str], work: Path) -> np.ndarray:
    """[sentences, size] in float16: the vector of each sentence that `read_sentences` finds, text after text."""

    def vectors(batch: Sequence[str]) -> list[list[np.ndarray]]:
        return [[sentence.vector for sentence in read_sentences(text, reader)] for text in batch]

    return _stored("prose", vectors, reader, texts, work)


def _stored(
    kind: str,
    vectors: Callable[[Sequence[str]], list[list[np.ndarray]]],
    reader: Reader,
    texts: Sequence[str],
    work: Path,
) -> np.ndarray:
    """All the `vectors` of the texts as rows, computed only for texts that are new. The store holds no text."""
    if not reader.encoder:
        return np.zeros((len(texts), 0), np.float16)
    work.mkdir(parents=True, exist_ok=True)
    rows = bytearray()
    path = work / f"{kind}-{reader.encoder.checksum[:12]}-{reader.window}.sqlite"
    with closing(sqlite3.connect(path, timeout=600)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, rows BLOB)")

        def find(text: str) -> tuple[bytes] | None:
            return store.execute("SELECT rows FROM vectors WHERE key = ?", (_key(text),)).fetchone()

        for start in tqdm(range(0, len(texts), _BATCH), "encoding", unit_scale=_BATCH, leave=False, delay=2):
            found = {text: find(text) for text in texts[start : start + _BATCH]}
            missing = [text for text, row in found.items() if row is None]
            new = {text: np.array(own, np.float16).tobytes() for text, own in zip(missing, vectors(missing))}
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", zip(map(_key, new), new.values()))
            for text in texts[start : start + _BATCH]:
                rows += row[0] if (row := found[text]) else new[text]
    return np.frombuffer(rows, np.float16).reshape(-1, reader.size)


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:16]
