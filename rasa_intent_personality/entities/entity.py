"""The plain values that the entity extractor takes and gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..dialogue import Turn


class Kind(NamedTuple):
    """An entity's type with its role and group. It is what a question asks for, and what a word is tagged with."""

    entity: str
    role: str | None = None
    group: str | None = None


@dataclass(frozen=True)
class Entity:
    """`text[start:end]` is of the type `entity`, such as a city. `role` and `group` mean what they do in Rasa.

    A prediction has a `confidence` in its type, and one in its role and its group if it has them. They are left out
    when entities are compared, so a right prediction equals its annotation.
    """

    start: int
    end: int
    entity: str
    role: str | None = None
    group: str | None = None
    confidence: float = field(default=1.0, compare=False)
    role_confidence: float | None = field(default=None, compare=False)
    group_confidence: float | None = field(default=None, compare=False)

    @property
    def kind(self) -> Kind:
        """The type, role and group together."""
        return Kind(self.entity, self.role, self.group)


@dataclass(frozen=True)
class Question:
    """The bot's `turn` was answered `count` times by a message with entities of these `kinds`, which may be none."""

    turn: Turn
    kinds: tuple[Kind, ...]
    count: float = 1.0
