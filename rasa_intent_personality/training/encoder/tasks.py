"""What the encoder is taught: tasks, each with its examples and a small head that is thrown away afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

_SHARPNESS = 20.0  # turns cosines into logits
_OPPOSITE_COSINE = 0.35  # a text and its opposite are pushed apart until they are no nearer than this
_PROTOTYPE_EXAMPLES = 6
_HIDDEN = 256


@dataclass(frozen=True)
class Example:
    """A text. Of several `labels` any one is right. `other` is the question that it answers, or its opposite."""

    text: str
    labels: tuple[str, ...] = ()
    other: str | None = None


@dataclass(frozen=True)
class Task:
    """One thing to learn.

    Attributes:
        name: Shown beside its loss.
        kind: `cluster` draws texts of one label together. `label` asks only that a linear head can tell the labels
            apart. `answer` labels a text given its question. `opposite` pushes a text away from its opposite. `keep`
            has no head, so its texts are only held near the original encoder's vectors.
        examples: In the order in which they are used, over and over.
        per_step: How many of them a step takes, on average.
        hold: How strongly its texts are held near the original encoder's vectors.
    """

    name: str
    kind: Literal["cluster", "label", "answer", "opposite", "keep"]
    examples: Sequence[Example]
    per_step: float
    hold: float = 1.0

    def batch(self, step: int) -> list[Example]:
        """The examples of a step. They depend on its number alone, so a resumed run equals an unbroken one."""
        places = range(int(step * self.per_step), int((step + 1) * self.per_step))
        return [self.examples[place % len(self.examples)] for place in places]


class Head(nn.Module):
    """A task's loss, from the vectors of its texts."""

    def __init__(self, task: Task, size: int) -> None:
        super().__init__()
        self.kind = task.kind
        self.labels = sorted({label for example in task.examples for label in example.labels})
        self.prototypes = nn.Parameter(torch.zeros(len(self.labels), size))
        if task.kind == "answer":
            self.pair = nn.Sequential(nn.Linear(3 * size, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, len(self.labels)))

    @torch.no_grad()
    def start_from(self, task: Task, encode: Callable[[list[str]], Tensor]) -> None:
        """Put each cluster's prototype among its examples, so that the first steps do not scatter the vectors."""
        if self.kind == "cluster":
            for place, label in enumerate(self.labels):
                texts = [example.text for example in task.examples if label in example.labels]
                self.prototypes[place] = functional.normalize(encode(texts[:_PROTOTYPE_EXAMPLES]).mean(dim=0), dim=0)

    def forward(self, examples: Sequence[Example], vectors: Tensor, others: Tensor) -> Tensor:
        """The sum of the examples' losses. `others` has the vector of each example's `other`."""
        if self.kind == "keep":
            return torch.zeros(())
        if self.kind == "opposite":
            return 2 * ((vectors * others).sum(dim=1) - _OPPOSITE_COSINE).relu().sum()
        wrong = torch.tensor([[label not in example.labels for label in self.labels] for example in examples])
        chances = self._logits(vectors, others).log_softmax(dim=1)
        return -chances.masked_fill(wrong, -torch.inf).logsumexp(dim=1).sum()

    def _logits(self, vectors: Tensor, questions: Tensor) -> Tensor:
        if self.kind == "answer":
            scale = vectors.shape[1] ** 0.5  # gives each number a variance of about 1
            return self.pair(torch.cat([vectors, questions, vectors * questions * scale], dim=1) * scale / 2)
        prototypes = functional.normalize(self.prototypes) if self.kind == "cluster" else self.prototypes
        return _SHARPNESS * vectors @ prototypes.T
