"""Which kinds of entity the bot's last turn asks for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from ..dialogue import BOT, USER, Turn
from ..reading.reader import Reader
from ..reading.reading import Reading
from .entity import Kind, Question

MAX_WORDINGS = 2000  # the most often answered ones are kept
_FORM_QUESTION = "action_ask_"
_SHARES = (0.15, 0.5)  # a kind is not asked for if fewer answers hold it, and fully if more do
_COSINES = (0.3, 0.42)  # a new wording is unlike a known one below the first, and as good as it above the second


def bot_turns(history: Sequence[Turn]) -> list[Turn]:
    """What the bot did since the user last spoke, newest first."""
    return list(takewhile(lambda turn: turn.speaker != USER, reversed(history[-20:])))


@dataclass(frozen=True)
class Questions:
    """A bot's turn is known by the name of its action or, failing that, by the most similar wording."""

    actions: dict[str, list[float]]  # for each kind, from 0 to 1
    wordings: np.ndarray  # [wordings, size]
    asked_by_wordings: np.ndarray  # [wordings, kinds]

    @classmethod
    def fit(cls, seen: Iterable[Question], kinds: Sequence[Kind], reader: Reader) -> "Questions":
        """Each kind's name counts as one more wording, so "Which city?" asks for a city in any bot."""
        by_action: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(kinds) + 1))
        by_text: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(kinds) + 1))
        named = [Question(Turn(BOT, _in_words(kind)), (kind,)) for kind in kinds]
        for question in [*named, *seen]:
            counts = question.count * np.append(_marked(question.kinds, kinds), 1)
            for table, key in ((by_action, question.turn.action), (by_text, question.turn.text)):
                if key:
                    table[key] += counts
        texts = sorted(by_text, key=lambda text: -by_text[text][-1])[:MAX_WORDINGS]
        return cls(
            {action: _asked(counts).tolist() for action, counts in by_action.items()},
            np.array([_vector(reading) for reading in reader.read_all(texts)]),
            np.array([_asked(by_text[text]) for text in texts], np.float32),
        )

    def asked(self, history: Sequence[Turn], reader: Reader) -> np.ndarray:
        """[kinds]. A form's name for its question comes first, as two forms may share a response."""
        turns = bot_turns(history)
        if known := [turn.action for turn in turns if turn.action and turn.action in self.actions]:
            action = next((name for name in known if name.startswith(_FORM_QUESTION)), known[0])
            return np.array(self.actions[action], np.float32)
        if text := next((turn.text for turn in turns if turn.text), None):
            cosines = self.wordings @ _vector(reader.read(text))
            return self.asked_by_wordings[cosines.argmax()] * float(np.interp(cosines.max(), _COSINES, (0, 1)))
        return np.zeros_like(self.asked_by_wordings[0])


def _in_words(kind: Kind) -> str:
    return "Which " + re.sub(r"[\W_]+", " ", f"{kind.role or ''} {kind.entity}").strip() + "?"


def _marked(wanted: Iterable[Kind], kinds: Sequence[Kind]) -> np.ndarray:
    """A kind that no example has stands for all kinds of its type."""
    marks = np.zeros(len(kinds), bool)
    for one in wanted:
        marks |= [kind == one if one in kinds else kind.entity == one.entity for kind in kinds]
    return marks


def _asked(counts: np.ndarray) -> np.ndarray:
    """From the answers that hold each kind, and then all answers."""
    return np.interp(counts[:-1] / counts[-1], _SHARES, (0, 1))


def _vector(reading: Reading) -> np.ndarray:
    """Of the last question in a turn, such as "Friday it is. For how many?", or else of the whole turn."""
    questions = [span for span in reading.sentence_spans if "?" in reading.original[slice(*span)]]
    return reading.passage(questions[-1:]).vector if questions else reading.vector
