"""Tag a message with its dialogue act, and whatever else the model gives, from what came before it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..dialogue import USER, Label, Segment, Turn
from ..errors import InputError
from ..reading.reader import Reader
from ..reading.reading import Reading
from ..reading.runtime import open_graph
from ..reading.sentence_model import SentenceModel
from ..storage.bundle import Bundle
from .window import SAME_SPEAKER, open_question, window

ACT = "dialogue_act"
_BATCH = 32  # turns of a dialogue that are read side by side
_WORDS_ONLY = Reader()  # for the history, which costs no pass of the encoder but for the question being answered


class ActTagger:
    """Labels a message, and each of its sentences, in the light of the turns before it."""

    def __init__(self, bundle: Bundle, encoder: str | Path | None = None) -> None:
        self.bundle = bundle
        self.labels: dict[str, list[str]] = bundle.manifest["labels"]
        self.history: int = bundle.manifest["settings"]["history"]
        self.reader = Reader.for_model(bundle.manifest["encoder"], encoder)
        self.encoder = self.reader.encoder
        self._sentence = SentenceModel(bundle.folder)
        self.vocabulary = self._sentence.vocabulary
        self._discourse = open_graph(bundle.folder / "discourse.onnx")
        self._inputs = [node.name for node in self._discourse.get_inputs()]  # export drops those that a model ignores

    @classmethod
    def load(cls, model: str | Path = "chat", encoder: str | Path | None = None) -> "ActTagger":
        """`model` is "chat", "switchboard" or a folder. `encoder` is another place to find the model's encoder."""
        return cls(Bundle.open(model, "acts"), encoder)

    def tag(
        self, text: str, history: Sequence[Turn] = (), speaker: str = USER, segments: bool = True
    ) -> dict[str, Label]:
        """A label for each output of the model. The dialogue act also has a segment for each sentence."""
        if not isinstance(text, str):
            raise InputError(f"`text` is {type(text).__name__}, not a string.")
        _check_turns(history, "history")
        return self._tag(self.reader.read(text), history, speaker, segments)

    def tag_dialogue(self, turns: Sequence[Turn], segments: bool = True) -> list[dict[str, Label]]:
        """What `tag` gives for every turn, with the turns before it as history."""
        _check_turns(turns, "turns")
        results = []
        spoken: list[Turn] = []
        for start in range(0, len(turns), _BATCH):
            batch = turns[start : start + _BATCH]
            for turn, reading in zip(batch, self.reader.read_all([turn.text or "" for turn in batch])):
                results.append(self._tag(reading, spoken, turn.speaker, segments))
                if turn.text and not turn.text.isspace():
                    spoken.append(turn)
        return results

    def _tag(self, reading: Reading, history: Sequence[Turn], speaker: str, segments: bool) -> dict[str, Label]:
        texts, roles = window(history, Turn(speaker, reading.original), self.history)
        earlier = [self._sentence.of_words(one.words) for one in _WORDS_ONLY.read_all(texts[:-1])]
        asked = self._asked(open_question(texts, roles))
        (labels,) = self._predict([*earlier, self._sentence.of_words(reading.words)], roles, [reading.vector], asked)
        if segments and ACT in self.labels:
            acts = self._sentence_acts(reading, earlier, roles[:-1], asked) or [labels[ACT]]
            found = (Segment(*span, act.name, act.confidence) for span, act in zip(reading.sentence_spans, acts))
            labels[ACT] = replace(labels[ACT], segments=tuple(found))
        return labels

    def _asked(self, question: str) -> np.ndarray:
        """The question's vector, or zeros. A bot's questions recur, so the cache mostly has them."""
        if question and "asked" in self._inputs:
            return self.reader.read(question).vector
        return np.zeros(self.reader.size, np.float32)

    def _sentence_acts(
        self, reading: Reading, earlier: list[np.ndarray], roles: list[int], asked: np.ndarray
    ) -> list[Label]:
        """Of several sentences, each is tagged as a turn of its own that follows the sentences before it."""
        if len(reading.sentence_spans) < 2:
            return []
        summaries = earlier + [self._sentence.of_words(sentence.words) for sentence in reading.sentences]
        vectors = [sentence.vector for sentence in reading.sentences]
        roles = roles + [SAME_SPEAKER] * len(vectors)
        return [labels[ACT] for labels in self._predict(summaries, roles, vectors, asked)]

    def _predict(
        self, summaries: list[np.ndarray], roles: list[int], vectors: list[np.ndarray], asked: np.ndarray
    ) -> list[dict[str, Label]]:
        """Label the last turns of a run, which are those that have the encoder's `vectors`.

        The first of them answers the question whose vector is `asked`.
        """
        windows = np.arange(len(vectors))[:, None] + np.arange(self.history + 1)
        feed = {
            "sentences": np.array(summaries)[windows],
            "roles": np.array(roles, dtype=np.int64)[windows],
            "encoded": np.array(vectors),
            "asked": np.array([asked, *[np.zeros_like(asked)] * (len(vectors) - 1)]),
        }
        outputs = self._discourse.run(None, {name: feed[name] for name in self._inputs})
        return [
            {
                name: Label.best_of(labels, rows[i].tolist())
                for (name, labels), rows in zip(self.labels.items(), outputs)
            }
            for i in range(len(vectors))
        ]


def _check_turns(turns: Sequence[Turn], argument: str) -> None:
    """The first and the last stand for all, so that a long history costs no more than a short one."""
    if isinstance(turns, Turn) or not all(isinstance(turn, Turn) for turn in (*turns[:1], *turns[-1:])):
        raise InputError(f"`{argument}` takes a list of turns, such as [Turn('bot', 'Hello!')].")
