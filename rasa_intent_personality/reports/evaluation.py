"""`evaluate`: what history is worth, on labelled conversations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tqdm import tqdm

from ..conversation.events import is_typed
from ..dialogue import Dialogue, Label, Turn
from ..errors import InputError
from .metrics import score_labels

Predict = Callable[[Turn, Sequence[Turn] | None], dict[str, Label]]
_HISTORY = 30  # turns; more than any model reads


def evaluate(predict: Predict, dialogues: Iterable[Dialogue]) -> dict[str, Any]:
    """For each output that has both labels and predictions: scores with history and without, and the errors."""
    rows = defaultdict(list)
    for dialogue in tqdm(dialogues, unit=" conversations", delay=2):
        for place, (turn, known) in enumerate(zip(dialogue.turns, dialogue.labels)):
            if known and is_typed(turn.text):
                history = dialogue.turns[max(0, place - _HISTORY) : place]
                # A lone example is not the first turn of a conversation: what came before it is not known.
                told, alone = predict(turn, history if len(dialogue.turns) > 1 else None), predict(turn, None)
                for output in known.keys() & told.keys():
                    rows[output].append((known[output][0], told[output], alone[output], dialogue.id, turn, history))
    if not rows:
        raise InputError(
            "No message has a label of a kind that this model gives. Add an intent or dialogue_act column."
        )
    return {
        output: {
            "with_history": score_labels([row[0] for row in found], [row[1] for row in found]),
            "without_history": score_labels([row[0] for row in found], [row[2] for row in found]),
            "errors": [
                {
                    "conversation": name,
                    "after": history[-1].text or history[-1].action if history else None,
                    "text": turn.text,
                    "label": truth,
                    "predicted": told.name,
                    "confidence": round(told.confidence, 3),
                    "without_history": alone.name,
                }
                for truth, told, alone, name, turn, history in sorted(found, key=lambda row: -row[1].confidence)
                if told.name != truth
            ],
        }
        for output, found in sorted(rows.items())
    }
