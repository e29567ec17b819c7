"""A fitted entity model: from a Reading and what was asked to the entities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import block_diag

from ..reading.reading import Reading, Span
from .chain import best_spans
from .entity import Entity, Kind
from .features import FEATURES, Patterns, spelling_features
from .network import Batch, Network
from .questions import Questions
from .words import Affixes, words_of

LEAST_CONFIDENCE = 0.4  # of an entity that is reported


def numbered(features: Sequence[Sequence[str]], numbers: Mapping[str, int]) -> np.ndarray:
    """[words, FEATURES]. A feature that training did not keep is 0."""
    return np.array([[numbers.get(name, 0) for name in row] for row in features], np.int32).reshape(-1, FEATURES)


@dataclass(frozen=True)
class EntityModel:
    kind_names: list[list]  # each Kind as a list, which is how JSON keeps it
    affixes: Affixes
    patterns: Patterns
    features: dict[str, int]  # the row of each spelling feature in the network
    questions: Questions
    network: Network

    @cached_property
    def kinds(self) -> list[Kind]:
        return [Kind(*names) for names in self.kind_names]

    def entities(self, reading: Reading, asked: np.ndarray) -> list[Entity]:
        """Spans and types are settled first, so that doubt between two roles does not lose an entity."""
        words = words_of(reading, self.affixes)
        if not (spans := words.spans):
            return []
        inputs = np.concatenate([words.vectors, self.patterns.matches(reading.original, spans)], axis=1)
        features = numbered(spelling_features(words), self.features)
        batch = Batch(inputs, features, np.tile(asked, (len(spans), 1)), np.array([len(spans)]))
        chances = self.network.chances(batch)
        of_kinds = chances[:, 1::2] + chances[:, 2::2]
        found = [
            self._entity((spans[first][0], spans[last - 1][1]), of_kinds[first:last], self._types[:, number])
            for first, last, number in best_spans(chances @ self._tags_by_type)
        ]
        return [entity for entity in found if entity.confidence >= LEAST_CONFIDENCE]

    def _entity(self, span: Span, chances: np.ndarray, of_type: np.ndarray) -> Entity:
        """`chances` is [words, kinds]. As with DIET, the confidence is that of the least certain word."""
        shares = chances.sum(axis=0, dtype=float) * of_type
        kind = self.kinds[shares.argmax()]

        def confidence(part: str) -> float | None:
            same = [getattr(other, part) == getattr(kind, part) for other in self.kinds]
            return min(1.0, float(shares[same].sum() / shares.sum())) if getattr(kind, part) else None

        in_type = min(1.0, float((chances @ of_type).min()))
        return Entity(*span, kind.entity, kind.role, kind.group, in_type, confidence("role"), confidence("group"))

    @cached_property
    def _types(self) -> np.ndarray:
        """[kinds, types]: 1 where the kind is of the type."""
        names = np.array([kind.entity for kind in self.kinds])
        return (names[:, None] == np.unique(names)).astype(np.float32)

    @cached_property
    def _tags_by_type(self) -> np.ndarray:
        """Adds up the chances of tags that differ only in role or group."""
        return block_diag(1, np.kron(self._types, np.eye(2)))
