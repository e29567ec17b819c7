"""From a BERT checkpoint to the encoder's bundle."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from tokenizers import Tokenizer

from ...reading.encoder_files import SHIPPED_ENCODER, TOKENIZER
from ...storage.bundle import Bundle, check_replaceable, write_bundle
from ..cards import About, card, table
from .emoji import add_emoji
from .export import export_encoder
from .fit import EncoderSchedule, tune
from .network import EncoderNetwork, Shape, load_bert
from .tasks import Task

START_FILES = ["config.json", "model.safetensors", TOKENIZER]


def load_start(folder: Path, layers: int | None = None) -> tuple[EncoderNetwork, Tokenizer]:
    """The BERT model whose START_FILES are in `folder`, or its first `layers`, with pieces for emoji."""
    config = json.loads((folder / "config.json").read_bytes())
    shape = Shape(
        pieces=config["vocab_size"],
        size=config["hidden_size"],
        layers=layers or config["num_hidden_layers"],
        heads=config["num_attention_heads"],
        inner_size=config["intermediate_size"],
        positions=config["max_position_embeddings"],
    )
    network, tokenizer = load_bert(folder / "model.safetensors", shape), Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    add_emoji(network, tokenizer)
    return network, tokenizer


def train_encoder(
    start: tuple[EncoderNetwork, Tokenizer],
    tasks: Sequence[Task],
    out: Path,
    work: Path,
    schedule: EncoderSchedule,
    about: About,
    measure: Callable[[Path], Mapping[str, float]],
) -> Bundle:
    """Tune what `load_start` gave, and write the bundle. `measure` scores the exported encoder for its card."""
    check_replaceable(out)
    original, tokenizer = start
    network = tune(original, tokenizer, tasks, schedule, work)
    taught = [[task.name, task.kind, len(task.examples), int(schedule.steps * task.per_step)] for task in tasks]
    columns = ["task", "kind", "examples", "times drawn"]
    manifest = {
        "settings": asdict(network.shape),
        "tasks": [dict(zip(columns, row)) for row in taught],
        **about.provenance(schedule),
    }
    with write_bundle(out, "encoder", manifest) as draft:
        export_encoder(network, tokenizer, draft)
        metrics = manifest["metrics"] = measure(draft)
        sections = {"Tasks": table(columns, taught), "Scores": table(["intents", "accuracy"], metrics.items())}
        (draft / "card.md").write_text(card(SHIPPED_ENCODER, about, sections), "utf-8")
    return Bundle.open(out)
