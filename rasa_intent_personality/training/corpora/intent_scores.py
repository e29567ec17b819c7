"""How well an encoder serves bots that it never saw: the intent classifier's accuracy with it on three of them."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from sklearn.metrics import accuracy_score

from ...intents.classifier import IntentClassifier
from .labelled_texts import OUT_OF_SCOPE, read_hint3
from .speech import find
from .written import read_intents

HINT3_BOTS = ("sofmattress", "curekart")
_FOLDS = 3

Labelled = tuple[list[str], list[str]]  # texts, and their intents


def score_intents(encoder: str | Path, data: Path, part: str) -> dict[str, float]:
    """Accuracy on the `validation` or `test` part of BANKING77 and of each HINT3 bot, and the mean of the three."""
    banking = data / "intents/BANKING77"
    asked = read_intents(banking / part.replace("validation", "valid"))
    scores = {"BANKING77, 10 examples an intent": _accuracy(encoder, read_intents(banking / "train_10"), asked)}
    for bot in HINT3_BOTS:
        examples = hint3(data, bot, "train")
        splits = [(examples, in_scope(hint3(data, bot, "test")))] if part == "test" else _folds(examples)
        scores[f"HINT3, {bot}"] = mean(_accuracy(encoder, *split) for split in splits)
    return {name: round(score, 4) for name, score in (scores | {"mean": mean(scores.values())}).items()}


def hint3(data: Path, bot: str, part: str) -> Labelled:
    """The `train` or `test` file of one bot."""
    return read_hint3(find(data / "hint3", f"v1/{part}/{bot}_{part}.csv")[0])


def in_scope(rows: Labelled) -> Labelled:
    """The rows that have one of the bot's intents."""
    kept = [(text, intent) for text, intent in zip(*rows) if intent != OUT_OF_SCOPE]
    return [text for text, _ in kept], [intent for _, intent in kept]


def _folds(examples: Labelled) -> Iterator[tuple[Labelled, Labelled]]:
    """HINT3 has no validation part, so each third of a bot's examples in turn trains, and the rest are asked."""
    texts, intents = examples
    for fold in range(_FOLDS):
        rest = [place for place in range(len(texts)) if place % _FOLDS != fold]
        yield (texts[fold::_FOLDS], intents[fold::_FOLDS]), ([texts[i] for i in rest], [intents[i] for i in rest])


def _accuracy(encoder: str | Path, examples: Labelled, asked: Labelled) -> float:
    labels = IntentClassifier(encoder).fit(*examples).predict(asked[0])
    return float(accuracy_score(asked[1], [label.name for label in labels]))
