"""Fit an intent model to a bot's examples, one step after another."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..dialogue import Turn
from ..reading.reader import Reader
from ..reading.reading import Reading
from .calibration import fit_slopes, noise_texts, none_score
from .context import Context, Transition, latest_text
from .free_answers import FreeAnswers
from .kernel import KernelRidge
from .landmarks import near_borders, sample
from .model import IntentModel, Paired, Scorer
from .refused_actions import refused_intents
from .representation import Representation
from .settings import IntentSettings
from .spelling import Speller


@dataclass(frozen=True)
class _Examples:
    """The bot's own examples, then each intent's name as one more example of it, then noise as one more class."""

    intents: list[str]
    readings: list[Reading]
    labels: np.ndarray
    importance: np.ndarray
    own: int  # how many are the bot's


def fit_intents(
    texts: Sequence[str],
    intents: Sequence[str],
    histories: Sequence[Sequence[Turn] | None],
    transitions: Iterable[Transition],
    reader: Reader,
    settings: IntentSettings,
) -> IntentModel:
    """The arguments are those of `IntentClassifier.fit`, checked."""
    examples = _read_examples(texts, intents, reader, settings)
    representation, rows = Representation.fit(examples.readings, examples.labels, settings)
    familiar, nearest = _familiar(examples, settings)
    none = none_score(nearest[: examples.own])
    sentence = _fit_scorer(rows, examples, np.arange(len(rows)), none, settings)

    known = {place: tuple(history) for place, history in enumerate(histories) if history is not None}
    paired = _fit_paired(known, rows, examples, none, reader, settings)
    seen = [Transition(_actions_only(turns) if paired else turns, intents[place]) for place, turns in known.items()]
    context = Context.fit([*seen, *transitions], examples.intents, _prior(examples), reader, settings)
    model = IntentModel(examples.intents, representation, familiar, sentence, context, paired)
    return _with_wording(model, texts, examples, reader)


def _with_wording(model: IntentModel, texts: Sequence[str], examples: _Examples, reader: Reader) -> IntentModel:
    """Add what the examples show of spelling, of refusals and of free answers. The last two need the fitted model."""

    def chances_of(text: str) -> np.ndarray:
        return model.plain_chances(text, reader)

    labels = examples.labels[: examples.own]
    takes_refusals = np.zeros(len(examples.intents), bool)
    for text, label in zip(texts, labels):
        takes_refusals[label] |= label in refused_intents(text, chances_of)[0]
    return replace(
        model,
        speller=Speller.fit(examples.readings[: examples.own + len(examples.intents)]),
        takes_refusals=takes_refusals,
        free_answers=FreeAnswers.fit(texts, labels, chances_of),
    )


def _read_examples(texts: Sequence[str], intents: Sequence[str], reader: Reader, settings: IntentSettings) -> _Examples:
    names, noise = sorted(set(map(str, intents))), noise_texts()
    number = {name: place for place, name in enumerate(names)}
    labels = np.array([*map(number.get, intents), *number.values(), *[len(names)] * len(noise)])
    sizes = np.bincount(labels)
    importance = (sizes / np.median(sizes[:-1]))[labels] ** -settings.balance
    readings = reader.read_all([*texts, *map(_in_words, names), *noise])
    return _Examples(names, readings, labels, importance, len(texts))


def _in_words(intent: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", intent)


def _familiar(examples: _Examples, settings: IntentSettings) -> tuple[np.ndarray, np.ndarray]:
    """The vectors to keep, and each example's cosine to the nearest of them that is not its own. Noise is left out."""
    count = examples.own + len(examples.intents)
    vectors = np.array([reading.vector for reading in examples.readings[:count]])
    kept = sample(examples.importance[:count] ** 2, settings.landmarks)
    nearest = []
    for rows in np.array_split(np.arange(count), 1 + count // 2000):
        nearest.append((vectors[rows] @ vectors[kept].T).max(axis=1, initial=0, where=rows[:, None] != kept))
    return vectors[kept], np.concatenate(nearest)


def _fit_scorer(
    rows: np.ndarray, examples: _Examples, places: np.ndarray, none: np.ndarray, settings: IntentSettings
) -> Scorer:
    """`rows` stand for the examples at `places`. It is calibrated on those of them that are the bot's own."""
    labels, importance = examples.labels[places], examples.importance[places]
    targets = np.eye(len(examples.intents) + 1, dtype=np.float32)[labels]
    landmarks = near_borders(rows, targets, importance**2, settings.landmarks)  # so that rare intents get their share
    ridge, left_out = KernelRidge.fit(rows, targets, importance, landmarks, settings.sharpness, settings.ridge)
    has_others = np.bincount(labels)[labels] > 2  # an only example, left out, tells nothing
    judged = np.flatnonzero(has_others & (places < examples.own))
    return Scorer(ridge, fit_slopes(left_out[judged], none[places[judged]], labels[judged]))


def _fit_paired(
    histories: dict[int, tuple[Turn, ...]],
    rows: np.ndarray,
    examples: _Examples,
    none: np.ndarray,
    reader: Reader,
    settings: IntentSettings,
) -> Paired | None:
    """A model of each message with the turn before it, if the examples have enough different such turns."""
    texts = [latest_text(history) for history in histories.values()]
    if len(set(texts)) < settings.pairs or len(set(examples.labels[list(histories)])) < len(examples.intents):
        return None  # an intent without such examples would lose after every turn
    places, fewer = np.array(list(histories)), replace(settings, keywords=settings.keywords // 4)
    before, earlier = Representation.fit(reader.read_all(texts), examples.labels[places], fewer)
    return Paired(before, _fit_scorer(Paired.join(rows[places], earlier), examples, places, none, settings))


def _actions_only(history: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """What is left to be counted of a history whose text the model of pairs has."""
    return tuple(replace(turn, text=None) for turn in history[-1:])


def _prior(examples: _Examples) -> np.ndarray:
    """Each intent's share, as the sentence model assumes it."""
    weights = np.bincount(examples.labels, examples.importance)[:-1]
    return weights / weights.sum()
