"""The one training loop: seeded, with a progress bar, early stopping, and a checkpoint after every epoch."""

import copy
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from ..errors import InputError

Network = TypeVar("Network", bound=nn.Module)
Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Schedule:
    epochs: int = 20
    patience: int = 2  # epochs without a better validation score before stopping
    learning_rate: float = 2e-3
    weight_decay: float = 0.01
    seed: int = 0
    device: str = "auto"  # auto, cpu, cuda or cuda:N

    def torch_device(self) -> torch.device:
        if self.device.startswith("cuda") and not torch.cuda.is_available():
            raise InputError("torch finds no GPU. Set device to cpu or auto.")
        if self.device == "auto":
            return torch.device("cuda" if torch.cuda.is_available() else "cpu")
        return torch.device(self.device)


def fingerprint(*parts: Any) -> str:
    """A name for a run's saved state, so that other data or settings never resume from it.

    Give it all that the result depends on. It reads through containers, networks and the attributes of other objects.
    """
    digest = hashlib.sha256()
    for content in _contents(parts):
        digest.update(content)
    return digest.hexdigest()[:16]


def _contents(value: Any) -> Iterator[bytes]:
    """The value as bytes that are the same in every process, which a pickle's are not."""
    if isinstance(value, Schedule):  # a run may go on on another device
        value = asdict(replace(value, device=""))
    elif isinstance(value, nn.Module):
        value = dict(chain(value.named_parameters(), value.named_buffers()))
    elif isinstance(value, Tensor):
        value = value.detach().cpu().numpy()
    elif hasattr(value, "__dict__"):
        value = {name: part for name, part in vars(value).items() if not callable(part) or isinstance(part, nn.Module)}
    if isinstance(value, np.ndarray):
        yield f"{value.dtype.str}{value.shape}".encode() + value.tobytes()
    elif isinstance(value, (dict, list, tuple)):
        yield b"[%d" % len(value)
        for part in value.items() if isinstance(value, dict) else value:
            yield from _contents(part)
    else:
        yield f"{value!a},".encode()


def save_state(state: Any, path: Path) -> None:
    """A kill leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def fit(
    network: Network,
    batches: Callable[[np.random.Generator], Sequence[Batch]],
    losses: Callable[[Network, Batch], Iterator[Tensor]],
    score: Callable[[Network], float],
    schedule: Schedule,
    checkpoint: Path | None,
    progress: bool = True,
) -> Network:
    """Return, on the CPU, the running average of the weights at the epoch with the best validation `score`.

    Each loss that `losses` yields gets a backward pass and an update of its own.
    """
    network.to(schedule.torch_device())
    average = copy.deepcopy(network).eval()
    trained = [p for p in network.parameters() if p.requires_grad]
    averaged = [p for p in average.parameters() if p.requires_grad]
    optimizer = torch.optim.AdamW(trained, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True)
    parts: dict[str, Any] = {"network": network, "average": average, "optimizer": optimizer}
    state: dict[str, Any] = {"epoch": 0, "best_epoch": 0, "best_score": -np.inf, "best": None}
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, weights_only=True, map_location="cpu")
        for name, part in parts.items():
            part.load_state_dict(state[name])

    while state["epoch"] < schedule.epochs and state["epoch"] - state["best_epoch"] < schedule.patience:
        epoch = state["epoch"] = state["epoch"] + 1
        torch.manual_seed(schedule.seed * 1000 + epoch)  # by epoch, so that a resumed run equals an unbroken one
        todo = batches(np.random.default_rng([schedule.seed, epoch]))
        network.train()
        with tqdm(total=len(todo), desc=f"epoch {epoch}", disable=not progress, mininterval=1) as bar:
            for batch in todo:
                for loss in losses(network, batch):
                    optimizer.zero_grad()
                    loss.backward()
                    nn.utils.clip_grad_norm_(trained, 5.0, foreach=True)
                    optimizer.step()
                with torch.no_grad():  # the average spans about a third of an epoch
                    torch._foreach_lerp_(averaged, trained, min(1.0, 3 / len(todo)))  # type: ignore[arg-type]
                bar.update()
            with torch.no_grad():
                result = float(score(average))
            bar.set_postfix(validation=f"{result:.4f}")
        if state["best"] is None or result > state["best_score"]:
            state.update(best_epoch=epoch, best_score=result, best=copy.deepcopy(average.state_dict()))
        if checkpoint:
            save_state({**state, **{name: part.state_dict() for name, part in parts.items()}}, checkpoint)
    average.load_state_dict(state["best"])
    return average.cpu()
