"""Tag a message with its dialogue act, and whatever else the model gives, from what came before it."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from cachetools import LRUCache, cachedmethod

from ..dialogue import USER, Label, Segment, Turn
from ..reading.encoder import Encoder, spans_read
from ..reading.runtime import open_graph
from ..reading.text import MAX_CHARACTERS, sentence_spans
from ..reading.vocabulary import Vocabulary
from ..storage.bundle import Bundle
from .window import window

ACT = "dialogue_act"
_BATCH = 32  # turns whose sentences fit in the encoder's cache


class ActTagger:
    def __init__(self, bundle: Bundle, encoder: str | Path | None = None) -> None:
        self.bundle = bundle
        self.labels: dict[str, list[str]] = bundle.manifest["labels"]
        self.history: int = bundle.manifest["settings"]["history"]
        wanted = bundle.manifest["encoder"]
        self.encoder = Encoder.for_model(wanted, encoder) if wanted else None
        self.vocabulary = Vocabulary.load(bundle.folder)
        self._sentence = open_graph(bundle.folder / "sentence.onnx")
        self._discourse = open_graph(bundle.folder / "discourse.onnx")
        self._inputs = [node.name for node in self._discourse.get_inputs()]  # export drops those that a model ignores
        self._cache: LRUCache = LRUCache(4096)
        self._lock = threading.Lock()

    @classmethod
    def load(cls, model: str | Path = "chat", encoder: str | Path | None = None) -> "ActTagger":
        """`model` is "chat", "switchboard" or a folder. `encoder` is a folder to use in place of Hugging Face."""
        return cls(Bundle.open(model, "acts"), encoder)

    def tag(
        self, text: str, history: Sequence[Turn] = (), speaker: str = USER, segments: bool = True
    ) -> dict[str, Label]:
        """A label for each output of the model. The dialogue act also has a segment for each sentence."""
        return self._tag([(history, Turn(speaker, text))], segments)[0]

    def tag_dialogue(self, turns: Sequence[Turn], segments: bool = True) -> list[dict[str, Label]]:
        """What `tag` gives for every turn, with the turns before it as history."""
        jobs: list[tuple[Sequence[Turn], Turn]] = []
        spoken: list[Turn] = []
        for turn in turns:
            jobs.append((spoken[len(spoken) - self.history :] if len(spoken) > self.history else spoken[:], turn))
            if turn.text and not turn.text.isspace():
                spoken.append(turn)
        return [labels for i in range(0, len(jobs), _BATCH) for labels in self._tag(jobs[i : i + _BATCH], segments)]

    def _tag(self, jobs: Sequence[tuple[Sequence[Turn], Turn]], segments: bool) -> list[dict[str, Label]]:
        results = self._predict(jobs)
        if segments and ACT in self.labels:
            for labels, (history, turn) in zip(results, jobs):
                labels[ACT] = replace(labels[ACT], segments=self._segments(history, turn, labels[ACT]))
        return results

    def _segments(self, history: Sequence[Turn], turn: Turn, whole: Label) -> tuple[Segment, ...]:
        """Each sentence is tagged as a turn of its own that follows the sentences before it.

        The last segment also covers any sentences past the limits.
        """
        text = (turn.text or "")[:MAX_CHARACTERS]
        spans = sentence_spans(text)
        acts = [whole]
        if len(spans) > 1:
            sentences = [Turn(turn.speaker, text[start:end]) for start, end in spans_read(text, self.encoder)]
            spans[len(sentences) - 1 :] = [(spans[len(sentences) - 1][0], spans[-1][1])]
            recent = list(history[-4 * self.history - 1 :])
            acts = [
                labels[ACT] for labels in self._predict([(recent + sentences[:i], s) for i, s in enumerate(sentences)])
            ]
        return tuple(Segment(*span, act.name, act.confidence) for span, act in zip(spans, acts))

    def _predict(self, jobs: Sequence[tuple[Sequence[Turn], Turn]]) -> list[dict[str, Label]]:
        texts, roles = zip(*(window(history, turn, self.history) for history, turn in jobs))
        feed = {
            "sentences": np.array([[self._read(text[:MAX_CHARACTERS]) for text in row] for row in texts]),
            "roles": np.array(roles, dtype=np.int64),
        }
        if self.encoder:  # for the latest turn only, so that a bot's turns never cost an encoder pass
            feed["encoded"] = self.encoder.sentence_means([row[-1] for row in texts])
        outputs = self._discourse.run(None, {name: feed[name] for name in self._inputs})
        return [
            {
                name: Label.best_of(labels, rows[i].tolist())
                for (name, labels), rows in zip(self.labels.items(), outputs)
            }
            for i in range(len(jobs))
        ]

    @cachedmethod(lambda self: self._cache, lock=lambda self: self._lock)
    def _read(self, text: str) -> np.ndarray:
        return self._sentence.run(None, {"words": self.vocabulary.features(text)[None]})[0][0]
