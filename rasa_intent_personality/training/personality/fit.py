"""Fit a personality model on some of the people, and score others with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ..layers import over_ragged
from ..loop import Schedule, fit
from .data import Block, PeopleData, Start
from .direct import Direct, fit_direct
from .han import Han, HanConfig

ENCODER_SCALE = 8.0  # a unit vector's parts are small beside an LSTM's
NETWORK_SHARE = 1 / 3  # of the score, where there is a direct path too


@dataclass(frozen=True)
class Base:
    """A trained model to go on from."""

    document: dict[str, Tensor]
    direct: Direct | None


@dataclass
class PersonalityModel:
    """Scores are [people, corpora, traits], each in standard deviations of that corpus' labels."""

    networks: list[Han]  # one, or one for each trait
    direct: Direct | None
    label_mean: np.ndarray  # [corpora, traits]
    label_spread: np.ndarray
    extra_mean: np.ndarray
    extra_spread: np.ndarray

    def network_scores(self, network: Han, data: PeopleData, people: Sequence[Sequence[Block]]) -> Tensor:
        device = network.head.weight.device
        blocks = [block for person in people for block in person]
        rows = np.concatenate([block.sentences for block in blocks])
        parts = [torch.from_numpy(data.pretrained[rows]), ENCODER_SCALE * torch.from_numpy(data.encoded[rows]).float()]
        parts = [part.float().to(device) for part in parts]
        if network.sentence:
            parts.insert(0, over_ragged(network.sentence, [data.ids[row] for row in rows], device))
        sentences = torch.cat(parts, dim=1)
        places = np.split(np.arange(len(rows)), np.cumsum([len(block.sentences) for block in blocks])[:-1])

        def read(place: Tensor, mask: Tensor) -> Tensor:
            return network.read(sentences.index_select(0, place.flatten()).view(*place.shape, -1), mask)

        extra = (np.array([block.extra for block in blocks]) - self.extra_mean) / self.extra_spread
        scores = network.score(over_ragged(read, places, device), torch.from_numpy(extra).to(sentences))
        weighted = scores * torch.tensor([block.share for block in blocks]).to(scores)[:, None]
        means = torch.stack([part.sum(0) for part in weighted.split([len(person) for person in people])])
        return means.view(len(people), len(self.label_mean), -1)

    def predict(self, data: PeopleData, people: Sequence[Sequence[Block]]) -> np.ndarray:
        with torch.no_grad():
            batches = [people[i : i + 64] for i in range(0, len(people), 64)]
            each = [torch.cat([self.network_scores(net, data, batch) for batch in batches]) for net in self.networks]
        scores = torch.cat(each, dim=-1).numpy()
        return NETWORK_SHARE * scores + (1 - NETWORK_SHARE) * self.direct.predict(people) if self.direct else scores


def fit_personality(
    data: PeopleData,
    rows: np.ndarray,
    start: Start,
    config: HanConfig,
    schedule: Schedule,
    checkpoint: Path | None = None,
    base: Base | None = None,
) -> PersonalityModel:
    """Only `rows` are looked at. An eighth of them decides when to stop."""
    corpus, corpora = data.corpus, range(len(data.names))
    mean = np.array([data.labels[rows[corpus[rows] == c]].mean(axis=0) for c in corpora])
    spread = np.array([data.labels[rows[corpus[rows] == c]].std(axis=0) for c in corpora]).clip(1e-6)
    targets = (data.labels - mean[corpus]) / spread[corpus]
    extra = np.array([block.extra for row in rows for block in data.whole[row]])
    # Many document features would drown the network's own: together they get the spread of about eight.
    extra_spread = (extra.std(axis=0) + 1e-3 * (1e-3 + np.abs(extra.mean(axis=0)))) * max(1, extra.shape[1] / 8) ** 0.5
    model = PersonalityModel([], None, mean, spread, extra.mean(axis=0), extra_spread)
    if config.direct:
        people = [data.whole[row] for row in rows]
        model.direct = fit_direct(
            people, corpus[rows], targets[rows], len(data.categories), base.direct if base else None
        )
    held, train = np.split(np.random.default_rng(schedule.seed).permutation(rows), [max(2, len(rows) // 8)])

    def fit_network(traits: list[int]) -> Han:
        def loss(network: Han, batch: np.ndarray) -> Tensor:
            scores = model.network_scores(network, data, [data.whole[row] for row in batch])
            scores = scores[np.arange(len(batch)), corpus[batch]]
            label, target, middle, scale = (
                torch.from_numpy(array[:, traits]).to(scores)
                for array in (data.labels[batch], targets[batch], mean[corpus[batch]], spread[corpus[batch]])
            )
            logits = 4 * (middle + scale * scores - 0.5)  # the line that touches the logit at one half
            entropy = 2 * nn.functional.binary_cross_entropy_with_logits(logits, label.clamp(0, 1), reduction="none")
            binary = torch.from_numpy(data.binary[corpus[batch], None]).to(scores.device)
            return torch.where(binary, entropy, (scores - target) ** 2).mean()

        def losses(network: Han, batch: np.ndarray) -> Iterator[Tensor]:
            yield loss(network, batch)

        torch.manual_seed(schedule.seed)
        frozen = data.pretrained.shape[1] + data.encoded.shape[1]
        network = Han(config, start.sentence, frozen, extra.shape[1], len(corpora) * len(traits))
        if base:
            network.document.load_state_dict(base.document)
        return fit(
            network,
            lambda rng: np.array_split(rng.permutation(train), max(1, len(train) // config.batch)),
            losses,
            lambda net: (
                -sum(len(b) * loss(net, b).item() for b in np.array_split(held, 1 + len(held) // 64)) / len(held)
            ),
            schedule,
            checkpoint and checkpoint.with_name(f"{checkpoint.stem}-{traits[0]}.pt"),
            progress=checkpoint is not None,
        )

    everything = list(range(len(data.traits)))
    model.networks = [
        fit_network(traits) for traits in ([[t] for t in everything] if config.separate else [everything])
    ]
    return model
