"""The discourse step: how much likelier each intent is after the turns that came before.

A history of None is not known. An empty one is the start of a conversation, which is a context like any other.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..dialogue import USER, Turn
from ..reading.reader import Reader
from .kernel import KernelRidge
from .landmarks import sample
from .settings import IntentSettings

DEPTH = 4  # turns with text that are looked at
START = "action_session_start"
ANY = "..."  # as in Rasa's rules: the intent may follow anything, so no context counts against it
LOWEST, HIGHEST = 0.01, 10.0  # bounds on the factor, so that context alone cannot outweigh a clear message


@dataclass(frozen=True)
class Transition:
    """`intent` was seen `count` times after `history`."""

    history: tuple[Turn, ...]
    intent: str
    count: float = 1.0


def _bot_turns(history: Sequence[Turn]) -> list[Turn]:
    """The bot's turns since the user last spoke, newest first."""
    turns = []
    for turn in history[: -5 * DEPTH : -1]:
        if turn.speaker == USER:
            break
        turns.append(turn)
    return turns


def known_action(history: Sequence[Turn], known: Container[str]) -> str | None:
    actions = [turn.action for turn in _bot_turns(history)] if history else [START]
    return next((action for action in actions if action and action in known), None)


def latest_text(history: Sequence[Turn]) -> str:
    """What the bot said last or, if it has said nothing since, what the user did."""
    return next((turn.text for turn in history[: -5 * DEPTH : -1] if turn.text), "")


@dataclass(frozen=True)
class Context:
    """p(intent | history), from counts."""

    prior: np.ndarray  # [intents], as the sentence model assumes it
    actions: dict[str, list[float]]  # for the actions that training names
    by_text: KernelRidge | None  # for any other turn, the change from the prior after turns that were worded alike
    floor: np.ndarray  # [intents], on the factor

    @classmethod
    def fit(
        cls,
        seen: Iterable[Transition],
        intents: Sequence[str],
        prior: np.ndarray,
        reader: Reader,
        settings: IntentSettings,
    ) -> "Context":
        by_action: dict[str, Counter] = defaultdict(Counter)
        by_text: dict[str, Counter] = defaultdict(Counter)
        for one in seen:
            if one.intent in intents:
                last = one.history[-1].action if one.history else START
                for table, key in ((by_action, last), (by_text, latest_text(one.history))):
                    if key:
                        table[key].update({one.intent: one.count})

        def counts(counter: Counter) -> np.ndarray:
            return np.array([counter[intent] for intent in intents], np.float32)

        # Among few intents, each has so large a prior that the usual doubt would leave one story almost no weight.
        doubt = min(settings.doubt, len(intents) / 8)
        floor = (counts(by_action.pop(ANY, Counter())) > 0).astype(np.float32)
        actions = {name: ((counts(c) + doubt * prior) / (c.total() + doubt)).tolist() for name, c in by_action.items()}
        if not by_text:
            return cls(prior, actions, None, floor)
        rows = np.array([reading.vector for reading in reader.read_all(list(by_text))])
        totals = np.array([counter.total() for counter in by_text.values()])
        changes = np.array([counts(counter) for counter in by_text.values()]) / totals[:, None] - prior
        landmarks = rows[sample(totals**2, settings.context_landmarks)]
        ridge, _ = KernelRidge.fit(
            rows, changes.astype(np.float32), totals, landmarks, settings.context_sharpness, settings.doubt
        )
        return cls(prior, actions, ridge, floor)

    def factors(self, history: Sequence[Turn], reader: Reader) -> np.ndarray:
        """p(intent | history) / p(intent)"""
        if action := known_action(history, self.actions):
            return np.maximum(self.floor, self.actions[action] / self.prior)
        if self.by_text and (text := latest_text(history)):
            return np.maximum(self.floor, 1 + self.by_text.predict(reader.read(text).vector) / self.prior)
        return np.ones_like(self.prior)
