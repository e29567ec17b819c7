"""What the intent classifier and the response selector share: an IntentClassifier in a Rasa resource."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message

from ..dialogue import Turn
from ..intents.classifier import IntentClassifier
from ..intents.context import DEPTH, Transition
from .base import history_of
from .examples import turns_before


def fit_classifier(
    folder: Path, encoder: str, examples: Sequence[Message], label: str, transitions: Iterable[Transition] = ()
) -> None:
    """Learn the examples' attribute `label`, and store the model. It takes seconds, so `--finetune` starts afresh."""
    examples = [example for example in examples if example.get(TEXT)]
    (folder / "examples.txt").write_text(str(len(examples)))  # Rasa's cache drops an empty resource
    if not examples:
        return
    labels, befores = [example.get(label) for example in examples], list(map(turns_before, examples))
    # An example's first `after` is its history, from which pairs can be learnt. Any further ones are only counted.
    histories = [before[:1] or None for before in befores]
    further = [Transition((turn,), name) for name, before in zip(labels, befores) for turn in before[1:]]
    classifier = IntentClassifier(encoder)
    classifier.fit([example.get(TEXT) for example in examples], labels, histories, [*further, *transitions])
    classifier.save(folder / "model")
    classifier.encoder.copy_to(folder / "encoder")


def restore_classifier(folder: Path) -> IntentClassifier | None:
    """None if there were no examples."""
    is_trained = (folder / "examples.txt").read_text() != "0"
    return IntentClassifier.load(folder / "model", folder / "encoder") if is_trained else None


def known_history(tracker: DialogueStateTracker | None) -> list[Turn] | None:
    """Rasa's test tools pass a tracker without events, which is not the same as a conversation's start."""
    return history_of(tracker, DEPTH) if tracker and tracker.events else None
