"""The hierarchical attention network (Papalampidi 2018, chapter 4).

B is the batch, T the words of a sentence, L the sentences of a block.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ...errors import InputError, check_known
from ...reading.encoder import DEFAULT_ENCODER
from ..layers import Lstm, WordLayer


@dataclass(frozen=True)
class HanConfig:
    size: int = 32  # of each LSTM in each direction; the thesis has 150
    transfer: str = "hypercolumn"  # none, init (INIT-TL) or hypercolumn (HTL)
    own_words: bool = True  # a sentence encoder that learns on the traits; without it all sentence encoders are frozen
    encoder: str | None = None  # the shared encoder, as a further frozen hypercolumn
    lexicon: str | None = None  # a LIWC .dic file, or Empath's categories.tsv
    columns: bool = False  # use the people's numeric columns
    direct: bool = False  # add a ridge path from a block's mean inputs straight to the outputs
    separate: bool = False  # one network for each trait, as in the thesis
    dropout: float = 0.2
    batch: int = 16  # people

    def __post_init__(self) -> None:
        check_known([self.transfer], ("none", "init", "hypercolumn"), "transfer")
        if not self.own_words and self.transfer != "hypercolumn":
            raise InputError("Without `own_words`, `transfer` must be hypercolumn: nothing else would read the words.")


SHIPPED = HanConfig(own_words=False, encoder=DEFAULT_ENCODER, direct=True, dropout=0.3, batch=24)


class AttentiveLstm(nn.Module):
    """A two-way LSTM pooled by attention (4.1 to 4.3). It serves for words and for sentences."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.lstm = Lstm(inputs, size)
        self.attend = nn.Linear(self.lstm.size, 1)
        self.size = self.lstm.size

    def forward(self, x: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self.lstm(x, mask)  # [B, T, size]
        scores = torch.tanh(self.attend(states))[..., 0]
        weights = (scores if mask is None else scores - 1e4 * ~mask).softmax(-1)  # [B, T]
        return (weights[..., None] * states).sum(1)


class SentenceEncoder(nn.Module):
    def __init__(self, table: np.ndarray, size: int) -> None:
        super().__init__()
        self.words = WordLayer(table, dropout=0.2, noise=0.1)
        self.reader = AttentiveLstm(table.shape[1], size)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.reader(self.words(ids), mask)


class Han(nn.Module):
    """Scores a block of sentences. `frozen` is the width of the hypercolumns, `extra` of the document features."""

    def __init__(self, config: HanConfig, pretrained: SentenceEncoder, frozen: int, extra: int, outputs: int) -> None:
        super().__init__()
        self.sentence: SentenceEncoder | None = None
        if config.own_words and config.transfer == "init":
            self.sentence = copy.deepcopy(pretrained).requires_grad_()
        elif config.own_words:
            self.sentence = SentenceEncoder(pretrained.words.table.numpy(), config.size)
        own = self.sentence.reader.size if self.sentence else 0
        self.drop = nn.Dropout(config.dropout)
        self.document = AttentiveLstm(own + frozen, config.size)
        self.head = nn.Linear(self.document.size + extra, outputs)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def read(self, sentences: Tensor, mask: Tensor | None = None) -> Tensor:  # [B, L, own + frozen] -> [B, size]
        return self.document(sentences * self.drop(torch.ones_like(sentences[:, :1])), mask)

    def score(self, block: Tensor, extra: Tensor) -> Tensor:
        return self.head(self.drop(torch.cat([block, extra], dim=-1)))


class Pretraining(nn.Module):
    """A sentence encoder with one classifier for each source task."""

    def __init__(self, table: np.ndarray, size: int, classes: Sequence[int]) -> None:
        super().__init__()
        self.sentence = SentenceEncoder(table, size)
        self.heads = nn.ModuleList(nn.Linear(self.sentence.reader.size, count) for count in classes)
