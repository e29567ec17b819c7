"""Tune the encoder on all tasks at once, while holding it near the original so that it keeps what it knew."""

import copy
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from ...reading.tidying import tidy
from ..corpora.typing_noise import mistyped
from ..loop import fingerprint, save_state
from .network import EncoderNetwork
from .packing import Read, read_together
from .tasks import Head, Task

_MAX_PIECES = 160  # of a training text
_JOINED_LENGTH = 100  # characters of a text that may be joined with others
_SAVE_EVERY = 100  # steps


@dataclass(frozen=True)
class EncoderSchedule:
    """How the encoder is tuned."""

    steps: int = 2000
    learning_rate: float = 1e-4
    head_learning_rate: float = 2e-3
    warm_up: int = 110  # steps over which the rates rise
    decay: int = 2090  # steps over which they would then fall to 0
    cool_down: int = 200  # the last steps, over which what is left of them fades out
    hold_texts: float = 2.0  # the weight of the distance to the original's vector of the text
    hold_pieces: float = 2.0  # and to its vectors of the pieces
    noise: float = 0.2  # the share of texts that are mistyped; the original still reads them clean
    joined: float = 0.15  # the share of texts that are read as one sentence among others; the original reads each alone
    seed: int = 0

    def rate_share(self, step: int) -> float:
        """The share of the full learning rates that a step uses."""
        middle = step + 0.5
        planned = min(middle / self.warm_up, 1 - (middle - self.warm_up) / self.decay)
        return max(planned, 0) * min(1, (self.steps - middle) / self.cool_down)


class _Tuner(nn.Module):
    """The network that learns, the original that it is held near, and the heads."""

    def __init__(
        self, original: EncoderNetwork, tokenizer: Tokenizer, tasks: Sequence[Task], schedule: EncoderSchedule
    ) -> None:
        super().__init__()
        self.tokenizer, self.tasks, self.schedule = tokenizer, tasks, schedule
        self.network = copy.deepcopy(original)
        self.heads = nn.ModuleList(Head(task, original.shape.size) for task in tasks)
        self.read_by_original = partial(self._read, original)  # as an attribute, the original would be saved too

    @torch.no_grad()
    def read_original(self, texts: Sequence[str]) -> Read:
        return self.read_by_original(texts, [[number] for number in range(len(texts))])

    def start_heads(self) -> None:
        for task, head in zip(self.tasks, self.heads):
            head.start_from(task, lambda texts: self.read_original(texts).vectors)  # type: ignore[operator]

    def losses(self, step: int) -> dict[str, Tensor]:
        """Each task's loss and the distance to the original, all divided by the step's number of examples."""
        rng = random.Random(f"{self.schedule.seed} {step}")
        batches = [task.batch(step) for task in self.tasks]
        examples = [example for batch in batches for example in batch]
        clean = [example.text for example in examples]
        typed = [mistyped(text, rng) if rng.random() < self.schedule.noise else text for text in clean]
        others = list(dict.fromkeys(example.other for example in examples if example.other))
        messages = _messages(typed, self.schedule.joined, rng) + [[len(typed) + i] for i in range(len(others))]
        read = self._read(self.network, [*typed, *others], messages)
        other_rows = [len(clean) + others.index(example.other) if example.other else 0 for example in examples]

        sizes = [len(batch) for batch in batches]
        parts = zip(batches, read.vectors[: len(clean)].split(sizes), read.vectors[other_rows].split(sizes))
        losses = {task.name: head(*part) for task, head, part in zip(self.tasks, self.heads, parts) if part[0]}
        holds = torch.tensor([task.hold for task, batch in zip(self.tasks, batches) for _ in batch])
        losses["hold"] = holds @ self._distances(read, clean, typed)
        return {name: loss / len(examples) for name, loss in losses.items()}

    def _distances(self, read: Read, clean: list[str], typed: list[str]) -> Tensor:
        """How far each text has moved from the original. A mistyped one has other pieces, so only its mean counts."""
        original = self.read_original(clean)
        of_texts = 1 - (read.vectors[: len(clean)] * original.vectors).sum(dim=1)
        of_pieces = [
            1 - functional.cosine_similarity(read.pieces[i], original.pieces[i]).mean() if text == typed[i] else far
            for i, (text, far) in enumerate(zip(clean, of_texts))
        ]
        return self.schedule.hold_texts * of_texts + self.schedule.hold_pieces * torch.stack(of_pieces)

    def _read(self, network: EncoderNetwork, texts: Sequence[str], messages: Sequence[Sequence[int]]) -> Read:
        cut = [self.tokenizer.encode(tidy(text).text).ids for text in texts]
        cut = [ids if len(ids) > 2 else self.tokenizer.encode(".").ids for ids in cut]  # a mean needs a piece
        return read_together(network, [ids[:-1][: _MAX_PIECES - 1] + ids[-1:] for ids in cut], messages)


def _messages(texts: Sequence[str], joined: float, rng: random.Random) -> list[list[int]]:
    """The numbers of the texts, most of them alone. Some that end as a sentence does go together in threes."""
    sentences = [i for i, text in enumerate(texts) if text.endswith((".", "?", "!")) and len(text) <= _JOINED_LENGTH]
    chosen = rng.sample(sentences, min(len(sentences), round(joined * len(texts))))
    return [chosen[i : i + 3] for i in range(0, len(chosen), 3)] + [[i] for i in range(len(texts)) if i not in chosen]


def tune(
    original: EncoderNetwork, tokenizer: Tokenizer, tasks: Sequence[Task], schedule: EncoderSchedule, work: Path
) -> EncoderNetwork:
    """Return a tuned copy of `original`. A run with the same tasks and schedule resumes from its state in `work`."""
    torch.manual_seed(schedule.seed)
    tuner = _Tuner(original, tokenizer, tasks, schedule)
    rates = (schedule.learning_rate, schedule.head_learning_rate)
    groups = [[p for p in part.parameters() if p.requires_grad] for part in (tuner.network, tuner.heads)]
    optimizer = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), fused=True)
    checkpoint = work / f"encoder-{fingerprint(original.shape, tasks, schedule)}.pt"
    state: dict[str, Any] = {"step": 0}
    if checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True)
        tuner.load_state_dict(state["tuner"])
        optimizer.load_state_dict(state["optimizer"])
    else:
        tuner.start_heads()

    recent: dict[str, float] = {}
    bar = tqdm(range(state["step"], schedule.steps), initial=state["step"], total=schedule.steps, mininterval=10)
    for step in bar:
        for group, rate in zip(optimizer.param_groups, rates):
            group["lr"] = rate * schedule.rate_share(step)
        losses = tuner.losses(step)
        optimizer.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(groups[0], 2.0, foreach=True)
        optimizer.step()
        recent |= {name: 0.97 * recent.get(name, loss.item()) + 0.03 * loss.item() for name, loss in losses.items()}
        bar.set_postfix(recent, refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == schedule.steps:
            save_state({"step": step + 1, "tuner": tuner.state_dict(), "optimizer": optimizer.state_dict()}, checkpoint)
    return tuner.network
