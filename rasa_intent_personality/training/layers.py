"""Layers that several networks share. B is the batch, T the steps of a sequence."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..reading.vocabulary import Vocabulary

TUNED_WORDS = 2000


class WordLayer(nn.Module):
    """Frozen word features, plus a learnt change for the commonest words.

    Rare words stay where pretraining put them, among the words that training never sees.
    """

    table: Tensor

    def __init__(self, table: np.ndarray, dropout: float, noise: float = 0.0) -> None:
        super().__init__()
        self.register_buffer("table", torch.tensor(table, dtype=torch.float32), persistent=False)
        self.change = nn.Embedding(TUNED_WORDS + 1, table.shape[1], padding_idx=TUNED_WORDS)
        nn.init.zeros_(self.change.weight)
        self.dropout, self.noise = dropout, noise

    def forward(self, ids: Tensor) -> Tensor:  # [B, T] -> [B, T, features]
        if self.training:
            ids = ids * (torch.rand_like(ids, dtype=torch.float32) > 0.02)  # teaches the unknown word's row
        words = self.table[ids] + self.change(ids.clamp(max=TUNED_WORDS))
        if not self.training:
            return words
        # One draw for a whole sequence: drawing for every word takes as long as a small LSTM does.
        like = words[:, :1]
        kept = nn.functional.dropout(torch.ones_like(like), self.dropout)
        return (words + self.noise * torch.randn_like(like) if self.noise else words) * kept

    def folded(self, vocabulary: Vocabulary) -> Vocabulary:
        """The vocabulary that serving looks words up in."""
        with torch.no_grad():
            return Vocabulary(vocabulary.words, self.eval()(torch.arange(len(self.table))[None])[0].numpy())


class Lstm(nn.Module):
    """An LSTM over right-padded sequences. Two one-way LSTMs are faster on a CPU than one packed two-way LSTM."""

    def __init__(self, inputs: int, size: int, layers: int = 1, two_way: bool = True) -> None:
        super().__init__()
        self.ahead = nn.LSTM(inputs, size, layers, batch_first=True)
        self.back = nn.LSTM(inputs, size, layers, batch_first=True) if two_way else None
        self.size = size * (2 if two_way else 1)

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:  # [B, T, inputs] -> [B, T, size]
        states = self.ahead(x)[0]
        if self.back is None:
            return states
        return torch.cat([states, _reverse(self.back(_reverse(x, mask))[0], mask)], dim=-1)


def _reverse(x: Tensor, mask: Tensor | None) -> Tensor:
    if mask is None:
        return x.flip(1)
    batch, steps = mask.shape
    order = (mask.sum(1, keepdim=True) - 1 - torch.arange(steps, device=x.device)) % steps
    order = order + steps * torch.arange(batch, device=x.device)[:, None]
    return x.reshape(batch * steps, -1).index_select(0, order.flatten()).view(batch, steps, -1)


def pool(states: Tensor, mask: Tensor | None, how: str) -> Tensor:  # [B, T, size] -> [B, size]
    if mask is None:
        return states.amax(1) if how == "max" else states.mean(1) if how == "mean" else states[:, -1]
    if how == "max":
        return (states - 1e4 * ~mask[..., None]).max(1).values
    if how == "mean":
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return states[torch.arange(len(states)), mask.sum(1) - 1]


def over_ragged(
    read: Callable[[Tensor, Tensor], Tensor], rows: Sequence[Sequence[int] | np.ndarray], device: torch.device
) -> Tensor:
    """`read(ids, mask)` for sequences of any length, run in groups of like length to spare the padding."""
    lengths = np.array([len(row) for row in rows])
    order = np.argsort(lengths, kind="stable")
    results = []
    for group in np.split(order, np.searchsorted(lengths[order], [5, 11, 20, 36])):
        if len(group):
            mask = np.arange(lengths[group].max()) < lengths[group, None]
            ids = np.zeros(mask.shape, dtype=np.int64)
            ids[mask] = np.concatenate([rows[i] for i in group])
            results.append(read(torch.from_numpy(ids).to(device), torch.from_numpy(mask).to(device)))
    return torch.cat(results)[torch.from_numpy(np.argsort(order)).to(device)]
