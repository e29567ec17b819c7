"""A personality model to the files of a bundle, and a bundle back to something to train from."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ...errors import InputError
from ...reading.vocabulary import Vocabulary
from ...storage.bundle import Bundle
from ..export import export_graph, load_weights, save_weights
from .data import PeopleData, Start
from .direct import Direct
from .fit import ENCODER_SCALE, NETWORK_SHARE, Base, PersonalityModel
from .han import HanConfig, SentenceEncoder


class _Sentence(nn.Module):
    """Every sentence encoder side by side, each on its own columns of the word table."""

    def __init__(self, encoders: list[SentenceEncoder]) -> None:
        super().__init__()
        self.readers = nn.ModuleList(encoder.reader for encoder in encoders)

    def forward(self, words: Tensor) -> Tensor:
        parts = words.chunk(len(self.readers), dim=-1)
        return torch.cat([reader(part) for reader, part in zip(self.readers, parts)], dim=-1)


class _Block(nn.Module):
    """One block's served score: the mean of the corpora's outputs."""

    def __init__(self, model: PersonalityModel, width: int, frozen: int) -> None:
        super().__init__()
        self.networks = nn.ModuleList(model.networks)
        self.model, self.width, self.frozen = model, width, frozen
        self.direct = nn.ParameterDict()
        for name, array in (vars(model.direct) if model.direct else {}).items():
            self.direct[name] = torch.tensor(array if name == "idf" else array.mean(axis=-2), dtype=torch.float32)

    def forward(self, sentences: Tensor, encoded: Tensor, distinct: Tensor, mean: Tensor, extra: Tensor) -> Tensor:
        model, scores = self.model, []
        scaled = (extra - torch.tensor(model.extra_mean).float()) / torch.tensor(model.extra_spread).float()
        for number, network in enumerate(model.networks):
            start = self.frozen + number * self.width
            parts = [
                sentences[:, start : start + self.width] if network.sentence else None,
                sentences[:, : self.frozen],
                ENCODER_SCALE * encoded,
            ]
            block = network.read(torch.cat([part for part in parts if part is not None and part.shape[1]], dim=1)[None])
            score = network.score(block, scaled[None]) if len(model.extra_mean) else network.head(block)
            scores.append(score.view(len(model.label_mean), -1).mean(0))
        if not model.direct:
            return torch.cat(scores)
        idf = self.direct["idf"][distinct]
        direct = idf @ self.direct["bag"][distinct] / idf.square().sum().sqrt().clamp(min=1e-6) + self.direct["bias"]
        for given, name in ((mean, "mean"), (extra, "extra")):
            if len(self.direct[name]):
                direct = direct + given @ self.direct[name]
        return NETWORK_SHARE * torch.cat(scores) + (1 - NETWORK_SHARE) * direct


def export_personality(
    model: PersonalityModel, data: PeopleData, start: Start, config: HanConfig, folder: Path
) -> None:
    encoders = [start.sentence] if config.transfer == "hypercolumn" else []
    encoders += [network.sentence for network in model.networks if network.sentence]
    tables = [encoder.words.folded(start.vocabulary).table for encoder in encoders]
    Vocabulary(start.vocabulary.words, np.concatenate(tables, axis=1)).save(folder)
    np.save(folder / "categories.npy", data.categories)
    words = torch.zeros(1, 3, sum(table.shape[1] for table in tables))
    export_graph(_Sentence(encoders), folder / "sentence.onnx", {"words": (words, 1)}, ["sentence"])
    block = _Block(model, encoders[-1].reader.size, data.pretrained.shape[1])
    inputs = {
        "sentences": (torch.zeros(2, sum(encoder.reader.size for encoder in encoders)), 0),
        "encoded": (torch.zeros(2, data.encoded.shape[1]), 0),
        "distinct": (torch.arange(3), 0),
        "mean": (torch.zeros(data.encoded.shape[1]), None),
        "extra": (torch.zeros(len(model.extra_mean)), None),
    }
    export_graph(block, folder / "block.onnx", inputs, ["scores"])
    kept = {"reader": encoders[0].reader, "document": model.networks[0].document, "direct": block.direct}
    save_weights(nn.ModuleDict(kept), folder)


def _part(weights: dict[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {
        name.removeprefix(f"{prefix}."): tensor for name, tensor in weights.items() if name.startswith(f"{prefix}.")
    }


def start_from(bundle: Bundle) -> Start:
    """A bundle's vocabulary and first sentence encoder."""
    reader, vocabulary = _part(load_weights(bundle.folder), "reader"), Vocabulary.load(bundle.folder)
    gates, inputs = reader["lstm.ahead.weight_ih_l0"].shape
    vocabulary = Vocabulary(vocabulary.words, vocabulary.table[:, :inputs])
    sentence = SentenceEncoder(vocabulary.table, gates // 4)
    sentence.reader.load_state_dict(reader)
    return Start(vocabulary, sentence.requires_grad_(False), bundle.manifest["settings"]["own_language_only"])


def base_from(bundle: Bundle, traits: list[str]) -> Base:
    weights = load_weights(bundle.folder)
    if missing := set(traits) - set(bundle.manifest["labels"]):
        raise InputError(f"The base model has no trait '{missing.pop()}'.")
    columns = [bundle.manifest["labels"].index(trait) for trait in traits]
    arrays = {
        name: tensor.numpy() if name == "idf" else tensor.numpy()[..., None, columns]
        for name, tensor in _part(weights, "direct").items()
    }
    return Base(_part(weights, "document"), Direct(**arrays) if arrays else None)
