import pytest

from rasa_intent_personality import Label, Turn
from rasa_intent_personality.dialogue import HISTORY, Dialogue
from rasa_intent_personality.reports.metrics import score_labels


def test_labels_are_scored_only_where_they_have_enough_true_rows():
    said = [Label(name, 0.75, ()) for name in ("a", "a", "b", "other", "a")]
    scores = score_labels(["a", "a", "a", "b", "b"], said, min_rows=3)
    assert scores["labels"] == {"a": {"rows": 3, "precision": 0.6667, "recall": 0.6667, "f1": 0.6667}}
    assert (scores["accuracy"], scores["macro_f1"], scores["ece"]) == pytest.approx((0.4, 0.6667, 0.35))


def test_a_labelled_turn_comes_with_its_history_and_a_lone_example_with_none():
    dialogue = Dialogue("long")
    for number in range(50):
        dialogue.add(Turn("user", str(number)), intent="count" if number in (0, 49) else None)
    first, last = dialogue.labelled_turns()
    assert first.history == [] and last.history == dialogue.turns[49 - HISTORY : 49]
    assert [one.history for one in Dialogue("lone").add(Turn("user", "hi"), intent="greet").labelled_turns()] == [None]
