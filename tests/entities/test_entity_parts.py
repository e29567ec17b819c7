"""The extractor's arithmetic, against slow and plain ways to get the same, and its handling of words."""

from itertools import product

import numpy as np
import pytest

from rasa_intent_personality import Entity
from rasa_intent_personality.entities import chain
from rasa_intent_personality.entities.features import Patterns, as_key
from rasa_intent_personality.entities.network import MARGIN, REACHES, Batch, Network
from rasa_intent_personality.entities.words import Affixes, word_spans


def paths(scores, moves):
    """The odds of every sequence of tags."""
    return {
        path: np.exp(scores[range(len(path)), path].sum()) * moves[(0, *path[:-1]), path].prod()
        for path in product(range(len(moves)), repeat=len(scores))
    }


@pytest.mark.parametrize("seed", range(10))
def test_the_best_spans_are_those_of_the_best_path(seed):
    chances = np.random.default_rng(seed).dirichlet(np.ones(5), 4)
    odds, tags = paths(np.log(chances), chain.allowed(2)), [0] * 4
    for first, last, kind in chain.best_spans(chances):
        tags[first:last] = [2 * kind + 1] + [2 * kind + 2] * (last - first - 1)
    assert tuple(tags) == max(odds, key=odds.get)


def test_the_gradients_are_the_slopes_of_the_surprise():
    rng, tags = np.random.default_rng(0), np.array([1, 2, 0, 3, 4])
    shapes = [(3, 4), (6, 4), (4 * len(REACHES), 4), (2, 4), (4,), (4, 5), (1,), (5, 5)]
    network = Network(*(0.5 * rng.standard_normal(shape) for shape in shapes))
    batch = Batch(rng.standard_normal((5, 3)), np.arange(1, 6)[:, None], rng.random((5, 2)), np.array([3, 2]))

    def surprise():
        scores = network._layers(batch, lambda shape: 1.0)[-1] - MARGIN * np.eye(5)[tags]
        messages = [(paths(scores[part], network._odds()), tuple(tags[part])) for part in (slice(3), slice(3, 5))]
        return sum(np.log(sum(odds.values()) / odds[right]) for odds, right in messages)

    before = surprise()
    for name, gradient in network.gradients(batch, tags, lambda shape: 1.0).items():
        weights, step = getattr(network, name)[-len(gradient) :], 1e-6 * rng.standard_normal(gradient.shape)
        weights += step
        assert surprise() - before == pytest.approx((gradient * step).sum(), rel=1e-2), name
        weights -= step


def test_words_part_at_digits_and_marks_but_not_within_an_emoji():
    text = "Bob's 7pm $5 cafe\u0301 👍🏽"
    assert [text[slice(*span)] for span in word_spans(text)] == [
        "Bob",
        "'",
        "s",
        "7",
        "pm",
        "$",
        "5",
        "cafe\u0301",
        "👍🏽",
    ]


def test_words_are_cut_where_most_annotations_cut_them():
    texts = ["cheeseburger", "unpaid", "Paris", "Athens", "Tunis"]
    spans = [[(0, 6), (6, 12)], [(2, 6)], [(0, 4)], [(0, 6)], [(0, 5)]]  # "Pari" is a slip
    affixes = Affixes.fit(texts, [[Entity(*span, "thing") for span in found] for found in spans])
    text = "Fishburger unsent Paris burger"
    parts = [text[slice(*span)] for span in affixes.cut(text, word_spans(text))]
    assert parts == ["Fish", "burger", "un", "sent", "Paris", "burger"]


def test_tables_match_whole_words_in_any_case_and_regexes_as_written():
    patterns, text = (
        Patterns({"city": [as_key("New York")]}, {"code": ["[A-Z]-1", "x*"]}),
        "NEW  york Yorker a-1 B-1 new",
    )
    starts_city, in_city, starts_code, in_code = (
        np.flatnonzero(column).tolist() for column in patterns.matches(text, word_spans(text)).T
    )
    assert (starts_city, in_city, starts_code, in_code) == ([0], [0, 1], [6], [6, 7, 8])
