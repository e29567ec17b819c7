"""`evaluate`: what history is worth, on labelled conversations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from ..conversation.events import is_typed
from ..dialogue import Dialogue, Label, LabelledTurn, Turn
from ..errors import InputError
from .metrics import score_labels

Predict = Callable[[Turn, Sequence[Turn] | None], dict[str, Label]]


@dataclass(frozen=True)
class _Row:
    """One output's label for one turn, and what the model made of it."""

    conversation: str
    example: LabelledTurn
    truth: str
    with_history: Label
    without_history: Label


def evaluate(predict: Predict, dialogues: Iterable[Dialogue]) -> dict[str, Any]:
    """For each output that has both labels and predictions: scores with history and without, and the errors."""
    rows = defaultdict(list)
    for dialogue in tqdm(dialogues, unit=" conversations", delay=2):
        for one in dialogue.labelled_turns():
            if is_typed(one.turn.text):
                told, alone = predict(one.turn, one.history), predict(one.turn, None)
                for output in one.labels.keys() & told.keys():
                    rows[output].append(_Row(dialogue.id, one, one.labels[output][0], told[output], alone[output]))
    if not rows:
        raise InputError(
            "No message has a label of a kind that this model gives. Add an intent or dialogue_act column."
        )
    return {output: _scores(found) for output, found in sorted(rows.items())}


def _scores(rows: Sequence[_Row]) -> dict[str, Any]:
    truth, wrong = [row.truth for row in rows], [row for row in rows if row.with_history.name != row.truth]
    return {
        "with_history": score_labels(truth, [row.with_history for row in rows]),
        "without_history": score_labels(truth, [row.without_history for row in rows]),
        "errors": [_error(row) for row in sorted(wrong, key=lambda row: -row.with_history.confidence)],
    }


def _error(row: _Row) -> dict[str, Any]:
    history = row.example.history
    return {
        "conversation": row.conversation,
        "after": history[-1].text or history[-1].action if history else None,
        "text": row.example.turn.text,
        "label": row.truth,
        "predicted": row.with_history.name,
        "confidence": round(row.with_history.confidence, 3),
        "without_history": row.without_history.name,
    }
