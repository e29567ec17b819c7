"""The entity extractor's public face: training, prediction, and its bundle."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np

from ..dialogue import Turn, as_texts
from ..errors import InputError
from ..reading.encoder import DEFAULT_ENCODER, Encoder
from ..reading.reader import Reader
from ..reading.reading import Reading
from ..reading.runtime import one_blas_thread
from ..storage.bundle import Bundle, write_bundle
from ..storage.dataclass_arrays import flatten, rebuild
from .checks import checked_examples, checked_histories, checked_patterns, checked_questions
from .entity import Entity, Kind, Question
from .fit import fit_entities
from .model import EntityModel
from .settings import EntitySettings

_BATCH = 256  # texts that are read side by side


class EntityExtractor:
    """Learns a bot's entities from annotated examples, and finds them in the light of what the bot just asked.

    `encoder` is the shipped one, a folder, or `repository@revision` on Hugging Face.
    """

    _is_trained = False
    _fitted: EntityModel | None = None  # stays None if no example has an entity

    def __init__(self, encoder: str | Path = DEFAULT_ENCODER) -> None:
        self.reader = Reader.load(encoder or DEFAULT_ENCODER)
        self.settings = EntitySettings()

    @property
    def encoder(self) -> Encoder:
        """The encoder that messages are read with."""
        return cast(Encoder, self.reader.encoder)

    @property
    def entities(self) -> list[str]:
        """The names of the entity types, in order."""
        return sorted({kind.entity for kind in self._model.kinds}) if self._model else []

    def fit(
        self,
        texts: Iterable[str],
        entities: Iterable[Sequence[Entity]],
        histories: Iterable[Sequence[Turn] | None] | None = None,
        *,
        questions: Iterable[Question] = (),
        lookups: Mapping[str, Iterable[str]] | None = None,
        regexes: Mapping[str, str | Iterable[str]] | None = None,
    ) -> "EntityExtractor":
        """Learn from `texts` and the `entities` in each, and return this extractor. Include texts that have none.

        `histories` holds the turns before each text, or None where they are not known. `questions` says what a bot's
        turn asks for where no example shows it, as forms and stories do. `lookups` and `regexes` map names to lists of
        values and to patterns. Their matches are clues, which the examples teach the extractor to use.
        """
        examples = checked_examples(texts, entities, histories)
        known = checked_questions(questions)
        tables, patterns = checked_patterns(lookups or {}, regexes or {})
        if any(example.entities for example in examples):
            self._fitted = fit_entities(examples, known, tables, patterns, self.reader, self.settings)
        else:
            self._fitted = None
        self._is_trained = True
        return self

    def predict(
        self, texts: Iterable[str], histories: Iterable[Sequence[Turn] | None] | None = None
    ) -> list[list[Entity]]:
        """The entities of each text, in order. No two overlap. `histories` holds the turns before each text."""
        texts = as_texts(texts, "texts")
        histories = checked_histories(histories, len(texts))
        if not (model := self._model):
            return [[] for _ in texts]
        found = []
        for start in range(0, len(texts), _BATCH):
            readings = self.reader.read_all(texts[start : start + _BATCH])
            found += [self._predict(model, *pair) for pair in zip(readings, histories[start : start + _BATCH])]
        return found

    def _predict(self, model: EntityModel, reading: Reading, history: Sequence[Turn] | None) -> list[Entity]:
        with one_blas_thread():
            return model.entities(reading, model.questions.asked(history or (), self.reader))

    def asked_for(self, history: Sequence[Turn]) -> list[Kind]:
        """The kinds of entity that the extractor takes the bot's last turn to ask for."""
        if not (model := self._model):
            return []
        return [kind for kind, asked in zip(model.kinds, model.questions.asked(history, self.reader)) if asked >= 0.5]

    @property
    def _model(self) -> EntityModel | None:
        if not self._is_trained:
            raise InputError("The extractor is not trained. Call fit() or load() first.")
        return self._fitted

    def save(self, folder: str | Path) -> None:
        """Write a bundle to `folder`. It holds words of the examples, and the lookup tables."""
        arrays: dict[str, Any] = {}
        model = flatten(self._model, "model", arrays)
        manifest = {"labels": self.entities, "encoder": self.reader.reference, "model": model}
        with write_bundle(Path(folder), "entities", manifest) as draft:
            np.savez(draft / "arrays.npz", **arrays)
            (draft / "card.md").write_text(f"# Entity extractor\n\nEntities: {', '.join(self.entities)}.\n", "utf-8")

    @classmethod
    def load(cls, folder: str | Path, encoder: str | Path | None = None) -> "EntityExtractor":
        """Open a bundle that `save` wrote. `encoder` is another place to find its encoder."""
        bundle = Bundle.open(folder, "entities")
        extractor = cls.__new__(cls)
        extractor.reader = Reader.for_model(bundle.manifest["encoder"], encoder)
        extractor.settings, extractor._is_trained = EntitySettings(), True
        with np.load(bundle.folder / "arrays.npz") as arrays:
            extractor._fitted = rebuild(EntityModel, bundle.manifest["model"], "model", arrays)
        return extractor
