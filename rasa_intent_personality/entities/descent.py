"""Train the network by Adam, on messages that are shown a little differently each time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_matrix

from .entity import Kind
from .features import CAPITALS, LETTERS
from .network import REACHES, Batch, Network
from .settings import EntitySettings

_FAST = {"moves": 10, "trust": 10}  # these few weights must grow far larger than the others


@dataclass(frozen=True)
class Lesson:
    """One message to learn from. The arrays are as in a Batch."""

    vectors: np.ndarray  # [words, size], float16
    matches: np.ndarray  # [words, 2 * patterns]
    features: np.ndarray
    tags: np.ndarray  # [words]
    asked: np.ndarray | None  # [kinds], or None where the turn before is not known
    is_bare: bool  # it has hardly a word outside its entities, so the question may be all that tells their kind


def train_network(lessons: Sequence[Lesson], kinds: Sequence[Kind], features: int, settings: EntitySettings) -> Network:
    """The result depends on the arguments alone."""
    rng, parts = np.random.default_rng(0), _parts_of_tags(kinds)
    network = _random_network(lessons[0], len(kinds), features, settings, rng)
    optimizers = {name: _Adam(weights) for name, weights in vars(network).items()}
    # The last layer is learnt for the tags' parts, and added up for the tags after each step.
    optimizers["last"] = _Adam(np.zeros((settings.hidden_size, len(parts)), np.float32))
    wanted = settings.epochs * sum(len(lesson.tags) for lesson in lessons) // settings.batch_words
    steps = min(max(wanted, settings.fewest_steps), settings.most_steps)

    def mask(shape: tuple[int, ...]) -> np.ndarray:
        return _kept(shape, settings.dropout, rng) * np.float32(1 / (1 - settings.dropout))

    for step, chosen in enumerate(islice(_shuffled(lessons, settings.batch_words, rng), steps)):
        batch = _disguised(chosen, len(kinds), settings, rng)
        gradients = network.gradients(batch, np.concatenate([lesson.tags for lesson in chosen]), mask)
        pace = min((step + 1) / 20, 1 - step / steps)
        rows, of_rows = _by_feature(batch.features, gradients.pop("spellings"))
        optimizers["spellings"].step(of_rows, pace * settings.feature_rate, rows)
        gradients["last"] = gradients["last"] @ parts.T
        for name, gradient in gradients.items():
            optimizers[name].step(gradient, pace * settings.rate * _FAST.get(name, 1))
        for weights in (network.first, network.second):
            weights *= 1 - pace * settings.decay / steps
        network.last[:] = optimizers["last"].weights @ parts
    return network


def _parts_of_tags(kinds: Sequence[Kind]) -> np.ndarray:
    """[parts, tags]. A tag's weights are a sum over its parts, so what "to Oslo" teaches holds for "from Oslo" too."""
    tags = [["none"]] + [
        [f"{place} {kind}", f"{place}", f"type {kind.entity}", f"role {kind.role}", f"group {kind.group}"]
        for kind in kinds
        for place in ("begins", "continues")
    ]
    names = sorted({name for parts in tags for name in parts} - {"role None", "group None"})
    return np.array([[name in parts for parts in tags] for name in names], np.float32)


def _random_network(
    lesson: Lesson, kinds: int, features: int, settings: EntitySettings, rng: np.random.Generator
) -> Network:
    def drawn(rows: int, columns: int) -> np.ndarray:
        return rng.standard_normal((rows, columns), np.float32) * rows**-0.5

    word, hidden, tags = settings.word_size, settings.hidden_size, 2 * kinds + 1
    return Network(
        first=drawn(lesson.vectors.shape[1] + lesson.matches.shape[1], word),
        spellings=np.zeros((features, word), np.float32),
        second=drawn(len(REACHES) * word, hidden),
        question=np.zeros((kinds, hidden), np.float32),
        bias=np.zeros(hidden, np.float32),
        last=np.zeros((hidden, tags), np.float32),
        trust=np.ones(1, np.float32),
        moves=np.zeros((tags, tags), np.float32),
    )


def _shuffled(lessons: Sequence[Lesson], words: int, rng: np.random.Generator) -> Iterator[list[Lesson]]:
    """Batches of about so many words, without end."""
    chosen, count = [], 0
    while True:
        for place in rng.permutation(len(lessons)):
            chosen.append(lessons[place])
            count += len(lessons[place].tags)
            if count >= words:
                yield chosen
                chosen, count = [], 0


def _kept(shape: tuple[int, ...], dropped: float, rng: np.random.Generator) -> np.ndarray:
    return rng.integers(256, size=shape, dtype=np.uint8) >= int(256 * dropped)


def _disguised(lessons: Sequence[Lesson], kinds: int, settings: EntitySettings, rng: np.random.Generator) -> Batch:
    """The lessons with parts hidden at random, so that the network leans on no single clue."""
    lengths = np.array([len(lesson.tags) for lesson in lessons])
    vectors = np.concatenate([lesson.vectors for lesson in lessons], dtype=np.float32)
    vectors *= _kept(vectors.shape, settings.dropout, rng) & _kept((len(vectors), 1), settings.word_dropout, rng)
    vectors /= (1 - settings.dropout) * (1 - settings.word_dropout)
    features = np.concatenate([lesson.features for lesson in lessons])
    features *= _kept(features.shape, settings.feature_dropout, rng)
    features[:, LETTERS] *= _kept((len(features), 1), settings.unknown_word, rng)
    features[:, CAPITALS] *= _kept(lengths.shape, settings.lower_case, rng).repeat(lengths)
    matches = np.concatenate([lesson.matches for lesson in lessons])
    matches &= _kept((len(lengths), 1), settings.no_matches, rng).repeat(lengths, axis=0)
    asked = np.array([_question(lesson, kinds, settings, rng) for lesson in lessons])
    return Batch(np.concatenate([vectors, matches], axis=1), features, asked.repeat(lengths, axis=0), lengths)


def _question(lesson: Lesson, kinds: int, settings: EntitySettings, rng: np.random.Generator) -> np.ndarray:
    """What the message is shown after. This is how the network learns to use a question with no labels for it.

    A message that says more than a value means the same after any question, so it also gets a wrong one, or none.
    """
    asked, draw = np.zeros(kinds, np.float32), rng.random()
    if draw < settings.any_question + settings.no_question and not lesson.is_bare:
        asked[rng.integers(kinds)] = draw < settings.any_question
    elif lesson.asked is not None:
        return lesson.asked
    elif draw > 1 - settings.right_question and lesson.tags.any():
        asked[rng.choice(lesson.tags[lesson.tags % 2 == 1]) // 2] = 1
    return asked


def _by_feature(features: np.ndarray, of_words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The features in a batch, and for each the sum of the gradients of the words that have it."""
    words, columns = np.nonzero(features)
    rows, places = np.unique(features[words, columns], return_inverse=True)
    having = csr_matrix((np.ones(len(words), np.float32), (places, words)), (len(rows), len(features)))
    return rows, having @ of_words


class _Adam:
    """Changes one array in place. Rows that a step does not name keep their moments."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights, self.mean, self.square, self.steps = weights, np.zeros_like(weights), np.zeros_like(weights), 0

    def step(self, gradient: np.ndarray, rate: float, rows: np.ndarray | slice = slice(None)) -> None:
        self.steps += 1
        mean, square = self.mean[rows], self.square[rows]
        mean += 0.1 * (gradient - mean + 1e-12)  # the small terms keep out subnormal numbers, which are slow
        square += 0.01 * (gradient * gradient - square + 1e-6)
        self.mean[rows], self.square[rows] = mean, square
        self.weights[rows] -= rate * (1 - 0.99**self.steps) ** 0.5 * mean / np.sqrt(square)
