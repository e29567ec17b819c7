"""A linear-chain conditional random field over tags: 0 is no entity, 2k + 1 begins kind k, and 2k + 2 continues it."""

import numpy as np

_TINY = 1e-30
_WIDEST = 30.0  # a score further than this below a word's best is raised to it, so that no path rounds to zero


def allowed(kinds: int) -> np.ndarray:
    """[tags, tags]: whether one tag may follow another. A message starts as if after tag 0."""
    tags = np.arange(2 * kinds + 1)
    continues = (tags > 0) & (tags % 2 == 0)
    return ~continues | ((tags[:, None] + 1) // 2 == tags // 2)


def marginals(scores: np.ndarray, lengths: np.ndarray, moves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The chance of each tag [words, tags], and how often each move is expected [tags, tags], by forward-backward.

    `scores` holds the words of several messages, one after another. `moves` holds the odds of each tag after another.
    """
    inside = np.arange(lengths.max()) < lengths[:, None]
    odds = np.ones((inside.shape[1], len(lengths), scores.shape[1]))
    odds.swapaxes(0, 1)[inside] = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -_WIDEST))
    forward = np.zeros((len(odds) + 1, *odds.shape[1:]))
    forward[0, :, 0] = 1
    totals = np.empty((*odds.shape[:2], 1))
    for place in range(len(odds)):
        reached = (forward[place] @ moves) * odds[place]
        totals[place] = reached.sum(axis=1, keepdims=True)
        forward[place + 1] = reached / totals[place]
    odds *= inside.T[:, :, None] / totals
    backward = np.ones_like(odds)
    for place in range(len(odds) - 1, 0, -1):
        np.copyto(backward[place - 1], (odds[place] * backward[place]) @ moves.T, where=inside[:, place, None])
    before, after = forward[:-1].swapaxes(0, 1)[inside], (odds * backward).swapaxes(0, 1)[inside]
    return (forward[1:] * backward).swapaxes(0, 1)[inside].astype(np.float32), moves * (before.T @ after)


def best_spans(chances: np.ndarray) -> list[tuple[int, int, int]]:
    """(first word, word after the last, kind) of each entity on the likeliest allowed path, by Viterbi's method."""
    scores = np.log(chances + _TINY)
    totals = np.empty_like(scores)
    latest = np.where(np.arange(scores.shape[1]) == 0, 0, -np.inf)
    for place, row in enumerate(scores):
        totals[place] = row + latest.max()
        totals[place, 2::2] = row[2::2] + np.maximum(latest[1::2], latest[2::2])
        latest = totals[place]
    spans, end = [], len(scores)
    while end > 0:
        first, tag = end - 1, int(totals[end - 1].argmax())
        while tag and tag % 2 == 0:
            first -= 1
            tag -= int(totals[first, tag - 1] >= totals[first, tag])
        if tag:
            spans.append((first, end, tag // 2))
        end = first
    return spans[::-1]
