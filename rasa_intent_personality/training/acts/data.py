"""Labelled dialogues as arrays, and batches of them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ...acts.window import ABSENT, open_question, window
from ...dialogue import Dialogue
from ...reading.keywords import KeywordModel, tag_similarity
from ...reading.reader import Reader
from ...reading.text import MAX_CHARACTERS, tokens
from ...reading.vocabulary import UNKNOWN, Vocabulary
from ..encodings import encode_corpus

_RUN = 32  # consecutive turns that go into one batch, where they share the sentences of their windows


class ActData:
    """One row for each turn that has a label."""

    def __init__(self, dialogues: Sequence[Dialogue], labels: Mapping[str, Sequence[str]], history: int) -> None:
        numbers = {"": 0}
        windows: list[list[int]] = []
        roles, known, before = [], [], []
        self.questions: list[str] = []  # that each row answers
        self.runs: list[np.ndarray] = []
        for dialogue in dialogues:
            first = len(windows)
            for one in dialogue.labelled_turns():
                if any(set(one.labels.get(output, ())) & set(names) for output, names in labels.items()):
                    texts, turn_roles = window(one.history or (), one.turn, history)
                    windows.append([numbers.setdefault(text[:MAX_CHARACTERS], len(numbers)) for text in texts])
                    roles.append(turn_roles)
                    self.questions.append(open_question(texts, turn_roles))
                    known.append(one.labels)
                    before.append(one.labels_before)
            self.runs += [
                np.arange(start, min(start + _RUN, len(windows))) for start in range(first, len(windows), _RUN)
            ]
        self.texts = list(numbers)
        self.windows, self.roles = np.array(windows), np.array(roles)  # [rows, W]
        self.allowed = [_one_hot(known, output, names) for output, names in labels.items()]  # each [rows, labels]
        self.previous_act = _one_hot(before, *next(iter(labels.items())))

    def read(self, vocabulary: Vocabulary, reader: Reader, work: Path, questions: bool = False) -> "ActData":
        """Look up the words, and encode each row's turn. With `questions`, also encode the question that it answers."""
        self.ids = [np.array(vocabulary.ids(tokens(text))) for text in self.texts]
        latest, self.encoded_row = np.unique(self.windows[:, -1], return_inverse=True)
        self.encoded = encode_corpus(reader, [self.texts[number] for number in latest], work)
        asked = sorted(set(self.questions) - {""}) if questions else []
        rows = {question: row for row, question in enumerate(asked, start=1)}
        self.asked_row = np.array([rows.get(question, 0) for question in self.questions], dtype=int)
        self.asked = np.concatenate([np.zeros((1, reader.size), np.float16), encode_corpus(reader, asked, work)])
        return self

    def asked_of(self, rows: np.ndarray, roles: np.ndarray) -> np.ndarray:
        """[rows, size]: the vector of each row's question. It is all zeros for a row that has lost its history."""
        has_history = (roles[:, :-1] != ABSENT).any(axis=1)
        return self.asked[self.asked_row[rows] * has_history]

    def batches(self, size: int, rng: np.random.Generator | None = None) -> list[tuple[np.ndarray, np.ndarray]]:
        """(rows, their roles). In training, some rows lose part or all of their history, as they will in use."""
        order = rng.permutation(len(self.runs)) if rng else range(len(self.runs))
        rows = np.concatenate([self.runs[i] for i in order])
        roles = self.roles[rows]
        if rng:
            history = roles.shape[1] - 1
            lost = rng.choice([0, history // 2, history], size=len(rows), p=[0.85, 0.05, 0.1])
            if history > 1:  # an answer that has only its question keeps it, as it means nothing alone
                lost[(self.asked_row[rows] > 0) & (roles[:, -3] == ABSENT)] = 0
            roles[np.arange(history + 1) < lost[:, None]] = ABSENT
        return [(rows[i : i + size], roles[i : i + size]) for i in range(0, len(rows), size)]

    def with_keywords(self, vocabulary: Vocabulary, limit: int) -> tuple[Vocabulary, list[str]]:
        """Join each word's similarity to the tags of the first output to its vector. Also return the keywords."""
        counts = np.zeros((len(vocabulary.table), self.allowed[0].shape[1]))
        for row in np.flatnonzero(self.allowed[0].sum(axis=1) == 1):
            counts[self.ids[self.windows[row, -1]], self.allowed[0][row].argmax()] += 1
        counts[UNKNOWN] = 0
        model = KeywordModel.fit(counts, vocabulary.table, limit)
        table = np.c_[vocabulary.table, tag_similarity(model.weights, vocabulary.table)]
        return Vocabulary(vocabulary.words, table), [vocabulary.words[row - 1] for row in model.keywords]


def _one_hot(known: Sequence[Mapping[str, tuple[str, ...]]], output: str, names: Sequence[str]) -> np.ndarray:
    columns = {name: column for column, name in enumerate(names)}
    marks = np.zeros((len(known), len(names)), dtype=bool)
    for row, labels in enumerate(known):
        for name in labels.get(output, ()):
            if name in columns:
                marks[row, columns[name]] = True
    return marks
