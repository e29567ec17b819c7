import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality import ActTagger, InputError, Turn
from rasa_intent_personality.reading.keywords import KeywordModel, saliency, tag_similarity
from rasa_intent_personality.reading.text import sentence_spans
from rasa_intent_personality.training.corpora.chat_labels import ACTS, GOEMOTIONS

ASKED = [Turn("bot", "Shall I book it?")]
any_text = st.text(st.characters(), max_size=60) | st.sampled_from(["ok. no? yes!", "\ud83d", " ", "Dr. Who? Yes."])


def test_the_chat_model_has_the_documented_labels(tagger):
    assert tagger.labels == {"dialogue_act": sorted(ACTS), "emotion": sorted(GOEMOTIONS)}


@pytest.mark.parametrize(
    ("before", "act"),
    [("Shall I book it?", "accept"), ("How are you?", "inform"), ("It ships on Monday.", "acknowledge")],
)
def test_history_decides_what_okay_means(tagger, before, act):
    assert tagger.tag("okay", [Turn("bot", before)])["dialogue_act"].name == act


@pytest.mark.parametrize("text", ["Thanks!", "thanks", "THANKS", "thx", "thankssss", "thnaks", "thanks 🙂"])
def test_the_way_of_typing_does_not_matter(tagger, text):
    assert tagger.tag(text)["dialogue_act"].name == "thanks"


def test_a_message_has_segments_and_the_act_to_answer(tagger):
    text = "Morning. Do you ship to Spain?"
    act = tagger.tag(text)["dialogue_act"]
    assert act.name == "question"
    assert [(text[s.start : s.end], s.name) for s in act.segments] == [("Morning.", "greeting"), (text[9:], "question")]


def test_the_phone_model_makes_sense_of_typed_chat():
    tagger = ActTagger.load("switchboard")
    texts = ["i need to change my flight", "do you ship to spain", "thank you", "yes", "where is my order", "no"]
    assert "uninterpretable" not in [tagger.tag(text, ASKED)["dialogue_act"].name for text in texts]


@given(st.lists(st.builds(Turn, st.sampled_from(["user", "bot"]), st.none() | any_text), max_size=7))
def test_a_dialogue_gets_the_labels_of_its_turns_one_by_one(tagger, turns):
    together = tagger.tag_dialogue(turns)
    assert len(together) == len(turns)
    for place, (turn, labels) in enumerate(zip(turns, together)):
        alone = tagger.tag(turn.text or "", turns[:place], turn.speaker)
        for output, label in labels.items():
            assert dict(label.ranking) == pytest.approx(dict(alone[output].ranking), abs=1e-5)
            assert sum(dict(label.ranking).values()) == pytest.approx(1, abs=1e-4)


@given(any_text)
def test_sentences_cover_every_letter_in_order(text):
    spans = sentence_spans(text)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())


def test_abbreviations_and_numbers_do_not_end_a_sentence():
    assert len(sentence_spans("Dr. Lee paid 3.50, e.g. by card. Is that right? 👍")) == 2


def test_keywords_are_salient_and_reach_words_that_training_never_saw():
    #                  yes     no      the     yeah: unseen
    counts = np.array([[9, 0], [0, 9], [9, 9], [0, 0]], dtype=float)
    vectors = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0.9, 0.1, 0.1]])
    assert saliency(counts)[:3] == pytest.approx([np.log(2), np.log(2), 0], abs=1e-6)
    model = KeywordModel.fit(counts, vectors, limit=2)
    similarity = tag_similarity(model.weights, vectors)
    assert sorted(model.keywords) == [0, 1]
    assert similarity[:3] == pytest.approx(np.array([[1, 0], [0, 1], [0.5, 0.5]]), abs=0.01)
    assert similarity[3, 0] > 0.8


@pytest.mark.parametrize(
    "arguments", [[None], [5], ["hi", ["Hello!"]], ["hi", "Hello!"], ["hi", Turn("bot", "Hello!")]]
)
def test_a_bad_argument_is_an_input_error(tagger, arguments):
    with pytest.raises(InputError):
        tagger.tag(*arguments)
