"""The shared encoder's vectors for a corpus. It is frozen, so one pass, kept on disk, serves every epoch and run."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..reading.encoder import Encoder


def encode_corpus(encoder: Encoder | None, texts: Sequence[str], work: Path) -> np.ndarray:
    """[texts, size] in float16, or no columns without an encoder. The store holds hashes, not the texts."""
    if encoder is None:
        return np.zeros((len(texts), 0), np.float16)
    work.mkdir(parents=True, exist_ok=True)
    vectors = np.zeros((len(texts), encoder.size), np.float16)
    keys = [hashlib.sha256(text.encode(errors="replace")).digest()[:16] for text in texts]
    with closing(sqlite3.connect(work / f"sentence-means-{encoder.checksum[:12]}.sqlite", timeout=600)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        for start in tqdm(range(0, len(texts), 1000), "encoding", unit="k texts", leave=False, delay=2):
            missing = []
            for row in range(start, min(start + 1000, len(texts))):
                if found := store.execute("SELECT vector FROM vectors WHERE key = ?", (keys[row],)).fetchone():
                    vectors[row] = np.frombuffer(found[0], np.float16)
                else:
                    missing.append(row)
            for row, vector in zip(missing, encoder.sentence_means([texts[row] for row in missing])):
                vectors[row] = vector
            with store:
                new = ((keys[row], vectors[row].tobytes()) for row in missing)
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new)
    return vectors
