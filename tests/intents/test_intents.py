import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import prose
from threadpoolctl import threadpool_info, threadpool_limits

from rasa_intent_personality import InputError, IntentClassifier, Turn
from rasa_intent_personality.intents.kernel import KernelRidge
from rasa_intent_personality.intents.landmarks import near_borders
from rasa_intent_personality.reading import runtime
from rasa_intent_personality.reading.keywords import unit

LEAVE, BACK = [Turn("bot", "When do you want to leave?")], [Turn("bot", "And when will you be coming back?")]
ROWS = [
    *(
        (day, intent, history)
        for day in ("friday", "monday", "on the 3rd", "next week")
        for intent, history in (("leave", LEAVE), ("back", BACK))
    ),
    *((text, "price", None) for text in ("how much is it?", "what does it cost?", "is it expensive?", "the fare?")),
    *((text, "greet", None) for text in ("hi", "hello", "good morning")),
    ("I lost my suitcase", "luggage", None),
]


@pytest.fixture(scope="module")
def classifier():
    return IntentClassifier().fit(*zip(*ROWS))


def test_context_settles_what_is_ambiguous(classifier):
    reworded = [Turn("bot", "When are you coming back?")]
    labels = classifier.predict(["thursday"] * 4, [LEAVE, BACK, reworded, None])
    assert [label.name for label in labels[:3]] == ["leave", "back", "back"]
    assert labels[0].confidence > 0.7 > labels[3].confidence


def test_context_overrides_no_clear_message_and_makes_no_nonsense_sure(classifier):
    price, nonsense, nothing = classifier.predict(["what's the price?", "qwkj zzv", ""], [LEAVE] * 3)
    assert price.name == "price" and nonsense.confidence < 0.3 and nothing.confidence == 0


def test_predicting_takes_one_blas_thread_and_gives_the_others_back(classifier, monkeypatch):
    def counts():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    during, predict = [], KernelRidge.predict
    monkeypatch.setattr(KernelRidge, "predict", lambda *args: during.append(counts()) or predict(*args))
    with threadpool_limits(2):
        classifier.predict(["hello"])
        assert 1 in during[0] and counts() == {2}


@given(st.integers(0, 99), st.integers(1, 3))
def test_landmarks_keep_every_class_and_crowd_where_classes_meet(seed, copies):
    """Classes 0 and 1 overlap. Class 2 lies apart, and class 3 has one row."""
    labels = np.r_[np.arange(300) % 3, 3]
    centres = unit(np.array([[1, 0.2, 0, 0], [1, -0.2, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]))
    rows = unit(centres[labels] + np.random.default_rng(seed).normal(0, 0.1, (len(labels), 4)))
    rows, labels = np.tile(rows, (copies, 1)), np.tile(labels, copies)
    landmarks = near_borders(rows, np.eye(4, dtype=np.float32)[labels], np.ones(len(rows)), 40)
    near = np.bincount((landmarks @ centres.T).argmax(axis=1), minlength=4)
    assert len(landmarks) <= 40 and np.linalg.norm(landmarks, axis=1) == pytest.approx(1, abs=1e-4)
    assert near.min() >= 1 and near[:2].sum() > 5 * near[2]


def test_one_example_holds_its_own_against_hundreds():
    texts = [*prose(300), "where is my suitcase?", "hi", "hello"]
    classifier = IntentClassifier().fit(texts, ["story"] * 300 + ["luggage", "greet", "greet"])
    assert [label.name for label in classifier.predict(["my bag is missing", "hey"])] == ["luggage", "greet"]


def test_many_histories_train_a_model_of_pairs_that_survives_saving(tmp_path):
    histories = [
        [Turn("bot", f"{text} {'Is that true?' if i % 2 else 'How do you feel?'}")] for i, text in enumerate(prose(320))
    ]
    classifier = IntentClassifier().fit(["okay"] * 320, ["mood", "agree"] * 160, histories)
    classifier.save(tmp_path / "model")
    asked = [[Turn("bot", "You have a dog. Is that true?")], [Turn("bot", "You are home. How do you feel?")]]
    labels = IntentClassifier.load(tmp_path / "model").predict(["okay", "okay"], asked)
    assert [label.name for label in labels] == ["agree", "mood"] and labels == classifier.predict(["okay"] * 2, asked)


@given(st.lists(st.text(st.characters(), max_size=30), max_size=4))
def test_a_batch_changes_nothing_and_confidences_are_probabilities(classifier, texts):
    labels = classifier.predict(texts, [LEAVE] * len(texts))
    assert labels == [classifier.predict([text], [LEAVE])[0] for text in texts]
    assert all(0 <= sum(dict(label.ranking).values()) <= 1 + 1e-6 for label in labels)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: c.predict("hello"), "list of strings"),
        (lambda c: c.predict([None]), r"texts\[0\]"),
        (lambda c: c.predict(["a"], LEAVE), "one list of turns"),
        (lambda c: IntentClassifier().fit(["a"], []), "one intent for each"),
        (lambda c: IntentClassifier().predict(["a"]), "not trained"),
    ],
)
def test_misuse_is_named(classifier, call, message):
    with pytest.raises(InputError, match=message):
        call(classifier)


def test_the_closed_form_equals_really_leaving_a_row_out():
    rng = np.random.default_rng(0)
    rows, targets, importance = rng.normal(size=(12, 6)), rng.normal(size=(12, 2)), rng.uniform(0.5, 2, 12)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    _, left_out = KernelRidge.fit(rows, targets, importance, rows, 1.0, 0.3)
    without, _ = KernelRidge.fit(rows[1:], targets[1:], importance[1:], rows[1:], 1.0, 0.3)
    assert left_out[0] == pytest.approx(without.predict(rows[0]), abs=0.02)


@pytest.mark.parametrize("around", [4, 40], ids=["an e-mail", "after 2,000 characters"])
def test_a_request_in_the_middle_of_a_long_message_is_found(classifier, around):
    request = "My suitcase did not arrive and I think it is lost."
    text = " ".join(["Hello!", *prose(around), request, *prose(around, 50), "Good morning to you."])
    assert classifier.predict([text])[0].name == "luggage"


def test_the_first_long_text_of_a_process_may_be_a_turn_of_the_history(classifier):
    runtime.threads.cache_clear()
    history = [Turn("bot", " ".join(prose(12, 300)))]
    worker = threading.Thread(target=classifier.predict, args=(["thursday"], [history]), daemon=True)
    worker.start()
    worker.join(60)
    assert not worker.is_alive()
