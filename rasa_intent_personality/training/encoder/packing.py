"""Many short texts through the network at once, packed into rows so that almost no work goes on padding."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .network import EncoderNetwork

_ROW_PIECES = 64  # unless a text is longer


@dataclass(frozen=True)
class Read:
    """What the network makes of some texts."""

    vectors: Tensor  # [texts, size], unit length
    pieces: Sequence[Tensor]  # for each text, [pieces, size]


def read_packed(network: EncoderNetwork, texts: Sequence[Sequence[int]]) -> Read:
    """Each text, given as piece ids, gets the vectors that a pass of its own would give."""
    width = max(_ROW_PIECES, *map(len, texts))
    starts = _starts([len(text) for text in texts], width)
    cells = torch.tensor([start + place for start, text in zip(starts, texts) for place in range(len(text))])
    rows = int(cells.max()) // width + 1

    def grid(values: list[int], padding: int) -> Tensor:
        return torch.full((rows * width,), padding).index_put((cells,), torch.tensor(values)).view(rows, width)

    ids = grid([piece for text in texts for piece in text], 0)
    places = grid([place for text in texts for place in range(len(text))], 0)
    owners = grid([number for number, text in enumerate(texts) for _ in text], -1)
    pieces = network(ids, places, owners).flatten(0, 1)[cells].split([len(text) for text in texts])
    return Read(functional.normalize(torch.stack([states.mean(dim=0) for states in pieces])), pieces)


def read_together(network: EncoderNetwork, texts: Sequence[Sequence[int]], messages: Sequence[Sequence[int]]) -> Read:
    """Read the texts as the sentences of `messages`, each of which lists the numbers of its texts.

    A text that shares its message gets the mean of its own pieces, as a sentence does in serving. The pieces that
    are returned leave out the markers at a text's start and end.
    """
    start, end = texts[0][0], texts[0][-1]
    joined = [[start, *(piece for number in message for piece in texts[number][1:-1]), end] for message in messages]
    read = read_packed(network, joined)
    vectors, pieces = {}, {}
    for message, vector, states in zip(messages, read.vectors, read.pieces):
        for number, own in zip(message, states[1:-1].split([len(texts[number]) - 2 for number in message])):
            pieces[number] = own
            vectors[number] = vector if len(message) == 1 else functional.normalize(own.mean(dim=0), dim=0)
    numbers = range(len(texts))
    return Read(torch.stack([vectors[number] for number in numbers]), [pieces[number] for number in numbers])


def _starts(lengths: Sequence[int], width: int) -> list[int]:
    """Each text's first cell, counting along the rows. The longest go first, each into the first row with room."""
    used: list[int] = []
    starts = [0] * len(lengths)
    for number in sorted(range(len(lengths)), key=lambda number: -lengths[number]):
        row = next((row for row, taken in enumerate(used) if taken + lengths[number] <= width), len(used))
        if row == len(used):
            used.append(0)
        starts[number] = row * width + used[row]
        used[row] += lengths[number]
    return starts
