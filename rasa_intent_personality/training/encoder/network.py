"""The encoder's network: BERT's, with the three projections of attention joined into one."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

_EPSILON = 1e-12  # of BERT's layer norms
_LAYER_NAMES = {
    "attended": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


@dataclass(frozen=True)
class Shape:
    """The sizes of the network."""

    pieces: int
    size: int
    layers: int
    heads: int
    inner_size: int
    positions: int


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.size = shape.heads, shape.size
        self.project = nn.Linear(shape.size, 3 * shape.size)
        self.attended = nn.Linear(shape.size, shape.size)
        self.attention_norm = nn.LayerNorm(shape.size, _EPSILON)
        self.widen = nn.Linear(shape.size, shape.inner_size)
        self.narrow = nn.Linear(shape.inner_size, shape.size)
        self.output_norm = nn.LayerNorm(shape.size, _EPSILON)

    def forward(self, states: Tensor, visible: Tensor | None) -> Tensor:
        rows, head_size = int(states.shape[0]), self.size // self.heads
        projected = self.project(states).reshape(rows, -1, 3 * self.heads, head_size).transpose(1, 2)
        queries, keys, values = projected.split(self.heads, dim=1)
        attended = functional.scaled_dot_product_attention(queries, keys, values, visible, scale=head_size**-0.5)
        states = self.attention_norm(states + self.attended(attended.transpose(1, 2).reshape(rows, -1, self.size)))
        return self.output_norm(states + self.narrow(functional.gelu(self.widen(states))))


class EncoderNetwork(nn.Module):
    """Word pieces to one vector for each. Their mean is the text's vector."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.pieces = nn.Embedding(shape.pieces, shape.size).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.size).requires_grad_(False)
        self.norm = nn.LayerNorm(shape.size, _EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, ids: Tensor, places: Tensor | None = None, owners: Tensor | None = None) -> Tensor:
        """[rows, pieces] to [rows, pieces, size].

        In training a row holds several texts. `places` then gives each piece's position in its own text, and `owners`
        the number of that text, so that no text sees another.
        """
        positions = self.positions(torch.arange(ids.shape[1]) if places is None else places)
        visible = None if owners is None else owners[:, None, :, None] == owners[:, None, None, :]
        states = self.norm(self.pieces(ids) + positions)
        for layer in self.layers:
            states = layer(states, visible)
        return states


def load_bert(weights_file: Path, shape: Shape) -> EncoderNetwork:
    """A network with the first `shape.layers` layers of a BERT checkpoint in safetensors form."""
    bert = load_file(weights_file)
    first_segment = bert["embeddings.token_type_embeddings.weight"][0]  # the only one in use, so a constant
    state = {
        "pieces.weight": bert["embeddings.word_embeddings.weight"],
        "positions.weight": bert["embeddings.position_embeddings.weight"] + first_segment,
    }
    for part in ("weight", "bias"):
        state[f"norm.{part}"] = bert[f"embeddings.LayerNorm.{part}"]
        for number in range(shape.layers):
            ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
            projections = [bert[f"{theirs}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            state[f"{ours}.project.{part}"] = torch.cat(projections)
            state |= {f"{ours}.{new}.{part}": bert[f"{theirs}.{old}.{part}"] for new, old in _LAYER_NAMES.items()}
    network = EncoderNetwork(shape)
    network.load_state_dict(state)
    return network
