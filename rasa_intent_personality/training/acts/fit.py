"""Train a dialogue-act model on labelled dialogues, and write its bundle."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import Tensor, nn

from ...acts.tagger import ACT, ActTagger
from ...acts.window import SAME_SPEAKER
from ...dialogue import Dialogue
from ...errors import InputError
from ...reading.reader import Reader
from ...reading.vocabulary import Vocabulary
from ...reports.act_scores import score_tagger
from ...storage.bundle import Bundle, check_replaceable, write_bundle
from ..cards import About, card, label_scores
from ..export import export_graph, load_weights, save_weights
from ..layers import over_ragged
from ..loop import Schedule, fingerprint, fit
from ..words import build_vocabulary
from .data import ActData
from .networks import ActConfig, ActNetwork, JointNetwork

Network = ActNetwork | JointNetwork
Batch = tuple[np.ndarray, np.ndarray]


@dataclass
class TrainedActs:
    network: Network
    config: ActConfig
    vocabulary: Vocabulary
    labels: dict[str, list[str]]
    keywords: list[str]
    temperatures: list[float]
    reader: Reader


def train_acts(
    train: Sequence[Dialogue],
    validation: Sequence[Dialogue],
    out: Path,
    work: Path,
    config: ActConfig,
    schedule: Schedule,
    about: About,
    base: Bundle | None = None,
    measure: Callable[[ActTagger], dict[str, Any]] | None = None,
) -> Bundle:
    """Train, or fine-tune `base`, and write the bundle. `measure` scores the exported model for its card."""
    check_replaceable(out)
    model = fit_acts(train, validation, work, config, schedule, base)
    manifest = {
        "labels": model.labels,
        "settings": {**asdict(config), "vectors": config.vectors and Path(config.vectors).name},
        "encoder": model.reader.reference,
        "keywords": model.keywords,
        **about.provenance(schedule),
    }
    with write_bundle(out, "acts", manifest) as draft:
        export_acts(model, draft)
        tagger = ActTagger(Bundle(draft, manifest))
        metrics = manifest["metrics"] = measure(tagger) if measure else {"validation": score_tagger(tagger, validation)}
        names = "\n".join(f"- `{output}`: {', '.join(labels)}" for output, labels in model.labels.items())
        sections = {"Labels": names, "Scores": label_scores(metrics)}
        (draft / "card.md").write_text(card(out.name, about, sections), "utf-8")
    return Bundle.open(out)


def fit_acts(
    train: Sequence[Dialogue],
    validation: Sequence[Dialogue],
    work: Path,
    config: ActConfig,
    schedule: Schedule,
    base: Bundle | None = None,
) -> TrainedActs:
    labels = _labels_of(train, base)
    reader = Reader.load(config.encoder)
    data, held = ActData(train, labels, config.history), ActData(validation, labels, config.history)
    if not held.runs:
        raise InputError("No validation turn has a label that training has. Give more labelled conversations.")
    if base:
        vocabulary, keywords = Vocabulary.load(base.folder), base.manifest["keywords"]
    else:
        texts = (turn.text or "" for dialogue in train for turn in dialogue.turns)
        vocabulary, keywords = build_vocabulary(texts, config.vectors, config.word_size, config.vocabulary), []
    data.read(vocabulary, reader, work, config.questions)
    held.read(vocabulary, reader, work, config.questions)
    if config.keywords and not base:
        vocabulary, keywords = data.with_keywords(vocabulary, config.keywords)

    torch.manual_seed(schedule.seed)
    kind = JointNetwork if config.discourse == "joint" else ActNetwork
    network: Network = kind(config, vocabulary.table, labels, data.encoded.shape[1])
    if base:
        _inherit(network, labels, base)
    weights = [(allowed.sum(axis=0) + 1.0) ** -config.balance for allowed in data.allowed]
    size = min(config.batch, max(8, len(data.windows) // 30))  # a small corpus still gets enough steps
    name = fingerprint(config, schedule, labels, network, data, held)
    network = fit(
        network,
        lambda rng: data.batches(size, rng),
        lambda net, batch: losses(net, data, batch, weights),
        lambda net: _score(net, held),
        schedule,
        work / f"acts-{name}.pt",
    )
    with torch.no_grad():
        temperatures = [_temperature(*pair) for pair in held_out_logits(network, held)]
    return TrainedActs(network, config, network.words.folded(vocabulary), labels, keywords, temperatures, reader)


def _labels_of(dialogues: Sequence[Dialogue], base: Bundle | None) -> dict[str, list[str]]:
    """The labels of each output, the act first. A base model's labels stay where the new ones are among them."""
    found: dict[str, set[str]] = {}
    for dialogue in dialogues:
        for known in dialogue.labels:
            for output, names in known.items():
                found.setdefault(output, set()).update(names)
    for output, names in (base.manifest["labels"] if base else {}).items():
        if output in found and found[output] <= set(names):
            found[output] = set(names)
    if not found or min(map(len, found.values())) < 2:
        raise InputError("Training needs at least two different labels for each output.")
    return {output: sorted(found[output]) for output in sorted(found, key=lambda output: (output != ACT, output))}


def _inherit(network: Network, labels: Mapping[str, list[str]], base: Bundle) -> None:
    """Start from the base model's weights. A label that it also has keeps its row of the output layer."""
    old, new = load_weights(base.folder), network.state_dict()
    old_outputs = list(base.manifest["labels"])
    for name, tensor in new.items():
        layer, _, rest = name.partition(".")
        if layer in ("heads", "hidden"):
            place, _, rest = rest.partition(".")
            output = list(labels)[int(place)]
            if output not in old_outputs:
                continue
            name = f"{layer}.{old_outputs.index(output)}.{rest}"
        if layer == "heads" and old[name].shape[1:] == tensor.shape[1:]:
            for row, label in enumerate(base.manifest["labels"][output]):
                if label in labels[output]:
                    tensor[labels[output].index(label)] = old[name][row]
        elif name in old and old[name].shape == tensor.shape:
            tensor.copy_(old[name])


def _inputs(network: Network, data: ActData, windows: np.ndarray, batch: Batch) -> tuple[Tensor, ...]:
    device = network.words.table.device
    distinct, where = np.unique(windows, return_inverse=True)
    sentences = over_ragged(
        lambda ids, mask: network.sentence(network.words(ids), mask), [data.ids[i] for i in distinct], device
    )
    rows, roles = batch
    return (
        sentences.index_select(0, torch.from_numpy(where.ravel()).to(device)).view(*windows.shape, -1),
        torch.from_numpy(roles).to(device),
        torch.from_numpy(data.encoded[data.encoded_row[rows]]).float().to(device),
        torch.from_numpy(data.asked_of(rows, roles)).float().to(device),
    )


def surprise(logits: Tensor, allowed: np.ndarray) -> Tensor:
    """Minus the log of the probability of all allowed labels together; 0 where the output is not known."""
    mask = torch.from_numpy(allowed).to(logits.device)
    return (logits.logsumexp(-1) - (logits - 1e4 * ~mask).logsumexp(-1)) * mask.any(-1)


def losses(network: Network, data: ActData, batch: Batch, weights: Sequence[np.ndarray]) -> Iterator[Tensor]:
    rows = batch[0]

    def loss(task: int, logits: Tensor) -> Tensor:
        allowed = data.allowed[task][rows]
        weight = allowed @ weights[task] / np.maximum(allowed.sum(axis=1), 1)
        weight = weight * allowed.any(axis=1).sum() / max(weight.sum(), 1e-9)
        return (surprise(logits, allowed) * torch.from_numpy(weight).to(logits)).mean()

    if isinstance(network, JointNetwork):  # one pass for each task, given the true acts
        for task in range(len(data.allowed)):
            sentence = _inputs(network, data, data.windows[rows, -1:], batch)[0][:, 0]
            act = data.allowed[0][rows] if task else data.previous_act[rows]
            yield loss(task, network.task(task, sentence, torch.from_numpy(act).to(sentence)))
    else:
        outputs = network(*_inputs(network, data, data.windows[rows], batch))
        yield torch.stack([loss(task, logits) for task, logits in enumerate(outputs)]).sum()


def held_out_logits(network: Network, data: ActData) -> list[tuple[Tensor, np.ndarray]]:
    """For each output, the logits and the allowed labels of the rows where it is known."""
    outputs = [network(*_inputs(network, data, data.windows[batch[0]], batch)) for batch in data.batches(512)]
    return [
        (torch.cat(logits).cpu()[allowed.any(axis=1)], allowed[allowed.any(axis=1)])
        for logits, allowed in zip(zip(*outputs), data.allowed)
    ]


def _score(network: Network, data: ActData) -> float:
    """Accuracy, with the loss to tell apart the epochs that a small validation set scores alike."""
    scores = [
        allowed[np.arange(len(allowed)), logits.argmax(-1)].mean() - 0.01 * surprise(logits, allowed).mean().item()
        for logits, allowed in held_out_logits(network, data)
        if len(allowed)
    ]
    return float(np.mean(scores))


def _temperature(logits: Tensor, allowed: np.ndarray) -> float:
    if len(allowed) < 100:  # too few rows to judge calibration by
        return 1.0
    return minimize_scalar(lambda t: surprise(logits / t, allowed).sum().item(), bounds=(0.5, 3), method="bounded").x


class _Probabilities(nn.Module):
    def __init__(self, model: TrainedActs) -> None:
        super().__init__()
        self.network, self.temperatures = model.network, model.temperatures

    def forward(self, sentences: Tensor, roles: Tensor, encoded: Tensor, asked: Tensor) -> list[Tensor]:
        outputs = self.network(sentences, roles, encoded, asked)
        return [(logits / float(t)).softmax(-1) for logits, t in zip(outputs, self.temperatures)]


def export_acts(model: TrainedActs, folder: Path) -> None:
    model.vocabulary.save(folder)
    save_weights(model.network, folder)
    words = torch.zeros(1, 3, model.vocabulary.table.shape[1])
    export_graph(model.network.sentence, folder / "sentence.onnx", {"words": (words, 1)}, ["sentence"])
    width = model.config.history + 1
    inputs = {
        "sentences": (torch.zeros(2, width, model.network.sentence.size), 0),
        "roles": (torch.full((2, width), SAME_SPEAKER), 0),
        "encoded": (torch.zeros(2, model.reader.size), 0),
        "asked": (torch.zeros(2, model.reader.size), 0),
    }
    outputs = [f"output_{task}" for task in range(len(model.labels))]
    export_graph(_Probabilities(model), folder / "discourse.onnx", inputs, outputs)
