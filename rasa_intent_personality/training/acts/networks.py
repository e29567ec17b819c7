"""The dialogue-act networks. B is the batch, T the words of a turn, W the window: the history and the latest turn.

Each has a `sentence` model, words [B, T, features] -> [B, size], and a `forward` from a window of those to logits.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import torch
from torch import Tensor, nn

from ...acts.window import ABSENT
from ...errors import check_known
from ...reading.encoder import DEFAULT_ENCODER
from ..layers import Lstm, WordLayer, pool


@dataclass(frozen=True)
class ActConfig:
    vectors: str | None = None  # a file or a gensim name; without it, word vectors are learnt from the labels alone
    word_size: int = 100
    vocabulary: int = 16_000
    keywords: int = 323  # 0 for no keyword features
    encoder: str | None = DEFAULT_ENCODER
    size: int = 96
    layers: int = 1
    two_way: bool = True
    pooling: str = "max"  # mean, max or last
    discourse: str = "recurrent"  # recurrent, feedforward (the thesis), or joint (Kim and Kim's CNN)
    history: int = 3
    without_history: tuple[str, ...] = ()  # outputs that read the latest turn alone
    questions: bool = False  # whether the encoder also reads the question that a turn answers
    dropout: float = 0.2
    balance: float = 0.0  # rare labels weigh more: frequency ** -balance
    batch: int = 128

    def __post_init__(self) -> None:
        check_known([self.pooling], ("mean", "max", "last"), "pooling")
        check_known([self.discourse], ("recurrent", "feedforward", "joint"), "discourse")


THESIS = {"encoder": None, "layers": 2, "two_way": False, "pooling": "mean", "discourse": "feedforward", "history": 2}
JOINT = {"encoder": None, "keywords": 0, "word_size": 50, "size": 64, "discourse": "joint"}


class LstmSentence(nn.Module):
    def __init__(self, inputs: int, config: ActConfig) -> None:
        super().__init__()
        self.lstm = Lstm(inputs, config.size, config.layers, config.two_way)
        self.pooling, self.size = config.pooling, self.lstm.size

    def forward(self, words: Tensor, mask: Tensor | None = None) -> Tensor:
        return pool(self.lstm(words, mask), mask, self.pooling)


class CnnSentence(nn.Module):
    def __init__(self, inputs: int, config: ActConfig) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Conv1d(inputs, config.size, width, padding=width // 2) for width in (1, 3, 5))
        self.size = 3 * config.size

    def forward(self, words: Tensor, mask: Tensor | None = None) -> Tensor:
        words = (words if mask is None else words * mask[..., None]).transpose(1, 2)
        return pool(torch.cat([f(words) for f in self.filters], dim=1).transpose(1, 2), mask, "max").relu()


class AnswerLayer(nn.Module):
    """Reads a turn beside the question that it answers: "keep it" is a no to "Cancel it?", and a yes to "Keep it?"."""

    size = 192

    def __init__(self, encoded: int, dropout: float) -> None:
        super().__init__()
        self.scale = encoded**0.5 / 2  # a unit vector's parts are small
        self.drop = nn.Dropout(dropout)
        self.pair = nn.Linear(3 * encoded, self.size)
        self.likeness = nn.Linear(1, self.size, bias=False)  # the cosine, which is high where the verb is repeated

    def forward(self, answer: Tensor, question: Tensor) -> Tensor:  # both [B, encoded]; no question is all zeros
        shared = answer * question
        features = self.scale * torch.cat([answer, question, 2 * self.scale * shared], dim=-1)
        return nn.functional.gelu(self.pair(self.drop(features)) + self.likeness(shared.sum(dim=-1, keepdim=True)))


class ActNetwork(nn.Module):
    """The thesis' chapter 3, with its feed-forward discourse model (3.10, 3.11) or a recurrent one."""

    def __init__(self, config: ActConfig, table: np.ndarray, labels: Mapping[str, Sequence[str]], encoded: int) -> None:
        super().__init__()
        self.config = config
        self.words = WordLayer(table, config.dropout)
        self.sentence = LstmSentence(table.shape[1], config)
        self.drop = nn.Dropout(config.dropout)
        self.project = nn.Linear(encoded, 128) if encoded else None
        latest = self.sentence.size + (128 if encoded else 0)
        if config.discourse == "recurrent":
            self.role = nn.Embedding(3, 16)
            self.turns = nn.GRU(self.sentence.size + 16, config.size, batch_first=True)
            past, hidden = config.size, 2 * config.size
        else:
            past, hidden = config.history * self.sentence.size, max(32, *map(len, labels.values()))
        self.answer = None
        if config.questions and encoded:
            self.answer = AnswerLayer(encoded, config.dropout)
            past += self.answer.size
        self.outputs = list(labels)
        self.hidden = nn.ModuleList(
            nn.Linear(latest + (0 if output in config.without_history else past), hidden) for output in labels
        )
        self.heads = nn.ModuleList(nn.Linear(hidden, len(names)) for names in labels.values())

    def forward(self, sentences: Tensor, roles: Tensor, encoded: Tensor, asked: Tensor) -> list[Tensor]:
        sentences = sentences * (roles != ABSENT)[..., None]  # [B, W, size]
        latest = sentences[:, -1]
        if self.project is not None:  # a unit vector's parts are small beside an LSTM's
            latest = torch.cat([latest, torch.tanh(self.project(self.drop(10 * encoded)))], dim=-1)
        if self.config.discourse == "recurrent":
            past = self.turns(torch.cat([sentences, self.role(roles)], dim=-1))[0][:, -1]
        else:
            past = sentences[:, :-1].flatten(1)
        if self.answer is not None:
            past = torch.cat([past, self.answer(encoded, asked)], dim=-1)
        both = torch.cat([latest, past], dim=-1)
        return [
            head(torch.tanh(hidden(self.drop(latest if output in self.config.without_history else both))))
            for output, hidden, head in zip(self.outputs, self.hidden, self.heads)
        ]


class JointNetwork(nn.Module):
    """Kim and Kim (2017). Task 0 is the act. With one task it is the plain CNN that theirs is compared with."""

    def __init__(self, config: ActConfig, table: np.ndarray, labels: Mapping[str, Sequence[str]], encoded: int) -> None:
        super().__init__()
        self.words = WordLayer(table, config.dropout)
        self.sentence = CnnSentence(table.shape[1], config)
        self.drop = nn.Dropout(config.dropout)
        tasks = range(len(labels))
        self.members = [group for count in tasks for group in combinations(tasks, count + 1)]  # seven for three tasks
        read = 2 * config.size  # hidden nodes that an output reads, however many tasks share them
        each = read // 2 ** (len(labels) - 1)
        self.groups = nn.ModuleList(nn.Linear(self.sentence.size, each) for _ in self.members)
        self.acts = len(next(iter(labels.values())))
        self.heads = nn.ModuleList(nn.Linear(read + self.acts, len(names)) for names in labels.values())
        self.feeds_acts = float(next(iter(labels)) == "dialogue_act")

    def task(self, task: int, sentence: Tensor, act: Tensor) -> Tensor:
        """One output, through its own groups only. `act` is the previous act for task 0, else the current one."""
        sentence = self.drop(sentence)
        hidden = [group(sentence).relu() for group, members in zip(self.groups, self.members) if task in members]
        return self.heads[task](torch.cat([*hidden, act * self.feeds_acts], dim=-1))

    def forward(self, sentences: Tensor, roles: Tensor, encoded: Tensor, asked: Tensor) -> list[Tensor]:
        """The acts fed in are the predicted ones, along the window from its start."""
        act = torch.zeros_like(sentences[:, 0, :1]).expand(-1, self.acts)
        for step in range(sentences.shape[1]):
            logits = self.task(0, sentences[:, step], act)
            act = (logits == logits.amax(-1, keepdim=True)).float() * (roles[:, step, None] != ABSENT)
        return [logits, *(self.task(task, sentences[:, -1], act) for task in range(1, len(self.heads)))]
