"""Pretrain the sentence encoder on dialogue acts, emotions or both (Papalampidi 2018, section 4.4.1)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ...dialogue import Dialogue
from ...reading.reader import Reader
from ...reading.vocabulary import Vocabulary
from ..acts.data import ActData
from ..corpora.written import read_dailydialog
from ..layers import over_ragged
from ..loop import Schedule, fingerprint, fit
from ..words import build_vocabulary
from .data import Start
from .han import Pretraining, SentenceEncoder

SOURCES = {"intent": ("dialogue_act",), "emotion": ("emotion",), "both": ("dialogue_act", "emotion")}
_WEIGHTS = {"dialogue_act": 1.0, "emotion": 1.5}  # equation 4.4


def pretrain(
    train: Sequence[Dialogue],
    validation: Sequence[Dialogue],
    source: str,
    vocabulary: Vocabulary,
    size: int,
    work: Path,
    epochs: int = 3,
) -> SentenceEncoder:
    labels = {out: sorted({known[out][0] for one in train for known in one.labels}) for out in SOURCES[source]}
    data, held = (ActData(part, labels, history=0).read(vocabulary, Reader(), work) for part in (train, validation))

    def loss(network: Pretraining, part: ActData, rows: np.ndarray) -> Tensor:
        device = network.sentence.words.table.device
        sentences = over_ragged(network.sentence, [part.ids[number] for number in part.windows[rows, 0]], device)
        return torch.stack([
            _WEIGHTS[out] * nn.functional.cross_entropy(head(sentences), torch.from_numpy(allowed[rows]).to(sentences))
            for out, head, allowed in zip(labels, network.heads, part.allowed)
        ]).sum()  # fmt: skip

    def losses(network: Pretraining, batch: tuple[np.ndarray, np.ndarray]) -> Iterator[Tensor]:
        yield loss(network, data, batch[0])

    torch.manual_seed(0)
    network = Pretraining(vocabulary.table, size, [len(names) for names in labels.values()])
    schedule = Schedule(epochs, learning_rate=4e-3)
    network = fit(
        network,
        lambda rng: data.batches(192, rng),
        losses,
        lambda net: -loss(net, held, np.arange(len(held.windows))).item(),
        schedule,
        work / f"pretrain-{fingerprint(schedule, labels, network, data, held)}.pt",
    )
    return network.sentence.requires_grad_(False)


def start_from_dailydialog(folder: Path, vectors: str | None, source: str, size: int, work: Path) -> Start:
    """No personality corpus has a say in the vocabulary or the sentence encoder, so every fold can share them."""
    splits = read_dailydialog(folder)
    texts = (turn.text or "" for dialogue in splits["train"] for turn in dialogue.turns)
    vocabulary = build_vocabulary(texts, vectors, size=2 * size, limit=20_000)
    return Start(vocabulary, pretrain(splits["train"], splits["validation"], source, vocabulary, size, work))
